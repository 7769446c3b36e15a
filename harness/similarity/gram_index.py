"""An index of the class's grams: how much each says, and which pairs are worth scoring."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, repeat

from harness.similarity.fingerprints import GRAM_VALUES, Fingerprint

_WORKS_PER_SLICE = 300
MAX_FOR_ALL_PAIRS = 50
# A work's candidates come from its rarest grams, and from a few other holders of each.
GRAMS_SAMPLED = 160
HOLDERS_SAMPLED = 12
MAX_VOTES = 600  # Holders in all, so that a work costs no more in a larger class.
MIN_CANDIDATES, MAX_CANDIDATES = 3, 14
# Beyond the first few, a candidate has this share of the sample. Chance alone gives less, and gives
# it to more works the larger the class.
STRONG_SHARE = 0.15


def _slices(works: Sequence[Sequence[int]]) -> Iterator[list[Sequence[int]]]:
    """Every work's sorted grams, one range of values at a time.

    A table of the whole class outgrows the processor's cache, and each look-up then costs several
    times as much. A slice's table is the same size in any class.
    """
    step = GRAM_VALUES // (1 + len(works) // _WORKS_PER_SLICE) + 1
    for low in range(0, GRAM_VALUES, step):
        yield [own[bisect_left(own, low) : bisect_left(own, low + step)] for own in works]


class GramIndex:
    def __init__(self, works: Sequence[Sequence[Fingerprint]]) -> None:
        grams = [array("I", sorted(set(chain.from_iterable(p.grams for p in w)))) for w in works]
        self._unique = math.log(len(works) + 1)
        self.rare = math.log((len(works) + 1) / 2)  # Of a gram that just two works hold.
        self._by_count = [math.log((len(works) + 1) / max(1, n)) for n in range(len(works) + 1)]
        self._of_shared: dict[int, float] = {}
        self.shared = [array("I") for _ in works]  # Each work's grams that another has too,
        self._holders = [array("I") for _ in works]  # and how many have each.
        for parts in _slices(grams):
            counts = {gram: n for gram, n in Counter(chain.from_iterable(parts)).items() if n > 1}
            self._of_shared.update(zip(counts, self._weighed(counts.values()), strict=True))
            for part, shared, holders in zip(parts, self.shared, self._holders, strict=True):
                found = [*map(counts.get, part)]
                shared.extend(compress(part, found))
                holders.extend(filter(None, found))
        self.totals = [
            math.fsum(self._weighed(holders)) + self._unique * (len(own) - len(holders))
            for own, holders in zip(grams, self._holders, strict=True)
        ]

    def _weighed(self, counts: Iterable[int]) -> Iterator[float]:
        return map(self._by_count.__getitem__, counts)

    def shared_by(self, work: int) -> dict[int, float]:
        return dict(zip(self.shared[work], self._weighed(self._holders[work]), strict=True))

    def rarest(self, work: int) -> Sequence[int]:
        holders = self._holders[work]
        places = sorted(range(len(holders)), key=holders.__getitem__)[:GRAMS_SAMPLED]
        votes = accumulate(min(holders[place], HOLDERS_SAMPLED) for place in places)
        affordable = sorted(places[: bisect_left([*votes], MAX_VOTES)])
        return array("I", map(self.shared[work].__getitem__, affordable))

    def held_by_few(self, grams: Iterable[int], most: int) -> int:
        least = self._unique - math.log(most + 0.5)
        return sum(self._of_shared.get(gram, self._unique) > least for gram in grams)

    def of(self, grams: Iterable[int]) -> float:
        return math.fsum(map(self._of_shared.get, grams, repeat(self._unique)))


def candidates(circles: Sequence[str], weights: GramIndex) -> Iterator[tuple[int, Collection[int]]]:
    """Each work's number, with those to score it against. None is of its own circle."""
    if len(circles) <= MAX_FOR_ALL_PAIRS:
        for first, circle in enumerate(circles):
            yield first, [second for second in range(first) if circles[second] != circle]
        return
    samples = list(map(weights.rarest, range(len(circles))))
    for first, holders in enumerate(_holders_of(samples, weights.shared)):
        votes, sample = Counter(holders), samples[first]
        others = (number for number in votes if circles[number] != circles[first])
        likeliest = sorted(others, key=votes.__getitem__, reverse=True)[:MAX_CANDIDATES]
        floor = max([STRONG_SHARE * len(sample), *(votes[best] / 2 for best in likeliest[:1])])
        strong = sum(votes[number] >= floor for number in likeliest)
        yield first, likeliest[: max(MIN_CANDIDATES, strong)]


def _holders_of(
    samples: Sequence[Sequence[int]], works: Sequence[Sequence[int]]
) -> Sequence[Sequence[int]]:
    """For each sample, the numbers of the first few works that hold each of its grams."""
    found = [array("I") for _ in samples]
    for sampled, parts in zip(_slices(samples), _slices(works), strict=True):
        index: dict[int, list[int]] = {gram: [] for gram in set(chain.from_iterable(sampled))}
        wanted = set(index)
        for number, part in enumerate(parts):
            for gram in wanted.intersection(part):
                holders = index[gram]
                holders.append(number)
                if len(holders) == HOLDERS_SAMPLED:
                    wanted.remove(gram)
        for own, part in zip(found, sampled, strict=True):
            for gram in part:
                own.fromlist(index[gram])
    return found
