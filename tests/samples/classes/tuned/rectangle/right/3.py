class Rectangle:
    def __init__(self, width, height):
        if min(width, height) <= 0:
            raise ValueError("bad size")
        self.sides = [width, height, width, height]

    @property
    def width(self):
        return self.sides[0]

    @width.setter
    def width(self, value):
        if value <= 0:
            raise ValueError("bad size")
        self.sides[0] = value
        self.sides[2] = value

    @property
    def height(self):
        return self.sides[1]

    def area(self):
        return self.sides[0] * self.sides[1]

    def perimeter(self):
        return sum(self.sides)

    def scale(self, factor):
        self.sides = [s * factor for s in self.sides]

    def rotated(self):
        return Rectangle(self.sides[1], self.sides[2])
