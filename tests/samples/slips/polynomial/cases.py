from polynomial import Polynomial, Term, copy_terms

from harness.authoring import case, look, raises, unchanged

CUBIC = [(2, 3), (-4, 1), (7, 0)]


def poly(pairs):
    """Link (coefficient, power) pairs, given highest power first."""
    result = Polynomial()
    for coeff, power in reversed(pairs):
        result.head = Term(coeff, power, result.head)
    result.size = len(pairs)
    return result


@case("copy_terms", each=[[], [(5, 2)], CUBIC])
def copied(pairs):
    """The copy has the same terms in the same order."""
    look(copy_terms(poly(pairs).head))


@case("copy_terms")
def independent():
    """Changing the copy leaves the original alone."""
    original = poly(CUBIC)
    with unchanged(original):
        copy = copy_terms(original.head)
        copy.coeff = 99
        copy.next.coeff = 99


@case("Polynomial.degree", each=[[(5, 0)], CUBIC])
def degree(pairs):
    """The degree is the highest power."""
    look(poly(pairs).degree())


@case("Polynomial.degree")
def no_degree():
    """With no terms the degree is -1."""
    look(Polynomial().degree())


@case("Polynomial.coefficient", each=[3, 1, 0])
def present(power):
    """A term's coefficient is returned."""
    look(poly(CUBIC).coefficient(power))


@case("Polynomial.coefficient", each=[([], 0), (CUBIC, 2), (CUBIC, 5)])
def missing(pairs, power):
    """A power with no term has coefficient 0."""
    look(poly(pairs).coefficient(power))


@case("Polynomial.add_term", weight=3, each=[([], 2), ([(3, 1)], 4), ([(3, 1)], 0), (CUBIC, 2)])
def inserted(pairs, power):
    """A new power is linked in its place and counted."""
    p = poly(pairs)
    p.add_term(6, power)
    look(p)


@case("Polynomial.add_term", weight=2, each=[3, 1])
def combined(power):
    """Like terms are combined."""
    p = poly(CUBIC)
    p.add_term(5, power)
    look(p)


@case("Polynomial.add_term", each=[(0, 2), (-2, 3), (4, 1), (-7, 0)])
def no_zeros(coeff, power):
    """No term with a zero coefficient is kept."""
    p = poly(CUBIC)
    p.add_term(coeff, power)
    look(p)


@case("Polynomial.add_term")
def negative():
    """A negative power is refused."""
    with raises(ValueError):
        Polynomial().add_term(1, -1)


@case("Polynomial.remove_term", weight=2, each=[([(5, 2)], 2), (CUBIC, 3), (CUBIC, 1), (CUBIC, 0)])
def removed(pairs, power):
    """The term is unlinked, the size falls, and True is returned."""
    p = poly(pairs)
    look(p.remove_term(power))
    look(p)


@case("Polynomial.remove_term", each=[[], CUBIC])
def not_removed(pairs):
    """A missing power gives False and changes nothing."""
    p = poly(pairs)
    with unchanged(p):
        look(p.remove_term(2))


@case("Polynomial.evaluate", each=[([], 3), ([(7, 0)], 3), (CUBIC, 0), (CUBIC, 2), (CUBIC, -3), (CUBIC, 0.5)])
def value(pairs, x):
    """The value at x is returned."""
    look(poly(pairs).evaluate(x))


@case("Polynomial.derivative", weight=2, each=[[(3, 1)], [(5, 4), (-1, 2)]])
def power_rule(pairs):
    """Each term follows the power rule, in a new polynomial."""
    p = poly(pairs)
    with unchanged(p):
        look(p.derivative())


@case("Polynomial.derivative", each=[[], [(7, 0)], CUBIC])
def constants(pairs):
    """A constant term vanishes."""
    look(poly(pairs).derivative())


@case("Polynomial.plus", weight=2, each=[
    ([], []), ([], CUBIC), (CUBIC, []), (CUBIC, [(1, 4), (3, 2)]), (CUBIC, [(1, 3), (4, 1)]),
])
def summed(left, right):
    """The sum has the terms of both, like terms combined."""
    look(poly(left).plus(poly(right)))


@case("Polynomial.plus")
def operands():
    """Neither polynomial is changed."""
    left = poly(CUBIC)
    right = poly([(1, 3), (3, 2)])
    with unchanged(left), unchanged(right):
        left.plus(right)
