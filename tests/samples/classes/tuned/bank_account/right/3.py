class BankAccount:
    # Keeps every balance the account has had.
    def __init__(self, owner, balance=0):
        self._who = owner
        self._balances = [balance]

    @property
    def owner(self):
        return self._who

    @property
    def balance(self):
        return self._balances[-1]

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("not positive")
        self._balances.append(self._balances[-1] + amount)

    def withdraw(self, amount):
        left = self._balances[-1] - amount
        if amount <= 0 or left < 0:
            raise ValueError("refused")
        self._balances.append(left)

    def transfer(self, other, amount):
        self.withdraw(amount)
        other.deposit(amount)

    def history(self):
        b = self._balances
        return [b[i] - b[i - 1] for i in range(1, len(b))]
