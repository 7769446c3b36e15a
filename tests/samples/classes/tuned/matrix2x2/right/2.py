class Matrix2x2:
    def __init__(self, a, b, c, d):
        self.__top = (a, b)
        self.__bottom = (c, d)
        self.__det = a * d - b * c
        self.__trace = a + d

    def get(self, row, col):
        if row not in [0, 1] or col not in [0, 1]:
            raise IndexError((row, col))
        return self.__top[col] if row == 0 else self.__bottom[col]

    def determinant(self):
        return self.__det

    def trace(self):
        return self.__trace

    def transpose(self):
        return Matrix2x2(self.__top[0], self.__bottom[0], self.__top[1], self.__bottom[1])

    def scale(self, factor):
        self.__top = (self.__top[0] * factor, self.__top[1] * factor)
        self.__bottom = (self.__bottom[0] * factor, self.__bottom[1] * factor)
        self.__det *= factor ** 2
        self.__trace *= factor

    def __mul__(self, other):
        entries = []
        for x, y in (self.__top, self.__bottom):
            for j in (0, 1):
                entries.append(x * other.__top[j] + y * other.__bottom[j])
        return Matrix2x2(*entries)

    def __eq__(self, other):
        if not isinstance(other, Matrix2x2):
            return False
        return self.__top == other.__top and self.__bottom == other.__bottom
