"""What to show a person: which pairs get a page, who belongs together, which functions match."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from harness.similarity.fingerprints import Fingerprint
from harness.similarity.gram_index import GramIndex

Pair = tuple[int, int]

MAX_PAIRS_SHOWN, RUNNERS_UP = 100, 10
PLACES_EACH, MAX_RUNNERS_UP_TRIED = 2, 500
FUNCTION_MATCH, CLOSEST_SHOWN = 0.6, 5
MIN_FUNCTION_RARE_GRAMS = 6


def rings(standing_out: Sequence[Pair]) -> list[list[Pair]]:
    """Works that are linked by pairs, as just enough of the first pairs to link them."""
    ring_of: dict[int, list[Pair]] = {}
    for pair in standing_out:
        smaller, larger = sorted((ring_of.setdefault(work, []) for work in pair), key=len)
        if smaller is not larger:
            larger += [*smaller, pair]
            ring_of.update((work, larger) for link in (*smaller, pair) for work in link)
    places = {pair: place for place, pair in enumerate(standing_out)}
    distinct = {id(ring): sorted(ring, key=places.__getitem__) for ring in ring_of.values()}
    return list(distinct.values())


def pairs_to_show(standing_out: Sequence[Pair], linked: Sequence[Sequence[Pair]]) -> set[Pair]:
    """Rings take turns, so that a large one cannot crowd out a lone pair."""
    turns = sorted((turn, pair) for ring in linked for turn, pair in enumerate(ring))
    in_order = dict.fromkeys([*(pair for _, pair in turns), *standing_out])
    return set(islice(in_order, max(MAX_PAIRS_SHOWN, len(linked))))


def runners_up(ranked: Iterable[Pair], is_wanted: Callable[[Pair], bool]) -> list[Pair]:
    """One who is a little like everyone does not take all the places."""
    chosen, places = list[Pair](), Counter[int]()
    for pair in islice(ranked, MAX_RUNNERS_UP_TRIED):
        if all(places[work] < PLACES_EACH for work in pair) and is_wanted(pair):
            chosen.append(pair)
            places.update(pair)
            if len(chosen) == RUNNERS_UP:
                break
    return chosen


def function_matches(
    a: Sequence[Fingerprint], b: Sequence[Fingerprint], weights: GramIndex, or_closest: bool = False
) -> list[dict[str, Any]]:
    """The most telling first. A copy that is cut up differently may have only `or_closest` ones."""
    found = sorted(_matches(a, b, weights), key=lambda match: -match[0])
    close = [match for match in found if match[1] >= FUNCTION_MATCH]
    return [
        {"a": list(ours[:4]), "b": list(theirs[:4]), "score": round(score, 2)}
        for _, score, ours, theirs in close or found[: CLOSEST_SHOWN * or_closest]
    ]


def _matches(
    a: Sequence[Fingerprint], b: Sequence[Fingerprint], weights: GramIndex
) -> Iterator[tuple[float, float, Fingerprint, Fingerprint]]:
    others = [(theirs, set(theirs.grams), weights.of(theirs.grams)) for theirs in b]
    for ours in a:
        own = set(ours.grams)
        floor = max(weights.of(own), MIN_FUNCTION_RARE_GRAMS * weights.rare)
        scored = [
            (weights.of(common) / max(floor, total / 2), theirs.function == ours.function, theirs)
            for theirs, grams, total in others
            if (common := own & grams)
        ]
        score, _, theirs = max(scored, default=(0, False, ours))
        if score:
            yield score * floor, score, ours, theirs
