class Elevator:
    """The whole route, past and future, with a marker for where we are."""

    def __init__(self, top_floor):
        self.floors = range(top_floor + 1)
        self.route = [0]
        self.done = 0

    @property
    def floor(self):
        return self.route[self.done]

    @property
    def travelled(self):
        total = 0
        for i in range(self.done):
            total += abs(self.route[i + 1] - self.route[i])
        return total

    def request(self, floor):
        if floor not in self.floors:
            raise ValueError("not a floor")
        if floor not in self.route[self.done + 1:]:
            self.route.append(floor)

    def pending(self):
        return self.route[self.done + 1:]

    def direction(self):
        if self.done == len(self.route) - 1:
            return "idle"
        change = self.route[self.done + 1] - self.route[self.done]
        if change == 0:
            return "idle"
        return "up" if change > 0 else "down"

    def serve(self):
        if self.done == len(self.route) - 1:
            raise IndexError("route finished")
        self.done += 1
        return self.route[self.done]
