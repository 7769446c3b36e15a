due = 50
while due > 0:
    print("Amount Due:", due)
    coin = int(input("Insert Coin: "))
    if coin == 25 or 10 or 5:
        due -= coin
print("Change Owed:", abs(due))
