import math


class Fraction:
    def __init__(self, numerator, denominator=1):
        if denominator == 0:
            raise ValueError("Cannot divide by zero")
        if denominator < 0:
            numerator = -numerator
            denominator = -denominator
        common = math.gcd(numerator, denominator)
        self.top = numerator // common
        self.bottom = denominator // common

    @property
    def numerator(self):
        return self.top

    @property
    def denominator(self):
        return self.bottom

    def __add__(self, other):
        top = self.top * other.bottom + self.bottom * other.top
        return Fraction(top, self.bottom * other.bottom)

    def __mul__(self, other):
        return Fraction(self.top * other.top, self.bottom * other.bottom)

    def __eq__(self, other):
        return self.top == other.top and self.bottom == other.bottom

    def __lt__(self, other):
        return self.top * other.bottom < other.top * self.bottom

    def __str__(self):
        if self.bottom == 1:
            return str(self.top)
        return str(self.top) + "/" + str(self.bottom)
