"""Cases for CardNode's three comparisons."""

from collections.abc import Iterator

from harness.model.case import Aspect, Case, Step
from harness.solitaire.handout import CARDS, RANKS, SUITS
from harness.solitaire.probes import observe

FACE_DOWN_SAMPLE = 7  # Every so many pairs are tried face down too, as a deck's cards are.


def _pairs(distance: range) -> list[str]:
    """Pairs of cards whose ranks differ by these amounts, nearest first.

    Near ranks come in every pair of suits. Far ones come with the suits in the opposite order, and
    in one suit.
    """
    pairs = []
    for gap in sorted(distance, key=lambda gap: (abs(gap), -gap)):
        for low in range(max(0, -gap), min(len(RANKS), len(RANKS) - gap)):
            suits = [(first, second) for first in SUITS for second in SUITS]
            if abs(gap) > 1:
                same = SUITS[low % len(SUITS)]
                suits = [("C", "D") if gap > 0 else ("D", "C"), (same, same)]
            pairs += [RANKS[low] + first + RANKS[low + gap] + second for first, second in suits]
    return pairs


def _aspect(method: str, title: str, pairs: list[str], weight: int = 1) -> Aspect:
    cases = tuple(
        Case((Step("", observe.comparisons, (method, " ".join(chosen), face_up)),))
        for chosen, face_up in ((pairs, True), (pairs[::FACE_DOWN_SAMPLE], False))
    )
    return Aspect(f"CardNode.{method}", title, cases, weight)


def aspects() -> Iterator[Aspect]:
    every = _pairs(range(1 - len(RANKS), len(RANKS)))
    gaps = {pair: RANKS.index(pair[2]) - RANKS.index(pair[0]) for pair in every}
    by_rank = [pair for pair in every if gaps[pair]]
    by_suit = [pair for pair in every if not gaps[pair] and pair[1] != pair[3]]
    for method in ("__lt__", "__gt__"):
        yield _aspect(method, "Cards of different ranks compare by rank.", by_rank, 2)
        yield _aspect(method, "Cards of one rank compare by suit: D, S, H, C.", by_suit)
        yield _aspect(method, "An equal card gives False.", [card * 2 for card in CARDS])
    wrapping = [pair for pair in every if abs(gaps[pair]) == len(RANKS) - 1]
    others = [pair for pair in every if gaps[pair] != 1 and pair not in wrapping]
    below = [pair for pair in every if gaps[pair] == 1]
    yield _aspect("isPreviousRank", "One rank lower gives True, whatever the suits.", below)
    yield _aspect("isPreviousRank", "Any other rank gives False.", others)
    yield _aspect("isPreviousRank", "Ranks do not wrap from king to ace.", wrapping)
