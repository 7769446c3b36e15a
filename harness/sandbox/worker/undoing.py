"""Undoing what a call did to objects."""

from collections.abc import Callable, Iterable
from typing import Any


class SavedState:
    """The student's objects and the containers that can be reached from `roots`, to be put back."""

    def __init__(self, is_students: Callable[[Any], bool], roots: Iterable[Any]) -> None:
        self.parts: dict[int, Any] = {}
        self._copies: list[tuple[Any, Any]] = []
        waiting = list(roots)
        while waiting:
            part = waiting.pop()
            if part is None or type(part) in (str, int, bool) or id(part) in self.parts:
                continue
            self.parts[id(part)] = part
            held = getattr(part, "__dict__", None) if is_students(part) else part
            if isinstance(held, dict | list | set):
                self._copies.append((held, held.copy()))
            if isinstance(held, dict | list | set | tuple):
                waiting += held.values() if isinstance(held, dict) else held

    def restore(self) -> None:
        for held, copy in self._copies:
            held.clear()
            (held.extend if isinstance(held, list) else held.update)(copy)
