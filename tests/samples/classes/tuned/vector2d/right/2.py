class Vector2D:
    def __init__(self, x, y):
        self.__x = x
        self.__y = y
        self.__length = (x * x + y * y) ** 0.5

    @property
    def x(self):
        return self.__x

    @property
    def y(self):
        return self.__y

    def length(self):
        return self.__length

    def dot(self, other):
        return self.__x * other.__x + self.__y * other.__y

    def normalized(self):
        if not self.__length:
            raise ValueError("zero")
        return Vector2D(self.__x / self.__length, self.__y / self.__length)

    def __add__(self, other):
        return Vector2D(self.__x + other.__x, self.__y + other.__y)

    def __sub__(self, other):
        return Vector2D(self.__x - other.__x, self.__y - other.__y)

    def __mul__(self, factor):
        return Vector2D(factor * self.__x, factor * self.__y)
