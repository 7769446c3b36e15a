def insertion_sort(values):
    """Return a new sorted list, leaving values unchanged."""
    result = []
    for value in values:
        i = 0
        while i < len(result) and result[i] <= value:
            i += 1
        result.insert(i, value)
    return result


def count_inversions(values):
    """Return the number of pairs i < j with values[i] > values[j]."""
    total = 0
    for j, value in enumerate(values):
        for i in range(j):
            if values[i] > value:
                total += 1
    return total


def merge_intervals(intervals):
    """Yield (start, end) tuples in order, joining intervals that overlap or touch."""
    result = []
    for start, end in sorted(intervals):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(result[-1][1], end))
        else:
            result.append((start, end))
    yield from result


def integer_root(n, k):
    """Return the largest integer r with r ** k <= n, for n >= 0 and k >= 1."""
    def search(good, bad):
        if bad - good == 1:
            return good
        mid = (good + bad) // 2
        return search(good, mid) if mid ** k > n else search(mid, bad)

    return search(0, n + 1)


def totient(n):
    """Return how many of 1 to n share no factor with n, for n >= 1."""
    phi = list(range(n + 1))
    for p in range(2, n + 1):
        if phi[p] == p:
            for multiple in range(p, n + 1, p):
                phi[multiple] -= phi[multiple] // p
    return phi[n]
