class FuelTank:
    def __init__(self, capacity):
        self.__capacity = capacity
        self.__level = 0
        self.__room = capacity
        self.__total = 0

    @property
    def capacity(self):
        return self.__capacity

    @property
    def level(self):
        return self.__level

    def fill(self, litres):
        fits = min(litres, self.__room)
        self.__level += fits
        self.__room -= fits
        return litres - fits

    def burn(self, litres):
        if litres > self.__level:
            raise ValueError("too little fuel")
        self.__level -= litres
        self.__room += litres
        self.__total += litres

    def drain(self):
        out = self.__level
        self.__level = 0
        self.__room = self.__capacity
        return out

    def is_low(self):
        return self.__level < 0.25 * self.__capacity

    def total_burned(self):
        return self.__total
