"""A draft's cases for a notebook: the variables that it leaves, and the figures that it draws."""

import ast
from collections.abc import Iterator

from harness.drafting.draft_text import Group
from harness.drafting.trials import ScriptRunner
from harness.model.cases import Seen
from harness.model.messages import listed
from harness.model.required_interface import module_name
from harness.model.source import Source
from harness.values.kinds.descriptions import TOO_LARGE
from harness.values.kinds.objects import Instance
from harness.values.kinds.pictures import Plot
from harness.values.snapshots import incomparable_in

PLOTS = "plots"


def variable_groups(model: Source, starter: Source | None, runner: ScriptRunner) -> Iterator[Group]:
    """Those that the starter leaves to be filled in. With no starter, all that can be compared."""
    module, own = module_name(model.name), _assignments(model)
    given = _assignments(starter) if starter else {}
    names = [name for name in own if given.get(name, own[name] * bool(starter)) != own[name]]
    script = [f"import {module}", f"look(eval(text, vars({module})) if text else figures())"]
    runs = runner.trial(["text"], script).runs_of([(text,) for text in (*names, "")])
    kept = []
    for name, run in zip((*names, ""), runs, strict=True):
        looks = [seen for seen in run.observations if seen.kind == Seen.VALUE and not run.faults]
        if not name and looks and looks[0].value and _draws(model, starter):
            lines = ["look(figures())"]
            yield Group(
                PLOTS, "drawn", "It draws what it should.", [], [], lines, module=model.name
            )
        elif name and looks and _is_comparable(looks[0].snapshot, looks[0].value):
            kept.append(name)
            lines = [f"look({module}.{name})"]
            yield Group(
                name, "is_right", f"`{name}` has the right value.", [], [], lines, module=model.name
            )
    if kept and not starter:
        runner.notes.append(
            f"{listed(kept, 30)} must have these names in a student's notebook. Give a --starter, "
            "or take out of cases.py and assignment.toml any that the handout does not ask for."
        )


def _assignments(source: Source) -> dict[str, str]:
    """Each name that a top-level statement sets by itself, with the code that sets it."""
    found: dict[str, str] = {}
    for statement in source.tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and name[0] != "_"
            ):
                found[name] = found.get(name, "") + ast.dump(value)
    return found


def _draws(model: Source, starter: Source | None) -> bool:
    def loose(source: Source) -> list[str]:
        return [ast.dump(node) for node in source.tree.body if isinstance(node, ast.Expr)]

    return not starter or loose(model) != loose(starter)


def _is_comparable(snapshot: object, value: object) -> bool:
    is_opaque = isinstance(value, Instance | Plot) or "'linked'" in str(snapshot)[:20]
    return not (is_opaque or snapshot == TOO_LARGE.snapshot or incomparable_in(snapshot))
