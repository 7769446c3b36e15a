from math import gcd


class Fraction:
    def __init__(self, numerator, denominator=1):
        if not denominator:
            raise ValueError("denominator")
        g = gcd(numerator, denominator) * (1 if denominator > 0 else -1)
        self.__n = numerator // g
        self.__d = denominator // g
        self.__text = None  # cached by __str__

    @property
    def numerator(self):
        return self.__n

    @property
    def denominator(self):
        return self.__d

    def __add__(self, other):
        return Fraction(self.__n * other.__d + other.__n * self.__d, self.__d * other.__d)

    def __mul__(self, other):
        n = self.__n * other.__n
        d = self.__d * other.__d
        return Fraction(n, d)

    def __eq__(self, other):
        return (self.__n, self.__d) == (other.__n, other.__d)

    def __lt__(self, other):
        return self.__n * other.__d < other.__n * self.__d

    def __str__(self):
        if self.__text is None:
            self.__text = str(self.__n)
            if self.__d != 1:
                self.__text += f"/{self.__d}"
        return self.__text
