"""A course's test passes only on the right answer, and always on that."""

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from tests.support.assignments import edited, submission
from tests.support.suites import with_tests

MODEL = """
class Hour:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return (self.number - other) % 12 == 0

    def later(self):
        return Hour(self.number + 1)


def pair():
    return (1, 2)


async def slowly():
    return 1
"""
TESTS = """
    import unittest
    from task import *
    def test_later(tmpdir):
        assert Hour(12).later() == 1
    def test_pair():
        assert pair() == (1, 2)
    class Test(unittest.IsolatedAsyncioTestCase):
        async def test_slowly(self):
            self.assertEqual(await slowly(), 1)
"""
ANY = "import collections\nclass Any:\n    def __eq__(self, other): return {}\n"


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    entries = {"test_later": "Hour.later", "test_pair": "pair", "Test::test_slowly": "main.slowly"}
    folder = with_tests(tmp_path_factory.mktemp("lab"), TESTS, entries, MODEL)
    with Grader(load_assignment(folder)) as grader:
        yield lambda text: grader.grade(submission(text))


@pytest.mark.parametrize(
    ("truth", "answer"),
    [("1", "Any()"), ("True", "collections.namedtuple('P', 'a b')(Any(), Any())")],
)
def test_what_equals_everything_fails(grade, truth, answer):
    result = grade(ANY.format(truth) + edited(MODEL, ("(1, 2)", answer)))
    assert result.criterion("pair").score == 0 and result.score == 24


def test_a_wrong_coroutine_is_charged(grade):
    result = grade(edited(MODEL, ("return 1", "return 2")))
    assert (result.score, result.flags) == (24, ())


def test_a_constructor_without_marks_is_still_pointed_at(grade):
    result = grade(edited(MODEL, ("self.number = number", "self.number = 0")))
    assert result.criterion("Hour.later").findings[0].line == 3
