from sums import fifth


def with_tax(pence):
    return pence + fifth(pence)
