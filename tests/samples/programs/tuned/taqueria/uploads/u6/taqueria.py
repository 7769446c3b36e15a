import sys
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

order = []
while True:
    try:
        food = input("Item: ").title()
    except EOFError:
        sys.exit()
    if menu.get(food):
        order.append(menu[food])
        print(f"${sum(order):.2f}")
