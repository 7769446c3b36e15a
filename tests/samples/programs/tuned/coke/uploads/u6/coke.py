paid = 0
while paid < 50:
    print("Amount Due:", 50 - paid)
    c = int(input("Coin please: "))
    if c == 5 or c == 10 or c == 25:
        paid += c
print("Change Owed:", paid - 50)
