class VendingMachine:
    COINS = (5, 10, 25)

    def __init__(self, price):
        self._price = price
        self._left = 0
        self._money = 0
        self._till = 0

    def _can_sell(self):
        return self.stock > 0 and self.credit >= self._price

    @property
    def credit(self):
        return self._money

    @property
    def stock(self):
        return self._left

    def restock(self, n):
        self._left = self.stock + n

    def insert(self, coin):
        if coin not in self.COINS:
            raise ValueError("not a coin")
        self._money = self.credit + coin

    def vend(self):
        if not self._can_sell():
            raise ValueError("cannot sell")
        self._left -= 1
        self._till += self._price
        return self.refund() - self._price

    def refund(self):
        amount = self.credit
        self._money = 0
        return amount

    def takings(self):
        return self._till
