"""A car park. Times are minutes since opening, and money is in pence."""


class Ticket:
    def __init__(self, plate, arrived):
        self.plate = plate
        self.arrived = arrived

    def hours(self, now):
        return (now - self.arrived + 59) // 60

    def fee(self, now, rate):
        return 0 if now - self.arrived <= 15 else min(1000, rate * self.hours(now))

    def __str__(self):
        return f"{self.plate} (in at {self.arrived})"


class CarPark:
    def __init__(self, size, rate):
        self.bays = [None] * size
        self.rate = rate
        self.takings = 0
        self.visits = {}

    def _tickets(self):
        return [ticket for ticket in self.bays if ticket is not None]

    def free_spaces(self):
        return self.bays.count(None)

    def find(self, plate):
        for bay, ticket in enumerate(self.bays):
            if ticket is not None and ticket.plate == plate.upper():
                return bay
        return -1

    def enter(self, plate, now):
        plate = plate.upper()
        if self.find(plate) >= 0 or None not in self.bays:
            raise ValueError("cannot enter")
        bay = self.bays.index(None)
        self.bays[bay] = Ticket(plate, now)
        self.visits[plate] = self.visits.get(plate, 0) + 1
        return bay

    def leave(self, plate, now):
        bay = self.find(plate)
        if bay < 0:
            raise KeyError(plate)
        ticket, self.bays[bay] = self.bays[bay], None
        fee = ticket.fee(now, self.rate)
        self.takings += fee
        return fee

    def overstayers(self, now, limit):
        return sorted(t.plate for t in self._tickets() if now - t.arrived > limit)

    def close(self, now):
        return sum(self.leave(ticket.plate, now) for ticket in self._tickets())
