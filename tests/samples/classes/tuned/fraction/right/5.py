import math
from dataclasses import dataclass


@dataclass
class Fraction:
    numerator: int
    denominator: int = 1

    def __post_init__(self):
        if self.denominator == 0:
            raise ValueError("bad denominator")
        g = math.gcd(self.numerator, self.denominator)
        if self.denominator < 0:
            g *= -1
        self.numerator //= g
        self.denominator //= g

    def __add__(self, other):
        d = math.lcm(self.denominator, other.denominator)
        n = self.numerator * d // self.denominator
        n += other.numerator * d // other.denominator
        return Fraction(n, d)

    def __mul__(self, other):
        n = self.numerator * other.numerator
        d = self.denominator * other.denominator
        return Fraction(n, d)

    def __lt__(self, other):
        return (self + other * Fraction(-1)).numerator < 0

    def __str__(self):
        if self.denominator > 1:
            return "{}/{}".format(self.numerator, self.denominator)
        return str(self.numerator)
