"""What a kind of value must do, and what it is given to do it with."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol

# JSON. None, numbers, strings and lists stand for themselves; all else is {tag: body}.
Snapshot = Any
MAX_VALUES = 50_000  # In one snapshot.


class Taker(Protocol):
    """One snapshot, while it is being taken."""

    def take(self, part: Any) -> Snapshot: ...

    def take_each(self, parts: Iterable[Any]) -> list[Snapshot]: ...

    def spend(self, values: int) -> None:
        """Count parts that are not passed to `take`. Too many end the snapshot."""

    def in_order(self, parts: Collection[Any]) -> list[Any]:
        """Sorted in a way that is the same in every process."""

    def link(self, owner: Any, kind: str, attributes: Mapping[str, Any]) -> Snapshot:
        """Put an object in the table. Wherever `owner` is met again, it is that same object."""


class Thawer(Protocol):
    objects: list[Any]  # The table. Their attributes may not be filled in yet.

    def thaw(self, part: Snapshot) -> Any: ...


class Matching:
    """One comparison, while it is being made."""

    def __init__(self, tolerance: float, agree: Callable[[Any, Any], bool]) -> None:
        self.tolerance = tolerance
        self.agree = agree  # Compares two parts at once, and apart from this comparison.
        self.waiting: list[tuple[Any, Any]] = []  # Pairs of parts that must agree too.
        self.partners: dict[int, Any] = {}  # By the id of an expected object.
        self.taken: set[int] = set()  # The ids of those partners.


class Kind:
    """Only `take` runs in a worker. The rest are given thawed values, of one of `types`."""

    types: tuple[type, ...] = ()  # A live value of exactly such a type is of this kind too.
    tags: tuple[str, ...] = ()  # Those that `take` writes and `thaw` reads.
    has_identity = False  # Whether a value that is met twice differs from two equal values.
    abbreviates = False  # Whether `show` may leave out the part in which two values differ.

    def claims(self, value: Any) -> bool:
        """Whether a live value, whose type is in no kind's `types`, is of this kind."""
        return False

    def take(self, value: Any, taker: Taker) -> Snapshot:
        """It must hold all that could make two values differ."""
        raise NotImplementedError

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Any:
        """Student code can forge a body. Raise a TypeError or a ValueError if it is malformed."""
        raise NotImplementedError

    def same(self, expected: Any, got: Any, matching: Matching) -> bool:
        """False if they differ. Parts that are left in `matching.waiting` are compared later."""
        return type(expected) is type(got) and bool(expected == got)

    def show(self, value: Any, show_part: Callable[[Any], str], depth: int) -> str:
        return repr(value)

    def parts(self, value: Any) -> dict[Any, Any] | list[Any] | tuple[Any, ...] | None:
        """By the steps that lead to them, or None if a path to a difference ends at this value."""
        return None

    def part(self, value: Any, step: Any) -> Any:
        return value[step]
