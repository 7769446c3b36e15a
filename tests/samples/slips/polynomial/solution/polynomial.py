"""A polynomial is a chain of terms, highest power first, with no zero coefficient."""


class Term:
    def __init__(self, coeff, power, next=None):
        self.coeff = coeff
        self.power = power
        self.next = next


def copy_terms(term):
    if term is None:
        return None
    new_term = Term(term.coeff, term.power)
    new_term.next = copy_terms(term.next)
    return new_term


class Polynomial:
    def __init__(self):
        self.head = None
        self.size = 0

    def degree(self):
        if self.head is None:
            return -1
        return self.head.power

    def coefficient(self, power):
        current = self.head
        while current is not None:
            if current.power == power:
                return current.coeff
            current = current.next
        return 0

    def add_term(self, coeff, power):
        if power < 0:
            raise ValueError("Power cannot be negative")
        if coeff == 0:
            return
        previous = None
        current = self.head
        while current is not None and current.power > power:
            previous = current
            current = current.next
        if current is not None and current.power == power:
            current.coeff += coeff
            if current.coeff == 0:
                self.remove_term(power)
        else:
            new_term = Term(coeff, power)
            new_term.next = current
            if previous is None:
                self.head = new_term
            else:
                previous.next = new_term
            self.size += 1

    def remove_term(self, power):
        if self.head is None:
            return False
        if self.head.power == power:
            self.head = self.head.next
            self.size -= 1
            return True
        current = self.head
        while current.next is not None:
            if current.next.power == power:
                current.next = current.next.next
                self.size -= 1
                return True
            current = current.next
        return False

    def evaluate(self, x):
        total = 0
        current = self.head
        while current is not None:
            total += current.coeff * x ** current.power
            current = current.next
        return total

    def derivative(self):
        result = Polynomial()
        current = self.head
        while current is not None:
            if current.power > 0:
                result.add_term(current.coeff * current.power, current.power - 1)
            current = current.next
        return result

    def plus(self, other):
        result = Polynomial()
        result.head = copy_terms(self.head)
        result.size = self.size
        current = other.head
        while current is not None:
            result.add_term(current.coeff, current.power)
            current = current.next
        return result
