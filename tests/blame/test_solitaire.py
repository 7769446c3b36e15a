"""One fault costs once (rulings 15 to 18)."""

import pytest

from harness.model.result import Status
from tests.support.grading import STALE_HEAD, STARTER, having, lost, unsettled
from tests.support.programs import CORRECT, METHODS, REFERENCE
from tests.support.variants import CASES, COLUMN, GT, LT, NO_FLIP, PILE, POP


@pytest.mark.parametrize("case", CASES)
def test_exactly_what_is_at_fault_loses_marks(mark, case):
    program, at_fault = CASES[case]
    assert lost(mark(program)) == at_fault


@pytest.mark.parametrize(("index", "member"), list(enumerate(METHODS)))
@pytest.mark.slow
def test_an_unwritten_method_costs_only_itself_in_any_style(mark, index, member):
    program = list(CORRECT.values())[index % len(CORRECT)]
    result = mark(program.with_body(member, "pass"))
    assert lost(result) == {member}
    assert (result.criterion(member).score, result.criterion(member).todo) == (0, True)


@pytest.mark.parametrize("name", CORRECT)
@pytest.mark.slow
def test_stand_ins_keep_a_students_free_choices(mark, name):
    faulty = {POP, PILE, "CardStack.push", "Table.displayTable"}
    program = CORRECT[name]
    for member in faulty:
        program = program.with_body(member, "print(1 / 0)")
    assert lost(mark(program)) == faulty


@pytest.mark.slow
@pytest.mark.parametrize("frames", [1, 3, 5])
def test_running_out_of_stack_inside_a_stand_in_spoils_no_later_run(mark, frames):
    program = CORRECT["recursive_sort_recursive_prompt"].in_lib(
        "        return False\n\n    def columnToFoundation",
        "        return True\n\n    def columnToFoundation",
    )
    # More frames to each move make the stack run out sooner, and at another place.
    deeper = "        " + "(lambda: " * frames + "repeat(move, table)" + ")()" * frames
    assert lost(mark(program.in_main("        repeat(move, table)", deeper))) == {PILE}


def test_the_student_is_told_what_a_method_waits_for(grade):
    deal = grade(REFERENCE.with_body(POP, "return None")).criterion("Table.dealGame")
    assert (deal.status, deal.score, deal.waits_for) == (Status.PASS, 6, (POP,))
    assert deal.findings[0].message == "`Table.dealGame` is right once `CardList.pop` is fixed."


@pytest.mark.slow
def test_methods_that_only_call_each_other_are_not_both_excused(grade):
    program = REFERENCE.with_body(LT, "return anotherCardNode > self")
    result = grade(program.with_body(GT, "return anotherCardNode < self"))
    assert (lost(result), unsettled(result), result.score) == (set(), {LT, GT}, 92)
    assert {result.criterion(member).likeliest for member in (LT, GT)} == {0, 4}


@pytest.mark.parametrize(
    ("member", "answer"),
    [
        (LT, False),
        ("CardNode.isPreviousRank", False),
        ("Table.gameWon", False),
        (COLUMN, False),
        ("CardStack.__str__", "--"),
    ],
)
@pytest.mark.slow
def test_one_fixed_answer_earns_nothing(grade, member, answer):
    result = grade(REFERENCE.with_body(member, f"return {answer!r}"))
    assert (lost(result), result.criterion(member).score) == ({member}, 0)


def test_partial_credit_is_by_aspect_and_sums_exactly(grade):
    result = grade(STALE_HEAD)
    pop = result.criterion(POP)
    assert [aspect.score for aspect in pop.aspects] == [1, 2, 0, 1]
    assert (pop.score, result.score) == (4, 99)


def test_a_bool_must_be_a_bool(grade):
    program = REFERENCE.with_body("CardStack.isEmpty", "return int(self.__cards.getSize() == 0)")
    assert lost(grade(program)) == {"CardStack.isEmpty"}


def test_an_untouched_starter_earns_nothing(grade):
    result = grade(STARTER)
    assert result.score == 0
    assert not any(name.startswith("rules.") for name in lost(result))


def test_a_lost_count_is_for_a_person(grade):
    result = grade(CORRECT["copying_sort_star_import_no_guard"].with_body(COLUMN, "return False"))
    assert lost(result) == {COLUMN}
    assert (unsettled(result), result.flags) == ({"Table.gameWon"}, ("unsettled",))
    assert result.criterion("Table.gameWon").score < result.criterion("Table.gameWon").likeliest


def test_a_method_that_counts_its_own_calls_is_charged(mark):
    counting = REFERENCE.in_lib(
        "self.__deck = CardList()", "self.__deck, self.asked = CardList(), 0"
    )
    result = mark(counting.with_body("Table.gameWon", "self.asked += 1\nreturn self.asked > 1"))
    assert (lost(result), result.flags) == ({"Table.gameWon"}, ())


def test_a_missing_attribute_is_put_down_to_the_method_that_should_set_it(mark):
    program = CORRECT["second_list_sort_table_prints_everything"].with_body(
        "Table.dealGame", "while True:\n    self.__deck.getTail()"
    )
    doubted = mark(program).criterion("Table.playPileToFoundation")
    assert "that `Table.dealGame` should keep up" in doubted.findings[0].message


def test_text_from_a_worker_that_held_the_reference_is_not_shown(grade):
    prying = "raise ValueError([one.__doc__ for one in __import__('gc').get_objects()\n"
    prying += "                  if type(one) is type(testTable) and one.__name__ == 'sortingKey'])"
    result = grade(
        REFERENCE.in_lib("Return the places of", "x")
        .in_lib("ascending orders", "y")
        .with_body(POP, "pass")
        .with_body("Table.dealGame", f"self.__deck.pop()\n{prying}")
    )
    (finding,) = result.criterion("Table.dealGame").findings
    assert finding.got.startswith("ValueError") and "?" in finding.got
    assert "ascending orders" not in result.to_json()
    assert "pries" in result.flags


def test_renamed_attributes_are_read_as_the_starters_and_the_grade_is_held(grade):
    renamed = REFERENCE.in_lib("__size", "__length")
    result = grade(renamed)
    assert (result.score, result.flags) == (100, ("renamed",))
    assert having(grade(renamed.in_lib(*NO_FLIP)), Status.REVIEW) == {COLUMN}
