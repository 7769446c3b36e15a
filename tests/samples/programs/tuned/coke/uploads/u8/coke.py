print("Welcome to the Coke machine")
due = 50
while due > 0:
    print(f"Amount Due: {due}")
    coin = int(input("Insert a coin (5, 10 or 25): "))
    print()
    if coin in {5, 10, 25}:
        due -= coin
print(f"Change Owed: {0 - due}")
