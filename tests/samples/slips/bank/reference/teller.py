from accounts import load_bank


def ask_amount():
    while True:
        try:
            amount = float(input("Amount: "))
        except ValueError:
            amount = 0
        if amount > 0:
            return amount
        print("Enter a positive number.")


def main():
    bank = load_bank(input("File: "))
    print(f"Loaded {len(bank.accounts)} account(s).")
    changes = 0
    while (choice := input("(l)ist (d)eposit (w)ithdraw (t)ransfer (q)uit: ").strip().lower()) != "q":
        if choice == "l":
            for position, account in enumerate(bank.accounts.values(), 1):
                print(f"{position}. {account}")
            print(f"Total: ${bank.total():.2f}")
        elif choice in ("d", "w"):
            account = bank.accounts.get(input("Account: "))
            if account is None:
                print("No such account.")
                continue
            if choice == "d":
                account.deposit(ask_amount())
            elif not account.withdraw(ask_amount()):
                print("Not enough money.")
                continue
            changes += 1
            print(account)
        elif choice == "t":
            moved = bank.transfer(input("From: "), input("To: "), ask_amount())
            changes += moved
            print("Transfer done." if moved else "Transfer refused.")
        else:
            print("Unknown choice.")
    print(f"Goodbye. Transactions: {changes}")


if __name__ == "__main__":
    main()
