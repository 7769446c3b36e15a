"""style.names: the share of names that say too little or too much."""

import ast
import re

from harness.model.inspection import Evidence, Verdict
from harness.model.phrases import clipped, listed
from harness.model.result import Finding
from harness.model.source import Scope
from harness.solitaire.handout import METHODS
from harness.solitaire.rules.authorship import (
    Work,
)
from harness.solitaire.style.measures import (
    by_degree,
    once_started,
)

_EMPTY_NAME = re.compile(
    r"(?:[a-z]{1,2}|foo|bar|baz|asdf\w*|qwe\w*|blah|stuff|thing|var|variable|abc|xyz|(.)\1\1+)\d*"
    r"|(?:temp|tmp|val|data)\d+",
    re.IGNORECASE,
)
_USUAL_NAMES = frozenset({"i", "j", "k", "n", "", "ok", "lo", "hi", "up", "to", "at", "no"})


@once_started
def names(evidence: Evidence, work: Work) -> Verdict:
    limits = evidence.thresholds
    every = [(source, *named) for source, scope in work.solution for named in _variables(scope)]
    poor = [
        (source, name, line)
        for source, name, line in every
        if _EMPTY_NAME.fullmatch(name) or len(name) > limits["names.max_length"]
    ]
    if not poor or len(poor) < limits["names.min_poor"]:
        return Verdict()
    shown = listed([f"`{clipped(name, 40)}`" for name in dict.fromkeys(x[1] for x in poor)], 6)
    summary = f"{len(poor)} of your {len(every)} names say too little, or too much: {shown}."
    hint = "Name a variable for what it holds, such as `topCard` or `columnIndex`."
    findings = [
        Finding(f"`{clipped(name, 40)}` is one of them.", source.name, line, "poor names")
        for source, name, line in poor[1:3]
    ]
    findings.insert(0, Finding(summary, poor[0][0].name, poor[0][2], "poor names", hint=hint))
    share = len(poor) / len(every)
    return by_degree(share, limits["names.review_share"], limits["names.fail_share"], findings)


def _variables(scope: Scope) -> list[tuple[str, int]]:
    """Names that the student chose, but not counters or those that live for one line."""
    brief = {loop.target for loop in scope.find(ast.comprehension)}
    brief |= {item.optional_vars for item in scope.find(ast.withitem)}
    brief |= {one for function in scope.find(ast.Lambda) for one in function.args.args}
    brief |= {part for target in brief for part in getattr(target, "elts", ())}
    found: dict[str, int] = {}
    for node in scope.find(ast.arg, ast.Name):
        name = node.arg if isinstance(node, ast.arg) else node.id
        chosen = isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)
        if chosen and node not in brief and name not in ("self", *METHODS.get(scope.name, ())):
            found.setdefault(name.strip("_"), node.lineno)
    return [(name, line) for name, line in found.items() if name not in _USUAL_NAMES]
