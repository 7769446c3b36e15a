def main():
    dollars = dollars_to_float(input("Meal price: "))
    percent = percent_to_float(input("Tip percent: "))
    print("Leave ${:.2f}".format(dollars * percent))

def dollars_to_float(d):
    return float(d.strip().lstrip("$"))

def percent_to_float(p):
    return float(p.strip().rstrip("%")) / 100

if __name__ == "__main__":
    main()
