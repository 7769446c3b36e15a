from shop import Basket, format_price, parse_price
b = Basket()
n = 0
print("Welcome to the shop!")
while (c := input("Command: ").strip().lower()) != "quit":
    n += 1
    if c == "add":
        name = input("Item: ")
        b.add(name, parse_price(input("Price: ")), int(input("How many? ")))
        print("Added", name)
    elif c == "remove":
        name = input("Item: ")
        print(f"Removed {name}" if b.remove(name) else "No such item")
    else:
        print("Unknown command")
print(f"Items: {b.count}")
print("Total:", format_price(b.total()))
print("Commands:", n)
