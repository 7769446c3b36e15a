"""Snapshots: what a value was when a case looked at it, as data that can leave a worker.

A snapshot is JSON. None, numbers, strings and lists stand for themselves; all else is a dictionary
with one key, its tag. Objects go in a table, numbered as they are met, so that two linked
structures have equal snapshots exactly when they have the same shape. `thaw` gives Python values.
"""

import enum
import math
import re
from collections import deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass, field
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, NamedTuple

Snapshot = Any
MAX_VALUES, MAX_DEPTH, MAX_TEXT, MAX_BITS = 50_000, 40, 120_000, 10_000
MAX_LINKS = 1_000
# The one attribute of an object whose class has none that the starter fixes.
UNFIXED = "(attributes of its own)"
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
SCRATCH_PREFIX = "solgrade-"
SCRATCH_PATHS: list[str] = []  # In a worker, the ways in which its folder is spelled.
_TRUE, _FALSE = {"bool": True}, {"bool": False}


@dataclass(frozen=True)
class Other:
    """A value that is known only by a description, such as "the function f itself"."""

    text: str


NOTHING, TOO_LARGE = Other("nothing"), Other("something too large to compare")


@dataclass(eq=False)
class Instance:
    """An object of a student's class: its class's name, and the attributes that are compared."""

    kind: str
    attributes: dict[str, Any] = field(default_factory=dict)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("attributes", ()):
            raise AttributeError(name)
        return self.attributes[name]


class Chain(NamedTuple):
    """A linked list: its items from the head, and the first place where its links disagree."""

    items: list[str]
    broken: str = ""  # "next", "previous", "tail" or "size".
    position: int = 0
    found: str = ""  # What the broken link or size holds.

    @classmethod
    def read(
        cls, head: Any, tail: Any, size: Any, links: tuple[str, ...], label: Callable[[Any], str]
    ) -> "Chain":
        """`links` names the next attribute, then any previous. Give `...` for no tail or size."""
        following, back = links[0], links[1] if len(links) > 1 else ""
        nodes: list[Any] = []
        last, node = None, head
        # The quick way through a sound list. A loop always shows as a wrong link back.
        while back and node is not None and getattr(node, back) is last:
            nodes.append(node)
            last, node = node, getattr(node, following)
        if node is None and tail is last and size == len(nodes):
            return cls([*map(label, nodes)])
        sound, seen = len(nodes), set(map(id, nodes))
        while node is not None and id(node) not in seen and len(nodes) < MAX_LINKS:
            seen.add(id(node))
            nodes.append(node)
            last, node = node, getattr(node, following)
        items, end = list(map(label, nodes)), max(0, len(nodes) - 1)
        if node is not None:
            return cls(items, "next", end, label(node))
        if back and sound < len(nodes):
            found = getattr(nodes[sound], back)
            return cls(items, "previous", sound, "None" if found is None else label(found))
        if tail is not ... and tail is not last:
            return cls(items, "tail", end, "None" if tail is None else label(tail))
        if size is not ... and size != len(items):
            return cls(items, "size", 0, str(size) if type(size) is int else "not a whole number")
        return cls(items)


class _TooLargeError(Exception):
    pass


# Gives an object's kind and the attributes to compare, or None if it is not of a student's class.
Describer = Callable[[Any], tuple[str, Mapping[str, Any]] | None]


def take_snapshot(value: Any, describe: Describer) -> Snapshot:
    if value is True or value is False:
        return _TRUE if value else _FALSE
    try:
        return _Snapshotter(describe).whole(value)
    except _TooLargeError:
        return {"other": TOO_LARGE.text}


class _Snapshotter:
    def __init__(self, describe: Describer) -> None:
        self._describe = describe
        self._room = MAX_VALUES
        self._numbers: dict[int, int] = {}
        self._objects: list[tuple[Any, str, Mapping[str, Any]]] = []

    def whole(self, value: Any) -> Snapshot:
        root = self._take(value, 0)
        # The list grows while it is read, so a long chain needs no recursion.
        table = [
            [kind, {name: self._take(held, 1) for name, held in attributes.items()}]
            for _, kind, attributes in self._objects
        ]
        return {"linked": [root, table]} if table else root

    def _take(self, value: Any, depth: int) -> Snapshot:
        kind = type(value)
        self._room -= 1 + (len(value) >> 4 if kind is str else 0)
        if self._room < 0 or depth > MAX_DEPTH:
            raise _TooLargeError
        if kind is Chain:
            return {"chain": [*value]}
        if value is None or kind is float:
            return value
        if kind is str:
            return without_addresses(value[:MAX_TEXT])
        if kind is bool:
            return _TRUE if value else _FALSE
        if kind is int:
            return value if value.bit_length() < MAX_BITS else {"other": _huge(value)}
        if kind is Other:
            return {"other": value.text}
        if kind is list:
            return [self._take(item, depth + 1) for item in value]
        if id(value) not in self._numbers:
            described = (
                (value.kind, value.attributes) if kind is Instance else self._describe(value)
            )
            if described:
                self._numbers[id(value)] = len(self._objects)
                self._objects.append((value, *described))
        if id(value) in self._numbers:
            return {"object": self._numbers[id(value)]}
        return self._container(value, depth + 1)

    def _container(self, value: Any, depth: int) -> Snapshot:
        def each(items: Any) -> list[Snapshot]:
            return [self._take(item, depth) for item in islice(items, MAX_VALUES + 1)]

        def shape(item: Any) -> str:
            return repr(take_snapshot(item, self._describe))

        if isinstance(value, list):
            return each(value)
        if isinstance(value, tuple):
            return {"tuple": each(value)}
        if isinstance(value, dict | set | frozenset) and len(value) > self._room:
            raise _TooLargeError
        if isinstance(value, dict):
            return {"dict": [each((key, value[key])) for key in sorted(value, key=shape)]}
        if isinstance(value, set | frozenset):
            return {"set": each(sorted(value, key=shape))}
        if isinstance(value, enum.Enum):
            return {"other": f"{type(value).__name__}.{value.name}"}
        for plain in (str, int, float):
            if isinstance(value, plain):
                return self._take(plain(value), depth)
        if isinstance(value, deque | KeysView | ValuesView | ItemsView | Iterator):
            name = "iterator" if isinstance(value, Iterator) else type(value).__name__
            return self._take(Instance(name, {"items": list(islice(value, MAX_VALUES))}), depth)
        if isinstance(value, FunctionType | MethodType | BuiltinFunctionType | type):
            return {"other": not_called(value.__name__)}
        return {"other": without_addresses(repr(value)[:MAX_TEXT])}


def without_addresses(text: str) -> str:
    """Remove what differs from run to run: memory addresses and the scratch folder's path."""
    for path in SCRATCH_PATHS if SCRATCH_PREFIX in text else ():
        text = text.replace(path, ".")
    return _ADDRESS.sub("", text) if "0x" in text else text


def not_called(name: str) -> str:
    return f"`{name}` itself, not called"


def _huge(number: int) -> str:
    # Python refuses to write such a number out. A remainder tells two of them apart.
    return f"a number of {number.bit_length()} bits, ending in {abs(number) % 10**30}"


def thaw(snapshot: Snapshot) -> Any:
    """Student code can forge a snapshot, so anything malformed becomes an `Other`."""
    try:
        if type(snapshot) is not dict or "linked" not in snapshot:
            return _thawed(snapshot, [])
        root, table = snapshot["linked"]
        objects = [Instance(str(kind)) for kind, _ in table]
        for instance, (_, attributes) in zip(objects, table, strict=True):
            instance.attributes = {
                name: _thawed(held, objects) for name, held in attributes.items()
            }
        return _thawed(root, objects)
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
        return Other("something unreadable")


def _thawed(snapshot: Snapshot, objects: list[Instance]) -> Any:
    match snapshot:
        case list():
            return [_thawed(item, objects) for item in snapshot]
        case {"bool": value}:
            return bool(value)
        case {"tuple": items}:
            return tuple(_thawed(list(items), objects))
        case {"set": items}:
            return frozenset(_thawed(list(items), objects))
        case {"dict": pairs}:
            return dict(_thawed(list(pairs), objects))
        case {"object": number}:
            return objects[number]
        case {"chain": [items, str(broken), int(position), str(found)]}:
            return Chain(list(map(str, items)), broken, min(max(0, position), len(items)), found)
        case {"none after printing": _}:
            return None
        case {"change": [before, after]}:
            return thaw(before), thaw(after)
        case {"other": str(text)}:
            return Other(text)
        case dict():
            raise ValueError("an unknown tag")
    return snapshot


def same(expected: Any, got: Any, tolerance: float) -> bool:
    """Whether two thawed values agree. 2 is 2.0, but True is not 1, nor a list a tuple."""
    partners: dict[int, Any] = {}
    taken: set[int] = set()
    waiting = [(expected, got)]
    while waiting:
        ours, theirs = waiting.pop()
        kinds = {type(ours), type(theirs)}
        if float in kinds and kinds <= {int, float}:
            if not _close(ours, theirs, tolerance):
                return False
        elif len(kinds) > 1:
            return False
        elif isinstance(ours, Instance):
            if id(ours) not in partners and id(theirs) not in taken:
                partners[id(ours)] = theirs
                taken.add(id(theirs))
                waiting += [(ours.kind, theirs.kind), (ours.attributes, theirs.attributes)]
            elif partners.get(id(ours)) is not theirs:
                return False
        elif isinstance(ours, list | tuple | dict | frozenset):
            if len(ours) != len(theirs):
                return False
            waiting += zip(_in_order(ours), _in_order(theirs), strict=True)
        elif ours != theirs:
            return False
    return True


def _in_order(values: Any) -> list[Any]:
    def place(value: Any) -> str:
        return f"{value:.9g}" if type(value) in (int, float) and abs(value) < 1e300 else repr(value)

    if isinstance(values, dict):
        return [(key, values[key]) for key in sorted(values, key=place)]
    return sorted(values, key=place) if isinstance(values, frozenset) else list(values)


def _close(ours: float, theirs: float, tolerance: float) -> bool:
    try:
        both_nan = math.isnan(ours) and math.isnan(theirs)
        return both_nan or math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=tolerance)
    except OverflowError:
        return False
