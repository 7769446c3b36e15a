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

total = 0
while True:
    try:
        item = input("Item: ").strip().title()
    except EOFError:
        print()
        break
    if item in menu:
        total += menu[item]
        print(f"Total: ${total:.2f}")
