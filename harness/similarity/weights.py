"""How much each gram says: the fewer works hold it, the more."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from harness.similarity.fingerprints import GRAM_VALUES, Print

# Most grams are in one work only. Counting a slice of them at a time keeps those out of memory.
_WORKS_PER_SLICE = 200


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

    def of(self, grams: Iterable[int]) -> float:
        return math.fsum(map(self.of_shared.get, grams, repeat(self._unique)))
