class BankAccount:
    def __init__(self, owner, balance=0):
        self._holder = owner
        self._funds = balance
        self._moves = []

    def _check(self, amount):
        if amount <= 0:
            raise ValueError("amount must be positive")

    def _apply(self, change):
        self._funds = self.balance + change
        self._moves.append(change)

    @property
    def owner(self):
        return self._holder

    @property
    def balance(self):
        return self._funds

    def deposit(self, amount):
        self._check(amount)
        self._apply(amount)

    def withdraw(self, amount):
        self._check(amount)
        if self.balance < amount:
            raise ValueError("overdrawn")
        self._apply(-amount)

    def transfer(self, other, amount):
        self.withdraw(amount)
        other.deposit(amount)

    def history(self):
        return self._moves.copy()
