class Rectangle:
    def __init__(self, width, height):
        self.width = width
        self._h = self._checked(height)

    def _checked(self, side):
        if side <= 0:
            raise ValueError("side must be positive")
        return side

    @property
    def width(self):
        return self._w

    @width.setter
    def width(self, value):
        self._w = self._checked(value)

    @property
    def height(self):
        return self._h

    def area(self):
        return self.width * self.height

    def perimeter(self):
        return 2 * (self.width + self.height)

    def scale(self, factor):
        self.width = self.width * factor
        self._h = self.height * factor

    def rotated(self):
        return Rectangle(self.height, self.width)
