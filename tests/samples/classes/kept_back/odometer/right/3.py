class Odometer:
    def __init__(self, digits=3):
        self.wheels = [0] * digits  # units wheel first
        self.overflow = 0
        self.legs = []

    def drive(self, km):
        if km < 0:
            raise ValueError("negative")
        self.legs.append(km)
        carry = km
        for i in range(len(self.wheels)):
            carry, self.wheels[i] = divmod(self.wheels[i] + carry, 10)
        self.overflow += carry

    @property
    def reading(self):
        return sum(d * 10 ** i for i, d in enumerate(self.wheels))

    @property
    def trip(self):
        return sum(self.legs)

    def reset_trip(self):
        self.legs.clear()

    def rollovers(self):
        return self.overflow

    def display(self):
        return "".join(str(d) for d in reversed(self.wheels))
