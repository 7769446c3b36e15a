class BankAccount:
    __slots__ = ("owner", "balance", "_past")

    def __init__(self, owner, balance=0):
        self.owner = owner
        self.balance = balance
        self._past = ()

    def deposit(self, amount):
        if amount > 0:
            self.balance += amount
            self._past += (amount,)
        else:
            raise ValueError

    def withdraw(self, amount):
        if 0 < amount <= self.balance:
            self.balance -= amount
            self._past += (-amount,)
        else:
            raise ValueError

    def transfer(self, other, amount):
        self.withdraw(amount)
        other.deposit(amount)

    def history(self):
        return list(self._past)
