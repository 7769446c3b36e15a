"""Telling whether a case has changed anything that the modules hold, so the next needs new ones."""

import gc
import pickle
import re
import zlib
from collections import deque
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache, partial
from itertools import chain
from operator import is_
from types import (
    BuiltinFunctionType,
    CellType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    NoneType,
)
from typing import Any

from harness.sandbox.worker.packages import UnusedPackage

_CONSTANTS = (
    *(NoneType, int, float, complex, str, bytes, range, re.Pattern, ModuleType),
    *(BuiltinFunctionType, GetSetDescriptorType, MemberDescriptorType, cached_property),
    UnusedPackage,
)
# All that these hold is other objects. An iterator, say, also holds a position that cannot be seen.
_HOLDERS = (
    *(dict, list, set, tuple, frozenset, deque, CellType, MethodType, partial),
    *(property, staticmethod, classmethod, type(lru_cache(id))),
)
_STEADY_MODULES = ("typing", "types", "_abc", "__future__", "_pytest", "unittest.mock")
_END = (object(),)  # After each holder, so that an item cannot move to the next one unnoticed.


class Fingerprint:
    """Of globals, class attributes, defaults, closures and caches, and all that they lead to."""

    def __init__(self, modules: Collection[ModuleType], also: Iterable[Any]) -> None:
        self._names = {module.__name__ for module in modules}
        self._holders: list[Any] = []
        self._tables: list[Any] = []  # These keep their data where only they can show it.
        self._is_whole = True
        waiting, seen = [*also], {}
        for module in modules:
            waiting += self._namespace(vars(module))
        while waiting and self._is_whole:
            value = waiting.pop()
            # Constants are passed over first, since each `id` calls the audit hook.
            if not issubclass(type(value), _CONSTANTS) and (address := id(value)) not in seen:
                seen[address] = value
                waiting += self._parts_of(value)
        self._dictionaries = [holder for holder in self._holders if type(holder) is dict]
        self._contents, self._checksum = self._read(), _checksum(self._tables)

    def is_unchanged(self) -> bool:
        now = self._read()
        is_same = len(now) == len(self._contents) and all(map(is_, now, self._contents))
        return is_same and self._is_whole and _checksum(self._tables) == self._checksum

    def _read(self) -> list[Any]:
        return [*gc.get_referents(*self._holders), *chain.from_iterable(self._dictionaries)]

    def _namespace(self, names: dict[str, Any]) -> list[Any]:
        """Python's own entries and the worker's have names such as `__this__`, as methods may."""
        self._holders += [names, _END]
        return [
            value
            for name, value in names.items()
            if not name.endswith("__") or type(value) is FunctionType
        ]

    def _parts_of(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind is FunctionType:
            if value.__globals__.get("__name__") not in self._names:
                return []
            return [value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)]
        if issubclass(kind, type):
            is_local = value.__module__ in self._names
            return self._namespace(gc.get_referents(vars(value))[0]) if is_local else []
        if issubclass(kind, _HOLDERS) or kind.__module__ in self._names:
            self._holders += [value, _END]
            return gc.get_referents(value)
        package = str(kind.__module__).partition(".")[0]
        if package in ("numpy", "pandas", "scipy"):
            self._tables.append(value)
        if package in ("numpy", "pandas", "scipy", "matplotlib", "seaborn"):
            return []
        self._is_whole = kind is object or str(kind.__module__).startswith(_STEADY_MODULES)
        return []


def _checksum(tables: list[Any]) -> object:
    """One that cannot be taken equals no other."""
    try:
        parts = [table.obj if "groupby" in type(table).__module__ else table for table in tables]
        return tables and zlib.crc32(pickle.dumps(parts, pickle.HIGHEST_PROTOCOL))
    except Exception:
        return object()
