class Interval:
    # stored as a starting point and a width
    def __init__(self, low, high):
        if low > high:
            raise ValueError("negative width")
        self.origin = low
        self.width = high - low

    @property
    def low(self):
        return self.origin

    @property
    def high(self):
        return self.origin + self.width

    def length(self):
        return self.width

    def contains(self, x):
        return 0 <= x - self.origin <= self.width

    def overlaps(self, other):
        gap = other.origin - self.origin
        return -other.width <= gap <= self.width

    def intersection(self, other):
        left = max(self.origin, other.origin)
        right = min(self.origin + self.width, other.origin + other.width)
        if right < left:
            return None
        return Interval(left, right)

    def shift(self, amount):
        self.origin += amount

    def __str__(self):
        return f"[{self.origin}, {self.origin + self.width}]"
