"""Which pairs are worth scoring. In a large class, an index keeps that to a few for each work."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from harness.similarity.weights import Weights

MAX_FOR_ALL_PAIRS = 50
# A work's candidates come from its rarest grams, and from a few other holders of each.
GRAMS_SAMPLED = 160
HOLDERS_SAMPLED = 12
MIN_CANDIDATES, MAX_CANDIDATES = 3, 14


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
