total = 0
while total <= 50:
    print("Amount Due:", 50 - total)
    x = int(input("Insert Coin: "))
    if x in (5, 10, 25):
        total = total + x
print("Change Owed:", total - 50)
