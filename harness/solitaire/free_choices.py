"""Stand-ins that keep the student's free choices.

A stand-in keeps the student's top end, what they return where that is free, and what they do when
there is no card. It prints a gap wherever their version might have printed.
"""

import ast
import builtins
import contextlib
import io
import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

from harness.authoring import StudentCode

from .attributes import (
    DRAWING,
    MOVES,
    PEAK,
    SETTING_UP,
    described,
    misplaced_stacks,
    nodes_of,
    size_of,
    tops_of,
)
from .game import BOARD_GAP, DRAW_SIZE, ENDING_GAP, FOUNDATIONS, LIBRARY, MESSAGE_GAP, SPACING_GAP
from .own_counts import miscounts

# With no card to take: do as the student's version does; raise if a caller is ready to catch it;
# return None or False; or raise.
OWN, AS_AWAITED, RETURNS, RAISES = GUESSES = range(4)
BOARD_LINES = 14
_FREE_RETURN = (*SETTING_UP, DRAWING)
_WORK = frozenset({"pop", "push", "append", "add", "sort"})
_STARTERS = {
    f"_Table__{name}" for name in ("deck", "playingPile", "columns", *FOUNDATIONS.values())
}
_SPACING = re.compile(r"\s*(?:-{3,}\s*)?")
_USUAL_ERRORS = (AssertionError, IndexError, ValueError, RuntimeError, TypeError, AttributeError)
# For each method that needs cards: the list that it takes them from, and how many it needs.
_SUPPLIES: dict[str, tuple[Callable[..., Any], int]] = {
    "CardList.pop": (lambda cards: cards, 1),
    "CardStack.pop": (lambda stack: stack._CardStack__cards, 1),
    PEAK: (lambda stack: stack._CardStack__cards, 1),
    DRAWING: (lambda table: table._Table__deck, DRAW_SIZE),
    "Table.playPileToFoundation": (lambda table: table._Table__playingPile, 1),
    "Table.columnToFoundation": (lambda table, index: table._Table__columns[index], 1),
}


class StandIn:
    def __init__(self, code: StudentCode, member: str, model: Callable[..., Any]) -> None:
        self._code, self._member, self._model = code, member, model
        self._display_gap: str | None = None
        self._is_idle: bool | None = None  # Whether it does nothing even when there are cards.

    def __call__(self, owner: Any, *arguments: Any) -> Any:
        code, member = self._code, self._member
        own = code.own(member)
        own_call = partial(own, owner, *arguments) if own else None
        for start, (supply, needed) in _SUPPLIES.items():
            if member.startswith(start) and size_of(supply(owner, *arguments)) < needed:
                return self._without_cards(owner, own_call)
        if member == "Table.displayTable":
            return self._display(owner, own_call)
        if member.startswith("CardList."):
            returns_list = member == "CardList.sort" and self._may_return(owner, own_call)
            value = self._model(owner, *arguments)
            return owner if returns_list else value
        own_value = None
        may_be_idle = self._is_idle is None and member.startswith(DRAWING)
        if own_call and may_be_idle and code.is_running_program:
            fault, moved, own_value = self._rehearsed(owner, own_call)
            self._is_idle = not fault and not moved
        elif own_call and member.startswith(_FREE_RETURN) and code.usage(member).returns_value:
            own_value = code.rehearse(owner, own_call).value
        with self._tops_at_tail(owner), contextlib.redirect_stdout(io.StringIO()):
            value = self._model(owner, *arguments)
        if value is not False:
            print(self._gaps, end="")
        if member.startswith("Table."):
            vars(owner).update((name, right) for name, _, right in miscounts(code, owner))
        if not member.startswith(_FREE_RETURN):
            return value
        may_say_true = code.is_running_program and (
            self._is_begun_only or code.usage(member).returns_value
        )
        return True if may_say_true and code.guess(len(GUESSES)) != OWN else own_value

    def _may_return(self, cards: Any, own_call: Callable[[], Any] | None) -> bool:
        """Whether the student's sort, once it works, may give its list back."""
        if own_call is None or not self._code.usage(self._member).returns_value:
            return own_call is None
        if self._code.memo.get("sort gives") is None:
            outcome = self._code.rehearse(cards, own_call)
            self._code.memo["sort gives"] = cards if outcome.fault else outcome.value
        return isinstance(self._code.memo["sort gives"], type(cards))

    @property
    def _is_begun_only(self) -> bool:
        """Too little is written to tell what it will do."""
        usage = self._code.usage(self._member)
        return usage.is_stub or (
            self._member.startswith("Table.") and usage.names.isdisjoint(_WORK)
        )

    def _display(self, table: Any, own_call: Callable[[], Any] | None) -> Any:
        shown = None
        if self._display_gap is None or self._code.usage(self._member).returns_value:
            shown = self._code.rehearse(table, own_call or str)
        if shown and self._display_gap is None:
            lines = shown.printed.split("\n")[:-1]
            is_bare = len(lines) >= BOARD_LINES and not shown.fault
            is_bare = is_bare and not any(map(_SPACING.fullmatch, (lines[0], lines[-1])))
            self._display_gap = "" if is_bare else SPACING_GAP
        with self._tops_at_tail(table):
            print(MESSAGE_GAP * self._leaves_messages + (self._display_gap or ""), end="")
            self._model(table)
            print(self._display_gap, end="")
        # Text that should have been printed is no free choice, and a caller may print it too.
        return shown.value if shown and not isinstance(shown.value, str) else None

    def _without_cards(self, owner: Any, own_call: Callable[[], Any] | None) -> Any:
        guess = self._code.guess(len(GUESSES))
        if own_call and (guess == OWN or self._plainly_does_otherwise(guess, owner, own_call)):
            return own_call()
        awaited = None if guess == RETURNS else _awaited_error(self._code)
        if awaited or guess == RAISES:
            raise (awaited or _error_like(Exception))("no card is left")
        return False if self._member.startswith("Table.") else None

    def _rehearsed(self, owner: Any, own_call: Callable[[], Any]) -> tuple[Any, bool, Any]:
        """Its fault, whether a card moved, and what it returned."""

        def watched() -> tuple[bool, Any]:
            before = described(self._code, owner)
            value = own_call()
            return described(self._code, owner) != before, value

        outcome = self._code.rehearse(owner, watched)
        moved, value = outcome.value or (False, None)
        return outcome.fault, moved, value

    def _plainly_does_otherwise(self, guess: int, owner: Any, own_call: Callable[[], Any]) -> bool:
        """Mending a method's fault does not change what it has chosen to do with no card."""
        fault, moved, _ = self._rehearsed(owner, own_call)
        if fault is None:
            is_undecided = self._is_begun_only or self._is_idle
            may_raise = is_undecided or self._code.usage(self._member).raises
            # Taking a card from somewhere else is the fault itself, and no choice.
            return guess != RETURNS and not may_raise and not moved
        # One that gives no card either raises whatever it is asked, which is no choice.
        has_chosen = (
            self._member.startswith("Table.") or self._code.usage(self._member).returns_value
        )
        return has_chosen and any(
            function == self._member
            and re.match(r"\s*(raise|assert)\b", self._code.texts[file].split("\n")[line - 1])
            for file, line, function in fault.frames[-1:]
        )

    @cached_property
    def _gaps(self) -> str:
        """What it might have printed, had it worked (ruling 7)."""
        member, usage = self._member, self._code.usage(self._member)
        names = usage.names
        if not member.startswith("Table."):
            return ""
        if member == "Table.gameWon":
            return ENDING_GAP if usage.is_stub or "print" in names else ""
        if self._is_begun_only:
            return MESSAGE_GAP + BOARD_GAP
        if self._leaves_messages:
            names |= {"print"}
        if member in MOVES and names.isdisjoint({"print", "displayTable"}):
            names = names.union(*(self._code.usage(twin).names for twin in MOVES))
        gaps = {"displayTable": BOARD_GAP, "print": MESSAGE_GAP}
        return "".join(gap for name, gap in gaps.items() if name in names)

    @cached_property
    def _leaves_messages(self) -> bool:
        """Whether the moves leave something of the student's own for displayTable to print."""
        stored = set[str]().union(*(self._code.usage(move).stores for move in MOVES))
        return bool((stored - _STARTERS) & self._code.usage("Table.displayTable").names)

    @contextlib.contextmanager
    def _tops_at_tail(self, owner: Any) -> Iterator[None]:
        """Turn the student's piles to face the reference's way, for the length of one call."""
        tops, turned = tops_of(self._code), []
        if self._member.startswith("CardStack."):
            turned += [owner._CardStack__cards] if tops.stack else []
        else:
            turned += [owner._Table__playingPile] if tops.pile else []
            turned += owner._Table__columns if tops.column else []
        for cards in turned:
            _reverse(cards)
        try:
            yield
        finally:
            for cards in turned:
                _reverse(cards)


def keeping_free_choices(
    code: StudentCode, member: str, model: Callable[..., Any]
) -> Callable[..., Any]:
    if member not in code.written or member.startswith("CardNode."):
        return model
    stand_in = StandIn(code, member, model)
    if member not in SETTING_UP:
        return stand_in

    def set_up(table: Any) -> Any:
        own = code.own(member)
        if own and code.usage(member).stores:
            code.rehearse(table, partial(own, table))
            vars(table).update(list(misplaced_stacks(code, table)))
        return stand_in(table)

    return set_up


def _reverse(cards: Any) -> None:
    for node in nodes_of(cards):
        following = node._CardNode__next
        node._CardNode__next, node._CardNode__previous = node._CardNode__previous, following
    cards._CardList__head, cards._CardList__tail = cards._CardList__tail, cards._CardList__head


def _awaited_error(code: StudentCode) -> type[Exception] | None:
    """An exception that the nearest `except` round the current call would catch."""
    visible = vars(builtins) | vars(sys.modules[LIBRARY.removesuffix(".py")])
    visible |= vars(sys.modules["__main__"]) if code.is_running_program else {}
    for frame in reversed(code.frames()):
        for block in _try_blocks(code, frame.file):
            if block.body[0].lineno <= frame.line <= (block.body[-1].end_lineno or 0):
                caught = [
                    node
                    for handler in block.handlers
                    for node in getattr(handler.type, "elts", [handler.type])
                ]
                names = (getattr(node, "id", getattr(node, "attr", "Exception")) for node in caught)
                for kind in map(visible.get, names):
                    if isinstance(kind, type) and not issubclass(kind, OSError):
                        return _error_like(kind)
    return None


def _try_blocks(code: StudentCode, file: str) -> list[ast.Try]:
    """Innermost first."""
    if file not in code.memo:
        code.memo[file] = []
        with contextlib.suppress(SyntaxError, ValueError):
            nodes = ast.walk(ast.parse(code.texts[file] if "try" in code.texts[file] else ""))
            code.memo[file] = [node for node in nodes if isinstance(node, ast.Try)][::-1]
    return list(code.memo[file])


def _error_like(kind: type) -> type[Exception]:
    """Where no particular kind is awaited, one that is all the usual kinds at once."""
    # The student's own class may want other arguments than a message.
    plain = {"__init__": Exception.__init__, "__str__": Exception.__str__}
    if kind is not Exception and issubclass(kind, Exception):
        return type(kind.__name__, (kind,), plain)
    return type("AssertionError", _USUAL_ERRORS, plain)
