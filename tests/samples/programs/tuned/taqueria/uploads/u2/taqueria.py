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

total = 0.0
try:
    while True:
        item = input("Order: ").lower()
        for name in menu:
            if name.lower() == item:
                total = total + menu[name]
                print("Total: $%.2f" % total)
except EOFError:
    print("\nThanks, come again!")
