"""Pairs that share a few whole functions which no one else wrote that way."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from harness.similarity.evidence import Pair
from harness.similarity.fingerprints import Fingerprint
from harness.similarity.gram_index import GramIndex

MAX_HOLDERS = 3
# Counted in grams that hardly anyone else has. Independent answers often share the structure of a
# few short functions, and now and then the very words of one.
MIN_IN_ONE, MIN_WORD_FOR_WORD, MIN_RENAMED = 6, 25, 130
MIN_FUNCTIONS = 4  # In a smaller work, a function is no mere part, and the score finds it.


class SharedFunctions(NamedTuple):
    copies: set[Pair]
    # Those with less in common, the most first, and how many functions it is in.
    suspects: dict[Pair, int]


def shared_functions(
    works: Sequence[Sequence[Fingerprint]], circles: Sequence[str], weights: GramIndex
) -> SharedFunctions:
    works = [prints if len(prints) >= MIN_FUNCTIONS else () for prints in works]
    alike = _shared(works, weights, lambda fingerprint: hash(fingerprint.packed_grams))
    same = _shared(
        works, weights, lambda fingerprint: hash((fingerprint.packed_grams, fingerprint.wording))
    )
    found = {pair for pair, sizes in alike.items() if sum(sizes) >= MIN_RENAMED}
    found |= {pair for pair, sizes in same.items() if sizes[1:] and sum(sizes) >= MIN_WORD_FOR_WORD}
    apart = [pair for pair in alike if circles[pair[0]] != circles[pair[1]]]
    apart.sort(key=lambda pair: (-sum(alike[pair]), pair))
    less = (pair for pair in apart if pair not in found and sum(alike[pair]) >= MIN_WORD_FOR_WORD)
    return SharedFunctions(found.intersection(apart), {pair: len(alike[pair]) for pair in less})


def _shared(
    works: Sequence[Sequence[Fingerprint]],
    weights: GramIndex,
    name_of: Callable[[Fingerprint], int],
) -> dict[Pair, list[int]]:
    """For each pair, the sizes of its rare functions. A starter begins the tests for all."""
    named = [
        {
            name_of(fingerprint): fingerprint
            for fingerprint in prints
            if "test" not in fingerprint.function.lower()
        }
        for prints in works
    ]
    counts = Counter(chain.from_iterable(named))
    holders: dict[int, list[tuple[int, Fingerprint]]] = {}
    for number, own in enumerate(named):
        for name, fingerprint in own.items():
            if 2 <= counts[name] <= MAX_HOLDERS:
                holders.setdefault(name, []).append((number, fingerprint))
    shared: dict[Pair, list[int]] = {}
    for held in holders.values():
        rare = weights.held_by_few(held[0][1].grams, MAX_HOLDERS + len(works) // 10)
        for (first, _), (second, _) in combinations(held, 2) if rare >= MIN_IN_ONE else ():
            shared.setdefault((first, second), []).append(rare)
    return shared
