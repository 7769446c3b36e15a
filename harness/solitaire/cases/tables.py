"""Cases for Table's rigging, dealing, drawing, display and win.

Every state is reached by legal calls (ruling 5). The "reversed" deck is in rigged order, so the
real game is played here without depending on `sort`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from harness.model.case import Aspect, Case, Observation, Step
from harness.run.worker.scene import ANSWER
from harness.solitaire.cases.scripts import (
    ANY_MOVE,
    REMEMBER,
    call_for,
    game_case,
    prefer,
    sorting,
    table_case,
    without_answer,
)
from harness.solitaire.game import Game
from harness.solitaire.handout import CARDS, COLUMNS, DRAW, PILE
from harness.solitaire.probes import observe
from harness.solitaire.probes.layout import BREAK

_DEAL = Step("table.dealGame()")
_DISPLAY = Step("table.displayTable()", observe.board)
_ASK_WON = Step("table.gameWon()", observe.answer)
_ASK_WON_CLOSELY = (REMEMBER, Step("table.gameWon()", observe.answer_only))
_DRAWS = 8


def faces_in(prefix: str) -> Callable[[Observation], Observation]:
    """A view of which cards are face up in the places whose names start so."""
    return lambda observation: {
        place: str([card.isupper() for card in cards.partition(BREAK)[0].split()])
        for place, cards in observation.items()
        if place.startswith(prefix) and place != ANSWER
    }


def ignoring_faces_in(prefix: str) -> Callable[[Observation], Observation]:
    return lambda observation: {
        place: cards.upper() if place.startswith(prefix) else cards
        for place, cards in observation.items()
    }


def _columns_only(observation: Observation) -> Observation:
    return {place: cards.upper() for place, cards in observation.items() if "column" in place}


def _all_but_columns(observation: Observation) -> Observation:
    return {place: cards for place, cards in observation.items() if "column" not in place}


def setting_up() -> Iterator[Aspect]:
    rig = replace(
        sorting("table.rigGame()", len(CARDS)),
        probe=observe.set_up_by,
        arguments=("Table.rigGame",),
    )
    rigged = (table_case("shuffled", rig),)
    yield Aspect("Table.rigGame", "The deck is sorted, with KC on top.", rigged)

    decks = ("reversed", "sorted", "shuffled")
    deal = Step(_DEAL.code, observe.set_up_by, ("Table.dealGame",))
    deals = tuple(table_case(deck, deal) for deck in decks)
    name = "Table.dealGame"
    yield Aspect(name, "Cards are dealt from the top, row by row.", deals, 3, view=_columns_only)
    yield Aspect(
        name, "Only each column's last card is face up.", deals, 2, view=faces_in("column")
    )
    yield Aspect(name, "The other 24 cards stay in the deck.", deals, view=_all_but_columns)

    draw = Step(call_for(DRAW), observe.state)
    draws = tuple(table_case(deck, _DEAL, *[draw] * _DRAWS) for deck in ("reversed", "shuffled"))
    name, pile = "Table.drawThree", "playing pile"
    title = "Three cards move, one by one, from the deck to the pile."
    yield Aspect(name, title, draws, 2, view=ignoring_faces_in(pile))
    yield Aspect(name, "Drawn cards are face up.", draws, view=faces_in(pile))


def _board_part(wanted: str) -> Callable[[Observation], Observation]:
    """A view of the printed board's foundations, columns or pile, or of the text around them."""

    def view(observation: Observation) -> Observation:
        lines = observation.get(ANSWER, "").split("\n")
        columns = [i for i, line in enumerate(lines) if "|" in line or "column" in line.lower()]
        first_column = columns[0] if columns else len(lines) // 2
        parts: dict[str, list[str]] = {"foundations": [], "columns": [], "pile": [], "frame": []}
        for index, line in enumerate(lines):
            part = "frame"
            if index in columns:
                part = "columns"
            elif "[" in line or "-" in line or "None" in line:
                part = "foundations" if index < first_column else "pile"
            parts[part].append(line)
            if part != "frame" and parts["frame"][-1:] != [part]:
                parts["frame"].append(part)
        changes = without_answer(observation) if wanted == "frame" else {}
        return {ANSWER: "\n".join(parts[wanted]), **changes}

    return view


def _displays() -> tuple[Case, ...]:
    seen: set[object] = set()

    def when_new(game: Game, _: str | None) -> Sequence[Step]:
        features = {
            ("pile", min(len(game.places[PILE]), 4), bool(game.deck)),
            ("empty columns", min(sum(not game.places[column] for column in COLUMNS), 2)),
            *(("foundation", suit, min(height, 2)) for suit, height in game.heights.items()),
            ("finished suits", list(game.heights.values()).count(13) // 2),
        }
        is_new = bool(features - seen)
        seen.update(features)
        return (REMEMBER, _DISPLAY) if is_new else ()

    before_deal = Step(_DISPLAY.code, observe.board, may_fail=True)
    return (
        table_case("reversed", _DEAL, REMEMBER, _DISPLAY, _DISPLAY),
        game_case("pile_of_hearts", prefer(PILE, DRAW), when_new),
        game_case("last_in_column_3", prefer(*ANY_MOVE), when_new),
        table_case("shuffled", REMEMBER, before_deal),
    )


def _one_card_short(place: str) -> Case:
    policy = prefer(*ANY_MOVE, keeping=[place])
    return game_case(f"last_in_column_{place}", policy, lambda _, move: () if move else (_ASK_WON,))


def showing_and_winning() -> Iterator[Aspect]:
    displays = _displays()
    for part, title in (
        ("columns", "The seven columns are printed."),
        ("foundations", "The foundations are printed: clubs, hearts, spades, diamonds."),
        ("pile", "The playing pile's top card is printed."),
        ("frame", "The headings and blank lines match the sample, and no card moves."),
    ):
        yield Aspect("Table.displayTable", title, displays, view=_board_part(part))

    def throughout(game: Game, move: str | None) -> Sequence[Step]:
        return (_ASK_WON,) if move else _ASK_WON_CLOSELY

    def at_the_end(_: Game, move: str | None) -> Sequence[Step]:
        return () if move else (*_ASK_WON_CLOSELY, _ASK_WON)

    before_deal = Step(_ASK_WON.code, observe.answer_only, may_fail=True)
    unfinished = (
        table_case("shuffled", REMEMBER, before_deal),
        game_case("reversed", prefer(DRAW, PILE, *COLUMNS, keeping=["0"]), throughout),
        game_case("columns_first", prefer(*COLUMNS, PILE, DRAW, keeping=[PILE]), throughout),
        *map(_one_card_short, COLUMNS[1:]),
    )
    won = (game_case("last_in_column_0", prefer(*ANY_MOVE), at_the_end),)
    yield Aspect("Table.gameWon", "It is False while any card is off the foundations.", unfinished)
    yield Aspect("Table.gameWon", "It is True once all 52 are on them.", won)
