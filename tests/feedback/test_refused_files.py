"""A file that Python refuses is told so first, and never gets full marks in silence."""

import sys
from dataclasses import replace

import pytest

from harness.model.flags import HOLDING, Flag
from harness.model.submission import SubmittedFile
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import text_of

SCRIPT = 'n = int(input())\nwhile n > 0:\n    print(n)\n    n -= 1\nprint("Go")\n'
CASES = """
from harness.authoring import case, look, run
@case("program")
def counts():
    look(run("task.py", typed=[2]))
"""
TITLED = f"Countdown by Ada\n{SCRIPT}"


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with grader_of(tmp_path_factory.mktemp("script"), {"program": 100}, SCRIPT, CASES) as made:
        yield made


def is_told_first(result):
    return text_of(result).split("\n")[1].strip().startswith("task.py does not run as it stands.")


@pytest.mark.parametrize("text", [TITLED, edited(SCRIPT, ('"Go"', "“Go”"))])
def test_a_slip_that_costs_nothing_holds_the_grade(grader, text):
    result = grader.grade(submission(text))
    assert (result.score, HOLDING.intersection(result.flags)) == (100, {Flag.DOES_NOT_RUN})
    assert is_told_first(result) and "Nothing to fix" not in text_of(result)


def test_with_the_rule_it_costs_the_rule(tmp_path):
    toml = '[deductions]\n"rules.runs" = 5'
    with grader_of(tmp_path, {"program": 100}, SCRIPT, CASES, toml=toml) as grader:
        result = grader.grade(submission(TITLED))
    assert (result.score, result.flags, is_told_first(result)) == (95, (), True)


def test_a_missing_colon_is_named_and_no_output_is_shown(grader):
    result = grader.grade(submission(edited(SCRIPT, ("> 0:", "> 0")) + "a = 1\nb = 2\n"))
    assert (result.score, result.flags, is_told_first(result)) == (0, (), True)
    for finding in (result.notes[0], *result.criterion("program").findings):
        assert (finding.line, finding.diff, finding.got) == (2, (), "")
        assert "a colon is missing" in finding.message


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="this Python has template strings")
def test_newer_syntax_that_cannot_be_run_holds_the_grade(grader):
    result = grader.grade(submission(edited(SCRIPT, ('"Go"', 't"Go".strings[0]'))))
    assert Flag.DOES_NOT_RUN in result.flags


def test_an_unclosed_field_is_still_a_slip(grader):
    result = grader.grade(submission(edited(SCRIPT, ('"Go"', 'f"Go {n"')) + 'print("}")'))
    assert (result.notes[0].line, is_told_first(result)) == (5, True)


def test_an_unused_import_of_a_file_that_is_not_there_is_told(grader):
    result = grader.grade(submission(f"import helpers\n{SCRIPT}"))
    assert (result.score, result.flags) == (100, ())
    assert "Line 1 imports `helpers`" in text_of(result) and "Nothing to fix" not in text_of(result)
    optional = "try:\n    import helpers\nexcept ImportError:\n    pass\n"
    assert not grader.grade(submission(optional + SCRIPT)).notes


@pytest.mark.parametrize("line", ["import numpy as np", "from numpy import *", "import np"])
def test_an_absent_package_is_named_as_the_cause(grader, line):
    result = grader.grade(submission(f"{line}\nnp.e\n{SCRIPT}"))
    assert Flag.UNSETTLED in result.flags and "spelling" not in text_of(result)
    assert "the grader does not have" in result.criterion("program").findings[-1].got


@pytest.mark.parametrize(
    ("line", "last", "is_held"),
    [("# Peña", "Gone", False), ("Go = 'Peña'", "Go", False), ("Go = 'Peña'", "Gone", True)],
)
def test_a_guess_at_the_encoding_holds_a_grade_that_it_may_have_lowered(
    grader, line, last, is_held
):
    data = f"{line}\n{edited(SCRIPT, ('Go', last))}".encode("cp1252")
    result = grader.grade(
        replace(submission(""), files={"task.py": SubmittedFile(data, "task.py")})
    )
    assert bool(HOLDING.intersection(result.flags)) is is_held
