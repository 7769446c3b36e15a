"""A polynomial is a chain of terms, highest power first, with no zero coefficient."""


class Term:
    def __init__(self, coeff, power, next=None):
        self.coeff = coeff
        self.power = power
        self.next = next


def copy_terms(term):
    return None if term is None else Term(term.coeff, term.power, copy_terms(term.next))


def _pairs(term):
    while term is not None:
        yield term.coeff, term.power
        term = term.next


def _added(term, coeff, power):
    if term is None or term.power < power:
        return Term(coeff, power, term) if coeff else term
    if term.power > power:
        term.next = _added(term.next, coeff, power)
        return term
    term.coeff += coeff
    return term if term.coeff else term.next


class Polynomial:
    def __init__(self):
        self.head = None
        self.size = 0

    def degree(self):
        return -1 if self.head is None else self.head.power

    def coefficient(self, power):
        return sum(c for c, p in _pairs(self.head) if p == power)

    def add_term(self, coeff, power):
        if power < 0:
            raise ValueError("negative power")
        self.head = _added(self.head, coeff, power)
        self.size = len(list(_pairs(self.head)))

    def remove_term(self, power):
        for c, p in _pairs(self.head):
            if p == power:
                self.head = _added(self.head, -c, p)
                self.size -= 1
                return True
        return False

    def evaluate(self, x):
        return sum(c * x**p for c, p in _pairs(self.head))

    def derivative(self):
        result = Polynomial()
        for c, p in _pairs(self.head):
            if p:
                result.add_term(c * p, p - 1)
        return result

    def plus(self, other):
        result = Polynomial()
        for c, p in [*_pairs(self.head), *_pairs(other.head)]:
            result.add_term(c, p)
        return result
