import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Vector2D:
    x: float
    y: float

    def length(self):
        return math.dist((0, 0), (self.x, self.y))

    def dot(self, other):
        return self.x * other.x + self.y * other.y

    def normalized(self):
        n = self.length()
        try:
            return Vector2D(self.x / n, self.y / n)
        except ZeroDivisionError:
            raise ValueError("zero vector") from None

    def __add__(self, other):
        return Vector2D(x=self.x + other.x, y=self.y + other.y)

    def __sub__(self, other):
        return self + other * -1

    def __mul__(self, factor):
        return Vector2D(x=self.x * factor, y=self.y * factor)

    __rmul__ = __mul__
