def fewest_coins(values, target):
    """Return the fewest coins, with repeats, that sum to target, or None if none do."""
    best = [0] + [target + 1] * target
    for value in values:
        for t in range(value, target + 1):
            best[t] = min(best[t], best[t - value] + 1)
    return best[target] if best[target] <= target else None


def count_routes(grid):
    """Return how many right-and-down paths join the corners without entering a '#'."""
    paths = {}
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if cell == "#":
                paths[r, c] = 0
            elif r == c == 0:
                paths[r, c] = 1
            else:
                paths[r, c] = paths.get((r - 1, c), 0) + paths.get((r, c - 1), 0)
    return paths[len(grid) - 1, len(grid[0]) - 1]


def count_splits(s, dictionary):
    """Return how many sequences of the distinct, non-empty words join to make s."""
    count = [0] * len(s) + [1]
    for i in range(len(s) - 1, -1, -1):
        for entry in dictionary:
            if s.startswith(entry, i):
                count[i] += count[i + len(entry)]
    return count[0]


def palindrome_length(s):
    """Return the length of the longest subsequence of s that is a palindrome."""
    best = {}
    for span in range(len(s) + 1):
        for i in range(len(s) - span + 1):
            j = i + span
            if span < 2:
                best[i, j] = span
            elif s[i] == s[j - 1]:
                best[i, j] = 2 + best[i + 1, j - 1]
            else:
                best[i, j] = max(best[i + 1, j], best[i, j - 1])
    return best[0, len(s)]


def best_schedule(offers):
    """Return the top total value of (start, end, value) jobs; they may touch, not overlap."""
    best = {}
    for start, end, value in sorted(offers):
        before = max((v for t, v in best.items() if t <= start), default=0)
        best[end] = max(best.get(end, 0), before + value)
    return max(best.values(), default=0)
