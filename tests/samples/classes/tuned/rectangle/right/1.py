class Rectangle:
    def __init__(self, width, height):
        if width <= 0 or height <= 0:
            raise ValueError("Sides must be positive")
        self.w = width
        self.h = height

    @property
    def width(self):
        return self.w

    @width.setter
    def width(self, value):
        if value <= 0:
            raise ValueError("Width must be positive")
        self.w = value

    @property
    def height(self):
        return self.h

    def area(self):
        return self.w * self.h

    def perimeter(self):
        return 2 * self.w + 2 * self.h

    def scale(self, factor):
        self.w *= factor
        self.h *= factor

    def rotated(self):
        return Rectangle(self.h, self.w)
