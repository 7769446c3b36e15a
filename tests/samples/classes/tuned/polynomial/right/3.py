class Polynomial:
    # sparse: power -> coefficient, with no zeros
    def __init__(self, coefficients):
        self.terms = {}
        for power, c in enumerate(coefficients):
            if c != 0:
                self.terms[power] = c

    def degree(self):
        if not self.terms:
            return -1
        return max(self.terms)

    def coefficient(self, power):
        return self.terms.get(power, 0)

    def evaluate(self, x):
        return sum(c * x ** p for p, c in self.terms.items())

    def derivative(self):
        result = Polynomial([])
        for p, c in self.terms.items():
            if p > 0:
                result.terms[p - 1] = c * p
        return result

    def __add__(self, other):
        result = Polynomial([])
        for p in set(self.terms) | set(other.terms):
            c = self.terms.get(p, 0) + other.terms.get(p, 0)
            if c != 0:
                result.terms[p] = c
        return result

    def __eq__(self, other):
        return isinstance(other, Polynomial) and self.terms == other.terms
