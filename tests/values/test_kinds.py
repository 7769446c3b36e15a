"""The standard library's values, and values of no known kind, are compared by what they hold."""

import array
import datetime
import enum
import ipaddress
import json
import queue
import re
import sqlite3
from collections import ChainMap, Counter, deque
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePosixPath
from types import MappingProxyType

import pytest

from harness.values.display import show
from harness.values.divergence import first_divergence, path_text
from harness.values.equality import same
from harness.values.snapshots import incomparable_in, take_snapshot, thaw

Colour = enum.IntEnum("Colour", "RED GREEN")


class Secretive:
    __slots__ = ("__dict__", "held")

    def __init__(self, held):
        self.held, self.itself = held, self

    def __repr__(self):
        return "a secret"


@dataclass(frozen=True)
class Point:
    across: float


def snapshot_of(value):
    return json.loads(json.dumps(take_snapshot(value, lambda _: None)))


def numbers(number):
    return array.array("i", [*range(1500), number, *range(499)])


def queue_of(number):
    waiting = queue.Queue()
    waiting.put(number)
    return waiting


MAKERS = {
    "array": numbers,
    "memoryview": lambda number: memoryview(numbers(number)),
    "hidden state": Secretive,
    "long text": lambda number: "a" * 130_000 + str(number),
    "long bytes": lambda number: b"a" * 130_000 + bytes([number]),
    "huge number": lambda number: (-10) ** (5000 + number) // 10**number,
    "match": lambda number: re.match(".*", "a" * 100 + str(number)),
    "pattern": lambda number: re.compile("a" * 300 + str(number)),
    "queue": queue_of,
    "exception": ValueError,
    "address": ipaddress.IPv4Address,
    "decimal": Decimal,
    "fraction": lambda number: Fraction(number, 7),
    "date": lambda number: datetime.datetime(2020, 3, number, tzinfo=datetime.UTC),
    "deque": lambda number: deque([number]),
    "counter": lambda number: Counter("a" * number),
    "enum": Colour,
    "path": lambda number: PurePosixPath(f"a/{number}"),
    "range": range,
    "slice": slice,
    "complex": lambda number: number * 1j,
    "chain map": lambda number: ChainMap({"a": number}),
    "mapping proxy": lambda number: MappingProxyType({"a": number}),
    "set of points": lambda number: {Point(number), Point(5)},
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_only_the_same_content_is_the_same(make):
    first, again, other = map(snapshot_of, (make(1), make(1), make(2)))
    assert first == again != other and not incomparable_in(first)
    assert same(thaw(first), thaw(again), 1e-9) and not same(thaw(first), thaw(other), 1e-9)


def test_a_difference_in_an_array_has_a_path():
    found = first_divergence(thaw(snapshot_of(numbers(1))), thaw(snapshot_of(numbers(2))), 1e-9)
    assert (path_text("result", found.path), *found[1:]) == ("result.items[1500]", 1, 2)


def test_a_value_that_cannot_change_may_be_shared_or_copied():
    shared, copied = [Point(0.3)] * 2, [Point(0.3), Point(0.1 + 0.2)]
    assert same(thaw(snapshot_of(shared)), thaw(snapshot_of(copied)), 1e-9)


@pytest.mark.parametrize("value", [Decimal("1.50"), Fraction(1, 3), range(3), Point(2), b"a"])
def test_it_is_shown_as_python_writes_it(value):
    assert show(thaw(snapshot_of(value))) == repr(value)


def test_what_gives_out_no_content_is_never_the_same():
    with closing(sqlite3.connect(":memory:")) as database:
        snapshot = snapshot_of({"database": Secretive(database)})
    assert incomparable_in(snapshot) == "Connection"
    assert not same(thaw(snapshot), thaw(snapshot), 1e-9)
