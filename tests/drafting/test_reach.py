"""Drafts reach what chance seldom does: a valid index, an equal object, midnight, an absent key."""

import textwrap

import pytest

from harness.drafting.parameters import find_parameters
from harness.drafting.targets import targets_in
from harness.source.read import read_source
from tests.drafting.test_state import drafted, failed_aspects
from tests.support.assignments import edited

BOARD = """
    class Board:
        def __init__(self, rows: int, cols: int):
            assert rows > 0 and cols > 0
            self.cols, self.grid = cols, [[None] * cols for _ in range(rows)]

        def wipe(self, row: int, col: int):
            assert self.at(row, col)
            self.grid[row][col] = None

        def mark(self, row: int, col: int, sign: str):
            "Raise ValueError if there is no such square."
            if not (0 <= row < len(self.grid) and 0 <= col < self.cols):
                raise ValueError("off the board")
            self.grid[row][col] = sign

        def at(self, row: int, col: int):
            assert 0 <= row < len(self.grid) and 0 <= col < len(self.grid[0])
            return self.grid[row][col]
"""
CLOCK = """
    class Clock:
        def __init__(self, hour: int, minute: int):
            assert 0 <= hour < 24 and 0 <= minute < 60
            self.total = hour * 60 + minute

        def tick(self):
            self._move(1)

        def _move(self, minutes):
            self.total = (self.total + minutes) % (24 * 60)

        def __str__(self):
            return f"{self.total // 60}:{self.total % 60}"

        def __eq__(self, other: object):
            return isinstance(other, Clock) and self.total == other.total
"""
TALLY = """
    class Tally:
        def __init__(self):
            self.counts = {}

        def add(self, name: str):
            self.counts[name] = self.counts.get(name, 0) + 1

        def count(self, name: str):
            return self.counts.get(name,  0)

        def search(self, prefix: str):
            return sorted(name for name in self.counts if name.startswith(prefix))
"""
SLIPS = {
    BOARD: [
        ("wipe_", "self.grid[row][col] = None", "self.grid[0][0] = None"),
        ("mark_", "= cols, [[", "= rows, [["),
        ("mark_raises", "col < self.cols", "col <= self.cols"),
        ("at_", "return self.grid[row][col]", "return self.grid[row][0]"),
    ],
    CLOCK: [
        ("tick_", " % (24 * 60)", ""),
        ("str_", "{self.total % 60}", "{self.total}"),
        ("eq_", "self.total == other.total", "self.total % 60 == other.total % 60"),
        ("eq_", "self.total == other.total", "self.total // 60 == other.total // 60"),
        ("eq_", "self.total == other.total", "self.total <= other.total"),
        ("eq_", "self.total == other.total", "self is other"),
    ],
    TALLY: [
        ("count_again", "get(name,  0)", "setdefault(name, 0)"),
        ("search_", "sorted(", "list("),
        ("search_", "name.startswith(prefix)", "prefix in name"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("model", SLIPS, ids=["board", "clock", "tally"])
def test_every_member_is_marked_and_its_slips_are_seen(model, subtests):
    text = textwrap.dedent(model)
    with drafted(text)[0] as grader:
        assignment = grader.assignment
        assert not grader.rubric.manual and not failed_aspects(grader, text)
        # Each other member that a case calls is a suspect when it fails.
        scripts = {
            aspect: assignment.cases_file.script(aspect.name) for aspect in assignment.aspects
        }
        assert set(grader.rubric.marks) == {
            aspect.criterion
            for aspect, script in scripts.items()
            if all(parameter.arg != "calls" for parameter in script.function.args.args)
        }
        assert b'"""It is right."""' not in assignment.folder.files["cases.py"]
        for aspect, *change in SLIPS[model]:
            with subtests.test(change[1]):
                failed = failed_aspects(grader, edited(text, tuple(change)))
                assert any(name.startswith(aspect) for name in failed)


def targets_of(model):
    reference = {"task.py": read_source("task.py", textwrap.dedent(model).encode())}
    targets = targets_in(reference, {})
    find_parameters(targets, reference, {}, [])
    return {target.node.name: target for target in targets}


def test_the_text_tells_of_changes_units_and_peers():
    board, clock = targets_of(BOARD), targets_of(CLOCK)
    assert board["mark"].changes_state and not board["at"].changes_state
    assert clock["__str__"].constants == [60]
    assert clock["__eq__"].takes_objects
