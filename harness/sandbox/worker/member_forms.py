"""A member that is a method where the handout has a property, or the other way round."""

import sys
from collections.abc import Callable, Collection
from opcode import opname
from types import FrameType, MethodType
from typing import Any


class TwoWayMember:
    """The cases get it as the handout has it, and the student's code as each line expects it.

    So the slip costs this member alone.
    """

    def __init__(self, name: str, own: Any, is_property: bool, files: Collection[str]) -> None:
        """`own` is the student's function or property, or the slot that holds the value."""
        self._name, self._own, self._is_property, self._files = name, own, is_property, files

    def __get__(self, owner: Any, _: object = None) -> Any:
        if owner is None:
            return self._own
        caller = sys._getframe(1)
        is_theirs = caller.f_code.co_filename in self._files
        wants_value = not _is_about_to_call(caller) if is_theirs else self._is_property
        if is_theirs and wants_value and self._name in getattr(owner, "__dict__", ()):
            return vars(owner)[self._name]
        method = self._as_method(owner)
        return method() if wants_value else method

    def __set__(self, owner: Any, value: Any) -> None:
        if getattr(self._own, "fset", hasattr(self._own, "__set__")):
            self._own.__set__(owner, value)
        else:
            owner.__dict__[self._name] = value

    def _as_method(self, owner: Any) -> Callable[..., Any]:
        if callable(self._own):
            return MethodType(self._own, owner)
        if hasattr(self._own, "__get__"):
            return lambda: self._own.__get__(owner)
        return lambda: vars(owner).get(self._name, self._own)


def _is_about_to_call(frame: FrameType) -> bool:
    operation, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    if sys.version_info < (3, 12):
        return opname[operation] == "LOAD_METHOD"
    return opname[operation] == "LOAD_ATTR" and bool(argument & 1)
