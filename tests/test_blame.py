"""One fault costs once (rulings 15 to 18)."""

import random
from dataclasses import replace

import pytest

from benchmarks import mutation
from benchmarks.programs import CORRECT, REFERENCE, ROOT
from harness.model.result import Status
from harness.solitaire.handout import METHODS
from tests.support import ENDLESS_SORT, STALE_HEAD, STARTER, WRONG_LT, having, lost
from tests.test_correct_submissions import FREE_CHOICES

LT, GT, POP, SORT = "CardNode.__lt__", "CardNode.__gt__", "CardList.pop", "CardList.sort"
PILE, COLUMN = "Table.playPileToFoundation", "Table.columnToFoundation"
MAIN = {"main.reprompt", "main.play", "main.transcript"}
GOLDEN = (ROOT / "fixtures/transcript.txt").read_text()
STORED = f"print({GOLDEN.partition('startDeck.txt')[2][1:]!r})"
REVERSED_LT = REFERENCE.in_lib("sortingKey(self) < sortingKey", "sortingKey(self) > sortingKey")
CANCELLING = REVERSED_LT.in_lib("card < lower", "lower < card")
NO_FLIP = ("column.getTail().turnOver()", "pass")

CASES = {
    "a wrong comparison": (WRONG_LT, {LT}),
    "an endless sort": (ENDLESS_SORT, {SORT}),
    "a fault behind a fault": (STALE_HEAD.in_lib(*NO_FLIP), {POP, COLUMN}),
    "three deep": (
        WRONG_LT.with_body(POP, "return None").in_lib("index == row", "index == 0"),
        {LT, POP, "Table.dealGame"},
    ),
    "main's own slip behind a fault": (
        WRONG_LT.in_main("WINNER!", "Winner"),
        {LT, "main.transcript"},
    ),
    "two faults that cancel": (CANCELLING, {LT}),
    "two that cancel, and a third": (CANCELLING.in_lib(*NO_FLIP), {LT, COLUMN}),
    "a faulty helper costs each user": (
        REFERENCE.in_lib(
            "        cards.append(card)\n        return False", "        return False"
        ),
        {PILE, COLUMN},
    ),
    "the odd one out: push": (
        REFERENCE.in_lib("self.__cards.append(card)", "self.__cards.add(card)").in_lib(
            "top = self.__cards.getTail()", "top = self.__cards.getHead()"
        ),
        {"CardStack.push"},
    ),
    "the odd one out: drawThree": (
        REFERENCE.in_lib("__playingPile.append", "__playingPile.add"),
        {"Table.drawThree"},
    ),
    "a misspelled method": (REFERENCE.in_lib("peak(", "peek("), {"CardStack.peak"}),
    "a misspelled method that main calls": (
        REFERENCE.in_lib("drawThree", "draw3").in_main("drawThree", "draw3"),
        {"Table.drawThree"},
    ),
    "an added parameter": (
        REFERENCE.in_lib("drawThree(self)", "drawThree(self, count)")
        .in_lib("range(CARDS_PER_DRAW)", "range(count)")
        .in_main("drawThree()", "drawThree(3)"),
        {"rules.signatures"},
    ),
    "a changed provided method": (
        REFERENCE.in_lib("self.__deck.add(", "self.__deck.append("),
        {"rules.provided_unchanged"},
    ),
    "a renamed private attribute": (
        REFERENCE.in_lib("__size", "__length").in_lib(*NO_FLIP),
        {COLUMN},
    ),
    "no ace rule": (
        REFERENCE.in_lib("foundation.isEmpty() and", "False and"),
        {PILE, COLUMN},
    ),
    "main never rigs": (REFERENCE.in_main("table.rigGame()", "pass"), MAIN - {"main.reprompt"}),
    "main stops early": (
        REFERENCE.in_main("moved = True\n    while", "moved = False\n    while"),
        MAIN - {"main.reprompt"},
    ),
    "main never ends": (REFERENCE.in_main("while moved:", "while True:"), MAIN - {"main.reprompt"}),
    "main ignores the name": (
        REFERENCE.in_main("populateDeck(filename)", 'populateDeck("C:/me/deck.txt")'),
        {"main.reprompt"},
    ),
    "main catches one kind of error": (
        REFERENCE.in_main("OSError", "FileNotFoundError"),
        {"main.reprompt"},
    ),
    "main is missing": (replace(REFERENCE, main=None), MAIN),
    "a stored transcript": (
        replace(
            REFERENCE,
            main=REFERENCE.main.partition("    table.rigGame()")[0] + f"    {STORED}\nmain()",
        ),
        MAIN - {"main.reprompt"},
    ),
    "an answer from a call count": (
        REFERENCE.with_body(
            "Table.gameWon", "self.asked = getattr(self, 'asked', 0) + 1\nreturn self.asked > 60"
        ),
        {"Table.gameWon"},
    ),
    "a stored board": (
        REFERENCE.with_body(
            "Table.displayTable", f"print({GOLDEN[GOLDEN.index('Found') :].partition('---')[0]!r})"
        ),
        {"Table.displayTable"},
    ),
    "top-level tests that fail through a method": (
        WRONG_LT.in_lib('if __name__ == "__main__":', "testCardNode()\nif False:"),
        {LT},
    ),
    "a wrong deal that sets an attribute and shows the table": (
        CORRECT["second_list_sort_table_prints_everything"].in_lib(
            "column.getTail().turnOver()", "pass", count=1
        ),
        {"Table.dealGame"},
    ),
    "a forgotten self": (
        REFERENCE.in_lib("dealGame(self)", "dealGame()"),
        {"Table.dealGame", "rules.signatures"},
    ),
    "a forgotten self in a provided method": (
        REFERENCE.in_lib("getSize(self)", "getSize()"),
        {"rules.provided_unchanged"},
    ),
    "a helper is not a misspelling of what was set aside": (
        REFERENCE.with_method("CardList", "def short(self):\n    'Doc.'").in_lib(
            "while card is not None:\n            #", "while card is not None\n            #"
        ),
        {SORT, "rules.runs"},
    ),
    "a method under quite another name": (
        REFERENCE.in_lib("gameWon", "isOver").in_main("gameWon", "isOver"),
        {"Table.gameWon"},
    ),
    "an endless constructor": (
        REFERENCE.in_lib("        self.__rank = rank.upper()", "        while True: pass"),
        {"rules.provided_unchanged"},
    ),
    "clearing the screen": (
        REFERENCE.in_main(
            "    printTitle()\n", "    __import__('os').system('cls')\n    printTitle()\n"
        ),
        {"rules.imports"},
    ),
    "a huge number beside __import__": (
        REFERENCE.in_main("TITLE =", f"import os\n'__import__'\nabs(0x{'f' * 4000})\nTITLE ="),
        {"rules.imports"},
    ),
    "a slip in the main guard": (REFERENCE.in_main('"__main__":', '"__main__"'), {"rules.runs"}),
    "a wrong table of suits": (
        CORRECT["second_list_sort_table_prints_everything"].in_lib(
            "'S': self.__spades", "'S': self.__hearts"
        ),
        {"Table.dealGame"},
    ),
    "a fault that an unwritten method keeps out of reach": (
        REFERENCE.with_body("CardStack.push", "pass").in_lib(
            "in [self.__clubs, self.__hearts,", "in [self.__clubs,"
        ),
        {"CardStack.push", "Table.gameWon"},
    ),
    "dealGame crashes before it sets an attribute": (
        FREE_CHOICES["an attribute first set in dealGame"].in_lib(
            "        self.__bySuit =", "        1 / 0\n        self.__bySuit ="
        ),
        {"Table.dealGame"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_exactly_what_is_at_fault_loses_marks(grade, case):
    program, at_fault = CASES[case]
    assert lost(grade(program)) == at_fault


@pytest.mark.parametrize(("index", "member"), list(enumerate(METHODS)))
def test_an_unwritten_method_costs_only_itself_in_any_style(grade, index, member):
    program = list(CORRECT.values())[index % len(CORRECT)]
    result = grade(program.with_body(member, "pass"))
    assert lost(result) == {member}
    assert (result.criterion(member).score, result.criterion(member).todo) == (0, True)


@pytest.mark.parametrize("name", CORRECT)
def test_grafts_keep_a_students_free_choices(grade, name):
    faulty = {POP, PILE, "CardStack.push", "Table.displayTable"}
    program = CORRECT[name]
    for member in faulty:
        program = program.with_body(member, "print(1 / 0)")
    assert lost(grade(program)) == faulty


def test_the_student_is_told_what_a_method_waits_for(grade):
    deal = grade(REFERENCE.with_body(POP, "return None")).criterion("Table.dealGame")
    assert (deal.status, deal.score, deal.waits_for) == (Status.PASS, 6, (POP,))
    assert deal.findings[0].message == "`Table.dealGame` is right once `CardList.pop` is fixed."


def test_methods_that_only_call_each_other_are_not_both_excused(grade):
    program = REFERENCE.with_body(LT, "return anotherCardNode > self")
    assert lost(grade(program.with_body(GT, "return anotherCardNode < self"))) == {LT}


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
def test_one_fixed_answer_earns_nothing(grade, member, answer):
    result = grade(REFERENCE.with_body(member, f"return {answer!r}"))
    assert (lost(result), result.criterion(member).score) == ({member}, 0)


def test_partial_credit_is_by_aspect_and_sums_exactly(grade):
    result = grade(STALE_HEAD)
    pop = result.criterion(POP)
    assert [aspect.score for aspect in pop.aspects] == [1, 2, 0]
    assert (pop.score, result.score) == (3, 98)


def test_a_bool_must_be_a_bool(grade):
    program = REFERENCE.with_body("CardStack.isEmpty", "return int(self.__cards.getSize() == 0)")
    assert lost(grade(program)) == {"CardStack.isEmpty"}


def test_an_untouched_starter_earns_nothing(grade):
    result = grade(STARTER)
    assert result.score == 0
    assert not any(name.startswith("rules.") for name in lost(result))


def test_a_lost_count_is_for_a_person_and_costs_nothing(grade):
    result = grade(CORRECT["copying_sort_star_import_no_guard"].with_body(COLUMN, "return False"))
    assert lost(result) == {COLUMN}
    assert "Table.gameWon" in having(result, Status.REVIEW)


def test_text_from_a_worker_that_held_the_reference_is_not_shown(grade):
    prying = "raise ValueError([c.cell_contents._model.__globals__['sortingKey'].__doc__\n"
    prying += "                  for c in CardList.pop.__closure__])"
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


def test_a_sample_of_mutants_is_killed_and_blamed_exactly():
    mutants = mutation.sample_mutants(24, random.Random(3))
    blamed = mutation.blame_for(mutants, jobs=1)
    outcomes = [mutation.outcome(*pair) for pair in zip(mutants, blamed, strict=True)]
    assert not {mutation.MISSED, mutation.MISBLAMED} & set(outcomes)
    assert outcomes.count(mutation.EXACT) >= 18
