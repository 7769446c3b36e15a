class Interval:
    def __init__(self, low, high):
        self._set(low, high)

    def _set(self, low, high):
        if low > high:
            raise ValueError("ends are the wrong way round")
        self._ends = (low, high)

    @property
    def low(self):
        return self._ends[0]

    @property
    def high(self):
        return self._ends[1]

    def length(self):
        return self.high - self.low

    def contains(self, x):
        return self.low <= x <= self.high

    def overlaps(self, other):
        return self.contains(other.low) or other.contains(self.low)

    def intersection(self, other):
        if not self.overlaps(other):
            return None
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def shift(self, amount):
        self._set(self.low + amount, self.high + amount)

    def __str__(self):
        return f"[{self.low}, {self.high}]"
