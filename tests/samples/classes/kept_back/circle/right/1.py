import math


class Circle:
    def __init__(self, radius, x=0.0, y=0.0):
        if radius <= 0:
            raise ValueError("bad radius")
        self.r = radius
        self.cx = x
        self.cy = y

    @property
    def radius(self):
        return self.r

    @radius.setter
    def radius(self, value):
        if value <= 0:
            raise ValueError("bad radius")
        self.r = value

    @property
    def center(self):
        return self.cx, self.cy

    def area(self):
        return math.pi * self.r ** 2

    def circumference(self):
        return 2 * math.pi * self.r

    def move(self, dx, dy):
        self.cx += dx
        self.cy += dy

    def scale(self, factor):
        self.r *= factor

    def contains(self, x, y):
        return math.hypot(x - self.cx, y - self.cy) <= self.r
