"""A polynomial is a chain of terms, highest power first, with no zero coefficient."""


class Term:
    def __init__(self, coeff, power, next=None):
        self.coeff = coeff
        self.power = power
        self.next = next


def copy_terms(term):
    """Return a copy of the chain that starts at term, using recursion."""


class Polynomial:
    def __init__(self):
        self.head = None
        self.size = 0

    def degree(self):
        """Return the highest power, or -1 if there are no terms."""

    def coefficient(self, power):
        """Return the coefficient of that power, 0 if it has no term."""

    def add_term(self, coeff, power):
        """Add coeff * x**power, combining like terms. A negative power raises ValueError."""

    def remove_term(self, power):
        """Unlink the term of that power, and return whether there was one."""

    def evaluate(self, x):
        """Return the value at x."""

    def derivative(self):
        """Return the derivative as a new polynomial."""

    def plus(self, other):
        """Return the sum as a new polynomial that shares no terms."""
