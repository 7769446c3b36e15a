from dataclasses import dataclass


@dataclass
class Polynomial:
    coefficients: tuple

    def __init__(self, coefficients):
        end = len(coefficients)
        while end and not coefficients[end - 1]:
            end -= 1
        self.coefficients = tuple(coefficients[:end])

    def degree(self):
        return len(self.coefficients) - 1

    def coefficient(self, power):
        try:
            return self.coefficients[power]
        except IndexError:
            return 0

    def evaluate(self, x):
        return sum(c * pow(x, n) for n, c in enumerate(self.coefficients))

    def derivative(self):
        rest = self.coefficients[1:]
        return Polynomial([n * c for n, c in enumerate(rest, start=1)])

    def __add__(self, other):
        short, long = sorted([self.coefficients, other.coefficients], key=len)
        out = list(long)
        for n, c in enumerate(short):
            out[n] += c
        return Polynomial(out)
