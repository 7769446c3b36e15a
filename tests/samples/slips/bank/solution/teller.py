from accounts import load_bank


def get_amount():
    """Keep asking until the amount is a positive number."""
    amount = 0
    while amount <= 0:
        text = input("Amount: ")
        try:
            amount = float(text)
        except ValueError:
            amount = 0
        if amount <= 0:
            print("Enter a positive number.")
    return amount


def show_accounts(bank):
    """Print every account and the total."""
    position = 1
    for number in bank.accounts:
        print(str(position) + ". " + str(bank.accounts[number]))
        position += 1
    print(f"Total: ${bank.total():.2f}")


def main():
    file_name = input("File: ")
    bank = load_bank(file_name)
    print("Loaded", len(bank.accounts), "account(s).")
    transactions = 0
    running = True
    while running:
        choice = input("(l)ist (d)eposit (w)ithdraw (t)ransfer (q)uit: ")
        choice = choice.strip().lower()
        if choice == "l":
            show_accounts(bank)
        elif choice == "d" or choice == "w":
            number = input("Account: ")
            if number in bank.accounts:
                account = bank.accounts[number]
                amount = get_amount()
                if choice == "d":
                    account.deposit(amount)
                    transactions += 1
                    print(account)
                elif account.withdraw(amount):
                    transactions += 1
                    print(account)
                else:
                    print("Not enough money.")
            else:
                print("No such account.")
        elif choice == "t":
            source = input("From: ")
            target = input("To: ")
            amount = get_amount()
            if bank.transfer(source, target, amount):
                transactions += 1
                print("Transfer done.")
            else:
                print("Transfer refused.")
        elif choice == "q":
            running = False
        else:
            print("Unknown choice.")
    print("Goodbye. Transactions:", transactions)


if __name__ == "__main__":
    main()
