"""The free choices of a student's method that its graft has to keep."""

import builtins
import sys
from functools import cached_property
from typing import Any

from harness.run.worker.faults import stack_from
from harness.run.worker.scene import UNSURE, Scene
from harness.solitaire.handout import BOARD_GAP, ENDING_GAP, MESSAGE_GAP, METHODS
from harness.solitaire.probes.bytecode import (
    extra_attributes_set,
    names_used,
    own_code,
    returns_something,
)
from harness.solitaire.probes.rehearsal import extras_of

FREE_RETURN = ("CardList.sort", "Table.rigGame", "Table.dealGame", "Table.drawThree")
_MOVERS = ("Table.drawThree", "Table.playPileToFoundation", "Table.columnToFoundation")
_COUNTED = (*_MOVERS, "CardList.pop", "CardStack.push", "CardStack.pop")
_WORK = frozenset({"pop", "push", "append", "add", "sort"})
_USUAL_ERRORS = (AssertionError, IndexError, ValueError, RuntimeError, TypeError, AttributeError)


class Habits:
    def __init__(self, scene: Scene, member: str) -> None:
        self._scene, self._member = scene, member

    @cached_property
    def attributes(self) -> set[str]:
        return extra_attributes_set(self._scene, self._member)

    @cached_property
    def has_return_value(self) -> bool:
        """One that the handout leaves free, and that the student's callers may use."""
        code = own_code(self._scene, self._member)[:1]
        return self._member in FREE_RETURN[1:] and any(map(returns_something, code))

    @cached_property
    def gaps(self) -> str:
        """What it might have printed, had it worked (ruling 7)."""
        scene, member = self._scene, self._member
        if not member.startswith("Table."):
            return ""
        names = names_used(scene, member)
        if member == "Table.gameWon":
            return ENDING_GAP * (member in scene.unwritten or "print" in names)
        if names.isdisjoint(_WORK):
            return MESSAGE_GAP + BOARD_GAP  # Too little is written to tell.
        if member in _MOVERS[1:] and names.isdisjoint({"print", "displayTable"}):
            names = set().union(*(names_used(scene, twin) for twin in _MOVERS[1:]))
        return BOARD_GAP * ("displayTable" in names) + MESSAGE_GAP * ("print" in names)

    def doubt_readers(self, owner: Any) -> None:
        """The cards have moved and the student's version did not see it, so any count is stale."""
        if self._member in _COUNTED:
            for name, value in extras_of(owner).items():
                if name in self.attributes or self._might_keep(name, value):
                    readers = self._readers.get(name, ())
                    self._scene.remarks.update(UNSURE + reader for reader in readers)

    def _might_keep(self, name: str, value: Any) -> bool:
        """A count that its twin keeps, or one that starts at nothing and that nobody keeps."""
        return self._member != _MOVERS[0] if name in self._kept_by_others else not value

    @cached_property
    def _siblings(self) -> list[str]:
        prefix = self._member.partition(".")[0] + "."
        return [member for member in METHODS if member.startswith(prefix)]

    @cached_property
    def _kept_by_others(self) -> set[str]:
        counted = (member for member in self._siblings if member in _COUNTED)
        return set().union(*(extra_attributes_set(self._scene, member) for member in counted))

    @cached_property
    def _readers(self) -> dict[str, list[str]]:
        readers: dict[str, list[str]] = {}
        for member in set(self._siblings) - set(self._scene.grafted):
            only_read = names_used(self._scene, member)
            if member in _MOVERS:
                only_read -= extra_attributes_set(self._scene, member)
            for name in only_read:
                readers.setdefault(name, []).append(member)
        return readers


def awaited_error(scene: Scene, catching: dict[str, list[Any]]) -> type[Exception] | None:
    """An exception that the nearest `except` round the current call would catch."""
    for frame in reversed(stack_from(sys._getframe())):
        for first, last, names in catching.get(frame.f_code.co_filename, ()):
            if first <= frame.f_lineno <= last:
                visible = vars(builtins) | vars(scene.library.module) | frame.f_globals
                for kind in map(visible.get, names):
                    if isinstance(kind, type) and not issubclass(kind, OSError):
                        return error_like(kind)
    return None


def error_like(kind: type = Exception) -> type[Exception]:
    """Where no particular kind is awaited, one that is all the usual kinds at once."""
    # The student's own class may want other arguments than a message.
    plain = {"__init__": Exception.__init__, "__str__": Exception.__str__}
    if kind is not Exception and issubclass(kind, Exception):
        return type(kind.__name__, (kind,), plain)
    return type("AssertionError", _USUAL_ERRORS, plain)
