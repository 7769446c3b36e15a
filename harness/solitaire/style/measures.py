"""What the style criteria share."""

import ast
from collections.abc import Callable
from functools import wraps

from harness.model.inspection import Evidence, Inspection, Verdict
from harness.model.result import Finding
from harness.model.source import Scope, is_bare_constant
from harness.solitaire.rules.authorship import (
    Work,
    work_of,
)

MAX_FINDINGS = 6
_NOT_STARTED = Finding("There is no code of your own to judge yet.", kind="not written yet")
_STATEMENTS = frozenset(ast.stmt.__subclasses__())


def once_started(judge: Callable[[Evidence, Work], Verdict]) -> Inspection:
    @wraps(judge)
    def inspect(evidence: Evidence) -> Verdict:
        work = work_of(evidence)
        return judge(evidence, work) if work.is_started else Verdict(1, (_NOT_STARTED,), todo=True)

    return inspect


def by_degree(measure: float, review: float, fail: float, findings: list[Finding]) -> Verdict:
    """Half the marks go at the limit, and all of them at twice the limit."""
    if measure < min(review, fail):
        return Verdict()
    lost = 0 if measure < fail else 0.5 if measure < 2 * fail else 1
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=True)


def size_of(scope: Scope) -> int:
    """Statements, not counting docstrings, imports or the `def` itself."""
    idle = [node for node in scope.find(ast.Expr) if is_bare_constant(node)]
    idle += scope.find(ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return sum(len(nodes) for kind, nodes in scope.by_type.items() if kind in _STATEMENTS) - len(
        idle
    )


def first_line(scope: Scope) -> int | None:
    return min((node.lineno for node in scope.find(*_STATEMENTS)), default=None)
