"""What a function is made of, whatever its names, comments and idle statements."""

import ast
import base64
import builtins
import zlib
from array import array
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from harness.model.source import Scope, Source, descendants

GRAM = 8
_KEPT_BUILTINS = frozenset(dir(builtins))


class Print(NamedTuple):
    file: str
    function: str
    first_line: int
    last_line: int
    packed_grams: str

    @property
    def grams(self) -> "array[int]":
        return array("I", base64.b64decode(self.packed_grams))


def fingerprints(
    sources: Iterable[Source], provided: Collection[str], kept_names: Collection[str]
) -> list[Print]:
    prints = []
    for source in sources:
        for scope in source.scopes:
            if scope.name in provided or (scope.class_name and not scope.function):
                continue
            tokens = list(_tokens(scope, kept_names))
            windows = zip(*(tokens[start:] for start in range(GRAM)), strict=False)
            # Unlike that of a string, the hash of a tuple of ints is the same in every process.
            if grams := {hash(window) & 0xFFFFFFFF for window in windows}:
                statements = [scope.function] if scope.function else _loose_code(source)
                lines = statements[0].lineno, statements[-1].end_lineno or 0
                packed = base64.b64encode(array("I", sorted(grams))).decode()
                prints.append(Print(source.name, scope.name or "(top level)", *lines, packed))
    return prints


def _loose_code(source: Source) -> list[Any]:
    """The statements after the last definition, where there are any."""
    body = source.tree.body
    defined = [i for i, one in enumerate(body) if isinstance(one, ast.FunctionDef | ast.ClassDef)]
    return body[max(defined, default=-1) + 1 :] or body[:1]


def _tokens(scope: Scope, kept_names: Collection[str]) -> Iterator[int]:
    skipped = set(_idle_nodes(scope))
    for node in scope.nodes:
        if node not in skipped:
            kind = type(node)
            name = node.id if kind is ast.Name else node.attr if kind is ast.Attribute else ""
            is_kept = name in kept_names or (kind is ast.Name and name in _KEPT_BUILTINS)
            yield _token(name if is_kept else kind.__name__)


@cache
def _token(text: str) -> int:
    return zlib.crc32(text.encode())


def _idle_nodes(scope: Scope) -> Iterator[ast.AST]:
    """Docstrings, annotations, `pass`, dead stores, and code that can never run."""
    read = {node.id for node in scope.find(ast.Name) if isinstance(node.ctx, ast.Load)}
    statements = scope.find(ast.Pass, ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.While)
    idle = [
        one for one in (*statements, *scope.find(ast.Assert, ast.For)) if _is_idle(one, read, scope)
    ]
    idle += [one.annotation for one in scope.find(ast.arg) if one.annotation]
    idle += [one.returns for one in scope.find(ast.FunctionDef) if one.returns]
    for node in idle:
        yield from descendants(node)


def _is_idle(statement: ast.stmt, read: set[str], scope: Scope) -> bool:
    match statement:
        case (
            ast.Pass()
            | ast.Expr(value=ast.Constant() | ast.Name())
            | ast.Assert(test=ast.Constant())
        ):
            return True
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=same)) if name == same:
            return True
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)):
            # A file's constants are read from its functions, and a method call may do work.
            return name not in read and not (
                scope.function and any(type(n) is ast.Attribute for n in descendants(statement))
            )
        case ast.If(test=ast.Constant(value=runs)) | ast.While(test=ast.Constant(value=runs)) if (
            not runs
        ):
            return not statement.orelse
        case ast.If(body=body, orelse=[]) | ast.For(body=body, orelse=[]):
            return all(_is_idle(inner, read, scope) for inner in body)
    return False
