import math


class Vector2D:
    def __init__(self, x, y):
        self.dx = x
        self.dy = y

    @property
    def x(self):
        return self.dx

    @property
    def y(self):
        return self.dy

    def length(self):
        return math.sqrt(self.dx ** 2 + self.dy ** 2)

    def dot(self, other):
        return self.dx * other.dx + self.dy * other.dy

    def normalized(self):
        if self.dx == 0 and self.dy == 0:
            raise ValueError("Zero vector")
        size = self.length()
        return Vector2D(self.dx / size, self.dy / size)

    def __add__(self, other):
        return Vector2D(self.dx + other.dx, self.dy + other.dy)

    def __sub__(self, other):
        return Vector2D(self.dx - other.dx, self.dy - other.dy)

    def __mul__(self, factor):
        return Vector2D(self.dx * factor, self.dy * factor)
