"""`solgrade new`: a model answer in, and an assignment that grades as it stands."""

import textwrap

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from tests.support.assignments import edited, submission
from tests.support.grading import lost, solgrade

FUNCTIONS = textwrap.dedent('''
    PASS_MARK = 50

    def position(items: list[int], wanted: int):
        assert items == sorted(items)
        return items.index(wanted) if wanted in items else -1

    def total(mark):
        """
        >>> total(3)
        False
        """
        if mark < 0:
            raise ValueError("a mark is never negative")
        return _passes(mark)

    def _passes(mark):
        return mark >= PASS_MARK
''')
STACK = textwrap.dedent("""
    class Stack:
        def __init__(self):
            self.items = []

        def push(self, item: int):
            self.items.append(item)

        def pop(self, depth: int | None = None):
            if not 0 <= (depth or 0) < len(self.items):
                raise IndexError("nothing there")
            return self.items.pop(-1 - (depth or 0))
""")


def draft(home, text, *options):
    (home / "task.py").write_text(text)
    return solgrade("new", "task.py", "--out", "drafted", *options, cwd=home)


def grader_for(home, text, *options):
    run = draft(home, text, *options)
    assert (run.returncode, run.stderr) == (0, "")
    return Grader(load_assignment(home / "drafted"))


@pytest.mark.slow
def test_functions_get_their_edges_and_nothing_outside_the_task(tmp_path, subtests):
    faults = {
        "the last of two": ("items.index(wanted)", "len(items) - 1 - items[::-1].index(wanted)"),
        "an empty list": ("assert items == sorted(items)", "items[0]"),
        "zero": ("if wanted in items", "if wanted and wanted in items"),
        "the boundary": (">= PASS_MARK", "> PASS_MARK"),
        "no exception": ('raise ValueError("a mark is never negative")', "pass"),
    }
    other_way = edited(
        FUNCTIONS,
        ("assert items == sorted(items)", "import bisect"),
        ("items.index(wanted)", "bisect.bisect_left(items, wanted)"),
        ("ValueError", "Exception"),
    )
    with grader_for(tmp_path, FUNCTIONS) as grader:
        assert list(grader.rubric.marks.items()) == [("position", 50), ("total()", 50)]
        assert not lost(grader.grade(submission(other_way)))
        for name, change in faults.items():
            with subtests.test(name):
                assert len(lost(grader.grade(submission(edited(FUNCTIONS, change))))) == 1


@pytest.mark.slow
def test_a_draft_is_the_same_every_time(tmp_path):
    texts = []
    for home in (tmp_path / "one", tmp_path / "two"):
        home.mkdir()
        draft(home, "def shout(words: set[str]):\n    return sorted(words)")
        texts.append((home / "drafted/cases.py").read_text())
        assert sorted(path.name for path in home.iterdir()) == ["drafted", "task.py"]
    assert texts[0] == texts[1] and "set()" in texts[0]


@pytest.mark.slow
def test_a_class_is_built_up_and_only_what_is_left_to_write_is_marked(tmp_path):
    starter = STACK[: STACK.index("        if not")] + "        pass\n"
    (tmp_path / "given.py").write_text(starter)
    own_default = edited(STACK, ("int | None = None", "int = 0"), ("(depth or 0)", "depth"))
    with grader_for(tmp_path, STACK, "--starter", "given.py") as grader:
        assert list(grader.rubric.marks) == ["Stack.pop"]
        assert not lost(grader.grade(submission(own_default)))
        for change in [("items.pop(-1 - (depth or 0))", "items[-1 - (depth or 0)]"), ("0 <= ", "")]:
            assert lost(grader.grade(submission(edited(STACK, change)))) == {"Stack.pop"}


@pytest.mark.slow
def test_a_method_that_changes_a_deque_is_checked_for_its_change(tmp_path):
    line = (
        "from collections import deque\n"
        "class Line:\n"
        "    def __init__(self):\n        self.waiting = deque()\n"
        "    def join(self, number: int):\n        self.waiting.append(number)\n"
        "    def take(self):\n        return self.waiting.popleft() if self.waiting else None\n"
    )
    with grader_for(tmp_path, line) as grader:
        assert not lost(grader.grade(submission(line)))
        assert lost(grader.grade(submission(edited(line, (".popleft()", "[0]"))))) == {"Line.take"}


@pytest.mark.slow
def test_a_program_is_run_on_the_authors_samples(tmp_path):
    program = "print(int(input('One: ')) + int(input('Two: ')))"
    assert "--typed" in draft(tmp_path, program).stderr
    with grader_for(tmp_path, program, "--typed", "2", "2", "--typed", "1", "-5") as grader:
        assert grader.grade(submission(program.replace("+", "*"))).score == 50


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def area(width, height: int):\n    return width * height", "`width` of `area`"),
        ("def size(stock: dict[str]):\n    return len(stock)", "`stock` of `size`"),
        ("def paint(colour: Literal[Colour.RED]):\n    return colour", "`colour` of `paint`"),
        ("def idle(n: int):\n    n += 1", "idle has no case"),
        ("def area(:", "task.py, line 1"),
        (
            "def f(a: bool):\n    import absent\n    return absent.g(a)",
            "-m pip install absent",
        ),
        ("K = 1 / 0\ndef f(n: int):\n    return n * K", "line 1: when the file is imported"),
    ],
)
@pytest.mark.slow
def test_what_cannot_be_drafted_is_named_and_nothing_is_written(tmp_path, text, said):
    run = draft(tmp_path, text)
    assert run.returncode == 2 and said in " ".join(run.stderr.split())
    assert not (tmp_path / "drafted").exists()


@pytest.mark.parametrize(
    ("model", "criteria"),
    [
        ("def trial(a: bool):\n    return a", ["trial"]),
        ("def f(a: bool):\n    return a\ndef f_ordinary():\n    return 1", ["f", "f_ordinary"]),
        ("def f(a: bool, key=None, *, b: bool):\n    return a and b", ["f"]),
        ("def f(a: tuple[()], b: bool):\n    return a, b", ["f"]),
        ("def f(a: int):\n    '>>> f(None)'\n    return abs(a or 0) % 10**6", ["f"]),
    ],
)
@pytest.mark.slow
def test_unusual_names_and_parameters_are_drafted(tmp_path, model, criteria):
    with grader_for(tmp_path, model) as grader:
        assert list(grader.rubric.marks) == criteria


def test_a_folder_with_work_in_it_is_left_alone(tmp_path):
    (tmp_path / "drafted").mkdir()
    (tmp_path / "drafted/cases.py").write_text("mine")
    assert draft(tmp_path, FUNCTIONS).returncode == 2
    assert (tmp_path / "drafted/cases.py").read_text() == "mine"


@pytest.mark.slow
def test_printing_grids_keywords_and_made_constructors_are_drafted_fairly(tmp_path):
    model = textwrap.dedent("""
        from dataclasses import dataclass

        def run(*, rows: int):
            for _ in range(rows):
                print("*")

        def show_width(grid: list[list[bool]]):
            print(len(grid[0]) if grid else 0)

        @dataclass
        class Ratio:
            top: int
            bottom: int

        class Share(Ratio):
            def times(self, other: Ratio):
                return self.top * other.top, self.bottom * other.bottom
    """)
    with grader_for(tmp_path, model) as grader:
        assert list(grader.rubric.marks) == ["run", "show_width", "Share.times"]
        assert not lost(grader.grade(submission(edited(model, ("grid[0]", "grid.pop()")))))
        wrong = edited(model, ("self.top * other.top", "self.top * other.bottom"))
        assert lost(grader.grade(submission(wrong))) == {"Share.times"}


@pytest.mark.slow
def test_a_model_answer_that_draws_at_random_is_left_to_a_person(tmp_path):
    model = "import random\ndef roll():\n    return random.randint(1, 6)"
    assert "uses `random`" in draft(tmp_path, model).stdout
    assert load_assignment(tmp_path / "drafted").rubric.manual == ("roll",)
