"""`solgrade new` on programs."""

import json
import subprocess
import sys

import pytest

from harness.assignment.loader import load_assignment
from harness.cli.main import main
from harness.grading.grader import Grader
from tests.support.assignments import edited, submission
from tests.support.grading import lost, solgrade

MAIN = """def main():
    price = amount(input("Price: "))
    print(f"Pay ${with_tax(price):.2f}")


"""
STARTER = f"{MAIN}def amount(text):\n    # TODO\n\n\ndef with_tax(price):\n    # TODO\n\n\nmain()\n"
ANSWER = STARTER.replace("# TODO", "return float(text[1:])", 1).replace(
    "# TODO", "return price * 1.1"
)

RUNS = ["--typed", "$5.00", "--typed", "$12"]


def new(tmp_path, files, *options):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.chdir(tmp_path)
        main(["new", "--out", "lab", *options])
    return ended.value.code


def grades(tmp_path, *uploads):
    with Grader(load_assignment(tmp_path / "lab"), locating=False) as grader:
        return [grader.grade(submission(upload)) for upload in uploads]


@pytest.mark.parametrize("is_run", [True, False])
@pytest.mark.slow
def test_the_usual_starter_works_unedited(tmp_path, is_run):
    answer = ANSWER
    if not is_run:
        answer = edited(
            answer,
            ("(text)", '(text: str):\n    """>>> amount("$5"), amount("$7.50")"""\n    if 1'),
        )
        answer = edited(answer, ("if 1:\n    ", ""), ("(price):\n", "(price: float):\n"))
    files = {"task.py": answer, "given/task.py": STARTER}
    assert new(tmp_path, files, "task.py", "--starter", "given", *RUNS * is_run) == 0
    right, broken, wrong, half, untouched = grades(
        tmp_path,
        ANSWER,
        edited(ANSWER, ("with_tax(price):.2f", "price:.2f")),
        edited(ANSWER, ("1.1", "1.2")),
        edited(ANSWER, ("return price * 1.1", "# TODO")),
        STARTER,
    )
    assert (right.score, broken.score, untouched.score) == (100, 75, 0)
    assert lost(wrong) == {"with_tax"} and lost(half) == {"with_tax", "rules.runs"}
    assert not any(result.flags for result in (right, broken, wrong, half))


@pytest.mark.slow
def test_the_usual_starter_is_sound_and_its_kit_agrees(tmp_path):
    files = {"task.py": ANSWER, "given/task.py": STARTER}
    assert new(tmp_path, files, "task.py", "--starter", "given", *RUNS) == 0
    assert solgrade("validate", "lab", cwd=tmp_path).returncode == 0
    assert solgrade("kit", "--assignment", "lab", "--out", "k.pyz", cwd=tmp_path).returncode == 0
    (tmp_path / "task.py").write_text(edited(ANSWER, ("1.1", "1.2")))
    checked = subprocess.run(
        [sys.executable, "k.pyz", "task.py", "--json"],
        cwd=tmp_path,
        capture_output=True,
        check=False,
    )
    assert json.loads(checked.stdout)["score"] == 50


@pytest.mark.slow
def test_several_programs_are_all_drafted_though_they_share_a_name(tmp_path):
    files = {
        "answers/up.py": "def convert(s):\n    return s.upper()\nprint(convert(input()))\n",
        "answers/add.py": "def convert(s):\n    return int(s) + 1\nn = convert(input())\nprint(n)",
    }
    assert new(tmp_path, files, "answers", "--typed", "abc", "--typed", "4") == 0
    [result] = grades(tmp_path, {"up.py": "print(input().upper())", "add.py": "print(input())"})
    assert (result.score, lost(result)) == (50, {"add.output"})


@pytest.mark.slow
def test_arguments_take_their_files_along_but_not_what_the_program_wrote(tmp_path):
    copy = "import sys\n_, flag, a, b = sys.argv\nopen(b, 'w').write(open(a).read().upper())\n"
    files = {"task.py": copy, "in.txt": "a\n", "out.txt": "A\n"}
    assert new(tmp_path, files, "task.py", "--args", "-h", "in.txt", "out.txt") == 0
    assert [path.name for path in (tmp_path / "lab/files").iterdir()] == ["in.txt"]
    results = grades(tmp_path, copy, edited(copy, (".upper()", "")))
    assert [result.score for result in results] == [100, 0]


@pytest.mark.parametrize(
    ("handler", "is_waiting"), [("raise", True), ("exit()", True), ("exit(print('Bye'))", False)]
)
@pytest.mark.slow
def test_ctrl_d_is_part_of_the_task_only_where_it_gets_an_answer(tmp_path, handler, is_waiting):
    text = (
        f"try:\n    while input() != 'y':\n        pass\nexcept EOFError:\n    {handler}\nprint(1)"
    )
    assert new(tmp_path, {"task.py": text}, "task.py", "--typed", "y", "--typed", '\\"""') == 0
    assert ('then="wait"' in (tmp_path / "lab/cases.py").read_text()) is is_waiting


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--typed cat", 'The model answer crashes (task.py, line 1) when "cat" is typed'),
        ("--typed 1 --typed 2 --args a --args b --args c", "which go together"),
        ("--typed 1 --draws x", "whole numbers"),
        ("--program tsak.py --typed 1", 'Did you mean "task.py"'),
    ],
)
def test_a_run_that_cannot_be_used_is_named(tmp_path, capsys, options, words):
    assert new(tmp_path, {"task.py": "print(int(input()))"}, "task.py", *options.split()) == 2
    assert words in capsys.readouterr().err
