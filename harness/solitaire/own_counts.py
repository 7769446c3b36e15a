"""A count of the student's own by which `gameWon` judges. Whoever miscounts is at fault."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from harness.authoring import StudentCode

from .attributes import MOVES, SETTING_UP, call_own, dealt_table, foundations_of, size_of
from .game import CARDS

_WON = "Table.gameWon"


def miscounts(code: StudentCode, table: Any) -> list[tuple[str, Any, int]]:
    """Each tally that is wrong: its name, its value, and what the foundations make it."""
    tallies = _tallies(code)
    if not tallies or (size_of(table._Table__deck) in (len(CARDS), 0) and _is_unplayed(table)):
        return []
    away = len(CARDS) - sum(map(size_of, foundations_of(table)))
    wanted = {name: winning - step * away for name, (winning, step) in tallies.items()}
    held = vars(table)
    return [
        (name, held[name], right)
        for name, right in wanted.items()
        if held.get(name, right) != right
    ]


def _is_unplayed(table: Any) -> bool:
    return not any(map(size_of, (*table._Table__columns, *foundations_of(table))))


def _tallies(code: StudentCode) -> dict[str, tuple[int, int]]:
    """For each: its value in a won game, and what one card adds."""
    if "tallies" not in code.memo:
        code.memo["tallies"] = {}
        stored = code.usage(MOVES[0]).stores | code.usage(MOVES[1]).stores
        if names := sorted(stored & code.usage(_WON).names - code.usage(_WON).stores):
            code.memo["tallies"] = code.attempt(lambda: dict(_probed(code, names))).value or {}
    return dict(code.memo["tallies"])


def _probed(code: StudentCode, names: list[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    """A tally alone can make `gameWon` call a game won that has only been dealt."""
    for name in names:
        table = dealt_table(code)
        start, is_won = vars(table).get(name), partial(call_own, code, _WON, table)
        if type(start) is not int or is_won().value:
            continue
        # A wrong start can be told from another way of counting only if both moves keep it.
        is_set_up = any(name in code.usage(member).stores for member in SETTING_UP)
        may_start_wrong = is_set_up and all(name in code.usage(move).stores for move in MOVES)
        for winning, step in ((len(CARDS), 1), (0, -1)):
            setattr(table, name, winning)
            if is_won().value is True and (may_start_wrong or start == len(CARDS) - winning):
                yield name, (winning, step)
