"""Snapshots: what a value was when a case looked at it, as data that can leave a worker.

One that holds objects is {"linked": [the value, the table of objects]}. `thaw` gives Python values.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from harness.values.kind import MAX_VALUES, Snapshot
from harness.values.kinds.descriptions import TOO_LARGE, Other
from harness.values.kinds.objects import Instance
from harness.values.kinds.plain import FALSE, TRUE
from harness.values.kinds.unknown import INCOMPARABLE
from harness.values.registry import BY_TAG, BY_TYPE, KINDS

MAX_DEPTH = 40

# Gives an object's kind and the attributes to compare, or None if it is not of a student's class.
Describer = Callable[[Any], tuple[str, Mapping[str, Any]] | None]


class _TooLargeError(Exception):
    pass


def take_snapshot(value: Any, describe: Describer) -> Snapshot:
    if value is True or value is False:  # Most looks are at one of these.
        return TRUE if value else FALSE
    try:
        return _Taker(describe).whole(value)
    except _TooLargeError:
        return TOO_LARGE.snapshot


class _Taker:
    def __init__(self, describe: Describer) -> None:
        self._describe = describe
        self._room, self._depth = MAX_VALUES, 0
        self._numbers: dict[int, int] = {}
        # Each object is kept, so that its id is not given to another.
        self._objects: list[tuple[Any, str, Mapping[str, Any]]] = []

    def whole(self, value: Any) -> Snapshot:
        root = self.take(value)
        self._depth = 1
        # The list grows while it is read, so a long chain needs no recursion.
        table = [
            [kind, {name: self.take(held) for name, held in attributes.items()}]
            for _, kind, attributes in self._objects
        ]
        return {"linked": [root, table]} if table else root

    def take(self, part: Any) -> Snapshot:
        self._room -= 1
        if self._room < 0 or self._depth > MAX_DEPTH:
            raise _TooLargeError
        if kind := BY_TYPE.get(type(part)):
            return kind.take(part, self)
        if id(part) in self._numbers:
            return {"object": self._numbers[id(part)]}
        if described := self._describe(part):
            return self.link(part, *described)
        return next(kind for kind in KINDS if kind.claims(part)).take(part, self)

    def take_each(self, parts: Iterable[Any]) -> list[Snapshot]:
        self._depth += 1
        taken = [*map(self.take, parts)]
        self._depth -= 1
        return taken

    def spend(self, values: int) -> None:
        self._room -= values
        if self._room < 0:
            raise _TooLargeError

    def in_order(self, parts: Collection[Any]) -> list[Any]:
        if len(parts) > self._room:
            raise _TooLargeError
        return sorted(parts, key=lambda part: repr(take_snapshot(part, self._describe)))

    def link(self, owner: Any, kind: str, attributes: Mapping[str, Any]) -> Snapshot:
        number = self._numbers.setdefault(id(owner), len(self._objects))
        if number == len(self._objects):
            self._objects.append((owner, kind, attributes))
        return {"object": number}


def incomparable_in(snapshot: Snapshot) -> str:
    """The name of a type whose content could not be read, if the snapshot met one."""
    waiting = [snapshot]
    while waiting:
        part = waiting.pop()
        if type(part) is list:
            waiting += part
        elif type(part) is dict:
            if len(part) == 1 and INCOMPARABLE in part:
                return str(part[INCOMPARABLE])
            waiting += part.values()
    return ""


def thaw(snapshot: Snapshot) -> Any:
    """Student code can forge a snapshot, so anything malformed becomes an `Other`."""
    try:
        match snapshot:
            case {"change": [before, after]}:
                return thaw(before), thaw(after)
            case {"linked": [root, table]}:
                return _Thawer(table).thaw(root)
        return _Thawer([]).thaw(snapshot)
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
        return Other("something unreadable")


class _Thawer:
    def __init__(self, table: Any) -> None:
        self.objects = [Instance(str(kind)) for kind, _ in table]
        for instance, (_, attributes) in zip(self.objects, table, strict=True):
            instance.attributes = {name: self.thaw(held) for name, held in attributes.items()}

    def thaw(self, part: Snapshot) -> Any:
        if type(part) is list:
            return [*map(self.thaw, part)]
        if type(part) is not dict:
            return part
        [(tag, body)] = part.items()
        return BY_TAG[tag].thaw(tag, body, self)
