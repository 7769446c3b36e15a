class Elevator:
    def __init__(self, top_floor):
        self._max = top_floor
        self._at = 0
        self._calls = []
        self._odometer = 0

    def _gap(self):
        if not self.pending():
            return 0
        return self.pending()[0] - self.floor

    @property
    def floor(self):
        return self._at

    @property
    def travelled(self):
        return self._odometer

    def request(self, floor):
        if not 0 <= floor <= self._max:
            raise ValueError("out of range")
        if floor not in self.pending():
            self._calls.append(floor)

    def pending(self):
        return list(self._calls)

    def direction(self):
        if self._gap() > 0:
            return "up"
        if self._gap() < 0:
            return "down"
        return "idle"

    def serve(self):
        if not self.pending():
            raise IndexError("no calls")
        self._odometer += abs(self._gap())
        self._at = self._calls.pop(0)
        return self.floor
