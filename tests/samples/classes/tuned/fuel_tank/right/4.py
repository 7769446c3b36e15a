class FuelTank:
    def __init__(self, capacity):
        self._max = capacity
        self._litres = 0
        self._spent = 0

    def _take(self, litres):
        if litres > self.level:
            raise ValueError("not that much in the tank")
        self._litres -= litres
        return litres

    @property
    def capacity(self):
        return self._max

    @property
    def level(self):
        return self._litres

    def fill(self, litres):
        wanted = self.level + litres
        self._litres = min(wanted, self.capacity)
        return wanted - self.level

    def burn(self, litres):
        self._spent = self.total_burned() + self._take(litres)

    def drain(self):
        return self._take(self.level)

    def is_low(self):
        return self.level < self.capacity / 4

    def total_burned(self):
        return self._spent
