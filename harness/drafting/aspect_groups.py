"""Chosen cases, gathered into aspects that each have a sentence."""

from collections.abc import Iterable, Iterator

from harness.drafting.case_selection import case_size, edges_in
from harness.drafting.classes import CALLS, ITEMS, snake_case
from harness.drafting.draft_text import Group, python_text
from harness.drafting.plans import Plan
from harness.model.cases import Case
from harness.model.messages import clipped

MAX_RAISING, MAX_EXAMPLE = 10, 45
# Words of the edges at which a function most often refuses its input.
_OF_REFUSAL = (
    "the length",
    "past",
    "from the end",
    "before",
    "negative",
    "is zero",
    "not in",
    "None",
)
# The edges that get an aspect of their own, with the word for each in its name.
_ASPECTS = {
    "is empty": "empty",
    "has one item": "one_item",
    "is negative": "negative",
    "is zero": "zero",
    "has repeated items": "repeats",
}


def groups_by_edge(plan: Plan, cases: Iterable[Case]) -> Iterator[Group]:
    """One aspect for each of the plainest edges, and one for all the other inputs."""
    by_edge: dict[tuple[str, str], list[Case]] = {}
    for case in sorted(cases, key=case_size):
        edges = edges_in(plan, case)
        own = (edge for phrase in _ASPECTS for edge in edges if edge[1] == phrase)
        own = (edge for edge in own if edge[0] in (*plan.own, ITEMS))
        edge = (CALLS, "") if case.arguments[-1] else next(own, ("", ""))
        by_edge.setdefault(edge, []).append(case)
    order = sorted(by_edge, key=lambda edge: (edge[0] == CALLS, edge[0] != ""))
    for name, phrase in order:
        title = f"It is right when `{name}` {phrase}."
        label = f"{name}_{_ASPECTS.get(phrase)}"
        if plan.is_followed:
            title, label = "It leaves the object right for later calls.", "before_other_calls"
        elif name == CALLS:
            title, label = "It is right after other calls.", "after_other_calls"
        elif not name:
            example = max(by_edge[name, phrase][:8], key=lambda case: _plainness(plan, case))
            title = _by_example(plan, example) if plan.shapes else _without_inputs(plan)
            label = "usual"
        elif name == ITEMS and plan.owner and plan.owner.builder and name not in plan.own:
            builder = f"`{plan.owner.builder.node.name}`"
            when = {
                "is empty": f"on a new `{plan.owner.name}`",
                "has one item": f"after one {builder}",
            }
            title = f"It is right {when.get(phrase, f'after the same {builder} twice')}."
            label = _ASPECTS[phrase]
        weight = 2 if not name and len(order) > 1 else 1
        yield _group(plan, label, title, by_edge[name, phrase], weight)


def _plainness(plan: Plan, case: Case) -> tuple[bool, int]:
    text = _call_text(plan, case)
    return case.arguments[:-1] in plan.target.examples, len(text) * (len(text) < MAX_EXAMPLE)


def _call_text(plan: Plan, case: Case) -> str:
    given = dict(zip(plan.shapes, map(python_text, case.arguments), strict=False))
    on = plan.owner.variable if plan.owner else ""
    return plan.target.call(on, [given[name] for name in plan.own], are_made=True)


def _by_example(plan: Plan, case: Case) -> str:
    if any(shape.maker for shape in plan.shapes.values()):
        return f"It {'gives the right answer' if plan.has_answer else 'is right'} for typical data."
    if plan.objects or plan.object_lists or not plan.own or plan.target.is_setter:
        does = "gives the right answer" if plan.has_answer else "does what it should"
        kinds = [*plan.objects.values(), *plan.object_lists.values(), plan.target.owner]
        return f"It {does} for a typical `{kinds[0]}`."
    return f"It is right for calls such as `{clipped(_call_text(plan, case), 2 * MAX_EXAMPLE)}`."


def _without_inputs(plan: Plan) -> str:
    if plan.target.is_constructor:
        return f"A new `{plan.target.owner}` starts out as it should."
    does = "gives the right answer" if plan.has_answer else "does what it should"
    return (
        f"It {does} on a new `{plan.receiver.name}`." if plan.receiver else f"`{plan.call}` {does}."
    )


def plain_refusals(plan: Plan, cases: list[Case]) -> list[Case]:
    """Of the inputs on which the reference raises, one for each likely reason."""
    ordered = [case for case in cases if not case.arguments[-1]] or cases
    edges = {case: edges_in(plan, case) for case in ordered}
    by_edge: dict[object, Case] = {"": ordered[0]}
    for phrase in _OF_REFUSAL:
        for case, own in edges.items():
            is_empty = any(edge == "is empty" for _, edge in own)
            for name in (name for name, edge in own if phrase in edge):
                by_edge.setdefault((name, phrase, is_empty), case)
    # It may remember what has been taken out, and so fail to refuse.
    for case in cases:
        for call in case.arguments[-1][-1:]:
            by_edge.setdefault(call[0], case)
    return list(dict.fromkeys(by_edge.values()))[:MAX_RAISING]


def refusal_group(plan: Plan, cases: Iterable[Case], kind: str) -> Group:
    """`kind` is the exception that is wanted, or "" for any."""
    lines, index = plan.lines(raising=kind)
    rest = ", and changes nothing then" if lines[index + 1 :] else ""
    title = f"It raises {f'`{kind}`' if kind else 'an exception'} where it should{rest}."
    label = f"raises_{snake_case(kind)}".rstrip("_")
    return _group(plan, label, title, sorted(cases, key=case_size), 1, kind)


def _group(
    plan: Plan, label: str, title: str, cases: list[Case], weight: int, raising: str | None = None
) -> Group:
    with_calls = any(case.arguments[-1] for case in cases)
    names = [*plan.shapes, CALLS] if with_calls else list(plan.shapes)
    inputs = [case.arguments[: len(names)] for case in cases]
    lines = plan.lines(with_calls, raising)[0]
    if plan.target.is_setter:
        label, title = f"set_{label}", title.replace("It ", "Setting it ", 1)
    return Group(plan.target.name, label, title, names, inputs, lines, weight)
