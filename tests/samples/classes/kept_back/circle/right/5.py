import math


class Circle:
    __slots__ = ("_r", "center")

    def __init__(self, radius, x=0, y=0):
        self.radius = radius
        self.center = (x, y)

    @property
    def radius(self):
        return self._r

    @radius.setter
    def radius(self, new_radius):
        if new_radius <= 0:
            raise ValueError(f"invalid radius {new_radius}")
        self._r = new_radius

    def area(self):
        return math.pi * pow(self._r, 2)

    def circumference(self):
        return self._r * 2 * math.pi

    def move(self, dx, dy):
        self.center = (self.center[0] + dx, self.center[1] + dy)

    def scale(self, factor):
        self.radius *= factor

    def contains(self, x, y):
        return math.dist(self.center, (x, y)) <= self._r
