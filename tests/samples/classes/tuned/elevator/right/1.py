class Elevator:
    def __init__(self, top_floor):
        self.highest = top_floor
        self.position = 0
        self.stops = []
        self.distance = 0

    @property
    def floor(self):
        return self.position

    @property
    def travelled(self):
        return self.distance

    def request(self, floor):
        if floor < 0 or floor > self.highest:
            raise ValueError("invalid floor")
        if floor not in self.stops:
            self.stops.append(floor)

    def pending(self):
        return self.stops.copy()

    def direction(self):
        if len(self.stops) > 0:
            if self.stops[0] > self.position:
                return "up"
            if self.stops[0] < self.position:
                return "down"
        return "idle"

    def serve(self):
        target = self.stops.pop(0)
        self.distance += abs(self.position - target)
        self.position = target
        return target
