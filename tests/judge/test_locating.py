"""The first finding points at the faulty line, and only staff see the repair (ruling 23)."""

import pytest

from harness.assignment.loading import load_assignment
from harness.judge.grader import Grader
from tests.support.grading import text_of
from tests.support.programs import REFERENCE

TURNING = REFERENCE.in_lib("if index == row:", "if index != row:")
SLIPS = {
    "an operator": ("Table.dealGame", "if index == row:", "if index != row:"),
    "a name": ("CardList.pop", "= card.getPrevious()", "= card.getNext()"),
    "a constant in a helper": (
        "CardStack.__str__",
        "if cards.getSize() == 0",
        "if cards.getSize() == 1",
    ),
    "a string": ("Table.displayTable", '"Column "', '"Colum "'),
    "a constant outside it": ("Table.drawThree", "CARDS_PER_DRAW = 3", "CARDS_PER_DRAW = 2"),
    "an endless loop": ("CardList.sort", "lower = lower.getPrevious()", "lower.getPrevious()"),
}


def line_of(program, text):
    return next(n for n, line in enumerate(program.lib.split("\n"), 1) if text in line)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_changed_line_is_found_for_sure(grade, slip):
    criterion, old, new = SLIPS[slip]
    program = REFERENCE.in_lib(old, new)
    result = grade(program)
    finding, repair = result.criterion(criterion).findings[0], result.repairs[criterion]
    assert (finding.line, finding.certainty) == (line_of(program, new), "sure")
    assert old in repair.after[0] and new in repair.before[0]
    assert old not in result.to_json() and old not in text_of(result)


def test_a_missing_statement_is_placed_at_the_head_of_its_block(grade):
    program = REFERENCE.in_lib("                self.__size += 1\n", "")
    finding = grade(program).criterion("CardList.sort").findings[0]
    assert (finding.line, finding.certainty) == (line_of(program, "linkAfter(lower") - 1, "likely")
    assert "missing" in finding.happened


def test_the_student_sees_the_line_and_what_it_did(grade):
    text = " ".join(text_of(grade(TURNING)).split())
    line = line_of(TURNING, "!= row")
    assert f"The fault is at line {line}" in text and f"> {line} if index != row:" in text
    assert "ran 28 times, the last with `index` at 6 and `row` at 6" in text


def test_with_no_evidence_only_the_method_is_named(grade):
    program = REFERENCE.with_body(
        "CardNode.__lt__", "a = hash(self.__rank[:0])\nb = a * a\nreturn b > 9"
    )
    finding = grade(program).criterion("CardNode.__lt__").findings[0]
    assert (finding.line, finding.certainty) == (line_of(program, "def __lt__"), "")


def test_the_kit_finds_the_same_line(grader, grade):
    with Grader(grader.assignment.for_students()) as kit:
        at_home = kit.grade(TURNING.submission())
    name = "Table.dealGame"
    assert at_home.criterion(name) == grade(TURNING).criterion(name)


def test_one_repair_has_one_pattern_whatever_the_variables_are_called(grade):
    wrong = REFERENCE.in_lib("columns[index].append", "columns[row].append")
    renamed = wrong.in_lib("row", "level")
    first, second = (grade(one).repairs["Table.dealGame"] for one in (wrong, renamed))
    assert first.pattern == second.pattern and first.before != second.before


def test_a_rubric_can_keep_a_share_for_what_is_one_edit_from_right(grade, tmp_path):
    program = REFERENCE.in_lib("card < lower:", "card > lower:")
    assert grade(program).criterion("CardList.sort").score == 2
    (tmp_path / "rubric.toml").write_text('[thresholds]\n"one_edit.keeps_share" = 0.5')
    with Grader(load_assignment(rubric_file=tmp_path / "rubric.toml")) as lenient:
        result = lenient.grade(program.submission())
    sort = result.criterion("CardList.sort")
    assert sort.score == sum(one.score for one in sort.aspects) == 4.5
    assert "Given back" in text_of(result)
