"""Ranking pairs of submissions by the rare code that they share, without trying every pair."""

import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from harness.similarity.evidence import Pair, function_matches, pairs_to_show, rings, runners_up
from harness.similarity.fingerprints import Fingerprint
from harness.similarity.gram_index import GramIndex, candidates
from harness.similarity.shared_functions import shared_functions

SIMILARITY_FORMAT = 1
# A whole solution has about 900 grams. A work with fewer than this is weighed as if it had this
# many rare ones, so that a bare start raises no alarm.
STARTED_GRAMS = 300
# Less for the others: what most of a class has copied is no longer rare.
MIN_RARE_GRAMS = 100
# A pair stands out at this many deviations above the class's usual best match, within bounds.
DEVIATIONS, LOWEST_THRESHOLD, HIGHEST_THRESHOLD = 6, 0.4, 0.7
MAX_SUSPECTS_SCORED = 200


@dataclass(frozen=True)
class Work:
    id: str
    prints: Sequence[Fingerprint]
    circle: str  # Two with the same one are not compared: teammates, or two past solutions.


def compare(works: Sequence[Work]) -> dict[str, Any]:
    """The content of similarity.json."""
    works = _distinct(works)
    weights = GramIndex([work.prints for work in works])
    sizes = [sum(len(fingerprint.grams) for fingerprint in work.prints) for work in works]
    started = {number for number, size in enumerate(sizes) if size >= STARTED_GRAMS}
    sharing = shared_functions(
        [work.prints for work in works], [work.circle for work in works], weights
    )
    in_part = {pair for pair in sharing.copies if started.issuperset(pair)}
    suspects = [pair for pair in sharing.suspects if started.issuperset(pair)]
    del suspects[MAX_SUSPECTS_SCORED:]
    scores = _scores(works, weights, started, in_part.union(suspects))
    usual, threshold = _spread(scores, started)
    ranked = sorted(scores, key=lambda pair: (-scores[pair], pair))
    standing_out = dict.fromkeys(
        pair for pair in ranked if scores[pair] >= threshold or pair in in_part
    )
    linked = rings([*standing_out])
    links = {pair for ring in linked for pair in ring}
    ring_of = {
        number: place for place, ring in enumerate(linked) for pair in ring for number in pair
    }

    @cache
    def matches(pair: Pair) -> list[dict[str, Any]]:
        a, b = (works[number].prints for number in pair)
        return function_matches(a, b, weights, or_closest=pair in standing_out)

    def is_wanted(pair: Pair) -> bool:
        is_in_one_ring = ring_of.get(pair[0], -1) == ring_of.get(pair[1])
        return not is_in_one_ring and bool(matches(pair))

    # A few copied functions hardly move a score, so they have places of their own.
    suspects = runners_up(suspects, is_wanted)
    closest = runners_up(
        (pair for pair in ranked if pair not in standing_out and scores[pair]), is_wanted
    )
    shown = pairs_to_show([*standing_out], linked).union(suspects, closest)
    pairs = []
    for pair in ranked:
        a, b, score = works[pair[0]], works[pair[1]], scores[pair]
        described = {"a": a.id, "b": b.id, "score": score, "stands_out": pair in standing_out}
        if pair in in_part and score < threshold:
            described["partial"] = True
        if pair in suspects:
            described["rare_functions"] = sharing.suspects[pair]
        if pair in shown:
            described["functions"] = matches(pair)
        elif pair in links:  # For its ring's page.
            described["sample"] = matches(pair)[:1]
        pairs.append(described)
    members = [sorted({number for pair in ring for number in pair}) for ring in linked]
    return {
        "format": SIMILARITY_FORMAT,
        "usual": usual,
        "threshold": threshold,
        "rings": [[works[number].id for number in ring] for ring in members if len(ring) > 2],
        "pairs": pairs,
    }


def _distinct(works: Sequence[Work]) -> list[Work]:
    """A team's upload counts once. Otherwise its rarest grams would lead only to teammates."""
    first: dict[object, Work] = {}
    for work in works:
        first.setdefault((work.circle, tuple(work.prints)), work)
    return list(first.values())


def _scores(
    works: Sequence[Work], weights: GramIndex, started: Collection[int], also: Collection[Pair]
) -> dict[Pair, float]:
    median = statistics.median([weights.totals[number] for number in started] or [0])
    totals = [
        max(
            total,
            median / 2,
            weights.rare * (MIN_RARE_GRAMS if number in started else STARTED_GRAMS),
        )
        for number, total in enumerate(weights.totals)
    ]
    scores: dict[Pair, float] = {}
    likely = candidates([work.circle for work in works], weights)
    for first, others in (*likely, *((first, [second]) for first, second in sorted(also))):
        own = weights.shared_by(first)
        for second in others:
            if (pair := (min(first, second), max(first, second))) not in scores:
                overlap = math.fsum(filter(None, map(own.get, weights.shared[second])))
                scores[pair] = round(min(1.0, overlap / min(totals[first], totals[second])), 3)
    return scores


def _spread(scores: Mapping[Pair, float], started: Collection[int]) -> tuple[float, float]:
    """The usual score of a student's closest match, and the score that stands out from it."""
    best: dict[int, float] = {}
    for pair, score in scores.items():
        if score < HIGHEST_THRESHOLD:  # Plain copies say nothing of what is usual.
            best.update((number, max(best.get(number, 0), score)) for number in pair)
    # Bare starts match no one, and would make every real solution look unusual.
    closest = sorted(score for number, score in best.items() if number in started)
    if not closest:
        return 0, HIGHEST_THRESHOLD
    usual = statistics.median(closest)
    # Measured on the lower side only, so that the copies do not hide themselves.
    deviation = (usual - closest[len(closest) // 4]) / 0.674
    unusual = max(LOWEST_THRESHOLD, usual * 2, usual + DEVIATIONS * deviation)
    return round(usual, 3), round(min(HIGHEST_THRESHOLD, unusual), 3)
