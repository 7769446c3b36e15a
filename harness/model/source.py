"""A Python file as the later steps see it."""

import ast
import io
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any

from harness.model.required_interface import CELL_MARK, Usage, mangled

BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")  # The fields that hold statements.
# The columns that a `while`'s step is said to span. Others span none, so a worker can tell them.
WHILE_STEP_WIDTH = 1
BUILT_IN_METHODS = frozenset(
    name for kind in (str, list, dict, set, io.StringIO) for name in dir(kind)
)
# The methods by which Python's own containers change.
CHANGERS = frozenset(
    {
        *("append", "appendleft", "add", "insert", "extend", "extendleft", "update", "setdefault"),
        *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
    }
)


@dataclass(frozen=True)
class SetAside:
    """Lines that were left out so that the rest of the file could be graded."""

    line: int  # Where the slip is.
    first_line: int
    last_line: int
    reason: str  # For a beginner: "a colon is missing at the end of this line".
    function: str | None = None  # "Class.method" or "function"; None for a statement.


@dataclass(frozen=True)
class Mend:
    """A slip that was read as it was meant."""

    line: int
    reason: str
    code: str  # The line as the student wrote it.


@dataclass(frozen=True, eq=False)
class Scope:
    """A function or method with all that is nested in it, or the loose code of a class or file."""

    class_name: str = ""
    function: ast.FunctionDef | None = None
    nodes: list[Any] = field(default_factory=list)  # In source order, parents first.

    @cached_property
    def name(self) -> str:
        return f"{self.class_name}.{self.function.name if self.function else ''}".strip(".")

    @cached_property
    def by_type(self) -> dict[type, list[Any]]:
        grouped: dict[type, list[Any]] = {}
        for node in self.nodes:
            grouped.setdefault(type(node), []).append(node)
        return grouped

    def find(self, *kinds: type) -> list[Any]:
        found: list[Any] = []
        for kind in kinds:
            if kind in self.by_type:
                found += self.by_type[kind]
        return found


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str  # As the student wrote it but for the mends, with "\n" line ends.
    tree: ast.Module  # Compiles, keeps the line numbers of `text`, and lacks what is set aside.
    code: CodeType  # `tree`, instrumented for a worker.
    set_aside: tuple[SetAside, ...] = ()
    refused_encoding: str = ""  # How the file was saved, if Python itself would refuse that.
    mends: tuple[Mend, ...] = ()
    other_readings: tuple["Source", ...] = ()  # Where the damage could be undone in several ways.
    # Imports that are sure to run, of modules that are not here: each line, and the name.
    absent_imports: tuple[tuple[int, str], ...] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def cells(self) -> list[int]:
        """Of a notebook: the line before each cell's first."""
        if not self.text.startswith(f"{CELL_MARK}1]\n"):
            return []
        return [number for number, text in enumerate(self.lines, 1) if text.startswith(CELL_MARK)]

    def cell_of(self, line: int | None) -> tuple[int, ...]:
        """The number of its cell, and its own there. Nothing if this is no notebook."""
        number = bisect_left(self.cells, line or 0)
        return (number, (line or 0) - self.cells[number - 1]) if number else ()

    def place(self, line: int) -> str:
        """As in "line 4", or "cell 2, line 4"."""
        return place_of_line(line, self.cell_of(line))

    @property
    def text_set_aside(self) -> str:
        spans = (self.lines[slip.first_line - 1 : slip.last_line] for slip in self.set_aside)
        return "\n".join(line for span in spans for line in span)

    def code_at(self, line: int | None) -> str:
        """The student's own text of a line, or nothing if there is no such line."""
        return self.lines[line - 1].strip()[:200] if line and 0 < line <= len(self.lines) else ""

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """As "name" or "Class.name". The last definition wins, and a property is its getter."""
        return {
            scope.name: scope.function
            for scope in self.scopes
            if scope.function and not is_setter(scope.function)
        }

    @cached_property
    def scopes(self) -> list[Scope]:
        """The whole tree, walked once for every reader. The file's own scope is first."""
        scopes = [Scope()]
        _divide(self.tree.body, scopes[0], scopes)
        return scopes

    def find(self, *kinds: type) -> list[tuple[Scope, Any]]:
        return [(scope, node) for scope in self.scopes for node in scope.find(*kinds)]

    @cached_property
    def usages(self) -> dict[str, Usage]:
        """A property's is that of its getter and its setter together."""
        usages: dict[str, Usage] = {}
        for scope in self.scopes:
            if scope.function:
                own = _usage_of(scope)
                getter = usages.get(scope.name) if is_setter(scope.function) else None
                usages[scope.name] = getter.including([own]) if getter else own
        return usages

    @property
    def class_variables(self) -> list[str]:
        """The names that are assigned in the body of a class, mangled."""
        return [
            mangled(node.id, scope.class_name)
            for scope, node in self.find(ast.Name)
            if scope.class_name and not scope.function and type(node.ctx) is ast.Store
        ]


def place_of_line(line: int | None, cell: Sequence[int]) -> str:
    return f"cell {cell[0]}, line {cell[1]}" if cell else f"line {line}"


def usages_in(sources: Iterable[Source]) -> dict[str, Usage]:
    """Where two files have a function of one name, the later one's."""
    return {name: usage for source in sources for name, usage in source.usages.items()}


def changed_attributes(scope: Scope) -> list[ast.Attribute]:
    attributes = scope.find(ast.Attribute)
    stored = [node for node in attributes if type(node.ctx) is not ast.Load]
    stored += [node.value for node in attributes if node.attr in CHANGERS]
    stored += [node.value for node in scope.find(ast.Subscript) if type(node.ctx) is not ast.Load]
    return [node for node in map(_holder_of, stored) if type(node) is ast.Attribute]


def _holder_of(node: ast.expr) -> ast.expr:
    """To change `self.grid[row]` is to change `self.grid`."""
    return _holder_of(node.value) if isinstance(node, ast.Subscript) else node


def _usage_of(scope: Scope) -> Usage:
    assert scope.function
    names = {node.id for node in scope.find(ast.Name)}
    names.update(node.attr for node in scope.find(ast.Attribute) if type(node.ctx) is ast.Load)
    stores = {node.attr for node in changed_attributes(scope)}
    return Usage(
        frozenset(mangled(name, scope.class_name) for name in names),
        frozenset(mangled(name, scope.class_name) for name in stores),
        not all(map(_does_nothing, scope.find(ast.Return))),
        is_stub(scope.function),
        bool(scope.find(ast.Raise, ast.Assert)),
        frozenset(_set_on_self(scope)),
    )


def _divide(statements: list[ast.stmt], outer: Scope, scopes: list[Scope]) -> None:
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            scopes.append(Scope(outer.class_name, statement, descendants(statement)))
        elif isinstance(statement, ast.ClassDef) and not outer.class_name:
            scopes.append(Scope(statement.name, None, [statement]))
            for part in (*statement.decorator_list, *statement.bases):
                outer.nodes.extend(descendants(part))
            _divide(statement.body, scopes[-1], scopes)
        else:
            outer.nodes.extend(descendants(statement))


class _ChildFields(dict[type, tuple[str, ...]]):
    def __missing__(self, kind: type) -> tuple[str, ...]:
        leaves = ("ctx", "id", "attr", "arg", "type_comment")
        fields = () if kind is ast.Constant else getattr(kind, "_fields", ())
        return self.setdefault(kind, tuple(name for name in fields[::-1] if name not in leaves))


_CHILD_FIELDS = _ChildFields()


def descendants(root: ast.AST) -> list[Any]:
    """Like `ast.walk`, but in source order, without contexts, and faster."""
    found: list[Any] = []
    waiting: list[Any] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.AST):
            found.append(node)
            for name in _CHILD_FIELDS[type(node)]:
                waiting.append(getattr(node, name, None))
        elif type(node) is list:
            waiting += reversed(node)
    return found


def is_property(function: ast.FunctionDef) -> bool:
    return any(last_name(mark).endswith("property") for mark in function.decorator_list)


def is_setter(function: ast.FunctionDef) -> bool:
    return any(last_name(mark) in ("setter", "deleter") for mark in function.decorator_list)


def is_bare_constant(node: object) -> bool:
    """A docstring, or any other constant that stands as a statement."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_stub(function: ast.FunctionDef) -> bool:
    """Whether a function is still unwritten: nothing in its body does any work."""
    return all(map(_does_nothing, function.body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case (
            ast.Pass()
            | ast.Expr(value=ast.Constant())
            | ast.Return(value=None | ast.Constant(value=None))
            | ast.Raise(exc=ast.Name(id="NotImplementedError"))
            | ast.Raise(exc=ast.Call(func=ast.Name(id="NotImplementedError")))
        ):
            return True
    return False


def may_run_off(statements: list[ast.stmt]) -> bool:
    """Whether a function's body can reach its end without a `return`."""
    match statements[-1:]:
        case [ast.Return() | ast.Raise() | ast.While(test=ast.Constant(value=True))]:
            return False
        case [ast.If(body=body, orelse=otherwise)]:
            return may_run_off(body) or may_run_off(otherwise)
        case [ast.Try(body=body, handlers=handlers, orelse=otherwise)]:
            return any(
                map(may_run_off, [otherwise or body, *(handler.body for handler in handlers)])
            )
        case [ast.With(body=body)]:
            return may_run_off(body)
    return True


def set_on_self(source: Source, prefix: str) -> list[str]:
    """The attributes that methods whose names start so assign to `self`, mangled and in order."""
    scopes = (scope for scope in source.scopes if scope.name.startswith(prefix))
    return list(dict.fromkeys(name for scope in scopes for name in _set_on_self(scope)))


def _set_on_self(scope: Scope) -> list[str]:
    own = [parameter.arg for parameter in scope.function.args.args[:1]] if scope.function else []
    return [
        mangled(node.attr, scope.class_name)
        for node in scope.find(ast.Attribute)
        if type(node.ctx) is ast.Store and getattr(node.value, "id", "") in own
    ]


def last_name(node: ast.AST) -> str:
    """The `f` of `f` or of `x.f`. Any other node has none."""
    return getattr(node, "id", getattr(node, "attr", ""))


def lineage(name: str, classes: Collection[ast.ClassDef]) -> list[str]:
    """A class, then its bases, and theirs as far as `classes` tell."""
    names = [name]
    for known in names:
        bases = (last_name(base) for node in classes if node.name == known for base in node.bases)
        names += [base for base in bases if base not in names]
    return names


def parameter_names(function: ast.FunctionDef) -> tuple[str, ...]:
    given = function.args
    every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return tuple(parameter.arg for parameter in every if parameter)


def loop_that_can_go_on(source: Source, line: int) -> int:
    """A `for` that adds nothing to what it goes through is long only because of a `while`."""
    loops = [node for _, node in source.find(ast.For, ast.While)]
    own = next((loop for loop in loops if loop.lineno == line and type(loop) is ast.For), None)
    outer = [
        loop.lineno
        for loop in loops
        if type(loop) is ast.While and loop.lineno < line <= (loop.end_lineno or 0)
    ]
    if own is None or not outer:
        return line
    grown = (
        node.value
        for node in descendants(own)
        if type(node) is ast.Attribute and node.attr in CHANGERS
    )
    return line if ast.unparse(own.iter) in map(ast.unparse, grown) else int(max(outer))
