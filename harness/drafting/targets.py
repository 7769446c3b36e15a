"""What a reference offers to be tried: its public functions and methods, and their parameters."""

import ast
import contextlib
import doctest
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from harness.drafting.inputs import Shape, shape_in, shape_of, without_none
from harness.model.messages import InputError, listed
from harness.model.outline import helpers_of, usage_with_helpers
from harness.model.source import CHANGERS, Source, descendants, is_stub, last_name
from harness.source.structure import is_rewritten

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
    examples: list[tuple[Any, ...]] = field(default_factory=list)  # The author's own whole calls.

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def marks(self) -> set[str]:
        return {ast.unparse(mark).rpartition(".")[2] for mark in self.node.decorator_list}

    @property
    def needs_object(self) -> bool:
        is_free = self.marks & {"staticmethod", "classmethod"} or self.node.name == "__init__"
        return bool(self.owner) and not is_free

    def with_defaults(self) -> "Target":
        """The same, called without the arguments that may be left out."""
        required = {name: one for name, one in self.parameters.items() if name not in self.optional}
        return replace(self, parameters=required, examples=[])

    @property
    def removes(self) -> bool:
        text = ast.unparse(self.node)
        return bool(re.search(r"(?i)pop|remove|discard|delete|dequeue|withdraw|\bdel |-=", text))

    def call(self, on: str, arguments: list[str]) -> str:
        """With `arguments` as text, each made into an object if it has to be one."""
        given = list(map(_passed, arguments, self.parameters.values()))
        by_name = {one.arg for one in self.node.args.kwonlyargs}
        given = [
            f"{n}={one}" if n in by_name else one
            for n, one in zip(self.parameters, given, strict=False)
        ]
        name = self.node.name
        if name in OPERATORS:
            return OPERATORS[name].format(on, *given)
        if "property" in self.marks:
            return f"{on}.{name}"
        callee = (
            self.owner if name == "__init__" else f"{on}.{name}" if self.needs_object else self.name
        )
        return f"{callee}({', '.join(given)})"


def _passed(text: str, shape: Shape) -> str:
    return f"{shape.values[0]}(*{text})" if shape.kind == "object" else text


def targets_in(reference: Mapping[str, Source], starter: Mapping[str, Source]) -> list[Target]:
    usages = {name: one for source in reference.values() for name, one in source.usages.items()}
    targets = []
    for file, source in reference.items():
        given = starter[file].functions if file in starter else None
        for name, node in source.functions.items():
            usage = usage_with_helpers(name, usages, ())
            parts = name.split(".")
            is_special = node.name in (*OPERATORS, "__init__")
            is_private = parts[0].startswith("_") or (node.name.startswith("_") and not is_special)
            is_driver = re.match(r"(?i)main$|test|.*\.test", name) or "input" in usage.names
            is_setter = any(ast.unparse(mark).endswith(".setter") for mark in node.decorator_list)
            if is_private or is_driver or is_setter or is_stub(node):
                continue
            is_left = given is None or (name in given and is_rewritten(node, given[name]))
            is_left = is_left and (node.name != "__init__" or bool(given and is_stub(given[name])))
            if is_left or given is None or name in given:
                changes, constants = _changes_state(name, source), _constants(name, source)
                targets.append(Target(name, file, node, is_left, changes, constants))
        targets += _unwritten_in(source, targets)
    _find_shapes(targets, reference)
    return targets


def _unwritten_in(source: Source, targets: list[Target]) -> list[Target]:
    """What its classes have without a `def`: a dataclass's constructor, and what is inherited."""
    every = list(targets)
    for _, node in source.find(ast.ClassDef):
        own = {one.node.name for one in every if one.owner == node.name}
        if "dataclass" in " ".join(map(ast.unparse, node.decorator_list)) and "__init__" not in own:
            fields = [one for one in node.body if isinstance(one, ast.AnnAssign)]
            given = [ast.unparse(one) for one in fields if not isinstance(one.value, ast.Call)]
            with contextlib.suppress(SyntaxError):
                made: Any = ast.parse(f"def __init__(self, {', '.join(given)}): pass").body[0]
                made.lineno = node.lineno
                every.append(Target(f"{node.name}.__init__", source.name, made, False, True, []))
                own.add("__init__")
        every += [
            replace(one, name=f"{node.name}.{one.node.name}", file=source.name, is_written=False)
            for one in every
            if one.owner in map(ast.unparse, node.bases) and one.node.name not in own
        ]
    return every[len(targets) :]


def _changes_state(name: str, source: Source) -> bool:
    reached = [name]
    for one in reached:
        calls = [n.func for n in descendants(source.functions[one]) if isinstance(n, ast.Call)]
        # `words.append` is Python's, even in a class that has an `append`.
        called = {
            call.attr
            for call in calls
            if isinstance(call, ast.Attribute)
            if call.attr not in CHANGERS or ast.unparse(call.value) == "self"
        }
        methods = (other for other in source.functions if other.partition(".")[2] in called)
        reached += [other for other in methods if other not in reached]
    return any(source.usages[one].stores for one in reached)


def _constants(name: str, source: Source) -> list[Any]:
    """What it and its helpers compare to, and the constants and tables that they name."""
    functions = [source.functions[one] for one in helpers_of(name, source.usages, ())]
    nodes = [node for function in functions for node in descendants(function)]
    names = {last_name(node) for node in nodes}
    roots: list[ast.AST] = [node for node in nodes if isinstance(node, ast.Compare | ast.Dict)]
    roots += [
        node.value
        for scope, node in source.find(ast.Assign)
        if not scope.function and ast.unparse(node.targets[0]) in names
    ]
    found = (node for root in roots for node in descendants(root))
    return list(dict.fromkeys(node.value for node in found if isinstance(node, ast.Constant)))


def _find_shapes(targets: list[Target], reference: Mapping[str, Source]) -> None:
    known: dict[str, Shape] = {}
    values: dict[str, Any] = {}
    for source in reference.values():
        for node in source.tree.body:
            if isinstance(node, ast.Assign) and (shape := shape_in(node.value, known)):
                known[ast.unparse(node.targets[0])] = shape
    calls = [call for source in reference.values() for call in _example_calls(source, values)]
    by_name: dict[str, Shape] = {}
    # Constructors first, since other parameters may be their objects. Then once more, for names.
    for target in 2 * sorted(targets, key=lambda one: one.node.name != "__init__"):
        name = target.owner if target.node.name == "__init__" else target.node.name
        _shape_parameters(target, [one[1:] for one in calls if one[0] == name], known, by_name)
        if target.node.name == "__init__" and not target.unknown:
            parts = tuple(target.parameters.values())
            if all(part.kind != "object" for part in parts):
                known[name] = Shape("object", parts, (name,))


def _shape_parameters(
    target: Target,
    calls: list[tuple[list[Any], dict[str, Any]]],
    known: Mapping[str, Shape],
    by_name: dict[str, Shape],
) -> None:
    arguments = target.node.args
    every = [*arguments.posonlyargs, *arguments.args]
    defaults = dict(zip([one.arg for one in every][::-1], arguments.defaults[::-1], strict=False))
    every = every[1:] if target.owner and "staticmethod" not in target.marks else every
    pairs = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    every = [*every, *(one for one, default in pairs if default is None)]
    given = [
        dict(zip([one.arg for one in every], positional, strict=False)) | named
        for positional, named in calls
    ]
    target.parameters, target.unknown, target.optional = {}, [], []
    for one in every:
        examples = [call[one.arg] for call in given if call.get(one.arg, ...) is not ...]
        with contextlib.suppress(KeyError, ValueError):
            examples += [ast.literal_eval(defaults[one.arg])]
        declared = shape_in(one.annotation, known)
        if not one.annotation and target.node.name in OPERATORS and one.arg == "other":
            declared = known.get(target.owner)
        shape = shape_of(examples, declared)
        shape = (None if shape and shape.kind == "None" else shape) or by_name.get(one.arg)
        if shape and one.arg in defaults:
            target.optional.append(one.arg)
            # None stands for "left out" here, and students may mark that in another way.
            shape = without_none(shape) if ast.unparse(defaults[one.arg]) == "None" else shape
        if shape:
            target.parameters[one.arg] = by_name[one.arg] = shape
        elif one.arg in defaults:
            break  # It and those after it are left at their defaults.
        else:
            target.unknown.append(one.arg)
    whole = ([call.get(name, ...) for name in target.parameters] for call in given)
    has_objects = any(shape.kind == "object" for shape in target.parameters.values())
    target.examples = [tuple(one) for one in whole if ... not in one and not has_objects]


def _example_calls(
    source: Source, values: dict[str, Any]
) -> Iterator[tuple[str, list[Any], dict[str, Any]]]:
    """Calls in the file and its doctests, with `...` for each argument that is not a literal."""
    trees: list[ast.AST] = [source.tree]
    for _, node in source.find(ast.Constant):
        if isinstance(node.value, str) and ">>>" in node.value:
            with contextlib.suppress(ValueError, SyntaxError):
                examples = doctest.DocTestParser().get_examples(node.value)
                trees += [ast.parse(one.source) for one in examples]

    def value_of(node: ast.expr) -> Any:
        with contextlib.suppress(ValueError, TypeError):
            return ast.literal_eval(node)
        return values.get(getattr(node, "id", ""), ...)

    # The solution's own calls, as of `list.append` or in a recursion, say nothing of the task.
    inner = {
        id(node)
        for scope in source.scopes
        if scope.function and not re.match(r"(?i)main$|_*test|.*\.test", scope.name)
        for node in scope.nodes
    }
    for node in (node for tree in trees for node in descendants(tree) if id(node) not in inner):
        if isinstance(node, ast.Assign):
            values[ast.unparse(node.targets[0])] = value_of(node.value)
        elif (
            isinstance(node, ast.For)
            and isinstance(items := value_of(node.iter), list | tuple)
            and items
        ):
            values[ast.unparse(node.target)] = items[0]
        elif isinstance(node, ast.Call):
            named = {one.arg: value_of(one.value) for one in node.keywords if one.arg}
            name = ast.unparse(node.func).rpartition(".")[2]
            yield name, list(map(value_of, node.args)), named


def refuse_unknown(targets: list[Target]) -> None:
    owners = {one.owner for one in targets if one.is_written and one.needs_object}
    needed = [
        one
        for one in targets
        if one.is_written or (one.node.name == "__init__" and one.owner in owners)
    ]
    wanted = [
        f"`{name}` of `{one.name}` ({one.file}, line {one.node.lineno})"
        for one in needed
        for name in one.unknown
    ]
    if wanted:
        raise InputError(
            f"It is not clear what to pass for {listed(wanted, 12)}. Annotate each, as in "
            "`numbers: list[int]`, or show a call in a doctest. A function that students need not "
            "write can be given a name that starts with _."
        )
