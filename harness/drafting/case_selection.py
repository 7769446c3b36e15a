"""Which inputs are worth a case: one for each edge and each mutant, and a few varied ones."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from harness.drafting.classes import CALLS, ITEMS
from harness.drafting.input_edges import edges_of
from harness.drafting.inputs import Inputs, replaced, shortened, size_of
from harness.drafting.plans import Plan
from harness.drafting.shapes import numbers_near
from harness.drafting.trials import Trial
from harness.grading.mutants import Mutant, coverage_mutants, mutants_of
from harness.model.cases import Case, CaseRun
from harness.values.literals import literal

MAX_FOR_PAIRS_OF_EDGES, MAX_VARIED, MAX_EXAMPLES, MAX_ENLARGED = 10, 4, 5, 20
MAX_WORN = 3
_OF_STATE = re.compile("is empty|has .* items?$|has ties|is (in|out of) order|is (rev|the length)")
_GREATEST = ("", "is made from the greatest")
_ORDERS = ((ITEMS, "is in order"), (ITEMS, "is reversed"))


def chosen_cases(
    plan: Plan, trial: Trial, answers: Mapping[Case, CaseRun], caught: set[Mutant]
) -> set[Case]:
    """`caught` has the mutants that other aspects kill, and gains those that these cases do."""
    shown = plan.target.examples[:MAX_EXAMPLES]
    examples = [case for case in answers if case.arguments[:-1] in shown]
    with_calls = {case: run for case, run in answers.items() if case.arguments[-1]}
    kept = [
        *_for_edges(plan, answers),
        *_varied(answers),
        *most_informative(with_calls, MAX_VARIED),
    ]
    kept += _most_worn(plan, with_calls)
    return {*kept, *for_mutants(plan, trial, answers, kept, caught), *examples}


def at_boundaries(plan: Plan, trial: Trial, answers: Mapping[Case, CaseRun]) -> dict[Case, CaseRun]:
    """Both sides of each step from a whole number that is taken to one that is not.

    The other arguments are good ones, so the refusal has that one reason.
    """
    plain = {case: run for case, run in answers.items() if not case.arguments[-1]}
    constants = [*plan.target.constants, *(plan.owner.constants if plan.owner else ())]
    values = sorted({*range(-1, 7), *numbers_near(constants, "int", 4)})
    places = [
        at
        for at, (n, shape) in enumerate(plan.shapes.items())
        if n in plan.own and shape.kind == "int"
    ]
    sweeps = [
        (at, [replaced(case.arguments, at, value) for value in values])
        for case in _varied(plain)
        for at in places
    ]
    runs = trial.runs(arguments for _, sweep in sweeps for arguments in sweep) if sweeps else {}
    by_text = {literal(case.arguments): case for case in runs}
    brinks: dict[tuple[int, bool], tuple[Case, Case]] = {}
    for at, sweep in sweeps:
        for low, high in pairwise(by_text[literal(arguments)] for arguments in sweep):
            is_step = high.arguments[at] - low.arguments[at] == 1
            if is_step and bool(runs[low].faults) != bool(runs[high].faults):
                brinks.setdefault((at, bool(runs[low].faults)), (low, high))
    return {case: runs[case] for pair in brinks.values() for case in pair}


def likeliest_to_show_changes(plan: Plan, answers: Mapping[Case, CaseRun]) -> list[Case]:
    """Those in which a method that should only read is likeliest to leave a trace."""
    plain = {case: run for case, run in answers.items() if not case.arguments[-1]}
    edges = {case: edges_in(plan, case) for case in plain}
    tempting = (
        next((case for case in plain if any(phrase in edge for _, edge in edges[case])), None)
        for phrase in ("is not in", "is empty", "is out of order")
    )
    return list(dict.fromkeys([*filter(None, tempting), *most_informative(answers, 3)]))


def _most_worn(plan: Plan, answers: Mapping[Case, CaseRun]) -> list[Case]:
    """Those with the most other calls of the same method: some slips show only as they add up."""
    name = plan.target.node.name

    def wear(case: Case) -> int:
        return sum(call[0] == name for call in case.arguments[-1])

    by_calls = {literal(case.arguments[-1]): case for case in answers if wear(case)}
    return sorted(by_calls.values(), key=lambda case: (-wear(case), case_size(case)))[:MAX_WORN]


def most_informative(answers: Mapping[Case, CaseRun], most: int) -> list[Case]:
    """Those in which the most is seen, each with an answer of its own."""

    def richness(case: Case) -> tuple[int, int]:
        seen = _variety_of([observation.value for observation in answers[case].observations])
        return len(seen), len(_variety_of(case.arguments))

    by_answer: dict[str, Case] = {}
    for case in sorted(answers, key=richness, reverse=True):
        by_answer.setdefault(repr(answers[case].observations), case)
    return sorted(list(by_answer.values())[:most], key=case_size)


def case_size(case: Case) -> tuple[Any, ...]:
    return bool(case.arguments[-1]), size_of(case.arguments)


def _varied(answers: Mapping[Case, CaseRun]) -> list[Case]:
    """A few rich inputs with different answers, since small ones let wrong code be lucky."""
    plain = (case for case in answers if not case.arguments[-1])
    by_answer: dict[str, Case] = {}
    for case in sorted(
        plain, key=lambda case: (-len(_variety_of(case.arguments)), case_size(case))
    ):
        by_answer.setdefault(repr(answers[case].observations), case)
    return list(by_answer.values())[:MAX_VARIED]


def _variety_of(value: Any) -> set[object]:
    """The different numbers and letters in it, but for 0 and 1, which hide many slips."""
    if isinstance(value, list | tuple | set | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return set[object]().union(*map(_variety_of, parts))
    if isinstance(value, str):
        return set(value)
    return {value} if isinstance(value, int | float) and value not in (0, 1) else set()


def _are_distinct(arguments: Inputs) -> bool:
    lists = [argument for argument in arguments if type(argument) is list]
    return any(len(set(map(literal, items))) == len(items) >= 3 for items in lists)


def edges_in(plan: Plan, case: Case) -> list[tuple[str, str]]:
    *arguments, calls = case.arguments
    named, shapes = dict(zip(plan.shapes, arguments, strict=True)), dict(plan.shapes)
    for name in plan.objects:
        for place, part in enumerate(zip(named[name], shapes[name].parts, strict=True)):
            named[f"{name}[{place}]"], shapes[f"{name}[{place}]"] = part
    edges = edges_of(named, list(shapes.values()))
    if plan.owner and plan.owner.changers:
        # How the object was made matters less than what the method is given.
        edges = [edge for edge in edges if edge[0] in plan.own or _OF_STATE.match(edge[1])]
    edges += _of_making(plan, arguments)
    if calls and plan.is_followed:
        # What a call leaves stale shows at the next, and most often if it took the last item.
        return [(CALLS, f"{calls[0][0]} with {min(len(named.get(ITEMS, ())), 2)}")]
    if calls:
        last = list(dict.fromkeys(call[0] for call in calls[-2:]))
        top = [(CALLS, f"{last[-1]} from the greatest")] if _GREATEST in edges else []
        return [(CALLS, last[-1]), (CALLS, " ".join(last)), *top]
    return edges


def _of_making(plan: Plan, arguments: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """What is special about how the receiver is made, alone and beside a peer."""
    if not (receiver := plan.receiver):
        return
    names, made = list(plan.shapes), tuple(arguments[: len(receiver.made_from)])
    if receiver.greatest:
        top = [
            n
            for n, value, most in zip(names, made, receiver.greatest, strict=False)
            if value == most
        ]
        if made == receiver.greatest:
            yield _GREATEST
        elif len(top) == 1:
            yield top[0], "alone is the greatest"
    is_grid = any(len(method.parameters) > 1 and method.accepted for method in receiver.methods)
    if is_grid and [type(value) for value in made] == [int, int] and 1 < min(made) < max(made):
        yield names[made.index(max(made))], "is the longer side"
    for index in plan.peers:
        parts = zip(names, arguments, arguments[index], strict=False)
        match [(name, own, other) for name, own, other in parts if own != other]:
            case []:
                yield names[index], "is made alike"
            case [(name, list(own), list(other))]:
                how = len(own) == len(other), own[:1] == other[:1], own[-1:] == other[-1:]
                yield names[index], f"differs only in `{name}`, {how}"
            case [(name, own, other)]:
                is_less = type(own) is type(other) in (int, float, str) and own < other
                yield names[index], f"differs only in `{name}`, {is_less}"
            case [(first, a, b), (second, c, d)] if [first, second] == names[: len(made)]:
                is_untouched = not any(arguments[len(made) : len(arguments[index])])
                if is_untouched and {type(value) for value in (a, b, c, d)} <= {int, float}:
                    yield (
                        names[index],
                        f"differs in both, {a < b, c < d}",
                    )  # One may hold the other.


def _for_edges(plan: Plan, answers: Mapping[Case, CaseRun]) -> list[Case]:
    """Students' mistakes are not the reference's mutants, so every edge is kept regardless."""
    edges: dict[Case, set[Any]] = {}
    for case in sorted(answers, key=case_size):
        first = [observation.value for observation in answers[case].observations[:1]]
        outcome = [("", repr(answer)) for answer in first if answer is None or type(answer) is bool]
        own = edges_in(plan, case)
        edges[case] = {(edge, *outcome) for edge in own} or {tuple(outcome)}
        # Among few or equal items, the wrong one may pass for the right one.
        if _are_distinct(case.arguments[:-1]) and not case.arguments[-1]:
            edges[case] |= {
                (edge, ("", "distinct")) for edge in own if edge[0] in plan.own or edge in _ORDERS
            }
    kept: list[Case] = []
    covered: set[Any] = set()
    for case, own_edges in edges.items():
        if own_edges - covered:
            kept.append(case)
            covered |= own_edges
    # Later inputs often show the edges of earlier ones too. The very smallest stay regardless.
    for case in kept[2:]:
        if edges[case] <= set().union(*(edges[other] for other in kept if other != case)):
            kept.remove(case)
    both = {case: set(combinations(sorted(own), 2)) for case, own in edges.items()}
    covered = set().union(*map(both.__getitem__, kept))
    for _ in range(MAX_FOR_PAIRS_OF_EDGES // (3 if plan.owner else 1)):
        best = max(both, key=lambda case: len(both[case] - covered), default=None)
        if best and both[best] - covered:
            kept.append(best)
            covered |= both[best]
    return kept


def for_mutants(
    plan: Plan,
    trial: Trial,
    answers: Mapping[Case, CaseRun],
    edges: list[Case],
    caught: set[Mutant],
) -> set[Case]:
    """The smallest input that runs each line, and that kills each mutant the edges leave."""
    every = [*mutants_of(trial.assignment), *coverage_mutants(trial.assignment)]
    mutants = [
        mutant for mutant in every if mutant.criterion == plan.target.name and mutant not in caught
    ]
    by_edges = trial.killers(mutants, {case: answers[case] for case in edges}, every=False)
    hard = [mutant for mutant in mutants if not by_edges[mutant]]
    killers = trial.killers(hard, answers)
    if unkilled := [mutant for mutant in hard if not killers[mutant]]:
        larger = [
            arguments
            for case in edges[:MAX_ENLARGED]
            for arguments in plan.enlarged(case.arguments)
        ]
        killers |= trial.killers(unkilled, trial.answers(larger))
    smallest = [cases[0].arguments for cases in killers.values() if cases]
    if shorter := [
        (*arguments, whole[-1]) for whole in smallest for arguments in shortened(whole[:-1])
    ]:
        for mutant, cases in trial.killers(hard, trial.answers(shorter)).items():
            killers[mutant] = sorted([*killers[mutant], *cases], key=case_size)
    caught.update(mutant for mutant in mutants if by_edges[mutant] or killers[mutant])
    kept: set[Case] = set()
    for mutant in hard:
        if killers[mutant] and kept.isdisjoint(killers[mutant]):
            kept.add(killers[mutant][0])
    return kept
