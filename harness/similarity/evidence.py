"""What to show a person: which pairs get a page, who belongs together, which functions match."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from harness.similarity.fingerprints import Print
from harness.similarity.weights import Weights

Pair = tuple[int, int]

MAX_PAIRS_SHOWN, RUNNERS_UP = 100, 10
FUNCTION_MATCH = 0.6
MIN_FUNCTION_RARE_GRAMS = 6


def rings(standing_out: Sequence[Pair]) -> list[list[Pair]]:
    """Works that are linked by pairs, as just enough of the first pairs to link them."""
    ring_of: dict[int, list[Pair]] = {}
    for pair in standing_out:
        smaller, larger = sorted((ring_of.setdefault(one, []) for one in pair), key=len)
        if smaller is not larger:
            larger += [*smaller, pair]
            ring_of.update((one, larger) for link in (*smaller, pair) for one in link)
    places = {pair: place for place, pair in enumerate(standing_out)}
    distinct = {id(ring): sorted(ring, key=places.__getitem__) for ring in ring_of.values()}
    return list(distinct.values())


def pairs_to_show(ranked: Sequence[Pair], linked: Sequence[Sequence[Pair]]) -> set[Pair]:
    """Rings take turns, so that a large one cannot crowd out a lone pair."""
    turns = sorted((turn, pair) for ring in linked for turn, pair in enumerate(ring))
    chosen = {pair for _, pair in turns[: max(MAX_PAIRS_SHOWN, len(linked))]}
    # The next closest give a sense of scale, and a partial copy may be among them.
    in_a_ring = {one for _, pair in turns for one in pair}
    runners_up = islice((pair for pair in ranked if not in_a_ring.issuperset(pair)), RUNNERS_UP)
    return chosen.union(runners_up)


def function_matches(
    a: Sequence[Print], b: Sequence[Print], weights: Weights
) -> list[dict[str, Any]]:
    """The most telling first."""
    found = sorted(_matches(a, b, weights), key=lambda match: -match[0])
    return [
        {"a": list(ours[:4]), "b": list(theirs[:4]), "score": round(score, 2)}
        for _, score, ours, theirs in found
    ]


def _matches(
    a: Sequence[Print], b: Sequence[Print], weights: Weights
) -> Iterator[tuple[float, float, Print, Print]]:
    others = [(one, set(one.grams), weights.of(one.grams)) for one in b]
    for ours in a:
        own = set(ours.grams)
        floor = max(weights.of(own), MIN_FUNCTION_RARE_GRAMS * weights.rare)
        scored = [
            (weights.of(common) / max(floor, total / 2), one.function == ours.function, one)
            for one, grams, total in others
            if (common := own & grams)
        ]
        score, _, theirs = max(scored, default=(0, False, ours))
        if score >= FUNCTION_MATCH:
            yield score * floor, score, ours, theirs
