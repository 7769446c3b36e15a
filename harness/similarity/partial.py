"""Pairs that share a few whole functions which no one else wrote that way."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from harness.similarity.evidence import Pair
from harness.similarity.fingerprints import Print
from harness.similarity.weights import Weights

MAX_HOLDERS = 3
# Grams that hardly anyone else has: in one function, for it to count, and in all that are shared.
MIN_RARE_IN_ONE, MIN_RARE_IN_ALL = 8, 60
MIN_FUNCTIONS = 4  # In a smaller work, a function is no mere part, and the score finds it.


def partial_copies(
    works: Sequence[Sequence[Print]], circles: Sequence[str], weights: Weights
) -> set[Pair]:
    holders: dict[int, list[int]] = {}
    for number, prints in enumerate(works):
        for name in {hash(one.packed_grams) for one in prints if len(prints) >= MIN_FUNCTIONS}:
            holders.setdefault(name, []).append(number)
    shared: Counter[Pair] = Counter()
    for number, prints in enumerate(works):
        for one in {one.packed_grams: one for one in prints}.values():
            own = holders.get(hash(one.packed_grams), [])
            if 2 <= len(own) <= MAX_HOLDERS and own[0] == number:
                rare = weights.held_by_few(one.grams, len(own) + len(works) // 100)
                shared.update(dict.fromkeys(combinations(own, 2), rare * (rare >= MIN_RARE_IN_ONE)))
    found = (pair for pair, rare in shared.items() if rare >= MIN_RARE_IN_ALL)
    return {(first, second) for first, second in found if circles[first] != circles[second]}
