"""Every small change to a solution's 18 methods and main program."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tests.support.programs import METHODS, Program

MAIN = "main"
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
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_TWINS = (
    "getNext getPrevious",
    "setNext setPrevious",
    "getHead getTail",
    "add append",
    "getRank getSuit",
    "VALID_RANKS VALID_SUITS",
    "__head __tail",
    "__rank __suit",
    "__deck __playingPile",
    "__clubs __hearts",
    "__spades __diamonds",
    "rigGame dealGame",
    "drawThree playPileToFoundation",
)
_SWAPS = {one: other for pair in _TWINS for one, other in (pair.split(), pair.split()[::-1])} | {
    "pop": "getTail",
    "peak": "pop",
    "turnOver": "isFaceUp",
}


@dataclass(frozen=True)
class Mutation:
    target: str  # A method's criterion id, or `MAIN`.
    position: int  # Among the target's nodes.
    variant: int
    description: str


def mutations_of(program: Program) -> list[Mutation]:
    found = []
    for target, root in _targets(ast.parse(program.lib), ast.parse(program.main or "")).items():
        for position, node in enumerate(_nodes(root)):
            for variant, changed in enumerate(_variants(node)):
                before, after = (ast.unparse(one).split("\n")[0] for one in (node, changed))
                description = f"line {node.lineno}: {before}  =>  {after}"
                found.append(Mutation(target, position, variant, description))
    return found


def mutated(program: Program, mutations: Sequence[Mutation]) -> Program:
    """At most one mutation a target. Only the lines that change are written anew."""
    for mutation in mutations:
        in_main = mutation.target == MAIN
        text = (program.main or "") if in_main else program.lib
        tree = ast.parse(text)
        node = _nodes(_targets(tree, tree)[mutation.target])[mutation.position]
        changed = ast.unparse(list(_variants(node))[mutation.variant])
        text = _spliced(text, node, changed if isinstance(node, ast.stmt) else f"({changed})")
        program = replace(program, main=text) if in_main else replace(program, lib=text)
    return program


def _spliced(text: str, node: Any, replacement: str) -> str:
    lines = text.encode().split(b"\n")
    start = lines[node.lineno - 1][: node.col_offset]
    end = lines[node.end_lineno - 1][node.end_col_offset :]
    if isinstance(getattr(node, "ctx", None), ast.Store):
        replacement = replacement[1:-1]
    lines[node.lineno - 1 : node.end_lineno] = [start + replacement.encode() + end]
    return b"\n".join(lines).decode()


def _targets(lib: ast.Module, main: ast.Module) -> dict[str, ast.AST]:
    methods = {
        f"{owner.name}.{member.name}": member
        for owner in lib.body
        if isinstance(owner, ast.ClassDef)
        for member in owner.body
        if isinstance(member, ast.FunctionDef)
    }
    return {name: methods[name] for name in METHODS if name in methods} | {MAIN: main}


def _nodes(root: ast.AST) -> list[Any]:
    """Without docstrings, annotations, and the insides of f-strings, whose positions are vague."""
    found: list[Any] = []
    for field, value in ast.iter_fields(root):
        for child in value if isinstance(value, list) else [value]:
            is_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            is_annotation = field in ("annotation", "returns")
            if isinstance(child, ast.AST) and not (is_docstring or is_annotation):
                found += [child] * hasattr(child, "lineno")
                found += [] if isinstance(child, ast.JoinedStr) else _nodes(child)
    return found


def _variants(node: Any) -> Iterator[ast.AST]:
    def with_fields(**fields: Any) -> Any:
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.Expr() | ast.Assign() | ast.Return() | ast.Assert() | ast.Raise():
            yield ast.Pass()
        case ast.AugAssign(op=operator):
            yield ast.Pass()
            yield from (with_fields(op=other()) for other in _OPERATORS.get(type(operator), ()))
        case ast.Compare(ops=[operator]):
            yield from (with_fields(ops=[other()]) for other in _OPERATORS.get(type(operator), ()))
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            yield from (with_fields(op=other()) for other in _OPERATORS.get(type(operator), ()))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield from (ast.Constant(not value), ast.Constant(None))
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)):
            yield from (ast.Constant(value + "x"), ast.Constant(value[1:] if value else " "))
        case ast.Name(id=name, ctx=ast.Load()) if name.isupper():
            yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        case ast.Attribute(attr=name) if name in _SWAPS:
            yield with_fields(attr=_SWAPS[name])
