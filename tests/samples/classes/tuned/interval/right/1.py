class Interval:
    def __init__(self, low, high):
        if high < low:
            raise ValueError("backwards interval")
        self._start = low
        self._end = high

    @property
    def low(self):
        return self._start

    @property
    def high(self):
        return self._end

    def length(self):
        return self._end - self._start

    def contains(self, x):
        return x >= self._start and x <= self._end

    def overlaps(self, other):
        if self._end < other._start or other._end < self._start:
            return False
        return True

    def intersection(self, other):
        a = max(self._start, other._start)
        b = min(self._end, other._end)
        if a > b:
            return None
        return Interval(a, b)

    def shift(self, amount):
        self._start = self._start + amount
        self._end = self._end + amount

    def __str__(self):
        return "[" + str(self._start) + ", " + str(self._end) + "]"
