"""Running assignment3.py with typed input, and watching what it really does to its Table."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from harness.authoring import StudentCode, student_code

from .attributes import DRAWING, MOVES, SETTING_UP, described, foundations_of, named, size_of
from .game import CARDS, COLUMNS, DEAL, DRAW, DRAW_SIZE, PILE, PROGRAM, START_DECK

MAX_MOVES, MAX_EXTRA_ENTERS = 200, 200
UNKNOWN_MOVE = "?"
FOLDER = "decks"
_DISPLAY = "Table.displayTable"
_MOVERS = ("Table.populateDeck", *SETTING_UP, *MOVES)
# A program that draws its own board has to go through one of these.
_READERS = ("CardList.__str__", "CardList.getHead")


def watch(typed: Sequence[str]) -> dict[str, Any]:
    """The facts that `play_findings.Play` reads."""
    if FOLDER in typed:
        os.mkdir(FOLDER)
    return _Watcher(student_code(), typed).run()


class _Watcher:
    def __init__(self, code: StudentCode, typed: Sequence[str]) -> None:
        self._code, self._typed, self._unread = code, typed, list(typed)
        self._table: Any = None
        self._sizes: list[int] = []
        self._moves: list[str] = []
        self._facts: dict[str, Any] = {}
        self._asked_at: list[tuple[str, int]] = []  # The lines that were given a name.
        self._boards_shown = self._extra_enters = 0
        self._positions_read: set[int] = set()
        for member in (*_MOVERS, named(code, DRAWING), _DISPLAY):
            code.intercept(member, partial(self._spy, member))
        for member in _READERS:
            code.intercept(member, self._note_reading)

    def run(self) -> dict[str, Any]:
        # A program that opens a name of its own still gets its game judged (ruling 18).
        outcome = self._code.run(PROGRAM, self._answer, any_name=self._typed == [START_DECK])
        on_foundations = 0
        if self._table is not None:
            self._note(self._table)
            with contextlib.suppress(AttributeError, TypeError):
                on_foundations = sum(map(size_of, foundations_of(self._table)))
        decks = [name for name in self._code.opened_files if name in (self._typed[-1], START_DECK)]
        return self._facts | {
            "printed": outcome.printed.removeprefix(outcome.value),
            "printed on import": outcome.value,
            "moves": "".join(self._moves),
            "won": on_foundations == len(CARDS),
            "live boards": max(self._boards_shown, len(self._positions_read)),
            "opened": decks[-1] if decks else "",
            "names unread": len(self._unread),
            "asked at": next(iter(self._asked_at), None),
        }

    def _spy(
        self, member: str, method: Callable[..., Any], /, *arguments: Any, **keywords: Any
    ) -> Any:
        if self._code.is_attempting or not arguments:
            return method(*arguments, **keywords)
        table, position = arguments[0], 0
        if member == _DISPLAY:
            self._note(table, only_if_whole=True)
            position = sys.stdout.tell()
        try:
            return method(*arguments, **keywords)
        finally:
            if member == _DISPLAY:
                self._boards_shown += sys.stdout.tell() > position
            else:
                self._note(table)

    def _note_reading(self, method: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        self._positions_read.add(len(self._moves))
        return method(*given, **named)

    def _note(self, table: Any, only_if_whole: bool = False) -> None:
        """Record a move if the cards have changed places."""
        try:
            places = table._Table__deck, table._Table__playingPile, *table._Table__columns
            sizes = list(map(size_of, places))
        except (AttributeError, TypeError):
            return
        if table is not self._table:
            if self._moves and sum(sizes[2:]) == 0:
                return  # A spare table must not hide the one that was played.
            self._table, self._sizes, self._moves = table, sizes, []
        if sizes == self._sizes or len(self._moves) > MAX_MOVES:
            return
        move = _move_between(self._sizes, sizes)
        if move == UNKNOWN_MOVE and only_if_whole:
            return
        self._sizes = sizes
        for frame in self._code.frames():
            if frame.file == PROGRAM:
                self._facts["last call"] = frame.file, frame.line
        if move == DEAL:
            self._facts["dealt at"] = self._facts.get("last call")
            with contextlib.suppress(AttributeError, TypeError):
                layout = described(self._code, table) or {}
                self._facts["dealt"] = [*layout["columns"], layout["deck"]]
        if move != UNKNOWN_MOVE or self._moves:
            self._moves.append(move)

    def _answer(self) -> str | None:
        file, line, _ = self._code.frames()[-1]
        if self._unread and not self._is_a_pause(file, line):
            self._asked_at.append((file, line))
            return self._unread.pop(0)
        # A pause for Enter is a slip. Another request for the deck is the end of the road.
        self._extra_enters += 1
        if (file, line) in self._asked_at or self._extra_enters > MAX_EXTRA_ENTERS:
            return None
        if not self._unread:
            self._facts.setdefault("extra input", (file, line))
        return ""

    def _is_a_pause(self, file: str, line: int) -> bool:
        """The answer is thrown away, and this is not the first request for the deck."""
        is_statement = re.match(
            r"(?:[^=]*:)?\s*input\s*\(", self._code.texts[file].split("\n")[line - 1]
        )
        prompt = getattr(sys.stdout, "getvalue", str)().rpartition("\n")[2].lower()
        return bool(is_statement) and bool(self._asked_at or "file" not in prompt)


def _move_between(before: list[int], after: list[int]) -> str:
    change = [now - then for now, then in zip(after, before, strict=False)]
    if change[:2] == [-DRAW_SIZE, DRAW_SIZE] and not any(change[2:]):
        return DRAW
    if change[0] < 0 and not any(before[2:]) and all(after[2:]):
        return DEAL
    if change.count(0) == len(change) - 1 and -1 in change[1 : len(COLUMNS) + 2]:
        return (PILE, *COLUMNS)[change.index(-1) - 1]
    return UNKNOWN_MOVE
