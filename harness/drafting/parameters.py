"""What to pass to each target: from annotations, defaults, and the calls that the author shows."""

import ast
import contextlib
import doctest
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from harness.drafting.made_shapes import made_shape
from harness.drafting.shapes import Shape, shape_in, shape_of, with_fitting_texts, without_none
from harness.drafting.targets import DRIVER, OPERATORS, Target
from harness.model.messages import InputError, listed
from harness.model.source import Source, descendants
from harness.model.tests import DirectCall
from harness.values.kinds.descriptions import Other
from harness.values.literals import is_literal


def find_parameters(
    targets: list[Target],
    reference: Mapping[str, Source],
    data: Mapping[str, bytes],
    seen: Sequence[DirectCall],
) -> None:
    """Fills them in. `data` are the assignment's files, and `seen` the calls of its tests."""
    has_numpy = any("numpy" in source.text for source in reference.values())
    made = partial(made_shape, data=data, has_numpy=has_numpy)
    known: dict[str, Shape] = {}
    values: dict[str, Any] = {}
    for source in reference.values():
        for node in source.tree.body:
            if isinstance(node, ast.Assign) and (shape := shape_in(node.value, known)):
                known[ast.unparse(node.targets[0])] = shape
    calls = [call for source in reference.values() for call in _example_calls(source, values)]
    by_name: dict[str, Shape] = {}
    # Constructors first, since other parameters may be their objects. Then once more, for names.
    for target in 2 * sorted(targets, key=lambda target: not target.is_constructor):
        name = target.owner if target.is_constructor else target.node.name
        own = [call[1:] for call in calls if call[0] == name]
        own += [([], call.arguments) for call in seen if call.function == target.name]
        _shape_parameters(target, own, known, by_name, made)
        if target.is_constructor and not target.unknown:
            parts = tuple(target.parameters.values())
            if not target.takes_objects:
                known[name] = Shape("object", parts, (name,))


def _shape_parameters(
    target: Target,
    calls: list[tuple[list[Any], dict[str, Any]]],
    known: Mapping[str, Shape],
    by_name: dict[str, Shape],
    made: Callable[[ast.arg, ast.FunctionDef], Shape | None],
) -> None:
    arguments = target.node.args
    every = [*arguments.posonlyargs, *arguments.args]
    defaults = dict(
        zip([parameter.arg for parameter in every][::-1], arguments.defaults[::-1], strict=False)
    )
    every = every[1:] if target.owner and "staticmethod" not in target.decorators else every
    pairs = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    every = [*every, *(parameter for parameter, default in pairs if default is None)]
    given = [
        dict(zip([parameter.arg for parameter in every], positional, strict=False)) | named
        for positional, named in calls
    ]
    # A test's call is seen from inside, where what it left out is there too.
    usual = {name: ast.unparse(default) for name, default in defaults.items()}
    given = [
        {n: value for n, value in call.items() if repr(value) != usual.get(n)} for call in given
    ]
    target.parameters, target.unknown, target.optional = {}, [], []
    is_cut_short = False
    for parameter in every:
        if is_cut_short and parameter.arg in defaults:
            continue
        examples = [
            call[parameter.arg] for call in given if call.get(parameter.arg, ...) is not ...
        ]
        with contextlib.suppress(KeyError, ValueError):
            examples += [ast.literal_eval(defaults[parameter.arg])]
        types = [example.text for example in examples if isinstance(example, Other)]
        examples = list(filter(is_literal, examples))
        declared = shape_in(parameter.annotation or ast.Constant(max(types, default="?")), known)
        if _is_of_own_class(parameter, target):
            declared = known.get(target.owner)
        if not parameter.annotation and target.is_setter:
            declared = by_name.get(target.node.name)  # As the constructor takes it.
        declared = (not examples and made(parameter, target.node)) or declared
        shape = shape_of(examples, declared)
        shape = (None if shape and shape.kind == "None" else shape) or by_name.get(parameter.arg)
        if shape and parameter.arg in defaults:
            target.optional.append(parameter.arg)
            # None stands for "left out" here, and students may mark that in another way.
            shape = without_none(shape) if ast.unparse(defaults[parameter.arg]) == "None" else shape
        if shape:
            shape = with_fitting_texts(shape, parameter.arg) if target.owner else shape
            target.parameters[parameter.arg] = by_name[parameter.arg] = shape
        elif parameter.arg in defaults:
            is_cut_short = True  # It and the later ones that have defaults are left at them.
        else:
            target.unknown.append(parameter.arg)
    target.shown_calls = given


def _is_of_own_class(parameter: ast.arg, target: Target) -> bool:
    """Type checkers want `other: object` in `__eq__`, which says nothing of what is meant."""
    said = ast.unparse(parameter.annotation).strip("'") if parameter.annotation else ""
    said = said.rpartition(".")[2]
    if not target.owner or said not in ("", "object", "Any"):
        return said == "Self"
    name = target.node.name
    is_tested = f"isinstance({parameter.arg}, {target.owner})" in ast.unparse(target.node)
    return (
        is_tested
        or name in ("__eq__", "__ne__")
        or (name in OPERATORS and parameter.arg == "other")
    )


def _example_calls(
    source: Source, values: dict[str, Any]
) -> Iterator[tuple[str, list[Any], dict[str, Any]]]:
    """Calls in the file and its doctests, with `...` for each argument that is not a literal."""
    trees: list[ast.AST] = [source.tree]
    for _, node in source.find(ast.Constant):
        if isinstance(node.value, str) and ">>>" in node.value:
            with contextlib.suppress(ValueError, SyntaxError):
                examples = doctest.DocTestParser().get_examples(node.value)
                trees += [ast.parse(example.source) for example in examples]

    def value_of(node: ast.expr) -> Any:
        with contextlib.suppress(ValueError, TypeError):
            return ast.literal_eval(node)
        return values.get(getattr(node, "id", ""), ...)

    # The solution's own calls, as of `list.append` or in a recursion, say nothing of the task.
    inner = {
        id(node)
        for scope in source.scopes
        if scope.function and not DRIVER.match(scope.name)
        for node in scope.nodes
    }
    for node in (node for tree in trees for node in descendants(tree) if id(node) not in inner):
        if isinstance(node, ast.Assign):
            values[ast.unparse(node.targets[0])] = value_of(node.value)
        elif isinstance(node, ast.For):
            if isinstance(items := value_of(node.iter), list | tuple) and items:
                values[ast.unparse(node.target)] = items[0]
        elif isinstance(node, ast.Call):
            named = {
                argument.arg: value_of(argument.value) for argument in node.keywords if argument.arg
            }
            name = ast.unparse(node.func).rpartition(".")[2]
            yield name, list(map(value_of, node.args)), named


def refuse_unknown(targets: list[Target]) -> None:
    owners = {target.owner for target in targets if target.is_written and target.needs_object}
    needed = (
        target
        for target in targets
        if target.is_written or (target.is_constructor and target.owner in owners)
    )
    wanted = [
        f"`{name}` of `{target.name}` ({target.file}, line {target.node.lineno})"
        for target in needed
        for name in target.unknown
    ]
    if wanted:
        raise InputError(
            f"It is not clear what to pass for {listed(wanted, 12)}. Annotate each, as in "
            "`numbers: list[int]`, show a call in a doctest, or give --tests. A function that "
            "students need not write can be given a name that starts with _."
        )
