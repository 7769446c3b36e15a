from itertools import groupby


def reverse_digits(number):
    """Return the integer with its digits reversed, keeping its sign."""
    size = int(str(abs(number))[::-1])
    return -size if number < 0 else size


def primes_up_to(limit):
    """Return the primes up to and including limit, in order."""
    return [n for n in range(2, limit + 1) if all(n % d for d in range(2, n))]


def collatz_steps(start):
    """Return how many Collatz steps take start to 1."""
    count = 0
    while start > 1:
        start = 3 * start + 1 if start % 2 else start // 2
        count += 1
    return count


def running_means(values):
    """Return a new list of the mean so far at each position, to 2 places."""
    return [round(sum(values[:n]) / n, 2) for n in range(1, len(values) + 1)]


def in_exactly_one(first, second):
    """Return the set of items in just one of two sets, changing neither."""
    return first ^ second


def group_by_initial(sentence):
    """Map each initial to its distinct lower-case words, in order of appearance."""
    groups = {}
    for word in dict.fromkeys(sentence.lower().split()):
        groups.setdefault(word[0], []).append(word)
    return groups


def compress(text):
    """Return the run-length code: "aab" gives "a2b1"."""
    return "".join(f"{char}{len(list(run))}" for char, run in groupby(text))


def to_base(number, base):
    """Recursively write a non-negative number in a base from 2 to 16."""
    rest, digit = divmod(number, base)
    return (to_base(rest, base) if rest else "") + format(digit, "X")
