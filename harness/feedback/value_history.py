"""Where no line can be named: how the function's variables changed in the case that failed."""

import ast
from collections.abc import Sequence
from typing import Any

from harness.model.messages import clipped
from harness.model.source import Scope, Source
from harness.values.display import show
from harness.values.kinds.objects import Instance

MAX_FOLLOWED, MAX_ROWS, MAX_ROW_WIDTH, MAX_VALUE_WIDTH = 16, 12, 72, 44

Change = tuple[int, Sequence[tuple[str, Any]]]  # A line, and the values that it left changed.


def followed_in(scopes: Sequence[Scope]) -> tuple[str, ...]:
    """The parameters, the variables, and the attributes that are used on `self`."""
    names = []
    for node in (node for scope in scopes for node in scope.nodes):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()) if name not in (
                "self",
                "_",
            ):
                names.append(name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                names.append(f"self.{name}")
    return tuple(dict.fromkeys(names))[:MAX_FOLLOWED]


def history_of(source: Source, changes: Sequence[Change], is_whole: bool) -> tuple[str, ...]:
    """Nothing, if it would only repeat what the function was given."""
    rows = [_row(source, *change) for change in changes if 0 < change[0] <= len(source.lines)]
    if not is_whole:
        rows = [*rows[:MAX_ROWS], "... and so on"]
    elif rows[MAX_ROWS + 1 :]:
        half = MAX_ROWS // 2
        rows = [*rows[:half], f"... {len(rows) - MAX_ROWS} more changes", *rows[-half:]]
    return tuple(rows) if len(changes) > 1 else ()


def brief(value: Any) -> str:
    is_one_part = isinstance(value, Instance) and len(value.attributes) == 1
    part = next(iter(value.attributes.values())) if is_one_part else None
    return part if type(part) is str else show(value)


def _row(source: Source, line: int, values: Sequence[tuple[str, Any]]) -> str:
    is_call = source.code_at(line).startswith(("def ", "@"))
    parts = (f"{name} = {clipped(brief(value), MAX_VALUE_WIDTH)}" for name, value in values)
    place = "called with" if is_call else f"{source.place(line)}:"
    return clipped(f"{place} {', '.join(parts)}", MAX_ROW_WIDTH)
