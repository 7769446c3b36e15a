from math import gcd


class Fraction:
    # A mixed number: whole + part/base, with 0 <= part < base.
    def __init__(self, numerator, denominator=1):
        if denominator == 0:
            raise ValueError("zero")
        self._whole, rest = divmod(numerator, denominator)
        g = gcd(rest, denominator)
        self._part = abs(rest) // g
        self._base = abs(denominator) // g

    @property
    def numerator(self):
        return self._whole * self._base + self._part

    @property
    def denominator(self):
        return self._base

    def __add__(self, other):
        base = self._base * other._base
        part = self._part * other._base + other._part * self._base
        return Fraction((self._whole + other._whole) * base + part, base)

    def __mul__(self, other):
        return Fraction(self.numerator * other.numerator, self._base * other._base)

    def __eq__(self, other):
        return vars(self) == vars(other)

    def __lt__(self, other):
        if self._whole != other._whole:
            return self._whole < other._whole
        return self._part * other._base < other._part * self._base

    def __str__(self):
        if self._part == 0:
            return str(self._whole)
        return "%d/%d" % (self.numerator, self._base)
