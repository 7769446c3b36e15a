class Odometer:
    def __init__(self, digits=3):
        self._n = digits
        self._distance = 0
        self.reset_trip()

    def _span(self):
        return 10 ** self._n

    def drive(self, km):
        if km < 0:
            raise ValueError("bad distance")
        self._distance += km

    @property
    def reading(self):
        return self._distance - self.rollovers() * self._span()

    @property
    def trip(self):
        return self._distance - self._mark

    def reset_trip(self):
        self._mark = self._distance

    def rollovers(self):
        return self._distance // self._span()

    def display(self):
        text = str(self.reading)
        return "0" * (self._n - len(text)) + text
