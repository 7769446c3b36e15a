class VendingMachine:
    def __init__(self, price):
        self.cost = price
        self.items = 0
        self.balance = 0
        self.earned = 0

    @property
    def credit(self):
        return self.balance

    @property
    def stock(self):
        return self.items

    def restock(self, n):
        self.items += n

    def insert(self, coin):
        if coin not in [5, 10, 25]:
            raise ValueError("Invalid coin")
        self.balance += coin

    def vend(self):
        if self.items == 0:
            raise ValueError("Sold out")
        if self.balance < self.cost:
            raise ValueError("Insert more money")
        change = self.balance - self.cost
        self.balance = 0
        self.items -= 1
        self.earned += self.cost
        return change

    def refund(self):
        money = self.balance
        self.balance = 0
        return money

    def takings(self):
        return self.earned
