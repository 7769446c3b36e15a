"""Code that is right keeps its marks when the cause of a failure lies somewhere else."""

import textwrap

import pytest

from harness.model.result import Status
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import having, lost

MEAN = """
def mean(numbers):
    if not numbers:
        raise ValueError
    return sum(numbers) / len(numbers)
"""
MEAN_CASES = """
    @case("mean", each={inputs})
    def answers(numbers):
        look(mean(numbers))

    @case("mean", each={inputs})
    def leaves_alone(numbers):
        with unchanged(numbers):
            mean(numbers)

    @case("mean")
    def refuses():
        with raises():
            mean([])
"""


@pytest.mark.parametrize(
    ("inputs", "answer", "earned"),
    [
        ([[1, 3], [5]], "sum(numbers)", [1, 1, 0]),
        ([[1, 3]], "sum(numbers)", [1, 1, 0]),
        ([[1, 3], [5]], "1 + sum(numbers)", [0, 1, 0]),
    ],
)
def test_a_function_that_forgets_to_raise_is_not_idle(tmp_path, inputs, answer, earned):
    upload = edited(MEAN, ("raise ValueError", "return 0"), ("sum(numbers)", answer))
    cases = MEAN_CASES.format(inputs=inputs)
    with grader_of(tmp_path, {"mean": 3}, MEAN, cases, locating=False) as grader:
        result = grader.grade(submission(upload)).criterion("mean")
    assert [one.score for one in result.aspects] == earned


SHELF = textwrap.dedent("""
    class Shelf:
        def __init__(self):
            self.loans = []
        def lend(self, title):
            self.loans.append(title)
        def take_back(self, title):
            self.loans.remove(title)
        def count(self):
            return len(self.loans)
""")
DESK = """
from task import Shelf
shelf = Shelf()
shelf.lend("Emma")
shelf.take_back("Emma")
print("On loan:", shelf.count())
"""
SHELF_CASES = """
    def lent():
        shelf = Shelf()
        shelf.lend("Emma")
        return shelf

    @case("Shelf.lend")
    def lending():
        look(lent())

    @case("Shelf.take_back")
    def taking_back():
        shelf = lent()
        shelf.take_back("Emma")
        look(shelf)

    @case("Shelf.count")
    def counting_none():
        look(Shelf().count())

    @case("Shelf.count")
    def counting():
        look(lent().count())

    @case("main.desk")
    def desk():
        look(run("desk.py"))
"""
COUNTING = edited(
    SHELF,
    ("loans = []", "loans, self.out = [], 0"),
    (".append(title)", ".append(title); self.out += 1"),
    (".remove(title)", ".remove(title); self.out -= 1"),
    ("len(self.loans)", "self.out"),
)


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    marks = dict.fromkeys(["Shelf.lend", "Shelf.take_back", "Shelf.count", "main.desk"], 2)
    files, starter = {"task.py": SHELF, "desk.py": DESK}, SHELF[: SHELF.index("    def lend")]
    home = tmp_path_factory.mktemp("shelf")
    with grader_of(home, marks, files, SHELF_CASES, starter, locating=False) as grader:
        yield lambda shelf, desk=DESK: grader.grade(submission({"task.py": shelf, "desk.py": desk}))


@pytest.mark.parametrize(
    ("change", "shows_in"),
    [
        (("; self.out += 1", ""), "Shelf.count"),
        (("self.out += 1", "self.out += 2"), "Shelf.count"),
        (("; self.out -= 1", ""), "main.desk"),
    ],
)
def test_a_stale_attribute_of_the_students_own_is_not_charged_to_its_reader(
    shelves, change, shows_in
):
    result = shelves(edited(COUNTING, change))
    assert (lost(result), having(result, Status.REVIEW)) == (set(), {shows_in})


def test_a_reader_that_fails_with_nothing_else_run_is_charged(shelves):
    result = shelves(edited(COUNTING, ("return self.out", "return self.out or None")))
    assert lost(result) == {"Shelf.count"}


@pytest.mark.parametrize(
    "demonstration",
    [
        "print(Shelf().count())",
        "print('Trying it out')\nmine = Shelf()\nprint(mine)",
        "def try_out():\n    print(Shelf().count())\ntry_out()",
    ],
)
def test_a_modules_own_demonstration_costs_the_program_nothing(shelves, demonstration):
    result = shelves(f"{SHELF}\n{demonstration}\n")
    assert (lost(result), result.flags) == (set(), ())


@pytest.mark.parametrize(
    ("shelf", "desk"),
    [
        (SHELF, DESK.replace("On loan", "Lent")),
        (SHELF, f"{DESK}print('Done')"),
        (SHELF.replace(".append(title)", ".append(title); print('here')"), DESK),
    ],
)
def test_what_a_program_misprints_is_still_charged_to_it(shelves, shelf, desk):
    result = shelves(shelf, desk)
    assert (lost(result), result.flags) == ({"main.desk"}, ())


def test_a_described_attribute_is_shown_whole_and_a_spoilt_one_names_the_call(tmp_path):
    hooks = (
        "from harness.authoring import hook\n\n@hook\ndef describe(code, value):\n"
        "    return {'loans': sorted(value.loans)}\n"
    )
    cases = """
        @case("Shelf.lend")
        def lending():
            shelf = Shelf()
            shelf.lend("b")
            look(shelf)
    """
    starter, files = SHELF[: SHELF.index("    def lend")], {"hooks.py": hooks}
    with grader_of(tmp_path, {"Shelf.lend": 1}, SHELF, cases, starter, files=files) as grader:
        wrong, spoilt = (
            grader.grade(submission(edited(SHELF, (".append(title)", new)))).criteria[0].findings[0]
            for new in (".append('a')", " = None")
        )
    assert (wrong.calls[-1], wrong.expected, wrong.got) == ("print(shelf.loans)", "['b']", "['a']")
    assert spoilt.message.startswith("`shelf.lend('b')` leaves something of the wrong kind")
