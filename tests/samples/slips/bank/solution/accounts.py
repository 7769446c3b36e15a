class Account:
    def __init__(self, number, label, balance):
        self.number = number
        self.label = label
        self.balance = balance
        self.history = []

    def deposit(self, amount):
        """Add the amount and note it in history. Raise ValueError unless it is positive."""
        if amount <= 0:
            raise ValueError("Bad amount")
        self.balance = self.balance + amount
        self.history.append(amount)

    def withdraw(self, amount):
        """Take the amount, note it in history as a negative, and return True.

        Return False if the balance is too low. Raise ValueError unless it is positive.
        """
        if amount <= 0:
            raise ValueError("Bad amount")
        if amount > self.balance:
            return False
        self.balance = self.balance - amount
        self.history.append(-amount)
        return True

    def __str__(self):
        """Return text such as "A1 Savings: $100.50"."""
        money = format(self.balance, ".2f")
        return self.number + " " + self.label + ": $" + money


class Bank:
    def __init__(self):
        self.accounts = {}

    def open_account(self, number, label, balance):
        """Store a new Account under its number. Return whether the number was free."""
        if number in self.accounts:
            return False
        account = Account(number, label, balance)
        self.accounts[number] = account
        return True

    def transfer(self, source, target, amount):
        """Move money between two known, different account numbers. Return whether it moved."""
        if source not in self.accounts or target not in self.accounts:
            return False
        if source == target:
            return False
        from_account = self.accounts[source]
        to_account = self.accounts[target]
        if from_account.withdraw(amount):
            to_account.deposit(amount)
            return True
        return False

    def total(self):
        """Return the sum of all balances."""
        total = 0
        for number in self.accounts:
            total += self.accounts[number].balance
        return total


def load_bank(file_name):
    """Return a Bank from lines such as "A1,Savings,100.50". Blank lines are skipped."""
    bank = Bank()
    file = open(file_name)
    for line in file:
        line = line.strip()
        if line != "":
            parts = line.split(",")
            balance = float(parts[2])
            bank.open_account(parts[0], parts[1], balance)
    file.close()
    return bank
