"""Aspects that call twice or make two objects, and so find what code keeps that it should not."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from harness.drafting.case_selection import likeliest_to_show_changes, most_informative
from harness.drafting.classes import CALLS, ITEMS, ClassPlan, History, free_name, indented
from harness.drafting.draft_text import Group, python_text
from harness.drafting.inputs import Inputs
from harness.drafting.plans import Plan
from harness.drafting.random_answers import names_for_random
from harness.drafting.trials import ScriptRunner
from harness.model.cases import Case, CaseRun

MAX_HISTORIES = 4


def repeated_call_groups(
    plan: Plan, answers: Mapping[Case, CaseRun], runner: ScriptRunner
) -> Iterator[Group]:
    if plan.receiver and not plan.target.changes_state:
        yield from _method_again(plan, answers, runner)
    elif not plan.receiver and not plan.target.is_constructor:
        yield from _function_again(plan, answers, runner)


def _function_again(
    plan: Plan, answers: Mapping[Case, CaseRun], runner: ScriptRunner
) -> Iterator[Group]:
    target, cases = plan.target, most_informative(answers, 2)
    cases += cases[:1] * (1 if plan.shapes else 3)
    body, title = plan.lines()[0], "It is right when it is called several times."
    is_counting = bool(plan.owner and plan.owner.histories and not plan.shapes)
    if plan.owner and is_counting:  # What a class tells of itself may depend on its objects.
        made_from = plan.owner.histories[0].made_from
        body = [plan.owner.making(list(map(python_text, made_from))), *body]
    given = [case.arguments[:-1] for case in cases]
    group = Group(target.name, "again", title, [], [()], body * len(cases))
    if plan.shapes:
        lines = [f"for {', '.join(plan.shapes)} in {CALLS}:", *indented(body)]
        calls = [arguments[0] if len(arguments) == 1 else arguments for arguments in given]
        group = group._replace(parameters=[CALLS], inputs=[(calls,)], lines=lines)
    [run] = runner.trial(group.parameters, group.lines).runs_of(group.inputs)
    fresh = [observation.snapshot for case in cases for observation in answers[case].observations]
    is_fresh = [observation.snapshot for observation in run.observations] == fresh
    if not run.faults and (is_fresh or is_counting or names_for_random(runner.reference)):
        yield group
    elif run.faults or _has_mutable_default(target.node):
        runner.notes.append(
            f"{target.name} keeps something from one call to the next, perhaps by mistake, so no "
            "case calls it twice. If it is a mistake, correct it and draft again."
        )
    else:
        runner.notes.append(
            f"{target.name} answers differently after earlier calls, and students are held to "
            "that. If it is no part of the task, correct it and draft again."
        )
        yield group


def _has_mutable_default(function: ast.FunctionDef) -> bool:
    defaults = (*function.args.defaults, *function.args.kw_defaults)
    return any(
        isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call) for default in defaults
    )


def _method_again(
    plan: Plan, answers: Mapping[Case, CaseRun], runner: ScriptRunner
) -> Iterator[Group]:
    assert plan.receiver
    cases = likeliest_to_show_changes(plan, answers)
    with_calls = any(case.arguments[-1] for case in cases)
    first, title = [plan.call], "It changes nothing, and is right when it is used again."
    values = [observation.value for run in answers.values() for observation in run.observations[:1]]
    if plan.target.promises_a_copy and all(type(value) in (list, dict, set) for value in values):
        first, title = [f"{plan.call}.clear()"], "It changes nothing, and its answer is a new one."
    lines = [*plan.set_up(with_calls), *first, plan.looking_at_call(), *plan.looking_at_objects()]
    names = [*plan.shapes, CALLS] if with_calls else list(plan.shapes)
    inputs = [case.arguments[: len(names)] for case in cases]
    yield from _if_sound(Group(plan.target.name, "again", title, names, inputs, lines), runner)


def constructor_groups(owner: ClassPlan, criterion: str, runner: ScriptRunner) -> Iterator[Group]:
    """What a constructor sets up may show only once the object has been used."""
    names = [*owner.state_shapes, *([CALLS] if owner.steps else [])]
    lines = [owner.building(list(owner.state_shapes)), *(owner.calling() if owner.steps else [])]
    inputs = [
        (*owner.state_of(history), history.calls)[: len(names)] for history in _telling(owner)
    ]
    if owner.changers and (looks := owner.looking(owner.variable)):
        title = f"A new `{owner.name}` is ready to be used."
        yield from _if_sound(Group(criterion, "ready", title, names, inputs, lines + looks), runner)


def two_object_groups(owner: ClassPlan, criterion: str, runner: ScriptRunner) -> Iterator[Group]:
    """Made with every default left alone, since a default is one object for all calls."""
    it, constructor = owner.variable, owner.constructor
    optional = constructor.optional if constructor else []
    places = [index for index, name in enumerate(owner.made_from) if name not in optional]
    own = [list(owner.state_shapes)[index] for index in places]
    second = free_name("second", [it, *own])
    theirs = [f"{second}_{name}" for name in own]
    names = [*own, *theirs, *([ITEMS] if owner.builder else []), *([CALLS] if owner.steps else [])]
    making = constructor.with_defaults() if constructor else None
    made = [
        making.call("", arguments) if making else f"{owner.name}()" for arguments in (own, theirs)
    ]
    using = [*owner.filling(names), *(owner.calling() if owner.steps else [])]
    looks = [*owner.looking(second), *owner.looking(it)]
    starts = [tuple(history.made_from[index] for index in places) for history in owner.histories]

    def inputs_for(history: History) -> Inputs:
        first = tuple(history.made_from[index] for index in places)
        other = max(
            starts, key=lambda start: sum(a != b for a, b in zip(start, first, strict=True))
        )
        used = [*([history.items] if owner.builder else []), history.calls]
        return (*first, *other, *used)[: len(names)]

    if not names or not looks:
        return
    lines = [f"{it} = {made[0]}", *using, f"{second} = {made[1]}", *looks]
    title = f"Each `{owner.name}` keeps its own data."
    inputs = list(map(inputs_for, _telling(owner, 3 * MAX_HISTORIES)))
    for group in _if_sound(Group(criterion, "two_objects", title, names, inputs, lines), runner):
        alone = [f"{second} = {made[1]}", *owner.looking(second)]
        if not names_for_random(runner.reference) and _differ(group, alone, runner):
            is_mistake = constructor and _has_mutable_default(constructor.node)
            what = "so no case makes two" if is_mistake else "and students are held to that"
            runner.notes.append(
                f"One `{owner.name}` affects the next that is made, {what}. If that is no part of "
                "the task, correct it and draft again."
            )
            if is_mistake:
                return
        yield group._replace(inputs=group.inputs[:MAX_HISTORIES])


def _differ(group: Group, alone: Sequence[str], runner: ScriptRunner) -> bool:
    """Whether the second object is not as it would be without the first."""
    scripts = (group.lines[:-1], alone)
    both, only_second = (
        runner.trial(group.parameters, lines).runs_of(group.inputs) for lines in scripts
    )
    seen = [
        [[observation.snapshot for observation in run.observations] for run in runs]
        for runs in (both, only_second)
    ]
    # The first object's methods may print, so only the ends are compared.
    return any(ours[len(ours) - len(own) :] != own for ours, own in zip(*seen, strict=True))


def _telling(owner: ClassPlan, most: int = MAX_HISTORIES) -> list[History]:
    """Short histories that end in each kind of call, with something in the object."""
    by_kind: dict[object, History] = {}
    for history in owner.histories:
        if history.items or not owner.builder:
            last = [call[0] for call in history.calls[-1:]]
            by_kind.setdefault((*last, min(len(history.items), 3)), history)
    kinds = sorted(by_kind.values(), key=lambda history: len(history.items) < 3)
    spread = owner.histories[:: -(-len(owner.histories) // most) or 1]
    return (kinds + [history for history in spread if history not in kinds])[:most]


def _if_sound(group: Group, runner: ScriptRunner) -> Iterator[Group]:
    """With only the inputs that the reference accepts."""
    runs = runner.trial(group.parameters, group.lines).runs_of(group.inputs)
    pairs = zip(group.inputs, runs, strict=True)
    kept = {
        repr(arguments): arguments
        for arguments, run in pairs
        if run.observations and not run.faults
    }
    if kept:
        yield group._replace(inputs=list(kept.values()))
