"""Where no line can be named: how the function's variables changed in the case that failed."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from harness.model.messages import clipped
from harness.model.source import Scope, Source
from harness.values.display import show
from harness.values.kinds.objects import Instance

MAX_FOLLOWED, MAX_ROWS, MAX_ROW_WIDTH, MAX_VALUE_WIDTH = 16, 12, 72, 44

MAX_DEPTH = 8


class Change(NamedTuple):
    line: int  # 0 as the function starts.
    function: str
    depth: int  # In calls.
    values: Sequence[tuple[str, Any]]  # Those that are new. What is given back has no name.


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
    """Nothing, if it would only repeat what the function was given and gave back."""
    rows = [_row(source, change) for change in changes if 0 <= change.line <= len(source.lines)]
    if not is_whole:
        rows = [*rows[:MAX_ROWS], "... and so on"]
    elif rows[MAX_ROWS + 1 :]:
        half = MAX_ROWS // 2
        rows = [*rows[:half], f"... {len(rows) - MAX_ROWS} more changes", *rows[-half:]]
    has_news = len(changes) > 2 or any(
        name for own in changes if own.line for name, _ in own.values
    )
    return tuple(rows) if has_news else ()


def brief(value: Any) -> str:
    is_one_part = isinstance(value, Instance) and len(value.attributes) == 1
    part = next(iter(value.attributes.values())) if is_one_part else None
    return part if type(part) is str else show(value)


def _row(source: Source, change: Change) -> str:
    texts = {name: clipped(brief(value), MAX_VALUE_WIDTH) for name, value in change.values}
    values = ", ".join(f"{name} = {text}" for name, text in texts.items())
    if not change.line:
        row = f"{change.function} starts" + f" with {values}" * bool(values)
    else:
        what = f"{change.function} gives {texts['']}" if "" in texts else values
        row = f"{source.place(change.line)}: {what}"
    return clipped("  " * min(change.depth, MAX_DEPTH) + row, MAX_ROW_WIDTH)
