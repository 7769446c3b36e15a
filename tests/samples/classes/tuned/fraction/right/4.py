class Fraction:
    def __init__(self, numerator, denominator=1):
        if denominator == 0:
            raise ValueError("denominator is zero")
        self._p = numerator
        self._q = denominator
        self._reduce()

    def _reduce(self):
        a, b = self._p, self._q
        while b != 0:
            a, b = b, a % b
        self._p //= a
        self._q //= a

    def _cross(self, other):
        return self.numerator * other.denominator

    @property
    def numerator(self):
        return self._p

    @property
    def denominator(self):
        return self._q

    def __add__(self, other):
        return Fraction(self._cross(other) + other._cross(self), self.denominator * other.denominator)

    def __mul__(self, other):
        return Fraction(self.numerator * other.numerator, self.denominator * other.denominator)

    def __eq__(self, other):
        return not self < other and not other < self

    def __lt__(self, other):
        return self._cross(other) < other._cross(self)

    def __str__(self):
        if self.denominator == 1:
            return f"{self.numerator}"
        return f"{self.numerator}/{self.denominator}"
