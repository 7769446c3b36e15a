"""Typed values from parsed JSON or TOML. Nothing is converted: "7" is not 7, and 1 is not true.

A record's class is its format. Keys that it lacks are ignored, since a later release may add some.
A key with a default may be absent, unless the class lists it in `REQUIRED_KEYS`.
"""

import math
from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_origin

_Record = TypeVar("_Record")
_Hook = Callable[[Any, Any], Any]
_IN_WORDS = {str: "text", bool: "true or false", int: "a whole number", list: "a list"}


class RecordError(ValueError):
    """Its text gives the key and the cause, as in `criteria[0].score: '7' is not a number`."""


def structure(stored: object, kind: type[_Record]) -> _Record:
    # Every setting has a simple kind, so `check` does not wait 35 ms for cattrs to load.
    hook = _SIMPLE.get(kind) or _converter().get_structure_hook(kind)
    try:
        return hook(stored, kind)  # type: ignore[no-any-return]
    except Exception as error:
        from cattrs import transform_error

        cause, _, key = transform_error(error, "", _cause)[0].rpartition(" @ ")
        raise RecordError(f"{key.lstrip('.')}: {cause}" if key else cause) from None


def why_damaged(error: Exception) -> str:
    """To follow the word "damaged" in a message."""
    return f" ({error})" if isinstance(error, RecordError) else ""


@cache
def _converter() -> Any:
    # Workers and the kit load the records' classes, but read none, and have no cattrs.
    from cattrs import Converter
    from cattrs.cols import is_namedtuple, list_structure_factory, namedtuple_dict_structure_factory
    from cattrs.gen import make_dict_structure_fn

    converter = Converter()
    for kind in (str, bool, int, float, float | str | None):
        converter.register_structure_hook(kind, _SIMPLE[kind])
    converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
    converter.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)
    converter.register_structure_hook_factory(
        _is_sequence,
        lambda kind: partial(_sequence, list_structure_factory(kind, converter)),
    )
    converter.register_structure_hook_factory(
        lambda kind: hasattr(kind, "REQUIRED_KEYS"),
        lambda kind: partial(_whole, make_dict_structure_fn(kind, converter)),
    )
    converter.register_structure_hook_func(
        lambda kind: hasattr(kind, "from_stored"), lambda stored, kind: kind.from_stored(stored)
    )
    return converter


def _exactly(value: object, kind: type) -> Any:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TypeError(f"{value!r:.40} is not {_IN_WORDS[kind]}")
    return value


def _number(value: Any, _: object = None) -> Any:
    """A whole number stays an int, so that it is written back as `5` and not `5.0`."""
    if type(value) not in (int, float) or not math.isfinite(value):
        raise TypeError(f"{value!r:.40} is not a number")
    return value


def _number_or_word(value: object, _: object) -> Any:
    return value if value is None or isinstance(value, str) else _number(value)


def _texts(value: object, _: object) -> tuple[str, ...]:
    return tuple(_exactly(item, str) for item in _exactly(value, list))


def _is_sequence(kind: object) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def _sequence(as_list: _Hook, value: object, kind: Any) -> tuple[Any, ...]:
    """Left to itself, cattrs would take "abc" for three texts."""
    return tuple(as_list(_exactly(value, list), list))


def _whole(as_record: _Hook, stored: Any, kind: Any) -> Any:
    for key in kind.REQUIRED_KEYS:
        if key not in stored:
            raise ValueError(f'"{key}" is missing')
    return as_record(stored, kind)


def _cause(error: BaseException, _: object) -> str:
    return "it is missing" if isinstance(error, KeyError) else str(error)


_SIMPLE: dict[Any, _Hook] = {
    **dict.fromkeys((str, bool, int), _exactly),
    float: _number,
    float | str | None: _number_or_word,
    tuple[str, ...]: _texts,
}
