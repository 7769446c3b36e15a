"""Ruling 10: decided from what the sort does."""

import pytest

from harness.model.result import Status
from tests.support.grading import WRONG_LT, lost
from tests.support.programs import REFERENCE

RULE, SORT = "rules.insertion_sort", "CardList.sort"
INSERTION = {
    "swaps": """
for i in range(1, len(a)):
    while i > 0 and a[i] < a[i - 1]:
        a[i], a[i - 1] = a[i - 1], a[i]
        i -= 1""",
    "swaps with no early stop": """
for i in range(1, len(a)):
    for j in range(i, 0, -1):
        if a[j - 1] > a[j]:
            a[j], a[j - 1] = a[j - 1], a[j]""",
    "a binary search": """
b = []
for card in a:
    low, high = 0, len(b)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if b[middle] < card else (low, middle)
    b.insert(low, card)
a = b""",
    "counting, from the other end": """
b = []
for card in a[::-1]:
    b.insert(sum(other < card for other in b), card)
a = b""",
    "keys instead of < and >": """
for i in range(1, len(a)):
    card = a[i]
    while i > 0 and sortingKey(a[i - 1]) > sortingKey(card):
        a[i] = a[i - 1]
        i -= 1
    a[i] = card""",
    "keys worked out beforehand": """
b = []
for pair in [(sortingKey(card), card) for card in a]:
    b.insert(len([other for other in b if other[0] < pair[0]]), pair)
a = [pair[1] for pair in b]""",
}
BUBBLE = """
for _ in a:
    for j in range(len(a) - 1):
        if a[j] > a[j + 1]:
            a[j], a[j + 1] = a[j + 1], a[j]"""
OTHERS = {
    "bubble": BUBBLE,
    "bubble by keys": BUBBLE.replace(
        "if a[j] > a[j + 1]", "if sortingKey(a[j]) > sortingKey(a[j + 1])"
    ),
    "selection": "b = []\nwhile a:\n    b.append(min(a))\n    a.remove(b[-1])\na = b",
    "merge": """
runs = [[card] for card in a]
while len(runs) > 1:
    x, y, both = runs.pop(0), runs.pop(0), []
    while x and y:
        both.append((x if x[0] < y[0] else y).pop(0))
    runs.append(both + x + y)
a = runs[0] if runs else []""",
    "quick": """
side = lambda b, lower: [x for x in b[1:] if (x < b[0]) == lower]
quick = lambda b: b and quick(side(b, True)) + b[:1] + quick(side(b, False))
a = quick(a)""",
    "sorted": "a = sorted(a)",
    "list.sort": "a.sort(key=sortingKey)",
    "sorted under another name": "insert = sorted\na = insert(a)",
}


def sorting_by(algorithm, program=REFERENCE):
    taking = "a = []\nwhile self.getSize():\n    a.insert(0, self.pop())\n"
    return program.with_body(SORT, f"{taking}{algorithm}\nfor card in a:\n    self.append(card)")


@pytest.mark.parametrize("form", INSERTION)
def test_every_form_of_insertion_passes(grade, form):
    result = grade(sorting_by(INSERTION[form]))
    assert (result.criterion(SORT).score, result.criterion(RULE).status) == (9, Status.PASS)


@pytest.mark.parametrize("algorithm", OTHERS)
@pytest.mark.slow
def test_another_algorithm_costs_the_rule_whatever_the_docstring_says(grade, algorithm):
    result = grade(sorting_by(OTHERS[algorithm]))
    assert (result.criterion(SORT).score, result.criterion(RULE).score) == (9, -5)
    assert result.criterion(RULE).findings[0].line


def test_unclear_evidence_is_for_a_person(grade):
    slots = "a = [card for r in 'A23456789TJQK' for s in 'DSHC' for n, card in named if n == r + s]"
    named = "named = [(card.getRank() + card.getSuit(), card) for card in a]\n"
    rule = grade(sorting_by(named + slots)).criterion(RULE)
    assert (rule.status, rule.score) == (Status.REVIEW, 0)


def test_the_deduction_never_exceeds_what_the_sort_earned(grade):
    result = grade(sorting_by("a = sorted(a, key=lambda card: sortingKey(card)[0])[:12]"))
    assert 0 < result.criterion(SORT).score < 9
    assert result.criterion(RULE).score == -min(5, result.criterion(SORT).score)


def test_a_faulty_insertion_sort_pays_once(grade):
    result = grade(sorting_by(INSERTION["swaps"].replace("i > 0", "i > 1")))
    assert lost(result) == {SORT}


def test_the_algorithm_is_seen_behind_a_wrong_comparison(grade):
    program = sorting_by(BUBBLE.replace("a[j] > a[j + 1]", "a[j + 1] < a[j]"), WRONG_LT)
    assert lost(grade(program)) == {"CardNode.__lt__", RULE}


def test_sorted_in_a_test_breaks_no_rule(grade):
    assert (
        lost(
            grade(REFERENCE.in_lib("    cards.sort()\n", "    cards.sort()\n    sorted([2, 1])\n"))
        )
        == set()
    )
