menu = {
    "Baja Taco": 4.25,
    "Burrito": 7.5,
    "Bowl": 8.5,
    "Nachos": 11.0,
    "Quesadilla": 8.5,
    "Super Burrito": 8.5,
    "Super Quesadilla": 9.5,
    "Taco": 3.0,
    "Tortilla Salad": 8.0
}

def main():
    bill = 0
    while True:
        try:
            bill += menu[input("What would you like? ").title()]
            print("Total: ${:.2f}".format(bill))
        except KeyError:
            pass
        except EOFError:
            return
main()
