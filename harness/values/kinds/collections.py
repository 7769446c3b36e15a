"""Lists, tuples, sets and dictionaries, with their subclasses. A list is not a tuple."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer

MAX_ITEMS_SHOWN = 160


class Collections(Kind):
    types = (list, tuple, frozenset, dict)
    tags = ("tuple", "set", "dict")

    def claims(self, value: Any) -> bool:
        return isinstance(value, list | tuple | set | frozenset | dict)

    def take(self, value: Any, taker: Taker) -> Snapshot:
        if isinstance(value, list):
            return taker.take_each(value)
        if isinstance(value, tuple):
            return {"tuple": taker.take_each(value)}
        if isinstance(value, dict):
            return {"dict": [taker.take_each((key, value[key])) for key in taker.in_order(value)]}
        return {"set": taker.take_each(taker.in_order(value))}

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Any:
        items = thawer.thaw(list(body))
        return dict(items) if tag == "dict" else frozenset(items) if tag == "set" else tuple(items)

    def same(self, expected: Any, got: Any, matching: Matching) -> bool:
        if type(expected) is not type(got) or len(expected) != len(got):
            return False
        matching.waiting += zip(_in_order(expected), _in_order(got), strict=True)
        return True

    def show(self, value: Any, show_part: Callable[[Any], str], depth: int) -> str:
        def joined(items: Iterable[Any]) -> str:
            return ", ".join(map(show_part, islice(items, MAX_ITEMS_SHOWN)))

        if isinstance(value, list):
            return f"[{joined(value)}]"
        if isinstance(value, tuple):
            return f"({joined(value)}{',' if len(value) == 1 else ''})"
        if isinstance(value, frozenset):
            return f"{{{joined(sorted(value, key=show_part))}}}" if value else "set()"
        pairs = (f"{show_part(key)}: {show_part(held)}" for key, held in value.items())
        return f"{{{', '.join(pairs)}}}"

    def parts(self, value: Any) -> Any:
        if isinstance(value, dict):
            return value if all(type(key) in (str, int) for key in value) else None
        return value if type(value) in (list, tuple) else None


def _in_order(values: Any) -> list[Any]:
    """Numbers are rounded to find their place, so that two within the tolerance meet."""

    def place(value: Any) -> str:
        return f"{value:.9g}" if type(value) in (int, float) and abs(value) < 1e300 else repr(value)

    if isinstance(values, dict):
        return [(key, values[key]) for key in sorted(values, key=place)]
    return sorted(values, key=place) if isinstance(values, frozenset) else list(values)
