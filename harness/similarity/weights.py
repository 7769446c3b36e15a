"""An index of the class's grams: how much each says, and which pairs are worth scoring."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, repeat

from harness.similarity.fingerprints import GRAM_VALUES, Print

# Most grams are in one work only. Counting a slice of them at a time keeps those out of memory.
_WORKS_PER_SLICE = 200
MAX_FOR_ALL_PAIRS = 50
# A work's candidates come from its rarest grams, and from a few other holders of each.
GRAMS_SAMPLED = 160
HOLDERS_SAMPLED = 12
MIN_CANDIDATES, MAX_CANDIDATES = 3, 14


class Weights:
    def __init__(self, works: Sequence[Sequence[Print]]) -> None:
        grams = [array("I", sorted(set(chain.from_iterable(p.grams for p in w)))) for w in works]
        self._unique = math.log(len(works) + 1)
        self.rare = math.log((len(works) + 1) / 2)  # Of a gram that just two works hold.
        self.of_shared: dict[int, float] = {}
        by_count = [math.log((len(works) + 1) / max(1, n)) for n in range(len(works) + 1)]
        step = GRAM_VALUES // (1 + len(works) // _WORKS_PER_SLICE) + 1
        self.shared = [array("I") for _ in works]  # Each work's grams that another has too.
        self.totals = [self._unique * len(own) for own in grams]
        for low in range(0, GRAM_VALUES, step):
            parts = [own[bisect_left(own, low) : bisect_left(own, low + step)] for own in grams]
            holders = Counter(chain.from_iterable(parts))
            weights = {gram: by_count[count] for gram, count in holders.items() if count > 1}
            self.of_shared |= weights
            for number, part in enumerate(parts):
                shared = array("I", filter(weights.__contains__, part))
                self.shared[number] += shared
                self.totals[number] += sum(map(weights.__getitem__, shared))
                self.totals[number] -= self._unique * len(shared)

    def held_by_few(self, grams: Iterable[int], most: int) -> int:
        least = self._unique - math.log(most + 0.5)
        return sum(self.of_shared.get(gram, self._unique) > least for gram in grams)

    def of(self, grams: Iterable[int]) -> float:
        return math.fsum(map(self.of_shared.get, grams, repeat(self._unique)))


def candidates(circles: Sequence[str], weights: Weights) -> Iterator[tuple[int, Collection[int]]]:
    """Each work's number, with those to score it against. None is of its own circle."""
    if len(circles) <= MAX_FOR_ALL_PAIRS:
        for first, circle in enumerate(circles):
            yield first, [second for second in range(first) if circles[second] != circle]
        return
    index: dict[int, list[int]] = {}
    samples = []
    for own in weights.shared:
        rarest = sorted(own, key=weights.of_shared.__getitem__)[-GRAMS_SAMPLED:]
        samples.append([index.setdefault(gram, []) for gram in rarest])
    for number, own in enumerate(weights.shared):
        for holders in map(index.__getitem__, filter(index.__contains__, own)):
            if len(holders) < HOLDERS_SAMPLED:
                holders.append(number)
    for first, sample in enumerate(samples):
        votes = Counter(chain.from_iterable(sample))
        others = (number for number in votes if circles[number] != circles[first])
        likeliest = sorted(others, key=votes.__getitem__, reverse=True)[:MAX_CANDIDATES]
        strong = sum(votes[number] >= votes[likeliest[0]] / 2 for number in likeliest)
        yield first, likeliest[: max(MIN_CANDIDATES, strong)]
