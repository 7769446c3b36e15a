"""Another problem's file is not a misnamed answer to this one."""

import pytest

from harness.feedback.advice import advise
from harness.grading.grader import Grader
from harness.reports.feedback_text import feedback_lines
from harness.reports.terminal import plain
from harness.uploads.downloads import read_submission
from tests.support import unsettled
from tests.support.assignments import grader_of, write_assignment
from tests.support.classroom import words_of
from tests.support.downloads import grade_class, grades, moodle, moodle_imports, write

FUEL = 'x, y = input("Fraction: ").split("/")\nprint(f"{round(100 * int(x) / int(y))}%")\n'
WRONG_FUEL = FUEL.replace("100", "10")
COKE = """\
def main():
    due = 50
    while due > 0:
        print("Amount Due:", due)
        due -= int(input("Insert Coin: "))

main()
"""
CASES = """
from harness.authoring import case, look, run

@case("fuel", each=["1/4", "3/4", "1/2"])
def shows(typed):
    look(run("fuel.py", [typed]))
"""
SCRIPT = {"fuel": 10}, {"fuel.py": FUEL}, CASES
RULES = '[deductions]\n"rules.files" = 1'
ATTEMPT, UNSURE, OTHER = "an attempt", "unsure", "other work"


@pytest.fixture(scope="module")
def graders(tmp_path_factory):
    home = tmp_path_factory.mktemp("problems")
    functions = {"double": 5, "half": 5}, unsettled.REFERENCE, unsettled.CASES
    with (
        grader_of(home / "fuel", *SCRIPT, toml=RULES, locating=False) as script,
        grader_of(home / "task", *functions, toml=RULES, locating=False) as module,
        Grader(script.assignment.for_students(), locating=False) as kit,
    ):
        yield {"fuel.py": (script, kit), "task.py": (module,)}


@pytest.mark.parametrize(
    ("required", "name", "text", "verdict", "score"),
    [
        ("fuel.py", "coke.py", COKE, OTHER, 0),
        ("fuel.py", "bank.py", 'print("$0" if input("Greeting: ") else "$100")', OTHER, 0),
        ("fuel.py", "answer.py", FUEL, ATTEMPT, 9),
        ("fuel.py", "answer.py", WRONG_FUEL, ATTEMPT, 0),
        ("fuel.py", "Fuel.py", "print(input())", ATTEMPT, 0),
        ("fuel.py", "indoor.py", "print(input().lower())", UNSURE, 0),
        ("fuel.py", "fuel2.py", 'print(input("Tank? "))', UNSURE, 0),
        ("task.py", "coke.py", COKE, OTHER, 0),
        ("task.py", "mine.py", "def double(n):\n    return n * 2", ATTEMPT, 4),
        ("task.py", "mine.py", unsettled.REFERENCE.replace("2", "3"), ATTEMPT, 0),
        ("task.py", "words.py", "def half(text):\n    return text[::2]", UNSURE, 0),
    ],
)
def test_a_file_of_another_name(graders, tmp_path, required, name, text, verdict, score):
    (tmp_path / name).write_text(text)
    for grader in graders[required]:
        result = grader.grade(read_submission([tmp_path], grader.assignment.handout))
        said = " ".join(plain(feedback_lines(advise(result, [required]), "Lab")).split())
        assert (result.score, bool(result.files)) == (score, verdict != OTHER)
        assert ("wrong-file" in result.flags) == (f"{required} is missing" in said)
        assert ("wrong-file" in result.flags) == (verdict != ATTEMPT)
        assert ("Rename" in said or "must be named" in said) == (verdict == ATTEMPT)


def test_what_may_be_other_work_is_not_also_called_unreadable(graders, tmp_path):
    (tmp_path / "words.py").write_text(
        "class Word:\n  def half(s): return 1\n  def up(s): return 2"
    )
    (grader,) = graders["task.py"]
    result = grader.grade(read_submission([tmp_path], grader.assignment.handout))
    assert (result.flags, len(result.notes), bool(result.files)) == (("wrong-file",), 1, True)


def test_it_is_held_and_shown_to_the_ta(tmp_path):
    write(tmp_path / "download", moodle("Ada", 1, {"coke.py": COKE.encode()}))
    lab, run = write_assignment(tmp_path / "lab", *SCRIPT), tmp_path / "run"
    assert "1: fuel.py is missing." in grade_class(tmp_path / "download", run, assignment=lab).said
    assert grades(run) == {"1": ("0", "held wrong-file")}
    assert not moodle_imports(run / "upload/worksheet.csv")
    page = words_of((run / "report/students/1.html").read_text())
    assert "this is coke.py" in page and "Insert Coin" in page
