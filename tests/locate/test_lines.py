"""The first finding points at the faulty line, and only staff see the repair."""

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.locate.locator import Locator
from tests.support.assignments import grader_of, submission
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


def test_a_long_line_breaks_between_names(grade):
    long = "if index != row or index is None or row is None or index is NotImplemented:"
    text = text_of(grade(REFERENCE.in_lib("if index == row:", long)))
    assert "NotImplemented:" in text and max(map(len, text.split("\n"))) <= 80


def test_with_no_evidence_only_the_method_is_named(grade):
    program = REFERENCE.with_body(
        "CardNode.__lt__", "a = hash(self.__rank[:0])\nb = a * a\nreturn b > 9"
    )
    finding = grade(program).criterion("CardNode.__lt__").findings[0]
    assert (finding.line, finding.certainty) == (line_of(program, "def __lt__"), "")


def test_a_search_that_breaks_leaves_the_verdict(grade, mark, monkeypatch):
    for stage in ("by_own_words", "by_alignment", "finding_at"):
        monkeypatch.setattr(Locator, stage, lambda *_: 1 / 0)
    result = grade(TURNING)
    assert result == mark(TURNING) and result.score < 100 and not result.flags


@pytest.mark.slow
def test_the_kit_finds_the_same_line(grader, grade):
    with Grader(grader.assignment.for_students()) as kit:
        at_home = kit.grade(TURNING.submission())
    name = "Table.dealGame"
    assert at_home.criterion(name) == grade(TURNING).criterion(name)


@pytest.mark.slow
def test_one_repair_has_one_pattern_whatever_the_variables_are_called(grade):
    wrong = REFERENCE.in_lib("columns[index].append", "columns[row].append")
    renamed = wrong.in_lib("row", "level")
    first, second = (grade(program).repairs["Table.dealGame"] for program in (wrong, renamed))
    assert first.pattern == second.pattern and first.before != second.before


@pytest.mark.slow
def test_a_rubric_can_keep_a_share_for_what_is_one_edit_from_right(grade, tmp_path):
    program = REFERENCE.in_lib("card < lower:", "card > lower:")
    assert grade(program).criterion("CardList.sort").score == 2
    (tmp_path / "rubric.toml").write_text('[thresholds]\n"one_edit.keeps_share" = 0.5')
    with Grader(load_assignment(rubric_file=tmp_path / "rubric.toml")) as lenient:
        result = lenient.grade(program.submission())
    sort = result.criterion("CardList.sort")
    assert sort.score == sum(aspect.score for aspect in sort.aspects) == 4.5
    assert "Given back" in text_of(result)


SHOP = """
LIMIT = 3

class Shop:
    def __init__(self):
        self.prices = {}

    def stock(self, name, price):
        self.prices[name] = price

def doubled(numbers):
    return sum([2 * number
                for number in numbers])

def middle(numbers):
    ordered = numbers[:]
    ordered.sort()
    place = len(ordered) // 2
    return ordered[place]

def is_many(count):
    return count >= LIMIT

def ranks(numbers):
    hand, index = [], 0
    while index < len(numbers):
        lower = 0
        for held in hand:
            lower += held < numbers[index]
        hand.insert(lower, numbers[index])
        index += 1
    return hand
"""
TILL = """
def main():
    print("Welcome")
    total = 0
    while (line := input("Price: ")) != "":
        price = int(line)
        total = total + price
    print("Total:", total)

main()
"""
SHOP_CASES = """
@case("Shop.stock")
def stocks():
    shop = Shop()
    shop.stock("egg", 30)
    look(shop)

@case("main.till", each=[[""], ["3", "4", ""]])
def adds_up(typed):
    look(run("till.py", typed))

@case("is_many", each=[2, 3, 4])
def counts(count):
    look(is_many(count))
""" + "".join(
    f"@case('{name}', each=[[3], [9, 1, 5], [2, 8, 7, 4, 6]])\n"
    f"def {name}_case(numbers):\n    look({name}(numbers))\n    look(numbers)\n"
    for name in ("doubled", "middle", "ranks")
)


@pytest.fixture(scope="module")
def slipped(tmp_path_factory):
    """Gives the first finding for the shop with one change, and its repair."""
    files = {"task.py": SHOP, "till.py": TILL}
    marks = dict.fromkeys(["Shop.stock", "doubled", "middle", "is_many", "ranks", "main.till"], 2)
    starter = SHOP.partition("    def stock")[0]
    with grader_of(tmp_path_factory.mktemp("shop"), marks, files, SHOP_CASES, starter) as grader:

        def first(old, new):
            result = grader.grade(
                submission({n: text.replace(old, new) for n, text in files.items()})
            )
            failed = next(
                criterion for criterion in result.criteria if criterion.score < criterion.max_score
            )
            return failed.findings[0], result.repairs.get(failed.id)

        yield first


@pytest.mark.parametrize(
    ("old", "new", "pattern"),
    [
        ("ordered = numbers[:]", "ordered = numbers", "`a = b` should be `a = b[:]`"),
        ("price = int(line)", "price = line", "`a = b` should be `a = int(b)`"),
        ("total = total + price", "total = price", "`a = b` should be `a += b`"),
        ("return count >= LIMIT", "return count > LIMIT", "should be `return a >= LIMIT`"),
        ("return ordered[place]", "return ordered[place-1]", "should be `return a[b]`"),
    ],
)
def test_a_beginners_slip_is_found_and_its_whole_line_names_the_repair(slipped, old, new, pattern):
    finding, repair = slipped(old, new)
    assert finding.code == new and repair.pattern.endswith(pattern)


def test_a_line_that_is_never_printed_is_missing_from_its_block(slipped):
    finding, repair = slipped('    print("Welcome")\n', "")
    assert (finding.code, repair.pattern) == ("def main():", "add `print('Welcome')`")


def test_a_statement_of_several_parts_runs_once(slipped):
    assert slipped("2 * number", "3 * number")[0].happened == ""


def test_a_change_to_a_dictionary_is_a_change(slipped):
    assert "Line 8 was the last to change the prices" in slipped("] = price", "] = 0")[0].happened


def test_a_misspelt_name_is_shown_where_it_is(slipped):
    finding, _ = slipped("return ordered[place]", "return orderd[plaec]")
    assert finding.code == "return orderd[plaec]" and "missing" not in finding.happened


def test_a_for_loop_is_not_called_endless_for_the_while_round_it(slipped):
    finding, _ = slipped("        index += 1\n", "")
    assert finding.code.startswith("while") and "the loop" in finding.hint


def test_a_change_to_provided_code_is_pointed_at(grade):
    program = REFERENCE.in_lib("self.__size += 1", "self.__size += 2", 1)
    assert grade(program).criterion("rules.provided_unchanged").findings[0].code.endswith("+= 2")


def test_no_step_is_said_to_be_missing_from_a_block_that_never_ran(slipped):
    never = "if len(numbers) > 99:\n        unused = 0\n    return hash(tuple(ordered))"
    finding, _ = slipped("return ordered[place]", "print(place)\n    " + never)
    assert finding.code != "if len(numbers) > 99:"
