"""Cases for Table's two moves to a foundation.

The playing pile's cases never move a column, so that it can be judged before that task is begun.
"""

from collections.abc import Callable, Iterator, Sequence

from harness.model.case import Aspect, Case, Step
from harness.solitaire.cases.scripts import ANY_MOVE, REMEMBER, Policy, call_for, game_case, prefer
from harness.solitaire.cases.tables import faces_in, ignoring_faces_in
from harness.solitaire.game import Game
from harness.solitaire.handout import COLUMNS, DRAW, FOUNDATIONS, PILE, RANKS
from harness.solitaire.probes import observe

Plan = tuple[str, Policy]  # A deck, and how to play it.

_PILE_DECKS = [f"pile_of_{name}" for name in FOUNDATIONS.values()]
_TELLING_RANKS = "2TK"  # Next to the ace, the first letter, and the last.
_ACES_ONLY = "Only an ace starts a foundation."
_REFUSED = "A card that is not next in its suit is refused, and stays where it was."


def _cases(
    plans: Sequence[Plan], steps_at: Callable[[Game, str | None], Sequence[Step]]
) -> tuple[Case, ...]:
    cases = (game_case(deck, policy, steps_at) for deck, policy in plans)
    return tuple(case for case in cases if case.steps[-1].probe)


def _accepted(places: Sequence[str], plans: Sequence[Plan], last: bool) -> tuple[Case, ...]:
    """Watch the moves that take a place's last card, or else those that do not."""
    seen: set[object] = set()

    def steps_at(game: Game, move: str | None) -> Sequence[Step]:
        if not move or move not in places or (len(game.places[move]) == 1) != last:
            return ()
        rank, suit = game.places[move][-1][0], game.places[move][-1][1]
        features = {("from", move), rank, (suit, rank == RANKS[0]), len(game.places[move]) == 2}
        if features <= seen:
            return (Step(call_for(move), observe.answer_and_ends, (move, suit)),)
        seen.update(features)
        return (Step(call_for(move), observe.answer_and_state),)

    return _cases(plans, steps_at)


def _refused(places: Sequence[str], plans: Sequence[Plan], started: bool) -> tuple[Case, ...]:
    """Offer cards that cannot move, wherever something about the position is new."""
    seen: set[object] = set()

    def steps_at(game: Game, _: str | None) -> Sequence[Step]:
        steps = []
        for place in places:
            cards = game.places[place]
            if not cards or game.allows(place) or bool(game.heights[cards[-1][1]]) != started:
                continue
            rank, suit = cards[-1][0], cards[-1][1]
            fits = [other for other, height in game.heights.items() if RANKS.index(rank) == height]
            features = {
                rank if rank in _TELLING_RANKS else "",
                (suit, min(game.gap(place), 2)),
                (place, min(len(cards), 3)),
                *((suit, "would fit", other) for other in fits),
            }
            if features - seen:
                seen.update(features)
                steps.append(Step(call_for(place), observe.answer_only))
        return (REMEMBER, *steps) if steps else ()

    return _cases(plans, steps_at)


def _from_empty(place: str, plan: Plan) -> Case:
    """Asked last, since what it does to the table is free (ruling 1)."""
    ask = Step(call_for(place), observe.no_false_success, may_fail=True)
    return game_case(*plan, lambda _, move: () if move else (ask,))


def aspects() -> Iterator[Aspect]:
    name, pile = "Table.playPileToFoundation", [PILE]
    plans = [(deck, prefer(PILE, DRAW)) for deck in _PILE_DECKS]
    leaving_one = [(deck, prefer(PILE, DRAW, keeping=pile)) for deck in _PILE_DECKS]
    rigged = ("reversed", prefer(DRAW, PILE))
    title = "The top card moves to its suit's foundation when it is next."
    yield Aspect(name, title, _accepted(pile, [*leaving_one, rigged], last=False), 2)
    emptied = (
        *_accepted(pile, [*plans[:1], rigged], last=True),
        _from_empty(PILE, ("shuffled", prefer())),
        _from_empty(PILE, rigged),
    )
    yield Aspect(name, "The last card moves too, and an empty pile never gives True.", emptied)
    yield Aspect(name, _REFUSED, _refused(pile, plans[:2], started=True))
    drawn = [(deck, prefer(DRAW)) for deck in ("reversed", "shuffled")]
    yield Aspect(name, _ACES_ONLY, _refused(pile, [*drawn, plans[0]], started=False))

    name, blind = "Table.columnToFoundation", ignoring_faces_in("")
    plans = [
        ("columns_first", prefer(*COLUMNS)),
        ("reversed", prefer(DRAW, PILE, *COLUMNS)),
        ("last_in_pile", prefer(*ANY_MOVE)),
    ]
    leaving_one = [(deck, prefer(*ANY_MOVE, keeping=COLUMNS)) for deck, _ in plans[2:]]
    leaving_one.insert(0, ("columns_first", prefer(*COLUMNS, keeping=COLUMNS)))
    moved = _accepted(COLUMNS, leaving_one, last=False)
    title = "The last card moves to its suit's foundation when it is next."
    yield Aspect(name, title, moved, 2, view=blind)
    yield Aspect(name, "The card that it uncovers turns face up.", moved, view=faces_in(""))
    emptied = (*_accepted(COLUMNS, plans[:2], last=True), _from_empty("3", plans[0]))
    title = "A column's only card moves too, and an empty column never gives True."
    yield Aspect(name, title, emptied, view=blind)
    yield Aspect(name, _REFUSED, _refused(COLUMNS, plans[::2], started=True))
    dealt = [(deck, prefer()) for deck in ("sorted", "reversed", "shuffled")]
    yield Aspect(name, _ACES_ONLY, _refused(COLUMNS, [*dealt, plans[0]], started=False))
