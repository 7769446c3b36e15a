"""What a reference offers to be tried: its public functions and methods, and their calls."""

import ast
import builtins
import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from harness.drafting.shapes import Shape
from harness.model.required_interface import helpers_of, usage_with_helpers
from harness.model.source import (
    CHANGERS,
    Scope,
    Source,
    changed_attributes,
    descendants,
    is_setter,
    is_stub,
    last_name,
    usages_in,
)
from harness.source.provided_code import is_rewritten
from harness.values.literals import is_literal

DRIVER = re.compile(r"(?i)main$|_*test|.*\.test")  # The name of what only calls the solution.
# How a special method is called, with {0} for the object.
OPERATORS = {
    **{f"__{name}__": f"{name}({{0}})" for name in ("str", "repr", "len", "bool", "abs")},
    **{
        f"__{name}__": f"{{0}} {sign} {{1}}"
        for name, sign in zip(
            ("eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "mul", "truediv"),
            ("==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/"),
            strict=True,
        )
    },
    **{"__iter__": "list({0})", "__contains__": "{1} in {0}", "__getitem__": "{0}[{1}]"},
    **{"__setitem__": "{0}.__setitem__({1}, {2})", "__neg__": "-{0}"},
}


@dataclass
class Target:
    name: str  # "function" or "Class.method".
    file: str
    node: ast.FunctionDef
    is_written: bool  # By students, and so a criterion.
    changes_state: bool
    constants: list[Any]
    parameters: dict[str, Shape] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)  # Parameters of no known shape.
    optional: list[str] = field(default_factory=list)  # Those of `parameters` with a default.
    shown_calls: list[dict[str, Any]] = field(default_factory=list)  # The author's own.
    mentions: frozenset[str] = frozenset()  # The names that it and its helpers use.
    docstring: str = ""  # A setter has its getter's too.
    changes_on_refusal: bool = False  # It may change its object, and then raise.
    changes_new: bool = False  # It was seen to change an object that was still as it was made.
    # If it turns most arguments down, as it does indices: some that it took, the likelier oftener.
    accepted: list[tuple[Any, ...]] = field(default_factory=list)

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def examples(self) -> list[tuple[Any, ...]]:
        """The author's calls that give each of its parameters."""
        calls = (call for call in self.shown_calls if call.keys() >= self.parameters.keys())
        whole = (tuple(call[name] for name in self.parameters) for call in calls)
        is_made = self.takes_objects or any(shape.maker for shape in self.parameters.values())
        return [] if is_made else list(filter(is_literal, whole))

    @property
    def is_constructor(self) -> bool:
        return self.node.name == "__init__"

    @property
    def decorators(self) -> set[str]:
        return {ast.unparse(mark).rpartition(".")[2] for mark in self.node.decorator_list}

    @property
    def is_setter(self) -> bool:
        return "setter" in self.decorators

    @property
    def takes_objects(self) -> bool:
        return any(shape.has_objects for shape in self.parameters.values())

    @property
    def promises_a_copy(self) -> bool:
        """Otherwise a student may hand out the object's own list."""
        return bool(re.search(r"(?i)\b(a new|copy)\b", self.docstring))

    def promises_to_raise(self, kind: str) -> bool:
        """Whether the task, and not only the model answer, names this built-in exception."""
        return hasattr(builtins, kind) and kind in re.findall(r"\w+", self.docstring)

    @property
    def needs_object(self) -> bool:
        is_free = self.decorators & {"staticmethod", "classmethod"} or self.is_constructor
        return bool(self.owner) and not is_free

    def with_defaults(self) -> "Target":
        """The same, called without the arguments that may be left out."""
        required = {
            name: shape for name, shape in self.parameters.items() if name not in self.optional
        }
        return replace(self, parameters=required, accepted=[])

    @cached_property
    def removes(self) -> bool:
        text = ast.unparse(self.node)
        return bool(re.search(r"(?i)pop|remove|discard|delete|dequeue|withdraw|\bdel |-=", text))

    def as_data(self, given: Sequence[Any]) -> tuple[Any, ...]:
        """A call as a method's name and its arguments."""
        return (*(["__setattr__"] if self.is_setter else []), self.node.name, *given)

    def call(self, on: str, arguments: Sequence[str], are_made: bool = False) -> str:
        """With `arguments` as text, each made into an object if it has to be one and is not yet."""
        by_name, given = {parameter.arg for parameter in self.node.args.kwonlyargs}, []
        for text, (parameter, shape) in zip(arguments, self.parameters.items(), strict=False):
            value = (
                _made(shape.values[0], text) if shape.kind == "object" and not are_made else text
            )
            if shape.item_class and not are_made:
                value = f"[{shape.item_class}(*parts) for parts in {text}]"
            value = shape.maker.replace("{}", text) or value
            given.append(f"{parameter}={value}" if parameter in by_name else value)
        name = self.node.name
        if name in OPERATORS:
            return OPERATORS[name].format(on, *given)
        if self.is_setter:
            return f"{on}.{name} = {given[0]}"
        if self.decorators & {"property", "cached_property"}:
            return f"{on}.{name}"
        callee = f"{on}.{name}" if self.needs_object else self.name.removesuffix(".__init__")
        return f"{callee}({', '.join(given)})"


def targets_in(reference: Mapping[str, Source], starter: Mapping[str, Source]) -> list[Target]:
    """Their parameters are still to be found."""
    usages = usages_in(reference.values())
    targets = []
    for file, source in reference.items():
        given = starter[file].functions if file in starter else None
        for scope, node in _definitions(source):
            name = scope.name
            usage = usage_with_helpers(name, usages, ())
            is_special = node.name in (*OPERATORS, "__init__")
            is_private = name.startswith("_") or (node.name.startswith("_") and not is_special)
            is_driver = DRIVER.match(name) or "input" in usage.names
            if is_private or is_driver or is_stub(node):
                continue
            if given is None:
                is_written = True
            elif name in given:
                is_left = node.name != "__init__" or is_stub(given[name])
                # A starter may give a property's getter, and leave its setter.
                theirs = _definitions(starter[file])
                is_written = is_left and all(
                    is_rewritten(node, function) for at, function in theirs if at.name == name
                )
            else:
                continue
            changes, constants = _changes_state(scope, source), _constants(name, source)
            texts = (
                ast.get_docstring(function) or "" for function in {source.functions[name], node}
            )
            said = "\n".join(sorted(texts))
            target = Target(name, file, node, is_written, changes, constants, docstring=said)
            targets.append(
                replace(target, mentions=usage.names.union(map(last_name, descendants(node))))
            )
        targets += _implicit_in(source, targets)
    for target in targets:
        # With no starter, a class that has nothing else, such as a node, is the author's own.
        if target.is_constructor and target.file not in starter:
            target.is_written &= any(
                member.owner == target.owner and member.needs_object for member in targets
            )
    return targets


def _definitions(source: Source) -> list[tuple[Scope, ast.FunctionDef]]:
    """Each function that is in force, and each property's setter."""
    return [
        (scope, node)
        for scope in source.scopes
        if (node := scope.function)
        if source.functions.get(scope.name) is node or (is_setter(node) and node.args.args[1:])
    ]


def _implicit_in(source: Source, targets: list[Target]) -> list[Target]:
    """What its classes have without a `def`: a dataclass's constructor, and what is inherited."""
    every = list(targets)
    for _, node in source.find(ast.ClassDef):
        own = {target.node.name for target in every if target.owner == node.name}
        if "dataclass" in " ".join(map(ast.unparse, node.decorator_list)) and "__init__" not in own:
            fields = [statement for statement in node.body if isinstance(statement, ast.AnnAssign)]
            given = [
                ast.unparse(attribute)
                for attribute in fields
                if not isinstance(attribute.value, ast.Call)
            ]
            with contextlib.suppress(SyntaxError):
                made: Any = ast.parse(f"def __init__(self, {', '.join(given)}): pass").body[0]
                made.lineno = node.lineno
                every.append(Target(f"{node.name}.__init__", source.name, made, False, True, []))
                own.add("__init__")
        every += [
            replace(
                target, name=f"{node.name}.{target.node.name}", file=source.name, is_written=False
            )
            for target in every
            if target.owner in map(ast.unparse, node.bases) and target.node.name not in own
        ]
    return every[len(targets) :]


def _changes_state(scope: Scope, source: Source) -> bool:
    reached = [scope]
    for caller in reached:
        calls = [node.func for node in caller.find(ast.Call)]
        # `words.append` is Python's, even in a class that has an `append`.
        called = {
            call.attr
            for call in calls
            if isinstance(call, ast.Attribute)
            if call.attr not in CHANGERS or ast.unparse(call.value) == "self"
        }
        methods = (
            callee
            for callee in source.scopes
            if callee.function and callee.name.partition(".")[2] in called
        )
        reached += [other for other in methods if other not in reached]
    return any(map(changed_attributes, reached))


def _units_in(node: ast.AST) -> list[ast.Constant]:
    """The whole numbers by which it multiplies or divides, as the 60 of `minutes % 60`."""
    operands: list[ast.expr] = []
    if isinstance(node, ast.BinOp | ast.AugAssign):
        if isinstance(node.op, ast.FloorDiv | ast.Mod | ast.Mult):
            operands = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.value]
    elif isinstance(node, ast.Call) and last_name(node.func) == "divmod":
        operands = node.args
    return [
        operand
        for operand in operands
        if isinstance(operand, ast.Constant) and type(operand.value) is int
    ]


def _constants(name: str, source: Source) -> list[Any]:
    """What it and its helpers compare to or count in, and the constants and tables they name."""
    reached = helpers_of(name, source.usages, ())
    # To assign to a property is to call its setter.
    reached += [
        f"{name.partition('.')[0]}.{attribute}" for attribute in sorted(source.usages[name].stores)
    ]
    nodes = [
        node
        for helper in reached
        for scope in source.scopes
        if scope.name == helper
        for node in scope.nodes
    ]
    names = {last_name(node) for node in nodes}
    roots: list[ast.AST] = [node for node in nodes if isinstance(node, ast.Compare)]
    # A record's keys name its fields, and only a table's are inputs.
    tables = (node for node in nodes if isinstance(node, ast.Dict))
    roots += [node for node in tables if not any(type(held) is ast.Name for held in node.values)]
    fields = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    roots += [
        node.value
        for scope, node in source.find(ast.Assign)
        if not scope.function and ast.unparse(node.targets[0]) in names
    ]
    roots += [unit for node in nodes for unit in _units_in(node)]
    found = [node for root in roots for node in descendants(root)]
    negated = [
        node.operand
        for node in found
        if isinstance(node, ast.UnaryOp) and type(node.op) is ast.USub
    ]
    return list(
        dict.fromkeys(
            -node.value if node in negated and isinstance(node.value, int | float) else node.value
            for node in found
            if isinstance(node, ast.Constant) and not (node in fields and type(node.value) is str)
        )
    )


def _made(class_name: str, arguments: str) -> str:
    """`arguments` is a tuple, or a name for one."""
    is_written_out = arguments.startswith("(")
    return f"{class_name}({arguments[1:-1].rstrip(',') if is_written_out else '*' + arguments})"
