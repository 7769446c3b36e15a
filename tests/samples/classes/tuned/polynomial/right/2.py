from itertools import zip_longest


class Polynomial:
    def __init__(self, coefficients):
        self.__degree = -1
        for i, c in enumerate(coefficients):
            if c != 0:
                self.__degree = i
        self.__c = coefficients[:self.__degree + 1]

    def degree(self):
        return self.__degree

    def coefficient(self, power):
        if power <= self.__degree:
            return self.__c[power]
        return 0

    def evaluate(self, x):
        value = 0
        for c in reversed(self.__c):
            value = value * x + c
        return value

    def derivative(self):
        return Polynomial([(i + 1) * self.__c[i + 1] for i in range(self.__degree)])

    def __add__(self, other):
        pairs = zip_longest(self.__c, other.__c, fillvalue=0)
        return Polynomial([a + b for a, b in pairs])

    def __eq__(self, other):
        return isinstance(other, Polynomial) and self.__c == other.__c
