def main():
    dollars = dollars_to_float(input("Price of the meal? "))
    percent = percent_to_float(input("Percentage to tip? "))
    tip = dollars * percent
    print(f"Leave ${tip:.2f}")


def number(text):
    return float(text.strip("$% "))

def dollars_to_float(d):
    return number(d)

def percent_to_float(p):
    return number(p) / 100

main()
