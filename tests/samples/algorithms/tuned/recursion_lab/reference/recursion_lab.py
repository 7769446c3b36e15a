def power_mod(b, e, m):
    """Return b to the power e, modulo m, for e >= 0 and m >= 1."""
    if e == 0:
        return 1 % m
    half = power_mod(b, e // 2, m)
    if e % 2:
        return half * half * b % m
    return half * half % m


def bracket_strings(n):
    """Yield every balanced string of n pairs of round brackets, in sorted order."""
    if n == 0:
        yield ""
        return
    yield from sorted(
        f"({inside}){after}"
        for k in range(n)
        for inside in bracket_strings(k)
        for after in bracket_strings(n - 1 - k)
    )


def nesting_depth(value):
    """Return the depth of nested lists: 0 for a non-list, 1 for a flat or empty list."""
    if isinstance(value, list):
        depths = [nesting_depth(item) for item in value]
        return 1 + max(depths, default=0)
    return 0


def selections(values, k):
    """Return all k-item sublists, in dictionary order of the positions chosen."""
    if k == 0:
        return [[]]
    if len(values) < k:
        return []
    with_first = [values[:1] + rest for rest in selections(values[1:], k - 1)]
    return with_first + selections(values[1:], k)


def count_queens(n):
    """Return the number of ways to put n non-attacking queens on an n by n board."""
    def search(y, files, sums, differences):
        if y == n:
            return 1
        return sum(
            search(y + 1, files | {x}, sums | {x + y}, differences | {x - y})
            for x in range(n)
            if x not in files and x + y not in sums and x - y not in differences
        )

    return search(0, set(), set(), set())
