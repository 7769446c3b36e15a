"""Whether a function is still the one that the starter provides."""

import ast
from collections.abc import Mapping
from typing import Any

from harness.model.required_interface import RequiredInterface
from harness.model.source import Source, descendants, is_bare_constant

_NOT_STRUCTURE = ("annotation", "returns", "ctx", "type_comment", "kind", "msg")


def changed_members(
    interface: RequiredInterface, starter: Mapping[str, Source], sources: Mapping[str, Source]
) -> dict[str, int]:
    """The provided members that are there but are not the starter's, with their lines."""
    changed = {}
    for name in interface.provided:
        file = interface.members[name].file
        if file not in starter or file not in sources:
            continue
        theirs, original = (_definition(files[file], name) for files in (sources, starter))
        if isinstance(theirs, ast.FunctionDef) and isinstance(original, ast.FunctionDef):
            if is_rewritten(theirs, original):
                changed[name] = theirs.lineno
        elif theirs and original and ast.dump(theirs) != ast.dump(original):
            changed[name] = theirs.lineno
    return changed


def _definition(source: Source, member: str) -> ast.FunctionDef | ast.expr | None:
    """A function, or the value of a class's constant."""
    class_name, _, name = member.rpartition(".")
    values = (
        node.value
        for scope, node in source.find(ast.Assign, ast.AnnAssign)
        if scope.name == class_name
        if getattr(getattr(node, "target", None) or node.targets[0], "id", "") == name
    )
    return source.functions.get(member) or next(values, None)


def is_rewritten(theirs: ast.FunctionDef, original: ast.FunctionDef) -> bool:
    """Docstrings, annotations, local names and extra attributes are no change."""
    body, known = _statements(theirs), _attributes(original)
    if theirs.name == "__init__":
        body = [statement for statement in body if _attributes(statement) <= known]
    try:
        return bool(_shape(theirs, body) != _shape(original, _statements(original)))
    except RecursionError:
        return True


def _statements(function: ast.FunctionDef) -> list[ast.stmt]:
    return [statement for statement in function.body if not _is_idle(statement)]


def _is_idle(node: object) -> bool:
    return isinstance(node, ast.Pass) or is_bare_constant(node)


def _attributes(root: ast.AST) -> set[str]:
    return {
        node.attr
        for node in descendants(root)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
    }


def _shape(function: ast.FunctionDef, body: list[ast.stmt]) -> Any:
    local: dict[str, int] = {}
    for node in (node for part in (function.args, *body) for node in descendants(part)):
        if isinstance(node, ast.arg):
            local.setdefault(node.arg, len(local))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            local.setdefault(node.id, len(local))

    def shape(node: Any) -> Any:
        match node:
            case list():
                return [shape(item) for item in node if not _is_idle(item)]
            case ast.Name(id=name) | ast.arg(arg=name):
                return ("name", local.get(name, name))
            case ast.AnnAssign(target=target, value=value):
                return ("Assign", [shape([target]), shape(value)])
            case ast.AST():
                parts = [part for name, part in ast.iter_fields(node) if name not in _NOT_STRUCTURE]
                return (type(node).__name__, [shape(part) for part in parts])
        return type(node), node

    return shape([function.args, *body])
