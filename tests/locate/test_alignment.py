"""Finding the line by aligning a function with right answers."""

import ast
import random
import textwrap

import pytest

from harness.assignment.loader import load_assignment
from harness.edits.alignment import Alignment, rename_like
from harness.edits.rows import rows_of, text_of
from harness.grading.grader import Grader
from harness.locate import locator
from tests.support import grading
from tests.support.assignments import edited, submission, write_assignment
from tests.support.downloads import grade_class, write
from tests.support.programs import REFERENCE

MODEL = """
def runs(items):
    found, last = [], None
    for item in items:
        if found and item == last:
            found[-1] += 1
        else:
            found.append(1)
        last = item
    return found
"""
CASES = '@case("runs", each=["", "a", "aab", "abba"])\ndef counts(text):\n    look(runs(text))'
OTHER_WAY = """
def runs(text):
    lengths = []
    start = 0
    for end in range(1, len(text) + 1):
        if end == len(text) or text[end] != text[start]:
            lengths.append(end - start)
            start = end
    return lengths
"""
TWO_SLIPS = edited(OTHER_WAY, ("(1, len(text) + 1)", "(len(text))"), ("end - start", "end"))
CLASSMATE = OTHER_WAY.replace("lengths", "zebras").replace("start", "since")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    toml = '[thresholds]\n"one_edit.keeps_share" = 0.5'
    return write_assignment(tmp_path_factory.mktemp("lab"), {"runs": 10}, MODEL, CASES, toml=toml)


def graded(lab, text, *classmates):
    others = [{"task.py": own.encode()} for own in classmates]
    with Grader(load_assignment(lab), classmates=others) as grader:
        return grader.grade(submission(text))


def test_the_only_difference_from_the_reference_is_sure(lab):
    slip = edited(MODEL, ("found and item == last", "len(items) > 2"), ("found", "sizes"))
    finding = graded(lab, slip).criterion("runs").findings[0]
    assert (finding.line, finding.certainty) == (4, "sure")


def test_a_classmate_gives_the_line_and_nothing_else(lab):
    endless = edited(CLASSMATE, ("since = end", "while 1: since += 1"))
    alone, helped = graded(lab, TWO_SLIPS), graded(lab, TWO_SLIPS, "def (", endless, CLASSMATE)
    finding = helped.criterion("runs").findings[0]
    assert finding.line in (4, 6) and finding.certainty == "likely"
    assert "lengths.append(end - start)" in helped.repairs["runs"].after[-1]
    assert helped.score == alone.score == 0
    assert not any(word in helped.to_json() for word in ("zebras", "end - start"))


@pytest.mark.slow
def test_a_large_class_leaves_as_much_for_a_repair_that_earns_marks(lab, monkeypatch):
    slip, scores = edited(OTHER_WAY, ("end - start", "end + start")), []
    for power in range(9, 19):
        monkeypatch.setattr(locator, "BUDGET", 2**power)
        scores.append(graded(lab, slip).score)
        assert graded(lab, slip, *[CLASSMATE] * locator.LARGE_CLASS).score == scores[-1]
    assert scores[0] < scores[-1]


def test_a_line_that_no_edit_supports_is_not_called_the_fault(lab):
    with Grader(load_assignment(lab)) as grader, Grader(grader.assignment.for_students()) as kit:
        result = kit.grade(submission("def runs(text):\n    a = 3\n    return text.runs(a)"))
    assert "Start looking at line 3" in grading.text_of(result)


@pytest.mark.slow
def test_no_line_depends_on_the_number_of_jobs(lab, tmp_path):
    for name, text in (("a", TWO_SLIPS), ("b", CLASSMATE), ("c", TWO_SLIPS + "\n")):
        write(tmp_path / "class" / name, {"task.py": text.encode()})
    stored = []
    for jobs in ("1", "3"):
        grade_class(tmp_path / "class", tmp_path / jobs, jobs=jobs, assignment=lab)
        stored.append([path.read_text() for path in sorted((tmp_path / jobs).glob("re*s/*"))])
    assert stored[0] == stored[1] and "end - start" in stored[0][0]


def test_no_change_gives_the_one_and_all_give_the_other():
    tree = ast.parse(REFERENCE.lib)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    draw = random.Random(1)
    for _ in range(40):
        own, other = (list(rows_of(function.body)) for function in draw.sample(functions, 2))
        alignment = Alignment(own, other)
        assert text_of(alignment.rows_with([])) == text_of(own)
        assert text_of(alignment.rows_with(alignment.changes)) == text_of(other)


def test_variables_are_paired_by_their_use():
    own, other = (ast.parse(textwrap.dedent(text)).body[0] for text in (OTHER_WAY, CLASSMATE))
    rename_like(other, own)
    assert ast.dump(other) == ast.dump(own)
