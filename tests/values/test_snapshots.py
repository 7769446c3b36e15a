"""What counts as the same value."""

import json
from collections import Counter, OrderedDict, namedtuple
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.values.divergence import first_divergence, path_text
from harness.values.equality import same
from harness.values.kinds.descriptions import TOO_LARGE
from harness.values.snapshots import take_snapshot, thaw


def through_a_pipe(value):
    def describe(node):
        return ("Node", vars(node)) if isinstance(node, SimpleNamespace) else None

    return thaw(json.loads(json.dumps(take_snapshot(value, describe))))


def agree(expected, got):
    return same(through_a_pipe(expected), through_a_pipe(got), 1e-9)


def ring(*items, closed=True):
    nodes = [SimpleNamespace(item=item, next=None) for item in items]
    for node, following in zip(nodes, nodes[1:] + nodes[:closed], strict=False):
        node.next = following
    return nodes[0]


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        (0.3, 0.1 + 0.2),
        (2.0, 2),
        ({"a": 1, "b": 2}, OrderedDict(b=2, a=1)),
        ({"a": 2}, Counter("aa")),
        ({0.3: [0.3]}, {0.1 + 0.2: [0.1 + 0.2]}),
        ({1, 9, 17}, {17, 9, 1}),
        ((1, 2), namedtuple("Pair", "x y")(1, 2)),
        (float("nan"), float("nan")),
        (10**5000, 10**5000),
        (iter([1, 2]), (n for n in (1, 2))),
        (ring(*range(3000)), ring(*range(3000))),
    ],
    ids=range(11),
)
def test_these_are_the_same(expected, got):
    assert agree(expected, got)


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        (True, 1),
        ([0], [False]),
        ({1: "a"}, {True: "a"}),
        (False, None),
        ([1], (1,)),
        ("1", 1),
        (1.0, 1.001),
        (10**20, 10**20 + 1),
        (10**5000, 10**5000 + 1),
        (ring(1, 1), ring(1)),
        (ring(1, 2), ring(1, 2, closed=False)),
        ([ring(1), ring(1)], [ring(1)] * 2),
    ],
    ids=range(12),
)
def test_these_differ(expected, got):
    assert not agree(expected, got) and not agree(got, expected)


def test_a_value_without_end_is_cut_short():
    holds_itself = []
    holds_itself.append(holds_itself)
    assert through_a_pipe(holds_itself) == through_a_pipe(iter(int, 1)) == TOO_LARGE


@pytest.mark.parametrize(
    ("expected", "got", "path"),
    [
        ([1, 2, 3, 4], [1, 2, 9, 9], "result[2]"),
        ([1, 2], [1], "result[1]"),
        ([0.3, True], [0.1 + 0.2, 1], "result[1]"),
        ({"a": (1, 2)}, {"a": (1, 3)}, "result['a'][1]"),
        (ring(1, 2, 3), ring(1, 2, 4), "result.next.next.item"),
        (ring(1, 2), ring(1, 2, closed=False), "result.next.next"),
    ],
    ids=range(6),
)
def test_the_path_to_the_first_difference(expected, got, path):
    found = first_divergence(through_a_pipe(expected), through_a_pipe(got), 1e-9)
    assert path_text("result", found.path) == path


SCALARS = st.none() | st.booleans() | st.integers() | st.text("ab")
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(SCALARS, inner),
    max_leaves=12,
)


@given(VALUES)
def test_plain_data_comes_back_as_it_was(value):
    assert through_a_pipe(value) == value and agree(value, value)
