"""The inputs of the cases, small to large. Every position is reached by legal moves (ruling 5).

A game is a deck's file and its turns. A turn is the moves to make before the next thing is tried.
The "reversed" deck is in rigged order, so the real game is played without depending on `sort`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

from .game import COLUMNS, DEAL, DRAW, FOUNDATIONS, PILE, RANKS, SUITS, Game

Policy = Callable[[Game], str | None]
Plan = tuple[str, Policy]  # A deck, and how to play it.
ANY_MOVE = (PILE, *COLUMNS, DRAW)
_TELLING_RANKS = "2TK"  # Next to the ace, the first letter, and the last.
_FACE_DOWN_SAMPLE = 7  # Every so many pairs are tried face down too, as a deck's cards are.


def deck(name: str) -> list[str]:
    return Path(f"{name}.txt").read_text().upper().split()


def orders(cards: str) -> list[str]:
    return [" ".join(order) for order in permutations(cards.split())][::-1]


def pairs(gaps: Sequence[int], same_suit: bool | None = None) -> list[list[str]]:
    """Pairs of cards whose ranks differ by these amounts, nearest first: face up, then face down.

    A few equal and neighbouring ranks come in every pair of suits. Other ranks come with the suits
    in the opposite order and, if they are near, in one suit and in the same order too.
    """
    found, ends, middle = [], SUITS[0] + SUITS[-1], SUITS[1:-1]
    for gap in sorted(gaps, key=lambda gap: (abs(gap), -gap)):
        for low in range(max(0, -gap), min(len(RANKS), len(RANKS) - gap)):
            against, same = ends[::-1] if gap > 0 else ends, SUITS[low % len(SUITS)] * 2
            suits = [against, same, against[::-1]] if abs(gap) in (1, 12) else [against]
            if abs(gap) <= 1 and (low == 1 or (gap == 0 and low in (0, 9, 12))):
                suits = [first + second for first in SUITS for second in SUITS]
            elif gap == 0:
                suits = [same, ends[::-1], ends, middle, middle[::-1]]
            found += [
                f"{RANKS[low]}{first} {RANKS[low + gap]}{second}"
                for first, second in map(tuple, suits)
                if same_suit in (None, first == second)
            ]
    return [found, [pair.lower() for pair in found[::_FACE_DOWN_SAMPLE]]]


def prefer(*moves: str, keeping: Sequence[str] = ()) -> Policy:
    """Make the first allowed move, but never take the last card from the places in `keeping`."""

    def choose(game: Game) -> str | None:
        allowed = (move for move in moves if game.allows(move))
        return next((m for m in allowed if m not in keeping or len(game.places[m]) > 1), None)

    return choose


def positions(cards: Sequence[str], policy: Policy) -> Iterator[tuple[Game, str | None]]:
    """Each position of a game with the move made from it, which is None for the last."""
    game = Game(cards)
    while move := policy(game):
        yield game, move
        game.make(move)
    yield game, None


def _games(
    plans: Sequence[Plan], tried_at: Callable[[Game, str | None], list[str]]
) -> list[tuple[str, list[Any]]]:
    """`tried_at` gives the places to try at a position, or "" to look at it."""
    games = []
    for name, policy in plans:
        turns: list[Any] = []
        unmade = DEAL
        for game, move in positions(deck(name), policy):
            tried = tried_at(game, move)
            for place in tried:
                turns.append((unmade, int(place)) if place in COLUMNS else unmade)
                unmade = ""
            unmade += move if move and move not in tried else ""
        games += [(f"{name}.txt", turns)] if turns else []
    return games


def _is_new(features: set[Any], seen: set[Any]) -> bool:
    is_new = not features <= seen
    seen |= features
    return is_new


def _accepted(places: Sequence[str], plans: Sequence[Plan], last: bool) -> list[Any]:
    """The moves that take a place's last card, or else those that do not."""
    seen: set[Any] = set()

    def tried_at(game: Game, move: str | None) -> list[str]:
        if not move or move not in places or (len(game.places[move]) == 1) != last:
            return []
        rank, suit = game.places[move][-1][0], game.places[move][-1][1]
        features = {("from", move), rank, (suit, rank == RANKS[0]), len(game.places[move]) == 2}
        return [move] if _is_new(features, seen) or last else []

    return _games(plans, tried_at)


def _refused(places: Sequence[str], plans: Sequence[Plan], started: bool) -> list[Any]:
    """Cards that cannot move, offered wherever something about the position is new."""
    seen: set[Any] = set()

    def is_telling(game: Game, place: str) -> bool:
        cards = game.places[place]
        if not cards or game.allows(place) or bool(game.heights[cards[-1][1]]) != started:
            return False
        rank, suit = cards[-1][0], cards[-1][1]
        fits = [other for other, height in game.heights.items() if RANKS.index(rank) == height]
        features = {
            rank if rank in _TELLING_RANKS else "",
            (suit, min(game.gap(place), 2)),
            (place, min(len(cards), 3)),
            *((suit, "would fit", other) for other in fits),
        }
        return _is_new(features, seen)

    return _games(plans, lambda game, _: [place for place in places if is_telling(game, place)])


def pile_games() -> dict[str, list[Any]]:
    """They never move a column, so that the pile can be judged before that task is begun."""
    decks = [f"pile_of_{name}" for name in FOUNDATIONS.values()]
    plans = [(name, prefer(PILE, DRAW)) for name in decks]
    leaving_one = [(name, prefer(PILE, DRAW, keeping=[PILE])) for name in decks]
    rigged = ("reversed", prefer(DRAW, PILE))
    drawn = [(name, prefer(DRAW)) for name in ("reversed", "shuffled")]
    return {
        "moved": _accepted([PILE], [*leaving_one, rigged], last=False),
        "emptied": [*_accepted([PILE], [plans[0], rigged], last=True), ("shuffled.txt", [])],
        "refused": _refused([PILE], plans[:2], started=True),
        "not aces": _refused([PILE], [*drawn, plans[0]], started=False),
    }


def column_games() -> dict[str, list[Any]]:
    plans = [
        ("columns_first", prefer(*COLUMNS)),
        ("last_in_pile", prefer(*ANY_MOVE)),
    ]
    leaving_one = [
        ("columns_first", prefer(*COLUMNS, keeping=COLUMNS)),
        ("last_in_pile", prefer(*ANY_MOVE, keeping=COLUMNS)),
    ]
    dealt = [(name, prefer()) for name in ("sorted", "reversed", "shuffled")]
    return {
        "moved": _accepted(COLUMNS, leaving_one, last=False),
        "emptied": _accepted(COLUMNS, plans[:1], last=True),
        "refused": _refused(COLUMNS, plans, started=True),
        "not aces": _refused(COLUMNS, [*dealt, plans[0]], started=False),
    }


def displayed_games() -> list[Any]:
    seen: set[Any] = set()

    def when_new(game: Game, _: str | None) -> list[str]:
        features = {
            ("pile", min(len(game.places[PILE]), 4), bool(game.deck)),
            ("empty columns", min(sum(not game.places[column] for column in COLUMNS), 2)),
            *(("foundation", suit, min(height, 2)) for suit, height in game.heights.items()),
            ("finished suits", list(game.heights.values()).count(len(RANKS)) // 2),
        }
        return [""] if _is_new(features, seen) else []

    # With a card on the pile first, so that a crash on an empty one leaves the rest to be seen.
    first = [("reversed.txt", [DEAL + DRAW, ""]), ("reversed.txt", [DEAL])]
    plans = [("pile_of_hearts", prefer(PILE, DRAW)), ("last_in_column_3", prefer(*ANY_MOVE))]
    return [*first, *_games(plans, when_new), ("shuffled.txt", [""])]


def _at_the_end(_: Game, move: str | None) -> list[str]:
    return [] if move else [""]


def unfinished_games() -> list[Any]:
    throughout = [
        ("reversed", prefer(DRAW, PILE, *COLUMNS, keeping=["0"])),
        ("columns_first", prefer(*COLUMNS, PILE, DRAW, keeping=[PILE])),
    ]
    one_short = [
        (f"last_in_column_{column}", prefer(*ANY_MOVE, keeping=[column])) for column in COLUMNS[1:]
    ]
    every_position = _games(throughout, lambda *_: [""])
    return [("shuffled.txt", [""]), *every_position, *_games(one_short, _at_the_end)]


def won_games() -> list[Any]:
    return _games([("last_in_column_0", prefer(*ANY_MOVE))], _at_the_end)
