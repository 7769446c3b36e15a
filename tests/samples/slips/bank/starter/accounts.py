class Account:
    def __init__(self, number, label, balance):
        self.number = number
        self.label = label
        self.balance = balance
        self.history = []

    def deposit(self, amount):
        """Add the amount and note it in history. Raise ValueError unless it is positive."""
        pass

    def withdraw(self, amount):
        """Take the amount, note it in history as a negative, and return True.

        Return False if the balance is too low. Raise ValueError unless it is positive.
        """
        pass

    def __str__(self):
        """Return text such as "A1 Savings: $100.50"."""
        pass


class Bank:
    def __init__(self):
        self.accounts = {}

    def open_account(self, number, label, balance):
        """Store a new Account under its number. Return whether the number was free."""
        pass

    def transfer(self, source, target, amount):
        """Move money between two known, different account numbers. Return whether it moved."""
        pass

    def total(self):
        """Return the sum of all balances."""
        pass


def load_bank(file_name):
    """Return a Bank from lines such as "A1,Savings,100.50". Blank lines are skipped."""
    pass
