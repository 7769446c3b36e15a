"""Hashes that do not come from an address, so that a set of objects has one order on every run."""

import builtins
import sys
import weakref
from collections.abc import Collection
from functools import partial
from itertools import repeat
from operator import is_
from typing import Any

from harness.sandbox.worker.built_in_types import add_to_type

# Neighbours get hashes far apart, so that a set is in no useful order, as on a student's machine.
_SPREAD, _MASK = 0x9E3779B5, (1 << 48) - 1
_Known = dict[int, tuple[int, object]]  # By address: the hash, and what keeps the entry true.


class Hashes:
    """An object is numbered when it is first hashed.

    Classes that are made from now on inherit this from `object`, so nothing is added to them.
    """

    def __init__(self, own_modules: Collection[str]) -> None:
        self._known: _Known = {}
        self._imported: _Known = {}
        self._count = self._imported_count = 0
        # What the library hashes depends on what it has cached, and must take no numbers.
        library, by_address = (
            {*sys.stdlib_module_names, "harness"} - {*own_modules},
            object.__hash__,
        )

        def number(instance: object) -> int:
            return (self._known.get(id(instance)) or self._number(instance))[0]

        def __hash__(instance: object) -> int:
            is_ours = str(type(instance).__module__).partition(".")[0] in library
            return by_address(instance) if is_ours else number(instance)

        def steadied(function: object) -> object:
            """Instrumented code asks this for each `id` or `hash` that a `__hash__` calls."""
            if function is hash and sys.version_info < (3, 12):
                return _hash_without_none
            return number if function is id else function

        self._hash = number
        add_to_type(object, __hash__=__hash__)
        vars(builtins)["__steadied__"] = steadied

    def restart(self) -> None:
        self._known, self._imported, self._count, self._imported_count = {}, {}, 0, 0

    def keep(self) -> None:
        """What has been numbered so far is the modules', and outlives a case."""
        self._imported, self._imported_count = dict(self._known), self._count

    def rewind(self) -> None:
        self._known, self._count = dict(self._imported), self._imported_count

    def steady(self, cls: type) -> None:
        """Number the objects of one of the library's classes too."""
        type.__setattr__(cls, "__hash__", self._hash)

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


def _hash_without_none(value: Any) -> int:
    """Before Python 3.12, None is hashed by its address."""
    if type(value) is tuple and any(map(is_, value, repeat(None))):
        value = tuple(_SPREAD if element is None else element for element in value)
    return _SPREAD if value is None else hash(value)
