import ast
import functools
import math
from dataclasses import replace

import pytest

from harness.batch.similarity import prints_of
from harness.similarity import evidence, gram_index
from harness.similarity.ranked_pairs import Work, compare
from tests.support.disguises import DISGUISES, disguised, partly_copied
from tests.support.grading import STARTER, lost
from tests.support.programs import (
    CORRECT,
    LIBRARY,
    METHODS,
    PROGRAM,
    PROVIDED,
    REFERENCE,
    SOLITAIRE,
    find_function,
)
from tests.support.works import outranks_the_rest, synthetic_class, synthetic_copy, works_of

NAMES = list(CORRECT)
LARGE = 80


@functools.cache
def large_class():
    assert LARGE > gram_index.MAX_FOR_ALL_PAIRS
    return synthetic_class(LARGE)


@pytest.fixture(params=["all pairs", "indexed"])
def innocents(request):
    return large_class()[: 20 if request.param == "all pairs" else LARGE]


def standing_out(similarity):
    return {(pair["a"], pair["b"]) for pair in similarity["pairs"] if pair["stands_out"]}


def grams_of(body):
    lines = ["def walk(cards):", "    total = 0", *(f"    {line}" for line in body.split("\n"))]
    code = "\n".join([*lines, "    return total + cards.getSize() * 2"])
    return [
        fingerprint.packed_grams
        for fingerprint in prints_of(SOLITAIRE.interface, {PROGRAM: code.encode()})
    ]


@pytest.mark.parametrize(
    ("how", "name"),
    [*zip(DISGUISES, NAMES, strict=False), *(("all four", name) for name in NAMES[5:])],
)
def test_a_disguised_copy_outranks_every_independent_pair(how, name):
    is_first, stands_out, _ = outranks_the_rest(name, disguised(CORRECT[name], how))
    assert is_first
    assert stands_out


def test_a_disguise_is_seeded_and_keeps_the_program_working(grade):
    copy = disguised(REFERENCE, seed=1)
    assert copy == disguised(REFERENCE, seed=1) != disguised(REFERENCE, seed=2)
    assert "sortingKey" not in copy.lib
    header = "# Author: A. Copier\n# Collaborators: none\n"
    result = grade(replace(copy, lib=header + copy.lib, main=header + copy.main))
    assert not lost(result) & {*METHODS, "main.play", "main.transcript"}


@pytest.mark.parametrize(
    "idle",
    [
        "pass",
        "'A string.'",
        "spare = cards.size",
        "spare: int = 1",
        "spare = 1\nspare += 1",
        "spare = 1\nmore = spare + 1\nmost = [more]",
        "total = total",
        "len(cards)",
        "assert True",
        "while False:\n    print(total)",
        "if total > 1:\n    pass\nelse:\n    spare = 1",
        "for spare in range(3):\n    pass",
    ],
)
def test_idle_statements_leave_no_trace(idle):
    assert grams_of(idle) == grams_of("") != []


@pytest.mark.parametrize("work", ["spare = cards.pop()", "spare = deal()", "total += 1", "print()"])
def test_statements_that_may_do_work_count(work):
    assert grams_of(work) != grams_of("")


def test_a_variable_named_like_a_builtin_is_just_a_variable():
    body = "{0} = cards.getHead()\nprint({0})"
    assert grams_of(body.format("next")) == grams_of(body.format("following"))


def test_both_files_count_and_provided_methods_do_not():
    prints = prints_of(SOLITAIRE.interface, REFERENCE.files())
    assert {fingerprint.file for fingerprint in prints} == {LIBRARY, PROGRAM}
    assert not {fingerprint.function for fingerprint in prints} & set(PROVIDED)


@pytest.mark.parametrize("size", [2, 3, 6, len(CORRECT) + 1])
def test_nothing_stands_out_among_independent_solutions(size):
    similarity = compare(works_of({"reference": REFERENCE} | CORRECT)[:size])
    assert len(similarity["pairs"]) == math.comb(size, 2)
    assert not standing_out(similarity)


def test_a_partial_copy_shows_function_by_function():
    taken = ["CardList.sort", "Table.dealGame", "Table.columnToFoundation", "Table.displayTable"]
    copy = partly_copied(CORRECT[NAMES[0]], CORRECT[NAMES[8]], taken)
    others = {name: CORRECT[name] for name in NAMES[1:]}
    pair = compare(works_of(others | {"copy": disguised(copy)}))["pairs"][0]
    assert (pair["a"], pair["b"]) == (NAMES[8], "copy")
    matched = {match["b"][1] for match in pair["functions"]}
    assert matched >= set(taken)
    assert "CardList.__str__" not in matched


@pytest.mark.parametrize("with_finished_work", [False, True])
def test_barely_started_files_raise_no_alarm(with_finished_work):
    start = partly_copied(STARTER, REFERENCE, list(METHODS)[:4])
    bare = {"untouched": STARTER, "also untouched": STARTER, "begun": start, "begun alike": start}
    similarity = compare(works_of(bare | (CORRECT if with_finished_work else {})))
    assert similarity["pairs"]
    assert not standing_out(similarity)


def test_copies_do_not_raise_the_usual_score():
    copies = {f"copy of {name}": program for name, program in CORRECT.items()}
    assert compare(works_of(CORRECT | copies))["usual"] < 0.3


def test_bare_starts_do_not_lower_the_usual_score():
    alone = compare(works_of(CORRECT))
    bare = {f"bare {number}": STARTER for number in range(15)}
    assert compare(works_of(CORRECT | bare))["usual"] >= alone["usual"]


@pytest.mark.parametrize("count", [0, 1, 2, 60])
def test_works_with_no_code_are_no_trouble(count):
    similarity = compare([Work(str(number), [], str(number)) for number in range(count)])
    assert not any(pair["score"] or "functions" in pair for pair in similarity["pairs"])


def test_just_the_copies_stand_out_highest_first(innocents):
    assert not standing_out(compare(innocents))
    originals = innocents[3::7]
    copies = [synthetic_copy(work, f"copy of {work.id}", int(work.id)) for work in originals]
    similarity = compare([*innocents, *copies])
    assert standing_out(similarity) == {(work.id, f"copy of {work.id}") for work in originals}
    scores = [pair["score"] for pair in similarity["pairs"]]
    assert scores == sorted(scores, reverse=True)


def test_a_large_class_scores_only_a_few_pairs_for_each_work():
    assert LARGE <= len(compare(large_class())["pairs"]) <= LARGE * gram_index.MAX_CANDIDATES


def test_counting_in_slices_changes_nothing(monkeypatch):
    whole = compare(large_class()[:20])
    monkeypatch.setattr(gram_index, "_WORKS_PER_SLICE", 3)
    assert compare(large_class()[:20]) == whole


def test_a_large_ring_is_named_in_full_and_hides_no_lone_pair(innocents, monkeypatch):
    monkeypatch.setattr(evidence, "MAX_PAIRS_SHOWN", 5)
    ring = [synthetic_copy(innocents[0], f"ring {n}", n, 0.05) for n in range(len(innocents) // 2)]
    lone = synthetic_copy(innocents[9], "lone", changed=0.3)
    similarity = compare([*innocents, *ring, lone])
    assert similarity["rings"] == [["0", *(work.id for work in ring)]]
    shown = [pair for pair in similarity["pairs"] if pair["stands_out"] and "functions" in pair]
    assert len(shown) == 5
    assert ("9", "lone") in {(pair["a"], pair["b"]) for pair in shown}


def test_a_copy_that_most_of_a_class_shares_still_stands_out():
    copies = {f"copy {number}": REFERENCE for number in range(8)}
    similarity = compare(works_of(copies | {name: CORRECT[name] for name in NAMES[:2]}))
    assert similarity["rings"] == [list(copies)]


def test_past_solutions_are_compared_with_the_class_but_not_with_each_other(innocents):
    source, *students = innocents
    past = [replace(synthetic_copy(source, f"past {n}", n), circle="archive") for n in range(2)]
    similarity = compare([*students, source, *past])
    assert standing_out(similarity) == {("0", "past 0"), ("0", "past 1")}


def test_teammates_are_not_compared_and_do_not_hide_a_copy_between_teams(innocents):
    ours, theirs, *rest = innocents
    half = len(theirs.prints) * 2 // 3
    ours = replace(ours, prints=[*theirs.prints[:half], *ours.prints[half:]])
    teams = [
        Work(f"{team} {member}", work.prints, team)
        for team, work in (("red", ours), ("blue", theirs))
        for member in range(4)
    ]
    assert standing_out(compare([*rest, *teams])) == {("red 0", "blue 0")}


def test_two_methods_copied_word_for_word_stand_out():
    source, copier = list(CORRECT.values())[1], list(CORRECT.values())[5]
    for method in ("CardList.pop", "Table.dealGame"):
        body = find_function(source.lib, method).body[1:]
        copier = copier.with_body(method, "\n".join(map(ast.unparse, body)))
    programs = CORRECT | {list(CORRECT)[5]: copier}
    works = [
        Work(name, prints_of(SOLITAIRE.interface, program.files()), name)
        for name, program in programs.items()
    ]
    (pair,) = (pair for pair in compare(works)["pairs"] if pair["stands_out"])
    assert {pair["a"], pair["b"]} == {list(CORRECT)[1], list(CORRECT)[5]} and pair["partial"]
    assert {"CardList.pop", "Table.dealGame"} <= {match["a"][1] for match in pair["functions"]}


@pytest.mark.parametrize("most", [3, 100])
def test_each_pair_that_stands_out_has_a_page_or_a_ring_and_no_page_is_empty(monkeypatch, most):
    monkeypatch.setattr(evidence, "MAX_PAIRS_SHOWN", most)
    similarity = compare(works_of(CORRECT | {f"copy {n}": REFERENCE for n in range(6)}))
    (ring,) = similarity["rings"]
    copies = [pair for pair in similarity["pairs"] if pair["stands_out"]]
    assert all({pair["a"], pair["b"]} <= set(ring) for pair in copies)
    assert sum("functions" in pair for pair in copies) == min(most, 15)
    with_code = (pair for pair in copies if pair.get("functions") or pair.get("sample"))
    assert {pair[side] for pair in with_code for side in "ab"} == set(ring)
    assert all(pair.get("functions", True) for pair in similarity["pairs"])


@pytest.mark.slow
def test_a_renamed_copy_of_two_methods_is_not_crowded_out_by_near_misses(innocents):
    source, copier, *rest = innocents
    largest = sorted(source.prints, key=lambda fingerprint: -len(fingerprint.grams))[3:5]
    taken = [fingerprint._replace(wording=-1) for fingerprint in largest]
    copier = replace(copier, prints=[*copier.prints, *taken])
    borrowed = [
        fingerprint
        for work in rest[:15]
        for fingerprint in synthetic_copy(work, "", 1, 0.1).prints[::3]
    ]
    pairs = compare([source, copier, *rest, Work("magpie", borrowed, "magpie")])["pairs"]
    shown = [pair for pair in pairs if "functions" in pair]
    assert (source.id, copier.id) in {(pair["a"], pair["b"]) for pair in shown}
    near_misses = [pair for pair in shown if pair["b"] == "magpie" and not pair["stands_out"]]
    assert len(near_misses) <= 2 * evidence.PLACES_EACH
