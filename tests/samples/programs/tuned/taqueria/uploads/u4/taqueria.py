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
    while True:
        total = 0
        try:
            total += menu[input("Item: ").title()]
        except EOFError:
            break
        except KeyError:
            continue
        print(f"Total: ${total:.2f}")
main()
