import math


class Circle:
    def __init__(self, radius, x=0.0, y=0.0):
        self.radius = radius
        self._pos = (0, 0)
        self.move(x, y)

    def _check(self, value):
        if value <= 0:
            raise ValueError("not positive")
        return value

    def _distance(self, x, y):
        cx, cy = self.center
        return math.hypot(x - cx, y - cy)

    @property
    def radius(self):
        return self._size

    @radius.setter
    def radius(self, value):
        self._size = self._check(value)

    @property
    def center(self):
        return self._pos

    def area(self):
        return self.circumference() * self.radius / 2

    def circumference(self):
        return math.tau * self.radius

    def move(self, dx, dy):
        x, y = self.center
        self._pos = (x + dx, y + dy)

    def scale(self, factor):
        self.radius = self.radius * factor

    def contains(self, x, y):
        return self._distance(x, y) <= self.radius
