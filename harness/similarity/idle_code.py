"""Code that does nothing, and so can be added to a copy for free."""

import ast
from collections.abc import Set
from typing import Any

from harness.model.source import Scope, descendants

_MAYBE_IDLE = (
    *(ast.Pass, ast.Expr, ast.Assert),
    *(ast.Assign, ast.AnnAssign, ast.AugAssign),
    *(ast.If, ast.While, ast.For),
)
_PURE_FUNCTIONS = frozenset({"len", "str", "int", "float", "bool", "list", "range", "abs", "id"})
# Each round finds the stores that only the last round's dead stores read.
_MAX_ROUNDS = 4


def working_nodes(scope: Scope) -> list[Any]:
    """Its nodes but for docstrings, annotations, `pass`, dead stores and code that never runs."""
    annotations = [node.annotation for node in scope.find(ast.arg, ast.AnnAssign)]
    annotations += [function.returns for function in scope.find(ast.FunctionDef)]
    idle = {annotation: descendants(annotation) for annotation in annotations if annotation}
    read = {node for node in scope.find(ast.Name) if isinstance(node.ctx, ast.Load)}
    names = None
    for _ in range(_MAX_ROUNDS):
        read.difference_update(*idle.values())
        if names == (names := {node.id for node in read}):
            break
        for statement in scope.find(*_MAYBE_IDLE):
            if statement not in idle and _is_idle(statement, names):
                idle[statement] = descendants(statement)
    # Skipped by position, because every `+` in a file is one and the same node.
    working, nodes = [], iter(scope.nodes)
    for node in nodes:
        if node in idle:
            for _ in idle[node][1:]:
                next(nodes)
        else:
            working.append(node)
    return working


def _is_idle(statement: ast.stmt, read: Set[str]) -> bool:
    match statement:
        case ast.Expr(value=value):
            return _is_pure(value)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=same)) if name == same:
            return True
        case (
            ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
            | ast.AugAssign(target=ast.Name(id=name))
        ):
            return name not in read and (not statement.value or _is_pure(statement.value))
        case ast.If(test=ast.Constant(value=runs)) | ast.While(test=ast.Constant(value=runs)) if (
            not runs
        ):
            return not statement.orelse
        case ast.If() | ast.For():
            return all(_is_idle(inner, read) for inner in (*statement.body, *statement.orelse))
        case ast.Pass() | ast.Assert(test=ast.Constant()):
            return True
    return False


def _is_pure(value: ast.expr) -> bool:
    if type(value) is ast.Call and not _is_pure_call(value):
        return False
    return all(_is_pure_call(node) for node in descendants(value) if type(node) is ast.Call)


def _is_pure_call(call: ast.Call) -> bool:
    match call.func:
        case ast.Name(id=name):
            return name in _PURE_FUNCTIONS
        case ast.Attribute(value=ast.Constant()):
            return True
    return False
