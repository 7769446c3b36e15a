def main():
    dollars = dollars_to_float(input("Cost of meal? "))
    percent = percent_to_float(input("Percent to tip? "))
    print("Leave $" + str(round(dollars * percent, 2)))

def dollars_to_float(d):
    return float(d[1:])

def percent_to_float(p):
    return int(p[:-1]) / 100

main()
