greet = input("Teller says: ").strip().upper()
money = 100
if greet.startswith("H"):
    money = 20
if greet.startswith("HELLO"):
    money = 0
print("You get $" + str(money))
