class FuelTank:
    def __init__(self, capacity):
        self.size = capacity
        self.fuel = 0
        self.burned = 0

    @property
    def capacity(self):
        return self.size

    @property
    def level(self):
        return self.fuel

    def fill(self, litres):
        self.fuel += litres
        if self.fuel > self.size:
            extra = self.fuel - self.size
            self.fuel = self.size
            return extra
        return 0

    def burn(self, litres):
        if self.fuel < litres:
            raise ValueError("out of fuel")
        self.fuel -= litres
        self.burned += litres

    def drain(self):
        amount = self.fuel
        self.fuel = 0
        return amount

    def is_low(self):
        return self.fuel < self.size / 4

    def total_burned(self):
        return self.burned
