"""Every small change to a piece of Python: an operator, a constant, a name or a statement."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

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


class Mutation(NamedTuple):
    line: int
    column: int  # In bytes, as Python counts them.
    end_line: int
    end_column: int
    replacement: str

    def changed_line(self, text: str) -> str:
        return mutated(text, [self]).split("\n")[self.line - 1].strip()


def mutated(text: str, mutations: Iterable[Mutation]) -> str:
    """Every other line keeps its number. The mutations must not overlap."""
    lines = text.encode().split(b"\n")
    for one in sorted(mutations, reverse=True):
        start, end = lines[one.line - 1][: one.column], lines[one.end_line - 1][one.end_column :]
        padding = [b""] * (one.end_line - one.line)
        lines[one.line - 1 : one.end_line] = [start + one.replacement.encode() + end, *padding]
    return b"\n".join(lines).decode()


def mutations_of(roots: Iterable[ast.AST], swaps: Mapping[str, str]) -> list[Mutation]:
    return [
        _replacing(node, changed)
        for root in roots
        for node in _nodes(root)
        for changed in _variants(node, swaps)
    ]


def crashes_in(roots: Iterable[ast.AST]) -> list[Mutation]:
    """Each simple statement made to crash. A case kills one of these exactly when it runs it."""
    crash = ast.parse("[][0]").body[0]
    nodes = (node for root in roots for node in _nodes(root))
    return [
        _replacing(n, crash) for n in nodes if isinstance(n, ast.stmt) and not hasattr(n, "body")
    ]


def _replacing(node: Any, changed: ast.AST) -> Mutation:
    text = ast.unparse(changed)
    is_bare = isinstance(changed, ast.stmt | ast.Name | ast.Attribute | ast.Constant)
    text = text if is_bare and not text.startswith("-") else f"({text})"
    return Mutation(node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, text)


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
            for index, one in enumerate(operators):
                for other in _OPERATORS.get(type(one), ()):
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
