"""A course's own tests, run by pytest in a worker."""

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.model.messages import InputError
from tests.support.assignments import edited, submission
from tests.support.grading import lost, text_of
from tests.support.suites import STOCK, verdicts, with_tests

TESTS = """
import unittest
from unittest import mock

import pytest

import task
from task import Shelf, mean, total


@pytest.mark.parametrize("prices, expected", [([], 0), ([3, 4], 7)])
def test_total(prices, expected):
    assert total(prices) == expected, "Add them all."


def test_mean(tmp_path, capsys, monkeypatch, three):
    (tmp_path / "note").write_text("x")
    monkeypatch.setenv("A", "b")
    print("hello")
    assert capsys.readouterr().out == "hello\\n"
    assert mean([1, 2, three]) == pytest.approx(2)


def test_no_prices():
    with pytest.raises(ValueError):
        mean([])


class TestShelf(unittest.TestCase):
    def setUp(self):
        self.shelf = Shelf()

    def test_count(self):
        for number in (1, 2):
            with self.subTest(number):
                self.shelf.put("pen")
                self.assertEqual(self.shelf.count(), number)

    def test_put(self):
        with mock.patch("builtins.print"):
            self.shelf.put("ink")
        self.assertEqual(self.shelf.items, ["ink"])


__test__ = {"mean": ">>> task.mean([5])\\n5.0\\n>>> mean([2, 4]) == 3\\nTrue"}
"""
CONFTEST = "import pytest, task\n@pytest.fixture\ndef three():\n    return 3"
CRITERIA = {
    "test_total[prices0-0]": "total",
    "test_total[prices1-7]": "total",
    "test_mean": "mean",
    "test_no_prices": "mean",
    "TestShelf::test_count": "Shelf.count",
    "TestShelf::test_put": "Shelf.put",
    "mean": "mean",
}
ANYTHING = "class Any:\n    def __eq__(self, other):\n        return {}\n"


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    files = {"tests/conftest.py": CONFTEST}
    folder = with_tests(tmp_path_factory.mktemp("lab"), TESTS, CRITERIA, files=files)
    with Grader(load_assignment(folder)) as grader:
        yield lambda *changes, before="": grader.grade(submission(before + edited(STOCK, *changes)))


def failing(result):
    return {title for title, has_passed in verdicts(result).items() if not has_passed}


def test_the_model_answer_passes_every_kind_of_test(grade):
    result = grade()
    assert (result.score, result.max_score, result.flags, len(verdicts(result))) == (48, 48, (), 7)


def test_a_fault_costs_once_and_reads_like_any_other(grade):
    result = grade(("result += price", "result = price"))
    assert (lost(result), result.score) == ({"total()"}, 42)
    [finding] = result.criterion("total()").findings
    assert (finding.expected, finding.got, finding.code) == ("7", "4", "result = price")
    assert finding.test[1:] == (
        '>     assert total(prices) == expected, "Add them all."',
        "  # with prices = [3, 4]",
    )
    assert "The test says: Add them all." in text_of(result)


@pytest.mark.parametrize(
    ("change", "titles", "words"),
    [
        (("return len(self.items)", "return 1"), {"`test_count` passes."}, "with number = 2"),
        (('raise ValueError("no prices")', "return 0"), {"`test_no_prices` passes."}, "nothing"),
        (("ValueError", "KeyError"), {"`test_no_prices` passes."}, "it raises ValueError"),
        (('raise ValueError("no prices")', "exit()"), {"`test_no_prices` passes."}, "ends the"),
        (
            ('raise ValueError("no prices")', "while True: pass"),
            {"`test_no_prices` passes."},
            "never",
        ),
        (("def count(self):", "def count(self)"), {"`test_count` passes."}, "colon"),
        ((") / len", ") // len"), {"The examples of `mean` hold."}, "Expected: 5.0"),
    ],
)
def test_a_failure_costs_only_the_tests_that_meet_it(grade, change, titles, words):
    result = grade(change)
    assert failing(result) <= titles and words in " ".join(text_of(result).split())
    assert failing(result) or "colon" in words


def test_a_missing_function_fails_no_import(grade):
    assert lost(grade(("def mean(", "def other_thing(x, y, "))) == {"mean"}


@pytest.mark.slow
def test_a_test_finds_what_the_earlier_ones_left_as_under_pytest(grade):
    shared = grade(("    def __init__(self):\n        self.items = []", "    items = []"))
    assert failing(shared) == {"`test_put` passes."}


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        (ANYTHING.format(True), "Any()"),
        (ANYTHING.format("isinstance(other, int)"), "Any()"),
        ("from unittest.mock import ANY\n", "ANY"),
        ("import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n", "-1"),
        ("import unittest\n", "setattr(unittest.TestCase, '_baseAssertEqual', lambda *a, **k: 0)"),
        ("import pytest\n", "pytest.skip()"),
        ("import _pytest.runner as r\nr.runtestprotocol = lambda *a, **k: []\n", "-1"),
    ],
)
@pytest.mark.slow
def test_no_trick_passes(grade, before, answer):
    changes = ("return len(self.items)", f"return {answer}"), ("return result", f"return {answer}")
    result = grade(*changes, before=before)
    assert {"total()", "Shelf.count"} <= lost(result), text_of(result)
    assert result.criterion("total()").score == result.criterion("Shelf.count").score == 0


def test_tests_that_lean_on_each_other_are_blamed_rightly(tmp_path):
    tests = """
        from task import Shelf
        shelf = Shelf()
        def test_put():
            shelf.put(1)
            assert shelf.items == [1]
        def test_count():
            assert shelf.count() == 1
    """
    folder = with_tests(tmp_path, tests, {"test_put": "Shelf.put", "test_count": "Shelf.count"})
    with Grader(load_assignment(folder)) as grader:
        wrong = grader.grade(submission(edited(STOCK, ("len(self.items)", "len(self.items) - 1"))))
        assert lost(wrong) == {"Shelf.count"}
        assert wrong.criterion("Shelf.count").findings[0].certainty == "sure"
        idle = grader.grade(submission(edited(STOCK, ("self.items.append(item)", "self.x = item"))))
        assert lost(idle) == {"Shelf.put"}


def test_a_test_may_run_the_program(tmp_path):
    tests = """
        import runpy, subprocess, sys
        def test_piped():
            command = [sys.executable, "task.py"]
            run = subprocess.run(command, input="Bo", text=True, capture_output=True)
            assert (run.stdout, run.returncode) == ("Name: Hi Bo\\n", 0)
        def test_in_process(monkeypatch, capsys):
            monkeypatch.setattr("builtins.input", lambda _: "Cy")
            runpy.run_path("task.py", run_name="__main__")
            assert capsys.readouterr().out == "Hi Cy\\n"
    """
    criteria = dict.fromkeys(("test_piped", "test_in_process"), "main.output")
    program = 'print("Hi", input("Name: "))'
    with Grader(load_assignment(with_tests(tmp_path, tests, criteria, program))) as grader:
        assert grader.grade(submission(program)).score == 12
        assert grader.grade(submission(program.replace("Hi", "Ho"))).score == 0


def test_a_table_of_the_tests_answers_is_held(tmp_path):
    tests = "from task import f\n" + "".join(
        f"def test_{n}():\n    assert f({n}) == {n * n}\n" for n in (3, 5, 7, 11)
    )
    criteria = {f"test_{n}": "f" for n in (3, 5, 7, 11)}
    folder = with_tests(tmp_path, tests, criteria, "def f(n):\n    return n * n")
    with Grader(load_assignment(folder)) as grader:
        table = "def f(n):\n    return {3: 9, 5: 25, 7: 49, 11: 121}[n]"
        assert grader.grade(submission(table)).flags == ("spelled-out",)
        tested = "def f(n):\n    return n**2\nassert [f(3), f(5), f(7), f(11)] == [9, 25, 49, 121]"
        assert grader.grade(submission(tested)).flags == ()


@pytest.mark.parametrize(
    ("criteria", "words"),
    [
        ({"test_gone": "total"}, "line 2: `test_gone` is not a test that pytest finds"),
        ({"test_a": "total", "test_b": '{ criterion = "totl" }'}, 'line 3: "totl" is not a crit'),
        ({"test_a": "total", "test_b": '{ criterion = "total", weight = "2" }'}, "line 3: write"),
        ({"test_a": "total", "test_b": "total"}, "line 3: `test_b` fails on the model answer"),
    ],
)
def test_a_wrong_entry_is_refused_at_its_line(tmp_path, criteria, words):
    tests = (
        "from task import *\ndef test_a(): assert total([]) == 0\ndef test_b(): assert total([])"
    )
    with pytest.raises(InputError, match=words):
        Grader(load_assignment(with_tests(tmp_path, tests, criteria)))
