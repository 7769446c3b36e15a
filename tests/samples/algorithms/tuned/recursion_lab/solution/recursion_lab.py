def power_mod(base, exponent, modulus):
    """Raise to a power by repeated squaring."""
    answer = 1 % modulus
    square = base % modulus
    while exponent > 0:
        if exponent % 2 == 1:
            answer = answer * square % modulus
        square = square * square % modulus
        exponent //= 2
    return answer


def bracket_strings(pairs):
    """Yield the balanced strings in dictionary order."""
    def grow(text, opened, closed):
        if closed == pairs:
            yield text
            return
        if opened < pairs:
            yield from grow(text + "(", opened + 1, closed)
        if closed < opened:
            yield from grow(text + ")", opened, closed + 1)

    return grow("", 0, 0)


def nesting_depth(thing):
    """Find how deep the lists go."""
    if not isinstance(thing, list):
        return 0
    deepest = 0
    for part in thing:
        below = nesting_depth(part)
        deepest = max(deepest, below)
    return deepest + 1


def selections(items, size):
    """List the ways to pick size items, keeping their order."""
    if size == 0:
        return [[]]
    found = []
    for place, head in enumerate(items):
        later = items[place + 1:]
        found.extend(
            [head] + tail
            for tail in selections(later, size - 1)
        )
    return found


def count_queens(size):
    """Count the ways to place the queens."""
    placed = []

    def safe(row, column):
        for r, c in enumerate(placed):
            if c == column or abs(c - column) == row - r:
                return False
        return True

    def fill(row):
        if row == size:
            return 1
        ways = 0
        for column in range(size):
            if safe(row, column):
                placed.append(column)
                ways += fill(row + 1)
                placed.pop()
        return ways

    return fill(0)
