"""Cutting cases.py into scripts: each case's function, with the top-level code that it needs.

A worker runs the script afresh for every case, so no case sees another's leavings, and a name that
a student lacks fails only the scripts that import it. The student is shown the same lines.
"""

import ast
import copy
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import Any

from harness.model.cases import CASES_FILE
from harness.model.source import BLOCKS, descendants, is_bare_constant, last_name
from harness.source.step_counter import compile_counted

_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Assert, ast.Delete)


@dataclass(frozen=True)
class Script:
    function: ast.FunctionDef  # Without its decorators.
    prelude: tuple[ast.stmt, ...]

    @property
    def body(self) -> list[ast.stmt]:
        return [statement for statement in self.function.body if not is_bare_constant(statement)]


class CasesFile:
    """`exports` has the names that `from module import *` gives, for the reference's modules."""

    def __init__(self, text: str, tree: ast.Module, exports: Mapping[str, Sequence[str]]) -> None:
        self._text = text
        self._answer_lines: dict[str, frozenset[int]] = {}
        self._tree, self._exports = tree, exports

    # These wait until they are needed: a right upload is shown no script.
    @cached_property
    def _statements(self) -> list[ast.stmt]:
        return [single for node in self._tree.body for single in _singly(node, self._exports)]

    @cached_property
    def _functions(self) -> dict[str, ast.FunctionDef]:
        return {node.name: node for node in self._statements if isinstance(node, ast.FunctionDef)}

    @cached_property
    def _bound(self) -> dict[int, set[str]]:
        return {id(statement): bound_names(statement) for statement in self._statements}

    @cached_property
    def _free(self) -> dict[int, set[str]]:
        return {id(statement): free_names(statement) for statement in self._statements}

    @cached_property
    def _may_change(self) -> dict[int, set[str]]:
        return {id(statement): self._changed_by(statement) for statement in self._statements}

    def script(self, name: str) -> Script:
        function = self._functions[name]
        return Script(function, self.needed_by(self._free[id(function)], besides=function))

    def line_of(self, name: str) -> int:
        """Of a function's `def`, or 0 if it is not in this file."""
        return self._functions[name].lineno if name in self._functions else 0

    def exceptions_at(self, line: int) -> tuple[str, ...]:
        """The kinds that the `with raises(...)` at this line names."""
        calls = (call for call in self._calls_of("raises") if call.lineno >= line)
        nearest = min(calls, key=lambda call: call.lineno, default=None)
        return tuple(map(ast.unparse, nearest.args)) if nearest else ()

    def answer_lines(self, name: str) -> frozenset[int]:
        """The lines whose `look` is at what a function or method of this name returns."""
        if name not in self._answer_lines:
            looks = (call for call in self._calls_of("look") if call.args)
            lines = (look.lineno for look in looks if _is_answer_of(look.args[0], name))
            self._answer_lines[name] = frozenset(lines)
        return self._answer_lines[name]

    def _calls_of(self, name: str) -> Iterator[ast.Call]:
        return (call for call in self._calls if last_name(call.func) == name)

    @cached_property
    def _calls(self) -> list[ast.Call]:
        nodes = (node for statement in self._statements for node in descendants(statement))
        return [node for node in nodes if isinstance(node, ast.Call)]

    def needed_by(self, names: Collection[str], besides: object = None) -> tuple[ast.stmt, ...]:
        """The statements that define these names, or may change what they hold, and so on."""
        wanted, taken = set(names), set[int]()
        changeable: set[str] = set()
        while fresh := [
            statement
            for statement in self._statements
            if id(statement) not in taken and statement is not besides
            if self._bound[id(statement)] & wanted or self._may_change[id(statement)] & changeable
        ]:
            for statement in fresh:
                taken.add(id(statement))
                wanted |= self._free[id(statement)]
                if not isinstance(statement, ast.FunctionDef | ast.ImportFrom):
                    changeable |= self._bound[id(statement)]
        return tuple(statement for statement in self._statements if id(statement) in taken)

    def _changed_by(self, statement: ast.stmt) -> set[str]:
        """What it assigns to a part of. A bare call or a loop may change whatever it mentions."""
        if isinstance(statement, ast.Expr | ast.For | ast.While | ast.With):
            names = free_names(statement)
            return names.union(
                *(free_names(self._functions[n]) for n in names & self._functions.keys())
            )
        nodes = () if isinstance(statement, ast.FunctionDef) else descendants(statement)
        return {
            name
            for node in nodes
            if isinstance(node, ast.Attribute | ast.Subscript) and type(node.ctx) is not ast.Load
            for name in free_names(node.value)
        }

    def compiled(
        self, names: Collection[str], printing: Collection[str]
    ) -> dict[str, tuple[CodeType, ...]]:
        """For a worker. `printing` names the calls whose output is compared; "*" is all."""
        codes: dict[int, CodeType] = {}

        def code_of(statement: ast.stmt) -> CodeType:
            if id(statement) not in codes:
                is_definition = isinstance(statement, ast.FunctionDef)
                body = _listening([statement], printing) if is_definition else [statement]
                tree = ast.Module(body, [])
                codes[id(statement)] = compile_counted(tree, self._text, CASES_FILE, guarded=False)
            return codes[id(statement)]

        scripts = {name: self.script(name) for name in names}
        return {
            name: tuple(map(code_of, (*script.prelude, script.function)))
            for name, script in scripts.items()
        }


def _is_answer_of(looked_at: ast.expr, name: str) -> bool:
    nodes = descendants(looked_at)
    if any(isinstance(node, ast.Is | ast.IsNot) for node in nodes):
        return False  # That is about which object it is, and not about its value.
    start = looked_at.lineno, looked_at.col_offset
    return any(
        isinstance(node.func, ast.Attribute) or (node.lineno, node.col_offset) == start
        for node in nodes
        if isinstance(node, ast.Call) and last_name(node.func) == name
    )


def _singly(node: ast.stmt, exports: Mapping[str, Sequence[str]]) -> Iterator[ast.stmt]:
    """One import for each name, and functions without their `@case` or annotations."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        starred = exports.get(getattr(node, "module", "")) if node.names[0].name == "*" else None
        for alias in node.names if starred is None else map(ast.alias, starred):
            single = copy.copy(node)
            single.names = [ast.copy_location(alias, node)]
            yield single
    elif isinstance(node, ast.FunctionDef):
        plain = copy.copy(node)
        plain.decorator_list = [
            decorator for decorator in node.decorator_list if not is_case_mark(decorator)
        ]
        plain.body = list(map(_with_calls_written_out, node.body))
        plain.args, plain.returns = copy.deepcopy(node.args), None
        for parameter in descendants(plain.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        yield plain
    else:
        yield node


def _with_calls_written_out(statement: ast.stmt) -> ast.stmt:
    """`make_calls` as its loop, so that each call is the case's own and can be shown as one."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("make_calls"), [ast.Name(thing), ast.Name(calls)], [])):
            text = f"for _method, *_given in {calls}: getattr({thing}, _method)(*_given)"
            loop = ast.parse(text).body[0]
            for node in ast.walk(loop):
                ast.copy_location(node, statement)
            return loop
    return statement


def is_case_mark(decorator: ast.expr) -> bool:
    called = getattr(decorator, "func", decorator)
    return last_name(called) == "case"


def bound_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in descendants(statement):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
    return names


def free_names(root: ast.AST) -> set[str]:
    """The names that it takes from the top level. A star import may be where any comes from."""
    nodes = descendants(root)
    names = {node.id for node in nodes if isinstance(node, ast.Name)} | {"*"}
    if isinstance(root, ast.FunctionDef):
        names -= {node.arg for node in nodes if isinstance(node, ast.arg)}
        names -= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load}
        names.update(name for n in nodes if isinstance(n, ast.Global) for name in n.names)
    return names


def _listening(statements: list[Any], printing: Collection[str]) -> list[Any]:
    rewritten: list[Any] = []
    for statement in statements:
        if not isinstance(statement, _SIMPLE):
            statement = copy.copy(statement)
            for field in set(BLOCKS) & set(statement._fields):
                setattr(statement, field, _listening(getattr(statement, field), printing))
            rewritten.append(statement)
        elif not is_bare_constant(statement) and _mentions(statement, printing):
            before, after = ast.parse(f"__listen__()\n__heard__({statement.lineno})").body
            for node in (*ast.walk(before), *ast.walk(after)):
                ast.copy_location(node, statement)
            rewritten += [before, statement, after]
        else:
            rewritten.append(statement)
    return rewritten


def _mentions(statement: ast.stmt, names: Collection[str]) -> bool:
    wanted = {name.rpartition(".")[2] for name in names}
    return "*" in wanted or any(last_name(node) in wanted for node in descendants(statement))
