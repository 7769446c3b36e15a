class Polynomial:
    def __init__(self, coefficients):
        self._raw = list(coefficients)

    def _powers(self):
        return range(self.degree() + 1)

    def degree(self):
        d = len(self._raw) - 1
        while d >= 0 and self.coefficient(d) == 0:
            d -= 1
        return d

    def coefficient(self, power):
        if power < len(self._raw):
            return self._raw[power]
        return 0

    def evaluate(self, x):
        answer = 0
        for p in self._powers():
            answer += self.coefficient(p) * x ** p
        return answer

    def derivative(self):
        return Polynomial([p * self.coefficient(p) for p in self._powers() if p > 0])

    def __add__(self, other):
        bigger = self if self.degree() > other.degree() else other
        sums = [self.coefficient(p) + other.coefficient(p) for p in bigger._powers()]
        return Polynomial(sums)

    def __eq__(self, other):
        if not isinstance(other, Polynomial) or self.degree() != other.degree():
            return False
        return all(self.coefficient(p) == other.coefficient(p) for p in self._powers())
