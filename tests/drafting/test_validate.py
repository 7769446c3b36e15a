"""`solgrade validate`, and what a class shows about its cases."""

import pytest

from harness.assignment.loader import load_assignment
from harness.drafting.free_passes import free_passes
from harness.grading.grader import checked
from harness.grading.mutants import mutants_of
from harness.model.messages import InputError
from tests.support.assignments import write_assignment
from tests.support.classroom import words_of
from tests.support.grading import solgrade

ADULT = "def is_adult(age):\n    return age >= 18"
CASES = """
    @case("is_adult", each=[3, 19])
    def ages(age):
        "It knows an adult."
        look(is_adult(age))
"""


def validate(folder, cases=CASES, **options):
    run = solgrade("validate", write_assignment(folder, {"is_adult": 1}, ADULT, cases, **options))
    return run.returncode, " ".join((run.stdout + run.stderr).split())


@pytest.mark.slow
def test_survivors_warn_with_their_line_and_an_input(tmp_path):
    status, said = validate(tmp_path)
    assert status == 0
    assert "SURVIVED is_adult task.py, line 2 - return age >= 18 + return (age > 18)" in said
    assert "`ages(18)` tells them apart" in said
    status, said = validate(tmp_path, CASES.replace("3, 19", "17, 18"))
    assert status == 0 and "SURVIVED" not in said


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ({"files": {"correct/a/task.py": ADULT.replace("18", "21")}}, 1, "not pass is_adult"),
        ({"starter": ADULT.replace(">=", ">")}, 1, '"It knows an adult."'),
        ({"cases": CASES + "        look(__import__('os').getpid())"}, 1, "not the same twice"),
        ({"cases": CASES.replace("look(", "(")}, 1, "`ages` looks at nothing"),
        ({"cases": CASES.replace("3, 19", "19")}, 1, "a bare `return True` would pass is_adult"),
        ({"cases": CASES.replace('"is_adult"', '"adult"')}, 2, "cases.py, line 3"),
    ],
)
@pytest.mark.slow
def test_what_is_unsound_is_named(tmp_path, options, status, said):
    outcome = validate(tmp_path, **options)
    assert outcome[0] == status and said in outcome[1]


@pytest.mark.parametrize(("dissenters", "is_doubted"), [(4, True), (3, False)])
@pytest.mark.slow
def test_a_class_that_agrees_against_the_model_answer_is_heard(tmp_path, dissenters, is_doubted):
    cases = CASES.replace("3, 19", "18") + CASES.replace("ages", "others")
    write_assignment(tmp_path / "task", {"is_adult": 2}, ADULT.replace(">=", ">"), cases)
    (tmp_path / "class").mkdir()
    for number in range(6):
        text = ADULT if number < dissenters else ADULT.replace(">=", ">")
        (tmp_path / f"class/s{number}.py").write_text(text)
    run = solgrade("grade", "class", "--assignment", "task", "--out", "run", cwd=tmp_path)
    page = words_of((tmp_path / "run/report/index.html").read_text("utf-8"))
    for said in (" ".join(run.stdout.split()), page):
        assert ("4 of the 6 otherwise strong" in said) == ("may be wrong" in said) == is_doubted
        assert not is_doubted or all(word in said for word in ("is_adult(18)", "False", "True"))


def test_a_main_guard_is_not_mutated(tmp_path):
    program = {"greet.py": 'if __name__ == "__main__":\n    print(input("Name: "))'}
    cases = '@case("main.greets")\ndef greets():\n    look(run("greet.py", ["Ada"]))'
    cases = "from harness.authoring import case, look, run\n" + cases
    assignment = load_assignment(write_assignment(tmp_path, {"main.greets": 1}, program, cases))
    assert {mutant.mutation.line for mutant in mutants_of(assignment)} == {2}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("look(is_adult(age + 20))", "return True"),
        ("look(is_adult(age) != 7)", "pass"),
        ("with raises():\n            is_adult(str(age))", "raise"),
    ],
)
def test_a_criterion_that_no_work_would_pass_is_found(tmp_path, call, code):
    cases = CASES.replace("look(is_adult(age))", call)
    assignment = checked(load_assignment(write_assignment(tmp_path, {"is_adult": 1}, ADULT, cases)))
    assert free_passes(assignment) == [("is_adult", code)]


@pytest.mark.slow
def test_lines_that_no_case_runs_are_named(tmp_path):
    model = ADULT.replace("    return", "    if age < 0:\n        raise ValueError\n    return")
    run = solgrade("validate", write_assignment(tmp_path, {"is_adult": 1}, model, CASES))
    assert "NEVER RUN is_adult task.py, line 3 raise ValueError" in " ".join(run.stdout.split())


def test_a_model_answer_that_cannot_be_imported_is_refused(tmp_path):
    folder = write_assignment(tmp_path, {"is_adult": 1}, f"import numpy as np\n{ADULT}", CASES)
    with pytest.raises(InputError, match=r"line 1: .* `numpy` is not in the standard library"):
        checked(load_assignment(folder))
