from dataclasses import dataclass


@dataclass(slots=True)
class VendingMachine:
    price: int
    stock: int = 0
    credit: int = 0
    revenue: int = 0

    def restock(self, n):
        self.stock += n

    def insert(self, coin):
        if coin == 5 or coin == 10 or coin == 25:
            self.credit += coin
        else:
            raise ValueError(coin)

    def vend(self):
        change = self.credit - self.price
        if change < 0 or not self.stock:
            raise ValueError("try again")
        self.stock -= 1
        self.revenue += self.price
        self.credit = 0
        return change

    def refund(self):
        amount, self.credit = self.credit, 0
        return amount

    def takings(self):
        return self.revenue
