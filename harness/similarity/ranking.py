"""Ranking pairs of submissions by the rare code that they share, in time linear in the class."""

import math
import statistics
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Any

from harness.similarity.fingerprints import Print

SIMILARITY_FORMAT = 1
MAX_FOR_ALL_PAIRS = 50
# A file's candidates come from its rarest grams, and from a few other holders of each.
GRAMS_SAMPLED = 160
HOLDERS_SAMPLED = 12
MIN_CANDIDATES, MAX_CANDIDATES = 3, 14
# A file is weighed as if it had at least this many rare grams, so a bare start raises no alarm.
MIN_RARE_GRAMS = 150
# A pair stands out at this many deviations above the class's usual best match, within bounds.
DEVIATIONS, LOWEST_THRESHOLD, HIGHEST_THRESHOLD = 6, 0.3, 0.7
PAIRS_DETAILED, MAX_PAIRS_DETAILED = 10, 100
FUNCTION_MATCH = 0.6
MIN_FUNCTION_RARE_GRAMS = 6


@dataclass(frozen=True)
class Work:
    id: str
    prints: Sequence[Print]
    circle: str  # Two with the same one are not compared: teammates, or two past solutions.


def compare(works: Sequence[Work]) -> dict[str, Any]:
    """The content of similarity.json."""
    grams = [array("I", set(chain.from_iterable(p.grams for p in w.prints))) for w in works]
    holders = Counter(chain.from_iterable(grams))
    by_count = [0.0, *(math.log((len(works) + 1) / n) for n in range(1, len(works) + 1))]
    totals = [sum(map(by_count.__getitem__, map(holders.__getitem__, own))) for own in grams]
    rare = by_count[min(2, len(works))]
    floor = max(statistics.median(totals or [0]) / 2, MIN_RARE_GRAMS * rare, 1e-9)
    weights = {gram: by_count[count] for gram, count in holders.items() if count > 1}
    shared = [array("I", sorted(filter(weights.__contains__, own))) for own in grams]
    del grams

    scores: dict[tuple[int, int], float] = {}
    for first, others in _candidates(works, shared, holders):
        own = set(shared[first])
        for second in others:
            if (pair := (min(first, second), max(first, second))) not in scores:
                overlap = math.fsum(map(weights.__getitem__, own.intersection(shared[second])))
                scores[pair] = min(1, overlap / max(floor, min(totals[first], totals[second])))
    usual, threshold = _spread(scores)
    pairs: list[dict[str, Any]] = []
    for (first, second), score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
        a, b, stands_out = works[first], works[second], score >= threshold
        described = {"a": a.id, "b": b.id, "score": round(score, 3), "stands_out": stands_out}
        if score and len(pairs) < (MAX_PAIRS_DETAILED if stands_out else PAIRS_DETAILED):
            described["functions"] = list(_function_matches(a, b, holders, by_count, rare))
        pairs.append(described)
    return {
        "format": SIMILARITY_FORMAT,
        "usual": round(usual, 3),
        "threshold": round(threshold, 3),
        "pairs": pairs,
    }


def _candidates(
    works: Sequence[Work], shared: Sequence["array[int]"], holders: Mapping[int, int]
) -> Iterator[tuple[int, Iterable[int]]]:
    if len(works) <= MAX_FOR_ALL_PAIRS:
        for first, second in combinations(range(len(works)), 2):
            if works[first].circle != works[second].circle:
                yield first, [second]
        return
    samples = [array("I", sorted(own, key=holders.__getitem__)[:GRAMS_SAMPLED]) for own in shared]
    index: dict[int, list[int]] = {gram: [] for gram in chain.from_iterable(samples)}
    for number, own in enumerate(shared):
        for gram in filter(index.__contains__, own):
            if len(held_by := index[gram]) < HOLDERS_SAMPLED:
                held_by.append(number)
    for first, sample in enumerate(samples):
        votes = Counter(chain.from_iterable(map(index.__getitem__, sample))).most_common()
        votes = [(n, count) for n, count in votes if works[n].circle != works[first].circle]
        strong = [n for n, count in votes[:MAX_CANDIDATES] if count >= votes[0][1] / 2]
        yield first, dict.fromkeys([*strong, *(n for n, _ in votes[:MIN_CANDIDATES])])


def _spread(scores: Mapping[tuple[int, int], float]) -> tuple[float, float]:
    """The usual score of a student's closest match, and the score that stands out from it."""
    best: dict[int, float] = {}
    for pair, score in scores.items():
        for one in pair:
            best[one] = max(best.get(one, 0), score)
    closest = sorted(best.values()) or [0]
    usual = statistics.median(closest)
    # Measured on the lower side only, so that the copies do not hide themselves.
    deviation = (usual - closest[len(closest) // 4]) / 0.674
    return usual, min(
        HIGHEST_THRESHOLD, max(LOWEST_THRESHOLD, usual * 2, usual + DEVIATIONS * deviation)
    )


def _function_matches(
    a: Work, b: Work, holders: Mapping[int, int], by_count: Sequence[float], rare: float
) -> Iterator[dict[str, Any]]:
    def weight(grams: Iterable[int]) -> float:
        return math.fsum(by_count[holders[gram]] for gram in grams)

    theirs = [(one, set(one.grams), weight(one.grams)) for one in b.prints]
    for ours in a.prints:
        own, own_weight = set(ours.grams), weight(ours.grams)
        floor = max(own_weight, MIN_FUNCTION_RARE_GRAMS * rare)
        scored = [
            (weight(own & grams) / max(floor, total / 2), one) for one, grams, total in theirs
        ]
        score, match = max(scored, default=(0, ours))
        if score >= FUNCTION_MATCH:
            yield {"a": list(ours[:4]), "b": list(match[:4]), "score": round(score, 2)}
