"""What later Pythons added to the library. The small things are supplied, and the rest refused."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from harness.sandbox.worker.refusals import Refusals


def _batched(iterable: Iterable[Any], n: int, *, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)

    def batch() -> tuple[Any, ...]:
        taken = tuple(islice(items, n))
        if strict and 0 < len(taken) < n:
            raise ValueError("batched(): incomplete batch")
        return taken

    return iter(batch, ())


def _replace(original: Any, /, **changes: Any) -> Any:
    import dataclasses

    if hasattr(original, "__replace__"):
        return original.__replace__(**changes)
    if dataclasses.is_dataclass(type(original)):
        return dataclasses.replace(original, **changes)
    return (getattr(original, "_replace", None) or original.replace)(**changes)


def _sumprod(p: Iterable[Any], q: Iterable[Any], /) -> Any:
    return sum(a * b for a, b in zip(p, q, strict=True))


def _heappush_max(heapq: Any, heap: list[Any], item: Any, /) -> None:
    heap.append(item)
    heapq._siftdown_max(heap, 0, len(heap) - 1)


def _unchanged(definition: Any, /) -> Any:
    return definition


_SUPPLIED: dict[str, Callable[[Any], dict[str, Any]]] = {
    "typing": lambda own: {"override": _unchanged, "TypeIs": own.TypeGuard, "ReadOnly": own.Final},
    "itertools": lambda _: {"batched": _batched},
    "math": lambda _: {"sumprod": _sumprod},
    "copy": lambda _: {"replace": _replace},
    "re": lambda own: {"PatternError": own.error},
    "operator": lambda _: {"is_none": lambda a: a is None, "is_not_none": lambda a: a is not None},
    "warnings": lambda _: {"deprecated": lambda *_, **__: _unchanged},
    "heapq": lambda own: {
        "heappush_max": partial(_heappush_max, own),
        **{f"heap{x}_max": getattr(own, f"_heap{x}_max", None) for x in ("ify", "pop", "replace")},
    },
}
_MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
_LACKING = {
    "asyncio": "EventLoop QueueShutDown eager_task_factory create_eager_task_factory",
    "calendar": f"Day Month {_MONTHS}",
    "collections.abc": "Buffer",
    "csv": "QUOTE_NOTNULL QUOTE_STRINGS",
    "enum": "EnumDict",
    "functools": "Placeholder",
    "glob": "translate",
    "heapq": "heappushpop_max",
    "logging": "getHandlerByName getHandlerNames",
    "math": "fma fmax fmin isnormal issubnormal signbit",
    "os": "process_cpu_count",
    "pathlib": "UnsupportedOperation",
    "queue": "ShutDown",
    "random": "binomialvariate",
    "statistics": "kde kde_random",
    "types": "get_original_bases",
    "typing": "NoDefault TypeAliasType TypeForm get_protocol_members is_protocol",
    "uuid": "uuid6 uuid7 uuid8 NIL MAX",
}
NEWER_MODULES = {*_SUPPLIED, *_LACKING}
# What cannot be told until it fails: the release that has it, how the error starts, and its name.
_BY_ERROR = (
    ((3, 12), "TypeError: unsupported format string passed to Fraction", "a format for a Fraction"),
    ((3, 12), "AttributeError: 'Fraction' object has no attribute 'is_integer'", "`is_integer`"),
    ((3, 12), "AttributeError: 'PosixPath' object has no attribute 'walk'", "`Path.walk`"),
    ((3, 13), "AttributeError: 'PosixPath' object has no attribute 'full_match'", "`full_match`"),
    ((3, 13), "AttributeError: 'Queue' object has no attribute 'shutdown'", "`Queue.shutdown`"),
    ((3, 13), "TypeError: str.replace() takes no keyword arguments", "`replace(count=...)`"),
    ((3, 14), "AttributeError: 'PosixPath' object has no attribute 'copy", "`Path.copy`"),
    ((3, 14), "AttributeError: 'PosixPath' object has no attribute 'move", "`Path.move`"),
    ((3, 14), "AttributeError: type object 'datetime.date' has no attribute 'strp", "`strptime`"),
    ((3, 14), "AttributeError: type object 'datetime.time' has no attribute 'strp", "`strptime`"),
    ((3, 14), "TypeError: map() takes no keyword arguments", "`map(strict=...)`"),
    ((3, 15), "NameError: name 'frozendict' is not defined", "`frozendict`"),
)


def _needs_newer(what: str) -> str:
    return f"use {what}, which needs a newer Python"


def add_newer_names(module: Any, refusals: Refusals) -> None:
    names, home = vars(module), module.__name__
    if home in _SUPPLIED:
        names.update(_SUPPLIED[home](module) | names)
    lacking, fallback = _LACKING.get(home, "").split(), names.get("__getattr__")

    def missing(name: str) -> Any:
        if name in lacking:
            refusals.note(_needs_newer(f"`{home}.{name}`"))
        elif fallback:
            return fallback(name)
        raise AttributeError(f"module {home!r} has no attribute {name!r}", name=name, obj=module)

    if set(lacking) - names.keys():
        names["__getattr__"] = missing


def newer_feature_in(crash: str) -> str:
    """What a crash shows to have been refused, if anything."""
    crash = crash.replace("WindowsPath", "PosixPath")
    found = (x for release, start, x in _BY_ERROR if crash.startswith(start) and _lacks(release))
    return next(map(_needs_newer, found), "")


def _lacks(release: tuple[int, int]) -> bool:
    return sys.version_info < release
