class Wallet:
    def __init__(self, cents=0):
        self.money = cents
        self.history = []

    @property
    def balance(self):
        return self.money

    def add(self, cents):
        self.money += cents

    def spend(self, cents):
        if cents > self.money:
            raise ValueError("Insufficient funds")
        self.money -= cents
        self.history.append(cents)

    def can_afford(self, cents):
        return self.money >= cents

    def total_spent(self):
        return sum(self.history)

    def refund(self):
        if len(self.history) == 0:
            raise IndexError("No payments")
        amount = self.history.pop()
        self.money += amount
        return amount
