from math import hypot, pi


class Circle:
    def __init__(self, radius, x=0.0, y=0.0):
        if radius <= 0:
            raise ValueError("radius <= 0")
        self.__r = radius
        self.__area = pi * radius ** 2
        self.__x = x
        self.__y = y

    @property
    def radius(self):
        return self.__r

    @radius.setter
    def radius(self, value):
        if value <= 0:
            raise ValueError("radius <= 0")
        self.__r = value
        self.__area = pi * value ** 2

    @property
    def center(self):
        return (self.__x, self.__y)

    def area(self):
        return self.__area

    def circumference(self):
        return 2 * pi * self.__r

    def move(self, dx, dy):
        self.__x = self.__x + dx
        self.__y = self.__y + dy

    def scale(self, factor):
        self.__r *= factor
        self.__area = pi * self.__r ** 2

    def contains(self, x, y):
        return hypot(self.__x - x, self.__y - y) <= self.__r
