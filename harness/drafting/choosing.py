"""Which inputs are worth a case: one for each edge, and a few varied ones."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from harness.drafting.inputs import edges_of, variety_of
from harness.drafting.plans import CALLS, Plan, size_of
from harness.explain.pasting import literal
from harness.model.cases import Case, CaseRun

MAX_FOR_PAIRS_OF_EDGES, MAX_VARIED = 10, 4
_OF_STATE = re.compile("is empty|has .* items?$|has ties|is (in|out of) order|is (rev|the length)")
Inputs = tuple[Any, ...]


def case_size(case: Case) -> tuple[Any, ...]:
    return bool(case.arguments[-1]), size_of(case.arguments)


def is_shrunk(arguments: Inputs, case: Case) -> bool:
    """Whether it is the case's input with one item of a list left out."""
    changed = [
        (new, old) for new, old in zip(arguments, case.arguments, strict=False) if new != old
    ]
    return (
        len(changed) == 1
        and type(changed[0][1]) is list
        and len(changed[0][0]) < len(changed[0][1])
    )


def varied(answers: Mapping[Case, CaseRun]) -> dict[Case, None]:
    """A few rich inputs with different answers, since small ones let wrong code be lucky."""
    plain = (case for case in answers if not case.arguments[-1])
    by_answer: dict[str, Case] = {}
    for case in sorted(plain, key=lambda one: (-len(variety_of(one.arguments)), case_size(one))):
        by_answer.setdefault(repr(answers[case].observations), case)
    return dict.fromkeys(list(by_answer.values())[:MAX_VARIED])


def _are_distinct(arguments: Inputs) -> bool:
    lists = [one for one in arguments if type(one) is list]
    return any(len(set(map(literal, one))) == len(one) >= 3 for one in lists)


def is_example(plan: Plan, case: Case) -> bool:
    return case.arguments[:-1] in plan.target.examples[:5]


def edges_in(plan: Plan, case: Case) -> list[tuple[str, str]]:
    *arguments, calls = case.arguments
    edges = edges_of(dict(zip(plan.shapes, arguments, strict=True)), list(plan.shapes.values()))
    if plan.owner and plan.owner.changers:
        # How the object was made matters less than what the method is given.
        edges = [one for one in edges if one[0] in plan.own or _OF_STATE.match(one[1])]
    return [(CALLS, name) for name, *_ in calls[-1:]] if calls else edges


def for_edges(plan: Plan, answers: Mapping[Case, CaseRun]) -> dict[Case, None]:
    """Students' mistakes are not the reference's mutants, so every edge is kept regardless."""
    edges: dict[Case, set[Any]] = {}
    for case in sorted(answers, key=case_size):
        first = [one.value for one in answers[case].observations[:1]]
        outcome = [("", repr(one)) for one in first if one is None or type(one) is bool]
        own = edges_in(plan, case)
        edges[case] = {(edge, *outcome) for edge in own} or {tuple(outcome)}
        # Among few or equal items, the wrong one may pass for the right one.
        if _are_distinct(case.arguments[:-1]) and not case.arguments[-1]:
            edges[case] |= {(edge, ("", "distinct")) for edge in own if edge[0] in plan.own}
    kept: dict[Case, None] = {}
    covered: set[Any] = set()
    for case, own_edges in edges.items():
        if own_edges - covered:
            kept[case] = None
            covered |= own_edges
    # Later inputs often show the edges of earlier ones too. The very smallest stay regardless.
    for case in list(kept)[2:]:
        if edges[case] <= set().union(*(edges[other] for other in kept if other != case)):
            del kept[case]
    both = {case: set(combinations(sorted(own), 2)) for case, own in edges.items()}
    covered = set().union(*map(both.__getitem__, kept))
    for _ in range(MAX_FOR_PAIRS_OF_EDGES // (3 if plan.owner else 1)):
        best = max(both, key=lambda case: len(both[case] - covered), default=None)
        if best and both[best] - covered:
            kept[best] = None
            covered |= both[best]
    return kept
