class Wallet:
    __slots__ = ("balance", "payments")

    def __init__(self, cents: int = 0):
        self.balance = cents
        self.payments = ()

    def add(self, cents: int):
        if cents <= 0:
            raise ValueError("amount must be positive")
        self.balance += cents

    def spend(self, cents: int):
        if cents > self.balance:
            raise ValueError(f"only {self.balance} cents left")
        self.balance -= cents
        self.payments += (cents,)

    def can_afford(self, cents: int):
        return not cents > self.balance

    def total_spent(self):
        return sum(self.payments)

    def refund(self):
        last = self.payments[-1]  # IndexError when empty
        self.payments = self.payments[:-1]
        self.balance += last
        return last
