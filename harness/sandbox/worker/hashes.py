"""Hashes that do not come from an address, so that a set of objects has one order on every run."""

import builtins
import dataclasses
import sys
import weakref
from collections.abc import Callable, Collection
from functools import partial
from itertools import repeat
from operator import is_
from types import FunctionType
from typing import Any

# Neighbours get hashes far apart, so that a set is in no useful order, as on a student's machine.
_SPREAD, _MASK = 0x9E3779B5, (1 << 48) - 1
_Known = dict[int, tuple[int, object]]  # By address: the hash, and what keeps the entry true.


class Hashes:
    """An object is numbered when it is first hashed."""

    def __init__(self, files: Collection[str]) -> None:
        self._files = files
        self._known: _Known = {}
        self._imported: _Known = {}
        self._count = self._imported_count = 0

        def __hash__(instance: object) -> int:
            return (self._known.get(id(instance)) or self._number(instance))[0]

        self._hash = __hash__
        vars(builtins)["__build_class__"] = partial(self._build_class, builtins.__build_class__)
        names = vars(dataclasses)
        names["_process_class"] = partial(self._process_dataclass, names["_process_class"])

    def restart(self) -> None:
        self._known, self._imported, self._count, self._imported_count = {}, {}, 0, 0

    def keep(self) -> None:
        """What has been numbered so far is the modules', and outlives a case."""
        self._imported, self._imported_count = dict(self._known), self._count

    def rewind(self) -> None:
        self._known, self._count = dict(self._imported), self._imported_count

    def steady(self, cls: Any) -> None:
        """Where the class would be hashed by its address, it no longer is."""
        own = (vars(base).get("__hash__", self._hash) for base in cls.__mro__)
        inherited = next(one for one in own if one is not self._hash)
        wanted = self._hash if inherited is object.__hash__ else inherited
        if cls.__hash__ is not wanted and cls.__hash__ in (self._hash, object.__hash__):
            type.__setattr__(cls, "__hash__", wanted)

    def _number(self, instance: object) -> tuple[int, object]:
        try:
            holder: object = weakref.ref(instance, partial(self._forget, id(instance)))
        except TypeError:  # It is kept instead, so that nothing else gets its address.
            holder = instance
        self._count += 1
        entry = self._known[id(instance)] = self._count * _SPREAD & _MASK, holder
        return entry

    def _forget(self, address: int, _: object) -> None:
        self._known.pop(address, None)
        self._imported.pop(address, None)

    def _build_class(
        self, build: Callable[..., Any], body: Any, /, *given: Any, **named: Any
    ) -> Any:
        cls = build(body, *given, **named)
        is_students = body.__code__.co_filename in self._files
        if is_students and isinstance(cls, type) and not issubclass(cls, type):
            self.steady(cls)
            self._steady_own_hash(cls)
        return cls

    def _process_dataclass(self, process: Callable[..., Any], cls: Any, /, *given: Any) -> Any:
        """It must not take ours for a `__hash__` that the student wrote."""
        if vars(cls).get("__hash__") is not self._hash:
            return process(cls, *given)
        del cls.__hash__
        self.steady(made := process(cls, *given))
        self._steady_own_hash(made)
        return made

    def _steady_own_hash(self, cls: Any) -> None:
        """As in `hash(id(self))`, or `hash((self.name, None))`."""
        if type(function := vars(cls).get("__hash__")) is FunctionType and function != self._hash:
            if "id" in function.__code__.co_names:
                function.__globals__.setdefault("id", self._hash)
            if sys.version_info < (3, 12):
                function.__globals__.setdefault("hash", _hash_without_none)


def _hash_without_none(value: Any) -> int:
    """Before Python 3.12, None is hashed by its address."""
    if type(value) is tuple and any(map(is_, value, repeat(None))):
        value = tuple(_SPREAD if one is None else one for one in value)
    return _SPREAD if value is None else hash(value)
