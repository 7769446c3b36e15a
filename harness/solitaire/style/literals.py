"""style.constants: numbers and repeated text with no name."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from harness.model.inspection import Evidence, Verdict
from harness.model.phrases import clipped, counted, listed
from harness.model.result import Finding
from harness.model.source import Scope, Source
from harness.solitaire.handout import RANKS
from harness.solitaire.rules.authorship import (
    Work,
)
from harness.solitaire.style.measures import (
    by_degree,
    once_started,
)

MIN_REPEATS_OF_A_STRING = 3
MIN_REPEATED_LENGTH = 5


@once_started
def constants(evidence: Evidence, work: Work) -> Verdict:
    uses = [(source, *use) for source, scope in work.solution for use in _bare_literals(scope)]
    counts = Counter(value for _, value, _ in uses)
    uses = [
        (source, value, line)
        for source, value, line in uses
        if not isinstance(value, str) or value == RANKS or counts[value] >= MIN_REPEATS_OF_A_STRING
    ]
    findings = []
    for value, count in Counter(value for _, value, _ in uses).most_common(3):
        source, _, line = next(use for use in uses if use[1] == value)
        lines = sorted({str(use[2]) for use in uses if use[:2] == (source, value)}, key=int)
        shown = clipped(repr(value), 30)
        message = (
            f"{shown} is written out {counted(count, 'time')} with no name to say what it means "
            f"(line{'s' * (len(lines) > 1)} {listed(lines, 6)})."
        )
        hint = "Name it once at the top, as in `COLUMN_COUNT = 7`, and use the name."
        findings.append(Finding(message, source.name, line, "bare literals", hint=hint))
    leeway = 2 if any(map(_names_a_constant, evidence.sources.values())) else 1
    limits = (evidence.thresholds[f"constants.{name}_uses"] * leeway for name in ("review", "fail"))
    return by_degree(len(uses), next(limits), next(limits), findings)


def _bare_literals(scope: Scope) -> Iterator[tuple[Any, int]]:
    named: set[ast.AST] = {statement.value for statement in scope.find(ast.Expr)}
    waiting = [node.value for node in scope.find(ast.Assign, ast.AnnAssign)]
    waiting += [default for node in scope.find(ast.arguments) for default in node.defaults]
    while waiting:
        node = waiting.pop()
        named.add(node)
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.BinOp | ast.UnaryOp):
            parts = list(ast.iter_child_nodes(node))
            is_sum = isinstance(node, ast.BinOp) and any(isinstance(p, ast.Name) for p in parts)
            waiting += [] if is_sum else parts
    for node in scope.find(ast.Constant):
        value = node.value
        is_number = type(value) in (int, float) and 2 < value < 10**9
        is_text = type(value) is str and len(value.strip()) >= MIN_REPEATED_LENGTH
        if (is_number or is_text) and node not in named:
            yield value, node.lineno


def _names_a_constant(source: Source) -> bool:
    return any(
        node.id.isupper() and len(node.id) > 1 and not node.id.startswith("VALID_")
        for _, node in source.find(ast.Name)
        if isinstance(node.ctx, ast.Store)
    )
