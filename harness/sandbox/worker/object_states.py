"""What an object holds after each of a case's calls, whatever its attributes are called."""

import zlib
from collections.abc import Callable
from types import FrameType
from typing import Any

from harness.model.tests import is_case_file

MAX_CALLS, MAX_OBJECTS, MAX_DEPTH = 40, 60, 4


class StateNotes:
    def __init__(self, is_students: Callable[[Any], bool]) -> None:
        self._is_students = is_students
        # For each call: its name, and each attribute with a checksum and whether it holds anything.
        self.notes: list[list[Any]] = []

    def on_event(self, frame: FrameType, event: str, _: object) -> None:
        code, caller = frame.f_code, frame.f_back
        if event == "return" and caller and is_case_file(caller.f_code.co_filename):
            owner = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
            if self._is_students(owner) and len(self.notes) < MAX_CALLS:
                self.notes.append([code.co_name, self._state_of(owner)])

    def _state_of(self, owner: Any) -> list[list[Any]]:
        """The attributes of the nodes that it leads to are its own too."""
        objects, values = [owner], dict[str, list[Any]]()
        for each in objects:
            for name, value in _attributes(each).items():
                values.setdefault(name, []).append(self._plain(value, objects, MAX_DEPTH))
        return [
            [name, zlib.crc32(ascii(sorted(map(ascii, held))).encode()), any(held)]
            for name, held in values.items()
        ]

    def _plain(self, value: Any, objects: list[Any], depth: int) -> Any:
        """An object is known by the plain values that it holds itself."""
        if type(value) in (int, float, bool):
            return (value and round(float(min(max(value, -1e300), 1e300)), 6)) or 0
        if value is None or type(value) is str or not depth:
            return value if depth else None
        if self._is_students(value):
            if len(objects) < MAX_OBJECTS and all(value is not known for known in objects):
                objects.append(value)
            held = _attributes(value).values()
            return sorted(
                ascii(attribute) for attribute in held if type(attribute) in (int, float, bool, str)
            )
        if isinstance(value, dict):
            return sorted(ascii(self._plain(pair, objects, depth - 1)) for pair in value.items())
        if type(value).__name__ in ("list", "tuple", "deque", "set", "frozenset"):
            parts = [self._plain(part, objects, depth - 1) for part in value]
            return sorted(map(ascii, parts)) if isinstance(value, set | frozenset) else parts
        return type(value).__name__


def _attributes(owner: Any) -> dict[str, Any]:
    state = object.__getstate__(owner)
    parts: Any = state if isinstance(state, tuple) else [state]
    return {name: value for part in parts for name, value in (part or {}).items()}
