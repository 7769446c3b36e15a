"""A wrong assignment folder is refused before any grading, with its file, its line and the fix."""

import shutil
import sys

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import checked
from harness.model.messages import InputError
from tests.support.assignments import edited
from tests.support.grading import solgrade
from tests.support.programs import ROOT

QUEUE = ROOT / "examples/bounded_queue"
TOML, CASES, REFERENCE = "assignment.toml", "cases.py", "reference/bounded_queue.py"
HOOKS = "from harness.authoring import hook, judge\n"
PEEK = '@case("Queue.peek")\n'
MISTAKES = {
    "an unknown criterion": (CASES, PEEK, '@case("Queue.peak")\n', 'Did you mean "Queue.peek"'),
    "too great a weight": (CASES, PEEK, '@case("Queue.peek", weight=5000)\n', "from 1 to 1000"),
    "an unknown section": (TOML, "[deductions]", "[deduction]", 'Did you mean "deductions"'),
    "an unknown key": (TOML, "[deductions]", "[rules]\nbaned = []\n[deductions]", '"banned"'),
    "a wrong list": (TOML, "[deductions]", '[rules]\nbanned = "max"\n[deductions]', "a list"),
    "an old name": (
        TOML,
        "[deductions]",
        '[cases]\nslow = ["Queue.peak"]\n[deductions]',
        'Did you mean "Queue.peek"',
    ),
    "a method without its class": (
        TOML,
        "[deductions]",
        '[cases]\nslow = ["peek"]\n[deductions]',
        'Did you mean "Queue.peek"',
    ),
    "a call that is never made": (
        TOML,
        "[deductions]",
        '[cases]\nprinting = ["show"]\n[deductions]',
        "has no `show`",
    ),
    "a criterion with no case": (TOML, '"tests.own"', "size", "Write a @case"),
    "a misspelled built-in": (TOML, '"tests.own"', '"test.own"', 'Did you mean "tests.own"'),
    "a rule among the marks": (TOML, '"tests.own"', '"rules.files"', r"under \[deductions\]"),
    "a case that looks at nothing": (CASES, "look(str(holding(items)))", "str(items)", "look\\("),
    "a case that crashes": (CASES, "holding([]).peek()", "pass\n    holding([]).peek()", "raises"),
    "a value with no content to compare": (
        CASES,
        "look(str(holding(items)))",
        "look([holding(items), __import__('zlib').compressobj()])",
        "holds a `Compress`",
    ),
    "no change that could be seen": (
        CASES,
        "look(str(holding(items)))",
        "with unchanged(__import__('zlib').compressobj()): look(str(holding(items)))",
        "holds a `Compress`",
    ),
    "nothing raised": (CASES, "holding([]).peek()", "holding([1]).peek()", "raises nothing"),
    "a change": (CASES, "queue.enqueue(6)", "queue.dequeue()", "changes this"),
    "a missing name": (CASES, "import Queue", "import Queue, Stack", "model answer"),
    "a missing package": (CASES, "SOME =", "import pytest\nSOME =", None),
    "a package in a case": (CASES, "    look(str(", "    import pytest\n    look(str(", "packages"),
    "no colon": (CASES, "def full():", "def full()", "colon is missing"),
    "a second function of one name": (CASES, "def full(", "def holding(", "Rename one"),
    "a bare decorator": (CASES, PEEK, "@case\n", "criterion in quotes"),
    "too few values": (CASES, "def text(items)", "def text(items, more)", "2 parameters"),
    "no values": (CASES, '__str__", each=[[], *SOME]', '__str__", each=[]', "0 values"),
    "endless values": (CASES, '__str__", each=[[], *SOME]', '__str__", each=iter(int, 1)', "over"),
    "not a literal": (CASES, '__str__", each=[[]', '__str__", each=[Queue(1)', "literal"),
    "a bad weight": (CASES, PEEK, '@case("Queue.peek", weight=0)\n', "whole number"),
    "a broken reference": (REFERENCE, "def peek(self):", "def peek(self)", "colon is missing"),
    "a reference that crashes": (REFERENCE, "class Queue:", "1 / 0\nclass Queue:", "imported"),
    "an unknown hook": ("hooks.py", "", HOOKS + "@hook\ndef descrbe(): pass", "no hook"),
    "other parameters": ("hooks.py", "", HOOKS + "@hook\ndef prepare(x): pass", r"prepare\(code\)"),
    "an unmarked hook": ("hooks.py", "", HOOKS + "def prepare(code): pass", "put @hook"),
    "an unknown judge": ("hooks.py", "", HOOKS + "@judge('x')\ndef x(evidence): pass", "criterion"),
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(QUEUE, tmp_path / "queue")


def change(path, old, new):
    path.write_text(edited(path.read_text(), (old, new)) if old else new)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_refused_with_its_file_line_and_fix(folder, mistake):
    file, old, new, fix = MISTAKES[mistake]
    change(folder / file, old, new)
    if fix is None:  # No case needs it, so it is free to be used for `each`.
        assert checked(load_assignment(folder)).answers
        return
    with pytest.raises(InputError, match=rf"{file.rpartition('/')[2]}, line \d+: .*{fix}"):
        checked(load_assignment(folder))


def test_an_old_name_in_an_edited_rubric_is_not_put_down_to_the_assignment(folder, tmp_path):
    (tmp_path / "edits.toml").write_text('[cases]\nslow = ["Queue.peak"]')
    with pytest.raises(InputError, match=r"^The edited rubric: slow has"):
        checked(load_assignment(folder, tmp_path / "edits.toml"))


def test_looking_at_an_object_needs_a_starter(folder):
    shutil.rmtree(folder / "starter")
    with pytest.raises(InputError, match=r"cases\.py, line 20: .*through its methods"):
        checked(load_assignment(folder))


@pytest.mark.parametrize("part", [TOML, CASES, "reference"])
def test_a_missing_part_is_named(folder, part):
    (folder / part).rename(folder / "elsewhere")
    with pytest.raises(InputError, match=f"has no {part}"):
        load_assignment(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_link_to_nothing_is_a_missing_part(folder):
    (folder / CASES).unlink()
    (folder / CASES).symlink_to("nowhere.py")
    with pytest.raises(InputError, match=f"has no {CASES}"):
        load_assignment(folder)


@pytest.mark.parametrize("command", ["grade", "kit", "gradescope"])
def test_nothing_is_written_for_a_wrong_assignment(folder, tmp_path, command):
    change(folder / CASES, *MISTAKES["a case that crashes"][1:3])
    out = tmp_path / {"grade": "run", "kit": "kit.pyz", "gradescope": "auto.zip"}[command]
    paths = [QUEUE / "uploads"] if command == "grade" else []
    run = solgrade(command, *paths, "--assignment", folder, "--out", out)
    assert (run.returncode, run.stdout, out.exists()) == (2, "", False)
    assert "cases.py, line" in run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_how_the_folder_was_saved_changes_nothing(folder, encoding, newline):
    answers = checked(load_assignment(folder)).answers
    for path in [*folder.rglob("*.py"), folder / TOML]:
        path.write_bytes(path.read_text().replace("\n", newline).encode(encoding))
    assert checked(load_assignment(folder)).answers == answers
