class Rectangle:
    __slots__ = ("_width", "height")

    def __init__(self, width, height):
        if not (width > 0 and height > 0):
            raise ValueError((width, height))
        self._width = width
        self.height = height

    def get_width(self):
        return self._width

    def set_width(self, value):
        if not value > 0:
            raise ValueError(value)
        self._width = value

    width = property(get_width, set_width)

    def area(self):
        return self.height * self._width

    def perimeter(self):
        return sum([self._width, self.height]) * 2

    def scale(self, factor):
        self._width, self.height = self._width * factor, self.height * factor

    def rotated(self):
        return type(self)(width=self.height, height=self._width)
