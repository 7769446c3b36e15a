class Account:
    def __init__(self, balance: int = 0):
        self._balance = balance

    def deposit(self, amount: int):
        self._balance += amount

    def withdraw(self, amount: int):
        if amount > self._balance:
            raise ValueError("not enough money")
        self._balance -= amount

    def get_balance(self):
        return self._balance

    def is_empty(self):
        return self._balance == 0
