"""Undoing what student code changes of the test runner and of its assertions."""

import builtins
import gc
import re
import sys
from operator import is_
from types import FunctionType
from typing import Any

_GUARDED = re.compile(
    r"pytest|doctest|unittest\.case|pluggy\._(callers|hooks|manager)"
    r"|_pytest\.(runner|reports|python|unittest|doctest|approx|python_api|raises|outcomes)"
)
# The worker sets these itself, and tests do.
_FREE_BUILTINS = ("open", "input", "print", "exit", "quit", "breakpoint", "_")


class RunnerGuard:
    """Made before any student code has run."""

    def __init__(self) -> None:
        modules = [vars(module) for name, module in sys.modules.items() if _GUARDED.fullmatch(name)]
        classes = {
            value
            for names in modules
            for value in names.values()
            if isinstance(value, type) and value.__module__ == names["__name__"]
        }
        owners = [*((names, None) for names in (*modules, vars(builtins))), *map(_own, classes)]
        self._places = [
            (names, owner, name)
            for names, owner in owners
            for name, value in names.items()
            if callable(value) or isinstance(value, classmethod | property)
            if names is not vars(builtins) or not (name in _FREE_BUILTINS or name[0] == "_")
        ]
        self._tables = [names for names, _, _ in self._places]
        self._names = [name for _, _, name in self._places]
        self._values = list(map(dict.get, self._tables, self._names))
        self._codes = {
            value: value.__code__
            for name, value in zip(self._names, self._values, strict=True)
            if type(value) is FunctionType and re.search("ssert|check|^__e|raises|approx", name)
        }
        self._functions = list(self._codes)
        self._held = gc.get_referents(*self._functions)  # Reading `__code__` calls the audit hook.
        self._keys = {cls: set(vars(cls)) for cls in classes if cls.__name__ == "TestCase"}

    def restore(self) -> bool:
        """Returns whether anything had been changed."""
        is_whole = all(map(is_, map(dict.get, self._tables, self._names), self._values))
        is_whole = is_whole and all(map(is_, gc.get_referents(*self._functions), self._held))
        added = [
            (cls, name) for cls, keys in self._keys.items() for name in vars(cls).keys() - keys
        ]
        if is_whole and not added:
            return False
        was_changed = not is_whole and self._put_back()
        for cls, name in added:
            delattr(cls, name)
        self._held = gc.get_referents(*self._functions)
        return was_changed or bool(added)

    def _put_back(self) -> bool:
        changes = 0
        for (names, owner, name), value in zip(self._places, self._values, strict=True):
            if names.get(name) is not value:
                changes += 1
                setattr(owner, name, value) if owner else names.update({name: value})
        for function, code in self._codes.items():
            changes += function.__code__ is not code
            function.__code__ = code
        return bool(changes)


def _own(cls: type) -> tuple[dict[str, Any], type]:
    return gc.get_referents(vars(cls))[0], cls
