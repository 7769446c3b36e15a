import math


class Circle:
    # the centre is a complex number and the size is the diameter
    def __init__(self, radius, x=0.0, y=0.0):
        if not radius > 0:
            raise ValueError("radius must be > 0")
        self._d = 2 * radius
        self._z = complex(x, y)

    @property
    def radius(self):
        return self._d / 2

    @radius.setter
    def radius(self, value):
        if not value > 0:
            raise ValueError("radius must be > 0")
        self._d = 2 * value

    @property
    def center(self):
        return (self._z.real, self._z.imag)

    def area(self):
        return math.pi * (self._d / 2) ** 2

    def circumference(self):
        return math.pi * self._d

    def move(self, dx, dy):
        self._z += complex(dx, dy)

    def scale(self, factor):
        self._d *= factor

    def contains(self, x, y):
        return abs(complex(x, y) - self._z) <= self._d / 2
