from dataclasses import dataclass


@dataclass(slots=True)
class Interval:
    low: int
    high: int

    def __post_init__(self):
        if self.low > self.high:
            raise ValueError("empty interval")

    def length(self):
        return self.high - self.low

    def contains(self, x):
        return not (x < self.low or x > self.high)

    def overlaps(self, other):
        return self.high >= other.low and other.high >= self.low

    def intersection(self, other):
        try:
            return Interval(max(self.low, other.low), min(self.high, other.high))
        except ValueError:
            return None

    def shift(self, amount):
        self.low += amount
        self.high += amount

    def __str__(self):
        return f"[{self.low}, {self.high}]"
