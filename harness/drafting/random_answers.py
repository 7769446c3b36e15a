"""Leaving out the cases whose answers depend on how the model answer draws from `random`."""

import ast
from collections.abc import Mapping, Sequence

from harness.drafting.draft_text import Group
from harness.drafting.inputs import Inputs
from harness.drafting.trials import ScriptRunner
from harness.model.required_interface import usage_with_helpers
from harness.model.source import Source, usages_in
from harness.source.scripts import bound_names

SHIFTS = (1, 2, 3, 5, 8, 13, 21)  # A coin may fall the same way under a few.


def without_random_answers(
    groups: Sequence[Group], runner: ScriptRunner
) -> tuple[list[Group], set[str]]:
    """The steady part of each group, and the criteria that draw for themselves and so have none."""
    names = names_for_random(runner.reference)
    if not names:
        return list(groups), set()
    usages = usages_in(runner.reference.values())
    kept, drawing = [], set()
    for group in groups:
        inputs = group.inputs or [()]
        steady = _steady(group, inputs, runner)
        kept += [group._replace(inputs=steady)] if steady else []
        is_own = names & usage_with_helpers(group.criterion, usages, ()).names
        if len(steady) < len(inputs) and (is_own or group.criterion not in usages):
            drawing.add(group.criterion)
    return [group for group in kept if group.criterion not in drawing], drawing


def names_for_random(reference: Mapping[str, Source]) -> set[str]:
    imports = (
        node for source in reference.values() for _, node in source.find(ast.Import, ast.ImportFrom)
    )
    return {
        name
        for node in imports
        if "random" in (getattr(node, "module", ""), *(alias.name for alias in node.names))
        for name in bound_names(node)
    }


def _steady(group: Group, inputs: Sequence[Inputs], runner: ScriptRunner) -> list[Inputs]:
    lines = ["import random", "random.getrandbits(32 * _shift)", *group.helper, *group.lines]
    trial = runner.trial([*group.parameters, "_shift"], lines)
    runs = [trial.runs_of([(*arguments, shift) for arguments in inputs]) for shift in (0, *SHIFTS)]
    return [
        arguments
        for arguments, *own in zip(inputs, *runs, strict=True)
        if all(run.observations == own[0].observations and not run.faults for run in own)
    ]
