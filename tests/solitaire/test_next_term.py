"""A copy of Rigged Solitaire, changed as an instructor would change it."""

import shutil
from dataclasses import replace

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.model.messages import InputError
from tests.support.grading import lost, solgrade
from tests.support.programs import CORRECT, REFERENCE

MODEL, STARTER = "reference/riggedSolitaire.py", "starter/riggedSolitaire.py"
SUITS = '["D", "S", "H", "C"]', '["C", "D", "H", "S"]'
VARIANTS = {
    "peek": dict.fromkeys([MODEL, STARTER, "cases.py", "assignment.toml"], ("peak", "peek")),
    "two cards": {
        MODEL: ("CARDS_PER_DRAW = 3", "CARDS_PER_DRAW = 2"),
        "game.py": ("DRAW_SIZE = 3", "DRAW_SIZE = 2"),
    },
    "suit order": {MODEL: SUITS, STARTER: SUITS, "game.py": ('"DSHC"', '"CDHS"')},
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy") / "solitaire"
    assert solgrade("new", "--from", "solitaire", "--out", folder).returncode == 0
    return folder


def changed(original, home, changes):
    folder = shutil.copytree(original, home / "next")
    for file, (old, new) in changes.items():
        text = (folder / file).read_text("utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), "utf-8")
    return folder


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_solution_for_the_new_term_is_right_and_last_terms_is_not(original, tmp_path, variant):
    folder = changed(original, tmp_path, VARIANTS[variant])
    last_terms = REFERENCE if variant == "two cards" else CORRECT["relinking_sort_assertion_errors"]
    old, new = (text.replace('"', "'") for text in VARIANTS[variant][MODEL])
    solution = replace(last_terms, lib=last_terms.lib.replace(old, new))
    if variant == "peek":
        solution = replace(solution, main=solution.main.replace("peak", "peek"))
    at_fault = {"peek": "CardStack.peek", "two cards": "Table.drawThree"}
    with Grader(load_assignment(folder)) as grader:
        assert grader.grade(solution.submission()).score == 100
        faults = lost(grader.grade(last_terms.submission()))
    assert at_fault.get(variant, "rules.provided_unchanged") in faults


@pytest.mark.parametrize(
    ("variant", "forgotten", "said"),
    [
        ("peek", "cases.py", "CardStack.peek"),
        ("two cards", "game.py", "DRAW_SIZE is not what the model answer draws"),
        ("suit order", "game.py", "SUITS is not the model answer's order"),
        ("suit order", STARTER, "`CardNode.VALID_SUITS` in starter/riggedSolitaire.py is not"),
    ],
)
def test_what_still_disagrees_is_named(original, tmp_path, variant, forgotten, said):
    changes = {file: edits for file, edits in VARIANTS[variant].items() if file != forgotten}
    with pytest.raises(InputError, match=said):
        Grader(load_assignment(changed(original, tmp_path, changes)))


def test_a_ruling_becomes_a_requirement_with_one_weighted_case(original, tmp_path):
    case = '''@case("CardList.pop", weight=5)
def empty_pop():
    """An empty list refuses."""
    with raises():
        CardList().pop()


def card(name'''
    folder = changed(original, tmp_path, {"cases.py": ("def card(name", case)})
    lenient = REFERENCE.in_lib(
        'assert self.__size > 0, "cannot pop from an empty list"', "if not self.__size: return None"
    )
    with Grader(load_assignment(folder)) as grader:
        result = grader.grade(lenient.submission())
    assert lost(result) == {"CardList.pop"} and result.score == 97.5
