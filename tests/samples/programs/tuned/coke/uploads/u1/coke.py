def main():
    left = 50
    while True:
        print("Amount Due: " + str(left))
        coin = input("Insert Coin: ")
        if coin in ["5", "10", "25"]:
            left = left - int(coin)
        if left <= 0:
            print("Change Owed: " + str(abs(left)))
            return
main()
