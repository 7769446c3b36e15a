"""A mark taken from correct code is the worst bug."""

import pytest

from harness.model.result import Status
from tests.support.grading import having, lost
from tests.support.programs import CORRECT, REFERENCE, Program
from tests.support.variants import FREE_CHOICES


@pytest.mark.parametrize("program", [REFERENCE, *CORRECT.values()], ids=["reference", *CORRECT])
def test_a_correct_solution_passes_everything(grade, program):
    result = grade(program)
    assert (result.score, result.max_score, result.flags) == (100, 100, ())
    assert len(having(result, Status.PASS)) == 36
    assert not any(criterion.findings for criterion in result.criteria)


@pytest.mark.parametrize(
    "choice",
    [
        pytest.param(choice, marks=[pytest.mark.slow] if "slow" in choice else [])
        for choice in FREE_CHOICES
    ],
)
@pytest.mark.slow
def test_a_free_choice_costs_nothing(grade, choice):
    result = grade(FREE_CHOICES[choice])
    assert (lost(result), result.flags) == (set(), ())


@pytest.mark.parametrize(
    ("encoding", "newline", "python_refuses"),
    [
        ("utf-8-sig", "\r\n", False),
        ("utf-8", "\r", False),
        ("utf-16", "\r\n", True),
        ("cp1252", "\n", True),
    ],
)
def test_how_a_file_was_saved_costs_nothing(grade, encoding, newline, python_refuses):
    program = FREE_CHOICES["a non-ASCII author"]
    program = Program(program.lib.replace("\n", newline), program.main.replace("\n", newline))
    result = grade(program, encoding=encoding)
    assert result.score == 100
    notes = [finding.message for finding in result.refusals]
    assert any("Python itself refuses" in note for note in notes) == python_refuses


@pytest.mark.parametrize("dashes", ["- -", "- - "])
@pytest.mark.slow
def test_spaced_dashes_are_one_slip_of_the_transcript(grade, dashes):
    result = grade(REFERENCE.in_lib('EMPTY_PILE = "--"', f'EMPTY_PILE = "{dashes}"'))
    assert (lost(result), result.score) == ({"main.transcript"}, 99.5)
