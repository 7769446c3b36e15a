"""rules.helpers_private: a class's helpers and private attributes stay inside it."""

import ast
import re
from collections.abc import Iterator

from harness.checks.authorship import own_code_in
from harness.checks.restrictions import broken_by
from harness.model.evidence import Evidence, Verdict
from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import BUILT_IN_METHODS, Scope, Source

_MANGLED = re.compile(r"_([A-Z]\w*?)__\w+")
_MAX_HOPS = 3


def check(evidence: Evidence) -> Verdict:
    interface = evidence.interface
    owners: dict[str, set[str]] = {}
    for source in evidence.sources.values():
        for name, owner in _inner_names(source, interface):
            owners.setdefault(name, set()).add(owner)
    ambiguous = (
        BUILT_IN_METHODS
        | {name.rpartition(".")[2] for name in interface.members}
        | {
            scope.function.name
            for source in evidence.sources.values()
            for scope in source.scopes
            if scope.function and scope.class_name and scope.class_name not in interface.classes
        }
    )
    return broken_by(
        [
            Finding(
                f"`{name}` belongs to `{owner}`, and is used here from outside that class.",
                source.name,
                line,
                "a private attribute is reached" if name[0] == "_" else "a helper is called",
                hint="Outside a class, use only the methods that the handout lists for it.",
            )
            for source, scope in own_code_in(evidence).solution
            for line, name, owner in _reaches(scope, owners, ambiguous, interface)
        ]
    )


def _inner_names(library: Source, interface: RequiredInterface) -> Iterator[tuple[str, str]]:
    """The helper methods and `_attributes` that were added, and the classes that have them."""
    for scope in library.scopes:
        if scope.class_name not in interface.classes:
            continue
        names = [
            node.attr
            for node in scope.find(ast.Attribute)
            if node.attr[0] == "_" and isinstance(node.ctx, ast.Store) and _is_self(node.value)
        ]
        if scope.function and not _may_be_asked_for(library, scope, interface):
            names.append(scope.function.name)
        for name in names:
            # Python itself keeps `__names` inside, and special methods are not called by name.
            if not name.startswith("__") and not _MANGLED.fullmatch(name):
                yield name, scope.class_name


def _may_be_asked_for(library: Source, method: Scope, interface: RequiredInterface) -> bool:
    """A method under a wrong name loses its own marks and nothing else."""
    assert method.function
    is_public = method.name in (*interface.members, *interface.skeleton, *interface.named_by_cases)
    return is_public or any(
        len(interface.members[member].parameters or ()) == len(method.function.args.args)
        for member in interface.members_of(method.class_name)
        if member not in library.functions
        if not any(slip.function == member for slip in library.set_aside)
    )


def _reaches(
    scope: Scope,
    owners: dict[str, set[str]],
    ambiguous: frozenset[str],
    interface: RequiredInterface,
) -> Iterator[tuple[int, str, str]]:
    by_text = [call.args[1] for call in scope.find(ast.Call) if _is_attribute_builtin(call)]
    by_text += [item.slice for item in scope.find(ast.Subscript)]
    for node in (*scope.find(ast.Attribute), *by_text):
        name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "value", None)
        if not isinstance(name, str):
            continue
        if name[:1] == "_" and (mangled := _MANGLED.fullmatch(name)):
            if mangled[1] != scope.class_name and mangled[1] in interface.classes:
                yield node.lineno, name, mangled[1]
        elif name in owners and isinstance(node, ast.Attribute):
            kind = _class_of(node.value, scope, interface, _MAX_HOPS)
            if not kind and name not in ambiguous and scope.class_name not in owners[name]:
                kind = min(owners[name])
            if kind in owners[name] and kind != scope.class_name:
                yield node.lineno, name, kind


def _is_attribute_builtin(call: ast.Call) -> bool:
    return getattr(call.func, "id", "") in ("getattr", "setattr") and len(call.args) > 1


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _class_of(node: ast.expr, scope: Scope, interface: RequiredInterface, hops: int) -> str:
    """The class of a value where that is plain to see, with "[]" for a Python list of them."""
    match node:
        case ast.Name(id="self"):
            return scope.class_name
        case ast.Attribute(attr=name):
            return interface.holds.get(name, "")
        case (
            ast.List(elts=[first, *_]) | ast.Tuple(elts=[first, *_]) | ast.Dict(values=[first, *_])
        ):
            kind = _class_of(first, scope, interface, hops)
            return kind and kind + "[]"
        case ast.Subscript(value=held) if hops:
            return _item_of(_class_of(held, scope, interface, hops - 1))
        case ast.Call(func=ast.Name(id=name)) if name in interface.classes:
            return name
        case ast.Name(id=name) if hops:
            kinds = {
                _class_of(assignment.value, scope, interface, hops - 1)
                for assignment in scope.find(ast.Assign)[:20]
                if getattr(assignment.targets[0], "id", "") == name
            } | {
                _item_of(_class_of(loop.iter, scope, interface, hops - 1))
                for loop in scope.find(ast.For, ast.comprehension)[:20]
                if getattr(loop.target, "id", "") == name
            }
            return kinds.pop() if len(kinds) == 1 else ""
    return ""


def _item_of(kind: str) -> str:
    return kind.removesuffix("[]") if kind.endswith("[]") else ""
