class VendingMachine:
    def __init__(self, price):
        self.price = price
        self.tray = {5: 0, 10: 0, 25: 0}
        self.deliveries = []
        self.sales = []

    @property
    def credit(self):
        return sum(coin * n for coin, n in self.tray.items())

    @property
    def stock(self):
        return sum(self.deliveries) - len(self.sales)

    def restock(self, n):
        self.deliveries.append(n)

    def insert(self, coin):
        if coin not in self.tray:
            raise ValueError("coin rejected")
        self.tray[coin] += 1

    def vend(self):
        paid = self.credit
        if paid < self.price or self.stock == 0:
            raise ValueError("no sale")
        self.sales.append(self.price)
        self.tray = {5: 0, 10: 0, 25: 0}
        return paid - self.price

    def refund(self):
        paid = self.credit
        self.tray = {5: 0, 10: 0, 25: 0}
        return paid

    def takings(self):
        return sum(self.sales)
