def main():
    dollars = dollars_to_float(input("Price of the meal? "))
    percent = percent_to_float(input("Percentage to tip? "))
    tip = dollars * percent
    print(f"Leave ${tip:.2f}")


def dollars_to_float(d):
    return float(d[1:])

def percent_to_float(p):
    x = float(p[:-1]) / 100
    print(x)

main()
