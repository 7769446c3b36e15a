from itertools import combinations


def merge_spans(spans):
    """Intervals that overlap or touch are merged, and given in order."""
    out = []
    for a, b in sorted(spans):
        if out and a <= out[-1][1]:
            out[-1] = (out[-1][0], max(out[-1][1], b))
        else:
            out.append((a, b))
    return out


def rooms_needed(meetings):
    """The fewest rooms are counted; a room is free again at the moment its meeting ends."""
    return max((sum(a <= t < b for a, b in meetings) for t, _ in meetings), default=0)


def cable_cost(sites, cables):
    """The least cost of cables (a, b, cost) that join all the sites is found, or None if they cannot."""
    inside, total = {0}, 0
    while len(inside) < sites:
        crossing = [(w, a, b) for a, b, w in cables if (a in inside) != (b in inside)]
        if not crossing:
            return None
        w, a, b = min(crossing)
        inside |= {a, b}
        total += w
    return total


def zero_triples(numbers):
    """The distinct sorted triples that add up to zero are yielded in order."""
    yield from sorted({t for t in combinations(sorted(numbers), 3) if sum(t) == 0})


def longest_stretch(text, kinds):
    """The length of the longest stretch with at most so many different letters is found."""
    return max(j - i for j in range(len(text) + 1) for i in range(j + 1)
               if len(set(text[i:j])) <= kinds)
