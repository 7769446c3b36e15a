"""Code that is right keeps its marks when the cause of a failure lies somewhere else."""

import textwrap

import pytest

from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import lost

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
    assert [aspect.score for aspect in result.aspects] == earned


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
    ("change", "keeper"),
    [
        (("; self.out += 1", ""), "Shelf.lend"),
        (("self.out += 1", "self.out += 2"), "Shelf.lend"),
        (("; self.out -= 1", ""), "Shelf.take_back"),
    ],
)
def test_a_stale_attribute_of_the_students_own_is_charged_to_its_keeper(shelves, change, keeper):
    result = shelves(edited(COUNTING, change))
    assert (lost(result), result.flags) == ({keeper}, ())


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


@pytest.mark.parametrize("start", ["    out = 0\n    def __init__", "    def __init__"])
def test_it_does_not_matter_where_the_students_own_attribute_starts(shelves, start):
    upload = edited(
        COUNTING,
        ("loans, self.out = [], 0", "loans = []"),
        ("    def __init__", start),
        ("self.out += 1", "self.out = len(self.loans) + 1"),
        ("return self.out", "return self.out if self.loans else 0"),
    )
    result = shelves(upload)
    assert (lost(result), result.flags) in (({"Shelf.lend"}, ()), (set(), ("unsettled",)))


def test_a_class_variable_that_one_method_forgets_is_not_charged_to_its_reader(shelves):
    upload = edited(
        COUNTING,
        ("loans, self.out = [], 0", "loans = []"),
        ("    def __init__", "    out = 0\n    def __init__"),
        ("; self.out -= 1", ""),
    )
    result = shelves(upload)
    assert (lost(result), result.flags) == ({"Shelf.take_back"}, ())


def test_an_attribute_that_is_only_set_up_excuses_nothing(shelves):
    upload = edited(
        SHELF,
        (".append(title)", ".append(title); self.alias = self.loans"),
        ("len(self.loans)", "2 * len(self.alias) if self.loans else 0"),
    )
    assert lost(shelves(upload)) == {"Shelf.count"}


def test_an_attribute_that_only_one_method_uses_excuses_nothing(shelves):
    body = "self.n = 2 * len(self.loans); return self.n"
    assert lost(shelves(edited(SHELF, ("return len(self.loans)", body)))) == {"Shelf.count"}


SHAPES = textwrap.dedent("""
    class Shape:
        def kind(self):
            return "shape"
    class Oblong(Shape):
        def __init__(self, width, height):
            self.width, self.height = width, height
        def area(self):
            return self.width * self.height
        def kind(self):
            return "flat " + super().kind()
    class Square(Oblong):
        def __init__(self, side):
            super().__init__(side, side)
        def kind(self):
            return "even " + super().kind()
        def describe(self):
            return f"{self.width}: {self.area()}"
""")
SHAPE_SLIPS = {
    "Shape.kind": ('"shape"', '"shap"'),
    "Oblong.kind": ('"flat "', '"flat"'),
    "Oblong.area": ("self.width * self.height", "self.width + self.height"),
    "Square.kind": ('"even "', '"even"'),
    "Square.describe": ("}: {", "} {"),
}


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    made = {"Shape": "Shape()", "Oblong": "Oblong(2, 3)", "Square": "Square(3)"}
    cases = "\n".join(
        f"@case('{owner}.{name}')\ndef {owner}_{name}():\n    look({made[owner]}.{name}())"
        for owner, name in (member.split(".") for member in SHAPE_SLIPS)
    )
    marks, home = dict.fromkeys(SHAPE_SLIPS, 1), tmp_path_factory.mktemp("shapes")
    with grader_of(home, marks, SHAPES, cases, locating=False) as grader:
        yield grader


@pytest.mark.parametrize("attribute", ["self.width", "self._across"])
@pytest.mark.parametrize("member", SHAPE_SLIPS)
def test_a_fault_in_a_base_class_costs_its_subclasses_nothing(shapes, member, attribute):
    upload = edited(SHAPES, SHAPE_SLIPS[member], ("self.width", attribute))
    assert lost(shapes.grade(submission(upload))) == {member}


ROLLS = "import random\ndef roll():\n    return random.randint(1, 1000)"


@pytest.mark.parametrize(
    ("draw", "is_right"),
    [
        ("random.seed(); return random.randint", True),
        ("return random.Random().randint", True),
        ("return random.Random(7).randint", False),
        ("random.seed(7); return random.randint", False),
    ],
)
def test_seeding_from_the_system_changes_no_draw(tmp_path, draw, is_right):
    cases = "@case('roll')\ndef rolls():\n    look([roll(), roll(), roll()])"
    with grader_of(tmp_path, {"roll": 1}, ROLLS, cases, locating=False) as grader:
        result = grader.grade(submission(edited(ROLLS, ("return random.randint", draw))))
    assert result.score == is_right


TAGS = textwrap.dedent("""
    class Tags:
        def __init__(self, words):
            self.words = words
        def __str__(self):
            return " ".join(self.words)
        def __iter__(self):
            yield from self.words
""")
CURSOR = textwrap.dedent("""
    class Cursor:
        def __init__(self, words):
            self.left = list(words)
        def __iter__(self):
            return self
        def __next__(self):
            if not self.left:
                raise StopIteration
            return self.left.pop(0)
""")
OWN_ITERATOR = edited(TAGS, ("yield from self.words", "return Cursor(self.words)")) + CURSOR


@pytest.mark.parametrize(
    ("upload", "faulty"),
    [
        (edited(TAGS, ("__str__", "__repr__")), set()),
        (edited(TAGS, ("__str__", "__repr__"), ('" "', '","')), {"Tags.__str__"}),
        (OWN_ITERATOR, set()),
        (edited(OWN_ITERATOR, ("pop(0)", "pop()")), {"Tags.__iter__"}),
    ],
)
def test_what_python_takes_for_the_same_is_the_same(tmp_path, upload, faulty):
    cases = """
        @case("Tags.__str__")
        def text():
            look(str(Tags(["a", "b"])))

        @case("Tags.__iter__")
        def items():
            look(iter(Tags(["a", "b"])))
    """
    marks = {"Tags.__str__": 1, "Tags.__iter__": 1}
    with grader_of(tmp_path, marks, TAGS, cases, locating=False) as grader:
        assert lost(grader.grade(submission(upload))) == faulty


def test_a_function_that_is_wrong_only_for_its_caller_pays_for_it(tmp_path):
    model = "def has(x, xs):\n    return x in xs\n"
    model += "def count(xs, ys):\n    return sum(has(x, ys) for x in xs)"
    cases = """
        @case("has", each=["1", "2"])
        def finds(x):
            look(has(x, ["1"]))
        @case("count")
        def counts():
            look(count(["1", "2"], ["10", "2"]))
    """
    upload = model.replace("x in xs\n", "x in ' '.join(xs)\n")
    with grader_of(tmp_path, {"has": 2, "count": 2}, model, cases, locating=False) as grader:
        result = grader.grade(submission(upload))
    assert (lost(result), result.score, result.flags) == ({"has"}, 3, ())


def test_the_references_function_does_not_do_the_work_of_the_one_on_trial(tmp_path):
    model = textwrap.dedent("""
        def total(items):
            return sum(map(value, items))
        def value(item):
            return total(item) if isinstance(item, list) else item
    """)
    cases = """
        @case("total")
        def nested():
            look(total([1, [2, []]]))
        @case("value")
        def plain():
            look(value(5))
    """
    upload = model.replace(
        "return sum(map(value, items))", "return value(items[0]) + sum(map(value, items[1:]))"
    )
    with grader_of(tmp_path, {"total": 1, "value": 1}, model, cases, locating=False) as grader:
        result = grader.grade(submission(upload))
    assert (result.score, result.criterion("value").score) == (1, 1)


def test_functions_may_pass_each_other_a_value_of_their_own_making(tmp_path):
    model = "def make():\n    return []\ndef push(s, x):\n    s.append(x)\n"
    model += "def size(s):\n    return len(s)"
    cases = "\n".join(
        f"@case('{name}', each={counts})\ndef of_{name}(n):\n    s = make()\n"
        "    for x in range(n):\n        push(s, x)\n    look(size(s))"
        for name, counts in (("make", [0]), ("push", [2]), ("size", [0, 1, 3]))
    )
    upload = edited(model, ("[]", "{'n': 0}"), ("s.append(x)", "s['n'] = 1"), ("len(s)", "s['n']"))
    marks = dict.fromkeys(("make", "push", "size"), 1)
    with grader_of(tmp_path, marks, model, cases, locating=False) as grader:
        assert lost(grader.grade(submission(upload))) == {"push"}


def test_a_fault_in_a_method_that_a_person_marks_costs_its_users_nothing(tmp_path):
    cases = (
        "@case('Shelf.count')\ndef one():\n    s = Shelf()\n    s.lend('a')\n    look(s.count())"
    )
    toml = '[manual]\n"Shelf.lend" = 1'
    with grader_of(tmp_path, {"Shelf.count": 1}, SHELF, cases, toml=toml) as grader:
        result = grader.grade(submission(edited(SHELF, (".append(title)", ".remove(title)"))))
    assert result.criterion("Shelf.count").score == 1
