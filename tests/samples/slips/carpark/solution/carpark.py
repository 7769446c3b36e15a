"""A car park. Times are minutes since opening, and money is in pence."""


class Ticket:
    def __init__(self, plate, arrived):
        self.plate = plate
        self.arrived = arrived

    def hours(self, now):
        minutes = now - self.arrived
        whole = minutes // 60
        if minutes % 60 != 0:
            whole += 1
        return whole

    def fee(self, now, rate):
        if now - self.arrived <= 15:
            return 0
        cost = self.hours(now) * rate
        if cost > 1000:
            cost = 1000
        return cost

    def __str__(self):
        return self.plate + " (in at " + str(self.arrived) + ")"


class CarPark:
    def __init__(self, size, rate):
        self.bays = [None] * size
        self.rate = rate
        self.takings = 0
        self.visits = {}

    def free_spaces(self):
        count = 0
        for bay in self.bays:
            if bay is None:
                count += 1
        return count

    def find(self, plate):
        plate = plate.upper()
        for i in range(len(self.bays)):
            if self.bays[i] is not None:
                if self.bays[i].plate == plate:
                    return i
        return -1

    def enter(self, plate, now):
        plate = plate.upper()
        if self.find(plate) != -1:
            raise ValueError("Already parked")
        if self.free_spaces() == 0:
            raise ValueError("Car park is full")
        i = 0
        while self.bays[i] is not None:
            i += 1
        self.bays[i] = Ticket(plate, now)
        if plate in self.visits:
            self.visits[plate] += 1
        else:
            self.visits[plate] = 1
        return i

    def leave(self, plate, now):
        i = self.find(plate)
        if i == -1:
            raise KeyError("No such car")
        ticket = self.bays[i]
        cost = ticket.fee(now, self.rate)
        self.takings += cost
        self.bays[i] = None
        return cost

    def overstayers(self, now, limit):
        plates = []
        for ticket in self.bays:
            if ticket is not None and now - ticket.arrived > limit:
                plates.append(ticket.plate)
        plates.sort()
        return plates

    def close(self, now):
        total = 0
        for ticket in self.bays:
            if ticket is not None:
                paid = self.leave(ticket.plate, now)
                total = total + paid
        return total
