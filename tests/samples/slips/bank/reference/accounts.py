class Account:
    def __init__(self, number, label, balance):
        self.number = number
        self.label = label
        self.balance = balance
        self.history = []

    def _record(self, change):
        self.balance += change
        self.history.append(change)

    def deposit(self, amount):
        """Add the amount and note it in history. Raise ValueError unless it is positive."""
        _require_positive(amount)
        self._record(amount)

    def withdraw(self, amount):
        """Take the amount, note it in history as a negative, and return True.

        Return False if the balance is too low. Raise ValueError unless it is positive.
        """
        _require_positive(amount)
        covered = amount <= self.balance
        if covered:
            self._record(-amount)
        return covered

    def __str__(self):
        """Return text such as "A1 Savings: $100.50"."""
        return f"{self.number} {self.label}: ${self.balance:.2f}"


class Bank:
    def __init__(self):
        self.accounts = {}

    def open_account(self, number, label, balance):
        """Store a new Account under its number. Return whether the number was free."""
        account = Account(number, label, balance)
        return self.accounts.setdefault(number, account) is account

    def transfer(self, source, target, amount):
        """Move money between two known, different account numbers. Return whether it moved."""
        moved = len({source, target} & self.accounts.keys()) == 2 and self.accounts[source].withdraw(amount)
        if moved:
            self.accounts[target].deposit(amount)
        return moved

    def total(self):
        """Return the sum of all balances."""
        return sum(account.balance for account in self.accounts.values())


def _require_positive(amount):
    if amount <= 0:
        raise ValueError("amount must be positive")


def load_bank(file_name):
    """Return a Bank from lines such as "A1,Savings,100.50". Blank lines are skipped."""
    bank = Bank()
    with open(file_name) as file:
        for line in filter(str.strip, file):
            number, label, balance = line.split(",")
            bank.open_account(number, label, float(balance))
    return bank
