"""What is special about an input, such as that a list is empty or a number is its last item."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from harness.drafting.shapes import SCALARS, Shape
from harness.values.literals import literal


def edges_of(arguments: Mapping[str, Any], shapes: Sequence[Shape]) -> list[tuple[str, str]]:
    """Each parameter with what is special about its value, as in ("items", "is empty")."""
    sequences = {
        name: sorted(value, key=literal) if type(value) is set else list(value)
        for (name, value), shape in zip(arguments.items(), shapes, strict=True)
        if isinstance(value, list | tuple | set | dict)
        and shape.kind not in ("tuple", "object", "one of")
    }
    edges = [(name, edge) for name, items in sequences.items() for edge in _of_sequence(items)]
    for (name, value), shape in zip(arguments.items(), shapes, strict=True):
        if shape.kind == "either":
            size = min(len(sequences.get(name, ())), 2)
            edges.append((name, f"is a {type(value).__name__} of {size}"))
        if name not in sequences:
            edges += [(name, edge) for edge in _of_scalar(value)]
            for other, items in sequences.items():
                edges += [(name, f"{edge} `{other}`") for edge in _of_place(value, items)]
            for other, given in arguments.items():
                if other > name and type(given) is type(value) and type(value) in (int, float, str):
                    order = "is below" if value < given else "is above"
                    edges.append((name, f"{'equals' if value == given else order} `{other}`"))
    return edges


def _of_scalar(value: Any) -> Iterator[str]:
    if value is None or type(value) is bool:
        yield f"is {value}"
    elif type(value) in (int, float) and value > max(SCALARS["int"]):
        yield f"is {value}"  # It is here for being at or beside one of the reference's own.
    elif type(value) in (int, float):
        small = {0: "is zero", 1: "is 1", 2: "is 2"}
        yield "is negative" if value < 0 else small.get(value, "is larger")
    elif type(value) is str:
        yield {0: "is empty", 1: "has one character"}.get(len(value), "is longer")


def _of_sequence(items: list[Any]) -> Iterator[str]:
    sizes = ("is empty", "has one item", "has two items", "has three items")
    yield sizes[len(items)] if len(items) < len(sizes) else "has many items"
    texts = list(map(literal, items))
    records = [record for record in items if type(record) is tuple]
    columns = [list(column) for column in zip(*records, strict=False)] or [items]
    if repeats := [count for count in Counter(texts).values() if count > 1]:
        yield "has repeated items"
        if max(repeats) > 2:
            yield "has an item three times"
        if len(repeats) > 1:
            yield "has two items repeated"
        is_apart = len(list(groupby(texts))) > len(set(texts))
        yield "has repeats that are apart" if is_apart else "has repeats side by side"
    for number, column in enumerate(columns):
        field = f" in field {number}" if records else ""
        different = len(set(map(literal, column)))
        if records and different < len(set(texts)):
            yield f"has ties{field}"
        numbers = [value for value in column if type(value) in (int, float)]
        yield from [f"has a negative{field}"] if any(value < 0 for value in numbers) else ()
        yield from [f"has a zero{field}"] if 0 in numbers else ()
        if different > 1 and (ordered := in_order(column)):
            order = "is in order" if column == ordered else "is out of order"
            yield ("is reversed" if column == ordered[::-1] else order) + field
            if different == len(column) > 3:
                steps = (
                    "up" if earlier < later else "down" for earlier, later in pairwise(column[:4])
                )
                yield f"goes {' '.join(steps)}{field}"


def _of_place(value: Any, items: list[Any]) -> Iterator[str]:
    """Where a value comes among some items: as one of them, or as a position."""
    rows = [
        entry if type(entry) is tuple and type(value) is not tuple else (entry,) for entry in items
    ]
    is_alike = any(type(part) is type(value) for row in rows for part in row)
    if is_alike and (places := [index for index, row in enumerate(rows) if value in row]):
        yield from ["is first in"] if places[0] == 0 else ()
        yield from ["is last in"] if places[-1] == len(items) - 1 else ()
        yield from ["is in the middle of"] if 0 < places[0] < len(items) - 1 else ()
        yield "is once in" if len(places) == 1 else "is several times in"
    elif is_alike:
        yield "is not in"
        if ordered := in_order([value, *items]):
            ends = {0: "is below all of", len(items): "is above all of"}
            yield ends.get(ordered.index(value), "is amid")
    if type(value) is int and value < 0:
        yield "is before the start of" if -value > len(items) else "counts from the end of"
    elif type(value) is int:
        beyond = value - len(items)
        at_end = {-1: "is the last position of", 0: "is the length of"}
        yield "is past the end of" if beyond > 0 else at_end.get(beyond, "is within")


def in_order(items: Sequence[Any]) -> list[Any] | None:
    with contextlib.suppress(TypeError):
        return sorted(items)
    return None
