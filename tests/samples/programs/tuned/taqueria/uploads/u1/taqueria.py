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

cost = 0
while True:
    try:
        x = input("Food: ").capitalize()
        if x in menu:
            cost += menu[x]
            print(f"Total: ${cost:.2f}")
    except EOFError:
        print()
        break
