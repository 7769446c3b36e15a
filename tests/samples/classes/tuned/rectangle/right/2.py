class Rectangle:
    def __init__(self, width, height):
        if width < 1 or height < 1:
            raise ValueError
        self.__width = width
        self.__height = height
        self.__area = width * height

    @property
    def width(self):
        return self.__width

    @width.setter
    def width(self, new_width):
        if new_width < 1:
            raise ValueError
        self.__width = new_width
        self.__area = new_width * self.__height

    @property
    def height(self):
        return self.__height

    def area(self):
        return self.__area

    def perimeter(self):
        return (self.__width + self.__height) * 2

    def scale(self, factor):
        self.__width *= factor
        self.__height *= factor
        self.__area *= factor ** 2

    def rotated(self):
        return Rectangle(self.__height, self.__width)
