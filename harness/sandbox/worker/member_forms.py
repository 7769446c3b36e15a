"""A member that is a method where the handout has a property, or the other way round."""

import sys
from collections.abc import Callable, Collection
from types import MethodType
from typing import Any


class TwoWayMember:
    """The cases get it as the handout has it, and the student's code as that code expects it.

    So the slip costs this member alone.
    """

    def __init__(
        self, name: str, own: Any, is_property: bool, is_called: bool, files: Collection[str]
    ) -> None:
        self._name, self._own, self._files = name, own, files
        self._is_property, self._is_called = is_property, is_called

    def __get__(self, owner: Any, _: object = None) -> Any:
        if owner is None:
            return self._own
        is_theirs = sys._getframe(1).f_code.co_filename in self._files
        if is_theirs and not self._is_called and self._name in vars(owner):
            return vars(owner)[self._name]
        wants_value = not self._is_called if is_theirs else self._is_property
        method = self._as_method(owner)
        return method() if wants_value else method

    def __set__(self, owner: Any, value: Any) -> None:
        if getattr(self._own, "fset", None):
            self._own.fset(owner, value)
        else:
            vars(owner)[self._name] = value

    def _as_method(self, owner: Any) -> Callable[..., Any]:
        if self._own is None:
            return lambda: vars(owner)[self._name]
        return MethodType(getattr(self._own, "fget", self._own), owner)
