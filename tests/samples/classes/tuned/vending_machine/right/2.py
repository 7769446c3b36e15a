class VendingMachine:
    def __init__(self, price):
        self.__price = price
        self.__stock = 0
        self.__coins = []
        self.__total = 0
        self.__sold = 0

    @property
    def credit(self):
        return self.__total

    @property
    def stock(self):
        return self.__stock

    def restock(self, n):
        self.__stock += n

    def insert(self, coin):
        if coin not in {5, 10, 25}:
            raise ValueError
        self.__coins.append(coin)
        self.__total += coin

    def vend(self):
        if self.__stock < 1 or self.__total < self.__price:
            raise ValueError
        change = self.__total - self.__price
        self.__coins = []
        self.__total = 0
        self.__stock -= 1
        self.__sold += 1
        return change

    def refund(self):
        back = self.__total
        self.__coins = []
        self.__total = 0
        return back

    def takings(self):
        return self.__sold * self.__price
