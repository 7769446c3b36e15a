def main():
    dollars = dollars_to_float(input("Price of the meal? "))
    percent = percent_to_float(input("Percentage to tip? "))
    tip = dollars * percent
    print(f"Leave ${tip:.2f}")


def dollars_to_float(d):
    return d.replace("$", "")

def percent_to_float(p):
    return float(p.replace("%", "")) / 100

main()
