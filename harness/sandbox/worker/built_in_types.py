"""Changing a type that is written in C, which `setattr` refuses to do."""

import gc
import sys

_REPLACED: list[object] = []  # Python's caches may still point at these.


def add_to_type(kind: type, **members: object) -> None:
    """A special method is used only by the subclasses that are made afterwards."""
    names = gc.get_referents(vars(kind))[0]
    _REPLACED.extend(map(names.get, members))
    names.update(members)
    getattr(sys, "_clear_internal_caches", vars(sys).get("_clear_type_cache", int))()
