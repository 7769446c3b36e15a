"""The standard library's values. They are known by name, so that no module is imported for this."""

from collections import deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from itertools import islice
from typing import Any

from harness.values.kind import MAX_VALUES, Kind, Snapshot, Taker
from harness.values.kinds.descriptions import Other
from harness.values.kinds.objects import Instance
from harness.values.kinds.text import comparable

# The `repr` of exactly these types is the Python that makes the value, with nothing left out.
_SPELLED_OUT = {
    *("builtins.bytes", "builtins.bytearray", "builtins.complex", "builtins.range"),
    *("decimal.Decimal", "fractions.Fraction", "uuid.UUID", "zoneinfo.ZoneInfo"),
    *(f"datetime.{name}" for name in ("date", "time", "datetime", "timedelta", "timezone")),
    *(f"pathlib.{pure}{system}Path" for pure in ("", "Pure") for system in ("Posix", "Windows")),
}
# What these hold, without the machinery that they hold it in.
_ATTRIBUTES: dict[str, Callable[[Any], dict[str, Any]]] = {
    "re.Match": lambda match: {"span": match.span(), "match": match[0], "groups": match.groups()},
    "queue.Queue": lambda queue: {"items": list(queue.queue)},
    "queue.LifoQueue": lambda queue: {"items": list(queue.queue)},
    "queue.PriorityQueue": lambda queue: {"items": sorted(queue.queue)},
    "harness.Lock": lambda _: {},  # What `threading.Lock` is in a worker.
}
_SERIES = (deque, KeysView, ValuesView, ItemsView, Iterator)


class StandardLibrary(Kind):
    """Each is taken as a description or an object, and is compared and shown as one."""

    def claims(self, value: Any) -> bool:
        is_named = _is_spelled_out(value) or _type_name(value) in _ATTRIBUTES
        return is_named or isinstance(value, (*_SERIES, Mapping))

    def take(self, value: Any, taker: Taker) -> Snapshot:
        name = "iterator" if isinstance(value, Iterator) else type(value).__name__
        if isinstance(value, _SERIES):
            return taker.take(Instance(name, {"items": list(islice(value, MAX_VALUES))}))
        if isinstance(value, Mapping):
            return taker.take(Instance(name, {"items": dict(value)}))
        if _is_spelled_out(value):
            return Other(comparable(repr(value))).snapshot
        return taker.take(Instance(name, _ATTRIBUTES[_type_name(value)](value)))


def _type_name(value: Any) -> str:
    package = str(type(value).__module__).partition(".")[0]
    return f"{package}.{type(value).__name__}"


def _is_spelled_out(value: Any) -> bool:
    if _type_name(value) not in _SPELLED_OUT:
        return False
    zone = getattr(value, "tzinfo", None)
    return zone is None or _is_spelled_out(zone)
