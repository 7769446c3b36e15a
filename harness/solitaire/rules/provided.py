"""rules.provided_unchanged: by behaviour, and by structure if the course's starter is given."""

import ast
from typing import Any

from harness.model.inspection import Evidence, Verdict
from harness.model.result import Finding, Status
from harness.model.source import descendants, is_bare_constant
from harness.solitaire.handout import LIBRARY, PROVIDED

_NOT_STRUCTURE = ("annotation", "returns", "ctx", "type_comment", "kind", "msg")


def inspect(evidence: Evidence) -> Verdict:
    behaviour = evidence.behaviour["rules.provided_unchanged"]
    library, starter = evidence.sources.get(LIBRARY), evidence.course_starter
    rewritten = []
    if library and starter:
        for member in PROVIDED:
            theirs, original = library.functions.get(member), starter.functions.get(member)
            if (
                theirs
                and original
                and member not in evidence.at_fault
                and _differ(theirs, original)
            ):
                message = f"`{member}` is not the code that the starter provides."
                hint = "Copy this method back from the starter, even if your version works."
                kind = f"{member} is changed"
                rewritten.append(Finding(message, LIBRARY, theirs.lineno, kind, hint=hint))
    return Verdict(
        lost=behaviour.status is Status.FAIL or bool(rewritten),
        findings=(*behaviour.findings, *rewritten),
        waits_for=behaviour.waits_for if behaviour.status is Status.BLOCKED else (),
    )


def _differ(theirs: ast.FunctionDef, original: ast.FunctionDef) -> bool:
    """Docstrings, annotations, local names and extra attributes are no change (ruling 11)."""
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
