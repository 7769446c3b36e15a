from shop import Basket, format_price, parse_price


def ask():
    answer = input("Command: ")
    return answer.strip().lower()


def main():
    basket = Basket()
    commands = 0
    print("Welcome to the shop!")
    command = ask()
    while command != "quit":
        commands += 1
        if command == "add":
            name = input("Item: ")
            price = parse_price(input("Price: "))
            amount = int(input("How many? "))
            basket.add(name, price, amount)
            print("Added " + name)
        elif command == "remove":
            name = input("Item: ")
            if basket.remove(name):
                print("Removed " + name)
            else:
                print("No such item")
        else:
            print("Unknown command")
        command = ask()
    print("Items: " + str(basket.count))
    print("Total: " + format_price(basket.total()))
    print("Commands:", commands)


main()
