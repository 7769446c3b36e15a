"""Compiling student code so that a worker can count its steps and survive its import.

Every loop turn and call does `__step__()`, and a call notes its name in `__entered__`. The module's
definitions, and every statement of it or a class that can fail, run between `__begin__` and
`__finish__`. An annotation goes through `__annotation__`, so that it cannot fail. In a
`__hash__`, `id` and `hash` go through `__steadied__`, so that no address decides the result. The
tree that is given is shared with other steps, so changed nodes are copies.
"""

import ast
import sys
from functools import lru_cache
from types import CodeType
from typing import Any, TypeVar

from harness.model.source import BLOCKS, WHILE_STEP_WIDTH, is_bare_constant

RECURSION_LIMIT = 4_000  # Each `elif` of a chain is one level deeper in the tree.

_Node = TypeVar("_Node", bound=ast.AST)
_LOAD, _STORE = ast.Load(), ast.Store()
_ANNOTATED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.AnnAssign)
_PLAIN_TYPES = frozenset({"int", "float", "str", "bool", "list", "dict", "set", "tuple"})


def compile_counted(tree: ast.Module, text: str, name: str, guarded: bool = True) -> CodeType:
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_limit, RECURSION_LIMIT))
    try:
        instrumenter = _Instrumenter(_lines_that_may_repeat(text), _quotes_annotations(tree))
        body = instrumenter.block(tree.body, "", guarded)
        return compile(ast.Module(body, []), name, "exec", dont_inherit=True, optimize=0)
    finally:
        sys.setrecursionlimit(usual_limit)


@lru_cache(maxsize=1)
def _lines_that_may_repeat(text: str) -> set[int]:
    lines = enumerate(text.split("\n"), 1)
    return {number for number, line in lines if "for" in line or "lambda" in line}


def _quotes_annotations(tree: ast.Module) -> bool:
    futures = (statement for statement in tree.body if type(statement) is ast.ImportFrom)
    return any(
        alias.name == "annotations"
        for future in futures
        if future.module == "__future__"
        for alias in future.names
    )


class _Instrumenter:
    def __init__(self, repeating_lines: set[int], quotes_annotations: bool) -> None:
        self._quotes_annotations = quotes_annotations
        # Expressions are most of a tree, and only those on these lines need to be walked.
        self._repeating_lines = repeating_lines

    def block(self, statements: list[Any], scope: str, guarded: bool = False) -> list[Any]:
        rewritten = [self._statement(statement, scope, guarded) for statement in statements]
        if not guarded:
            return rewritten
        return [
            _guard(statement)
            if _can_fail(statement) or (not scope and type(statement) is ast.FunctionDef)
            else statement
            for statement in rewritten
        ]

    def _statement(self, original: Any, scope: str, guarded: bool) -> Any:
        if type(original) in _ANNOTATED and not self._quotes_annotations:
            original = _with_safe_annotations(original)
        if scope and _defines_hash(original):
            original = _with_steady_hashes(original)
        compound = hasattr(original, "body") or isinstance(original, ast.Match)
        if not compound:
            return self._expression(original)
        node = _copy(original)
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            scope += node.name
            inner = scope + ("." if isinstance(node, ast.ClassDef) else ".<locals>.")
        else:
            inner = scope
        for field in node._fields:
            value: Any = getattr(node, field, None)
            if field in BLOCKS:
                value = self.block(value, inner, guarded and isinstance(node, ast.ClassDef))
            else:
                value = self._expression(value)
            setattr(node, field, value)
        if isinstance(node, ast.While | ast.For | ast.AsyncFor):
            step = _call(node, "__step__")
            step.end_col_offset = WHILE_STEP_WIDTH if isinstance(node, ast.While) else 0
            node.body.insert(0, _at(node, ast.Expr(step)))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = 1 if is_bare_constant(node.body[0]) else 0
            node.body[first:first] = _entry(node, scope, node.body[first:])
        return node

    def _expression(self, original: Any) -> Any:
        if isinstance(original, list):
            return [self._expression(item) for item in original]
        if not isinstance(original, ast.AST) or not original._fields:
            return original
        if hasattr(original, "lineno"):
            span = range(original.lineno, original.end_lineno + 1)  # type: ignore[attr-defined]
            if self._repeating_lines.isdisjoint(span):
                return original
        node: Any = _copy(original)
        for field in node._fields:
            setattr(node, field, self._expression(getattr(node, field, None)))
        if isinstance(node, ast.Lambda):
            node.body = _at(node, ast.BoolOp(ast.Or(), [_call(node, "__step__"), node.body]))
        elif isinstance(node, ast.comprehension):
            step = _call(node.target, "__step__")
            node.ifs.insert(0, _at(node.target, ast.UnaryOp(ast.Not(), step)))
        return node


def _defines_hash(statement: Any) -> bool:
    if type(statement) is ast.Assign:
        return getattr(statement.targets[0], "id", "") == "__hash__"
    return type(statement) is ast.FunctionDef and statement.name == "__hash__"


def _with_steady_hashes(original: Any) -> Any:
    if isinstance(original, list):
        return [_with_steady_hashes(item) for item in original]
    if not isinstance(original, ast.AST) or not original._fields:
        return original
    node: Any = _copy(original)
    for field in node._fields:
        setattr(node, field, _with_steady_hashes(getattr(node, field, None)))
    if type(node) is ast.Call and getattr(node.func, "id", "") in ("id", "hash"):
        node.func = _at(node, ast.Call(_at(node, ast.Name("__steadied__", _LOAD)), [node.func], []))
    return node


def _with_safe_annotations(original: Any) -> Any:
    """Of a function, its parameters, or an assignment."""
    if isinstance(original, list):
        return [_with_safe_annotations(item) for item in original]
    if original is None:
        return None
    node = _copy(original)
    for field, value in vars(original).items():
        if field in ("args", "posonlyargs", "kwonlyargs", "vararg", "kwarg"):
            setattr(node, field, _with_safe_annotations(value))
        elif field in ("annotation", "returns") and not _is_plain(value):
            setattr(node, field, _call(value, "__annotation__", ast.unparse(value)))
    return node


def _is_plain(annotation: ast.expr | None) -> bool:
    is_constant = annotation is None or type(annotation) is ast.Constant
    return is_constant or getattr(annotation, "id", "") in _PLAIN_TYPES


def _entry(function: Any, qualified_name: str, body: list[ast.stmt]) -> list[ast.stmt]:
    entered = _at(function, ast.Name("__entered__", _LOAD))
    key = _at(function, ast.Constant(qualified_name))
    slot = _at(function, ast.Subscript(entered, key, _STORE))
    noting = ast.Assign([slot], _at(function, ast.Constant(None)))
    match body:
        case [ast.Return(value=ast.Attribute(value=ast.Name()))]:
            return [_at(function, noting)]  # A plain getter cannot repeat, and is most calls.
    return [_at(function, noting), _at(function, ast.Expr(_call(function, "__step__")))]


def _can_fail(statement: ast.stmt) -> bool:
    if getattr(statement, "is_lazy", False):
        return False  # It runs nothing yet, and Python refuses one inside a `try`.
    match statement:
        case ast.FunctionDef(args=arguments, decorator_list=decorators, returns=returns):
            parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
            evaluated = [returns, *decorators, *arguments.defaults, *arguments.kw_defaults]
            evaluated += [parameter.annotation for parameter in parameters]
            return any(part and not isinstance(part, ast.Constant) for part in evaluated)
        case ast.ImportFrom(module="__future__") | ast.Pass() | ast.Assign(value=ast.Constant()):
            return False
    return not is_bare_constant(statement)


def _guard(statement: ast.stmt) -> ast.stmt:
    line = statement.lineno
    is_definition = hasattr(statement, "body") and not statement.col_offset
    name = getattr(statement, "name", "") if is_definition else ""
    defines = bool(name) or statement.col_offset > 0

    def finish(failed: bool) -> list[ast.stmt]:
        return [_at(statement, ast.Expr(_call(statement, "__finish__", line, name, failed)))]

    attempt = _at(statement, ast.If(_call(statement, "__begin__", line, defines), [statement], []))
    handler = _at(statement, ast.ExceptHandler(None, None, finish(True)))
    return _at(statement, ast.Try([attempt], [handler], finish(False), []))


def _call(place: Any, name: str, *constants: Any) -> ast.expr:
    arguments: list[ast.expr] = [_at(place, ast.Constant(value)) for value in constants]
    return _at(place, ast.Call(_at(place, ast.Name(name, _LOAD)), arguments, []))


def _at(place: Any, node: _Node) -> _Node:
    line = place.lineno
    vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return node


def _copy(node: _Node) -> _Node:
    clone = type(node).__new__(type(node))
    vars(clone).update(vars(node))
    return clone
