from math import sqrt


class Vector2D:
    def __init__(self, x, y):
        self._xy = (x, y)

    def _plus_multiple(self, other, k):
        return Vector2D(self.x + k * other.x, self.y + k * other.y)

    @property
    def x(self):
        return self._xy[0]

    @property
    def y(self):
        return self._xy[1]

    def length(self):
        return sqrt(self.dot(self))

    def dot(self, other):
        return self.x * other.x + self.y * other.y

    def normalized(self):
        if self.length() == 0:
            raise ValueError("cannot normalize")
        return Vector2D(self.x / self.length(), self.y / self.length())

    def __add__(self, other):
        return self._plus_multiple(other, 1)

    def __sub__(self, other):
        return self._plus_multiple(other, -1)

    def __mul__(self, factor):
        return Vector2D(0, 0)._plus_multiple(self, factor)
