from collections import Counter
from itertools import combinations, groupby


def is_palindrome(text):
    """Return whether the letters and digits read the same both ways, ignoring case."""
    kept = [char for char in text.lower() if char.isalnum()]
    return kept == kept[::-1]


def word_counts(text):
    """Return a dict of lower-case words and their counts, with .,!? stripped from their ends."""
    words = (word.strip(".,!?") for word in text.lower().split())
    return dict(Counter(word for word in words if word))


def compress(text):
    """Return each run as its character and length: "aaab" gives "a3b1"."""
    return "".join(f"{char}{len(list(run))}" for char, run in groupby(text))


def median(numbers):
    """Return the median as a float, or None for no numbers. The list is not changed."""
    if not numbers:
        return None
    ordered = sorted(numbers)
    half = len(ordered) // 2
    return (ordered[half] + ordered[-half - 1]) / 2


def pairs_with_sum(numbers, target):
    """Return, in order, the index pairs (i, j) with i < j whose numbers add up to target."""
    return [(i, j) for (i, a), (j, b) in combinations(enumerate(numbers), 2) if a + b == target]


def column_totals(table):
    """Return the total of each column of a rectangular list of rows."""
    return [sum(column) for column in zip(*table)]


def to_binary(n):
    """Return the binary digits of n >= 0 as a string, using recursion."""
    rest, bit = divmod(n, 2)
    return (to_binary(rest) if rest else "") + "01"[bit]
