"""Every small change to a piece of Python: an operator, a constant, a name or a statement."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from harness.edits.edit import Edit, replacing
from harness.model.source import is_bare_constant

_OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def mutations_of(roots: Iterable[ast.AST], text: str, swaps: Mapping[str, str]) -> list[Edit]:
    lines = text.split("\n")
    return [
        replacing(lines, node, _text_of(changed))
        for root in roots
        for node in _nodes(root)
        for changed in _variants(node, swaps)
    ]


def stops_for(roots: Iterable[ast.AST], text: str) -> list[Edit]:
    """Each simple statement made to exit. `with raises():` would take a crash for an answer."""
    lines, nodes = text.split("\n"), (node for root in roots for node in _nodes(root))
    simple = (node for node in nodes if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    return [replacing(lines, node, "raise SystemExit(99)") for node in simple]


def _text_of(changed: ast.AST) -> str:
    text = ast.unparse(changed)
    is_bare = isinstance(changed, ast.stmt | ast.Name | ast.Attribute | ast.Constant)
    return text if is_bare and not text.startswith("-") else f"({text})"


def _nodes(root: Any) -> Iterator[Any]:
    """Without what no task judges: docstrings, annotations, preconditions and errors' wording.

    Nor the insides of f-strings and patterns, whose positions are vague.
    """
    is_unjudged = isinstance(root, ast.Assert | ast.Import | ast.ImportFrom | ast.pattern)
    if is_unjudged or is_bare_constant(root):
        return
    if hasattr(root, "lineno"):
        yield root
    for field, value in ast.iter_fields(root):
        if field not in ("annotation", "returns", "decorator_list", "exc", "cause"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and not isinstance(root, ast.JoinedStr):
                    yield from _nodes(child)


def _variants(node: Any, swaps: Mapping[str, str]) -> Iterator[ast.AST]:
    def with_fields(**fields: Any) -> Any:
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.Expr() | ast.Assign() | ast.Return() | ast.Raise() | ast.Delete():
            yield ast.Pass()
        case ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.AugAssign(op=operator):
            yield ast.Pass()
            yield from (with_fields(op=other()) for other in _OPERATORS.get(type(operator), ()))
        case ast.Compare(ops=operators):
            for index, comparison in enumerate(operators):
                for other in _OPERATORS.get(type(comparison), ()):
                    yield with_fields(ops=[*operators[:index], other(), *operators[index + 1 :]])
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            yield from (with_fields(op=other()) for other in _OPERATORS.get(type(operator), ()))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield from (ast.Constant(not value), ast.Constant(None))
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)):
            yield from (ast.Constant(value + "x"), ast.Constant(value[1:] if value else " "))
        case ast.Name(id=name, ctx=ast.Load()) if name in swaps:
            yield with_fields(id=swaps[name])
        case ast.Name(id=name, ctx=ast.Load()) if name.isupper():
            yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        case ast.Attribute(attr=name) if name in swaps:
            yield with_fields(attr=swaps[name])
