"""rules.helpers_private: a class's helpers and private attributes stay inside it (ruling 12)."""

import ast
import io
import re
from collections.abc import Iterator

from harness.model.inspection import Evidence, Verdict
from harness.model.result import Finding
from harness.model.source import Scope, Source
from harness.solitaire.handout import CLASSES, LIBRARY, METHODS, PARAMETER_COUNTS, PROVIDED
from harness.solitaire.rules.authorship import work_of
from harness.solitaire.rules.restrictions import broken_by

_MANGLED = re.compile(rf"_({'|'.join(CLASSES)})__\w+")
_COMMON_NAMES = frozenset(
    {name for kind in (list, str, dict, set, io.StringIO) for name in dir(kind)}
    | {member.partition(".")[2] for member in (*METHODS, *PROVIDED)}
)
_HOLDS = (
    dict.fromkeys(("__deck", "__playingPile", "__cards"), "CardList")
    | dict.fromkeys(("__clubs", "__hearts", "__spades", "__diamonds"), "CardStack")
    | dict.fromkeys(("__head", "__tail", "__next", "__previous"), "CardNode")
    | {"__columns": "CardList[]"}
)
_GIVE_A_NODE = ("getHead", "getTail", "getNext", "getPrevious", "peak")
_MAX_HOPS = 3


def inspect(evidence: Evidence) -> Verdict:
    library = evidence.sources.get(LIBRARY)
    if library is None:
        return Verdict()
    owners = _inner_names(library)
    outside = {
        scope.function.name
        for source in evidence.sources.values()
        for scope in source.scopes
        if scope.function and scope.class_name and scope.class_name not in CLASSES
    }
    return broken_by(
        [
            Finding(
                f"`{name}` belongs to `{owner}`, and is used here from outside that class.",
                source.name,
                line,
                "a private attribute is reached" if name[0] == "_" else "a helper is called",
                hint="Outside a class, use only the methods that the starter lists for it.",
            )
            for source, scope in work_of(evidence).solution
            for line, name, owner in _reaches(scope, owners, _COMMON_NAMES | outside)
        ]
    )


def _inner_names(library: Source) -> dict[str, set[str]]:
    """The helper methods and `_attributes` that were added, and the classes that have them."""
    owners: dict[str, set[str]] = {}
    for scope in library.scopes:
        if scope.class_name not in CLASSES:
            continue
        names = [
            node.attr
            for node in scope.find(ast.Attribute)
            if node.attr[0] == "_" and isinstance(node.ctx, ast.Store) and _is_self(node.value)
        ]
        if scope.function and scope.name not in (*METHODS, *PROVIDED):
            helper = scope.function
            names += [helper.name] * (not _may_be_misnamed(library, scope.class_name, helper))
        for name in names:
            # Python itself keeps `__names` inside, and special methods are not called by name.
            if not name.startswith("__") and not _MANGLED.fullmatch(name):
                owners.setdefault(name, set()).add(scope.class_name)
    return owners


def _may_be_misnamed(library: Source, class_name: str, function: ast.FunctionDef) -> bool:
    """A method under a wrong name loses its own marks and nothing else (ruling 17)."""
    return any(
        member.startswith(class_name + ".") and count == len(function.args.args)
        for member, count in PARAMETER_COUNTS.items()
        if member not in library.functions and "VALID" not in member
        if not any(slip.function == member for slip in library.set_aside)
    )


def _reaches(
    scope: Scope, owners: dict[str, set[str]], ambiguous: frozenset[str]
) -> Iterator[tuple[int, str, str]]:
    by_text = [call.args[1] for call in scope.find(ast.Call) if _is_attribute_builtin(call)]
    by_text += [item.slice for item in scope.find(ast.Subscript)]
    for node in (*scope.find(ast.Attribute), *by_text):
        name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "value", None)
        if not isinstance(name, str):
            continue
        if name[:1] == "_" and (mangled := _MANGLED.fullmatch(name)):
            if mangled[1] != scope.class_name:
                yield node.lineno, name, mangled[1]
        elif name in owners and isinstance(node, ast.Attribute):
            kind = _class_of(node.value, scope, _MAX_HOPS)
            if not kind and name not in ambiguous and scope.class_name not in owners[name]:
                kind = min(owners[name])
            if kind in owners[name] and kind != scope.class_name:
                yield node.lineno, name, kind


def _is_attribute_builtin(call: ast.Call) -> bool:
    return getattr(call.func, "id", "") in ("getattr", "setattr") and len(call.args) > 1


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _class_of(node: ast.expr, scope: Scope, hops: int) -> str:
    """The class of a value where that is plain to see, with "[]" for a Python list of them."""
    match node:
        case ast.Name(id="self"):
            return scope.class_name
        case ast.Attribute(attr=name):
            return _HOLDS.get(name, "")
        case (
            ast.List(elts=[first, *_]) | ast.Tuple(elts=[first, *_]) | ast.Dict(values=[first, *_])
        ):
            kind = _class_of(first, scope, hops)
            return kind and kind + "[]"
        case ast.Subscript(value=held) if hops:
            return _item_of(_class_of(held, scope, hops - 1))
        case ast.Call(func=ast.Name(id=name)) if name in CLASSES:
            return name
        case ast.Call(func=ast.Attribute(attr=name)) if name in _GIVE_A_NODE:
            return "CardNode"
        case ast.Name(id=name) if hops:
            kinds = {
                _class_of(assignment.value, scope, hops - 1)
                for assignment in scope.find(ast.Assign)[:20]
                if getattr(assignment.targets[0], "id", "") == name
            } | {
                _item_of(_class_of(loop.iter, scope, hops - 1))
                for loop in scope.find(ast.For, ast.comprehension)[:20]
                if getattr(loop.target, "id", "") == name
            }
            return kinds.pop() if len(kinds) == 1 else ""
    return ""


def _item_of(kind: str) -> str:
    return kind.removesuffix("[]") if kind.endswith("[]") else ""
