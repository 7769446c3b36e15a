"""The harness's records as JSON, which any Python reads alike, and which can hold no code.

What JSON has no form for is written as `{"$": kind, "of": parts}`. Equal values give equal bytes.
"""

import importlib
import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

_KIND, _PARTS = "$", "of"
_BUILT_IN: dict[str, Callable[[Any], Any]] = {
    "bytes": lambda text: text.encode("latin-1"),
    "tuple": tuple,
    "frozenset": frozenset,
    "dict": dict,
}


def to_json(value: object) -> bytes:
    """Raises TypeError for what is not data, such as a function."""
    return json.dumps(_plain(value), separators=(",", ":")).encode()


def from_json(data: bytes) -> Any:
    return json.loads(data, object_hook=_rebuilt)


def _plain(value: Any) -> Any:
    kind: type = type(value)
    if value is None or kind in (str, int, float, bool):
        return value
    if kind is list:
        return [_plain(item) for item in value]
    if kind is bytes:
        return _tagged("bytes", value.decode("latin-1"))
    if kind is tuple:
        return _tagged("tuple", [_plain(item) for item in value])
    if kind is frozenset:
        return _tagged("frozenset", sorted(map(_plain, value), key=repr))
    if isinstance(value, Mapping):
        if all(type(key) is str and key != _KIND for key in value):
            return {key: _plain(item) for key, item in value.items()}
        return _tagged("dict", [[_plain(key), _plain(item)] for key, item in value.items()])
    if not _is_record(kind):
        raise TypeError(f"a {kind.__name__} is not plain data")
    if isinstance(value, Enum):
        parts = [value.value]
    elif isinstance(value, tuple):
        parts = list(value)
    else:
        parts = [getattr(value, field.name) for field in fields(value)]
    return _tagged(f"{kind.__module__}:{kind.__name__}", _plain(parts))


def _tagged(kind: str, parts: object) -> dict[str, object]:
    return {_KIND: kind, _PARTS: parts}


def _rebuilt(table: dict[str, Any]) -> Any:
    if _KIND not in table:
        return table
    kind, parts = table[_KIND], table[_PARTS]
    return _BUILT_IN[kind](parts) if kind in _BUILT_IN else _record_named(kind)(*parts)


@cache
def _record_named(kind: str) -> Any:
    module, _, name = kind.partition(":")
    found = module.startswith("harness.") and getattr(importlib.import_module(module), name, None)
    if not isinstance(found, type) or not _is_record(found):
        raise ValueError(f"{kind} is not a record of the harness")
    return found


@cache
def _is_record(kind: type) -> bool:
    has_fields = is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    return kind.__module__.startswith("harness.") and (has_fields or issubclass(kind, Enum))
