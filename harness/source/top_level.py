"""Which top-level statements a variable's value may come from."""

import ast
import re
from collections.abc import Collection

from harness.model.source import Source, descendants, last_name
from harness.source.scripts import bound_names, free_names

_DRAWING = frozenset({"figures", "gcf", "gca"})
_DRAWERS = frozenset({"plt", "pyplot", "sns", "plot", "ax", "axes", "fig"})
_CHANGING = re.compile(
    r"append|extend|insert|pop\w*|remove|sort|reverse|update|add\w*|clear|discard|set\w*|fi(t|ll)"
)
_DRAWING_NOTHING = frozenset({"show", "savefig", "close", "clf", "tight_layout"})


def statements_behind(source: Source, names: Collection[str]) -> list[ast.stmt]:
    """In their order. Imports and definitions are left out."""
    wanted, found = set(names), []
    is_drawing = not _DRAWING.isdisjoint(names)
    for statement in reversed(source.tree.body):
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
            continue
        mentions = set(map(last_name, descendants(statement)))
        if _changed_by(statement) & wanted or (
            is_drawing and mentions & _DRAWERS and not mentions & _DRAWING_NOTHING
        ):
            found.append(statement)
            wanted |= free_names(statement)
    return found[::-1]


def _changed_by(statement: ast.stmt) -> set[str]:
    """What it assigns, assigns a part of, or calls a method of for its effect."""
    parts = [
        node.value
        for node in descendants(statement)
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
    ]
    calls = (node.value for node in descendants(statement) if isinstance(node, ast.Expr))
    parts += [call.func for call in calls if isinstance(call, ast.Call) and _is_changing(call)]
    return bound_names(statement).union(*map(free_names, parts)) - {"*"}


def _is_changing(call: ast.Call) -> bool:
    is_in_place = any(given.arg == "inplace" for given in call.keywords)
    return is_in_place or bool(_CHANGING.fullmatch(getattr(call.func, "attr", "")))
