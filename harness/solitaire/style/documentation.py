"""style.docstrings and style.comments."""

import ast
import re
from collections.abc import Iterator

from harness.model.inspection import Evidence, Verdict
from harness.model.phrases import counted
from harness.model.result import Finding
from harness.model.source import Source
from harness.solitaire.handout import PROVIDED, TEST_FUNCTIONS
from harness.solitaire.rules.authorship import (
    Work,
    looks_like_code,
)
from harness.solitaire.style.measures import (
    MAX_FINDINGS,
    first_line,
    once_started,
    size_of,
)
from harness.source.lexing import comments_in

_BOILERPLATE = re.compile(r"to ?do\b|fixme|noqa|type:|(?:add|write) .*tests?\b|delete pass", re.I)


@once_started
def docstrings(evidence: Evidence, work: Work) -> Verdict:
    hint = 'Make the first line say what it does, such as """Return the card on top."""'
    findings = [
        Finding(
            f"`{node.name}` has no docstring.", source.name, node.lineno, "no docstring", hint=hint
        )
        for source, scope in (*work.solution, *work.tests)
        for node in scope.find(ast.FunctionDef)
        if node.name not in TEST_FUNCTIONS and not (ast.get_docstring(node, False) or "").strip()
    ]
    lost = min(1, len(findings) * evidence.thresholds["docstrings.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]))


@once_started
def comments(evidence: Evidence, work: Work) -> Verdict:
    enough = evidence.thresholds["comments.enough"]
    sizes = [(size_of(scope), source, scope) for source, scope in work.solution]
    total = sum(size for size, _, _ in sizes)
    starter = evidence.course_starter
    given = {text for _, text in comments_in(starter.text)} if starter else set()
    said = {text for source in evidence.sources.values() for text in _own_comments(source)} - given
    if len(said) >= enough or total < evidence.thresholds["comments.min_statements"]:
        return Verdict()
    _, source, longest = max(sizes, key=lambda entry: entry[0])
    finding = Finding(
        f"Your {total} statements have {counted(len(said), 'comment')} to explain them. Headers, "
        'docstrings, "TO DO" and commented-out code do not count.',
        source.name,
        first_line(longest),
        "too few comments",
        hint="Say why at the tricky places, as in `# save the next card before relinking`.",
    )
    return Verdict(lost=not said, findings=(finding,), doubtful=True)


def _own_comments(source: Source) -> Iterator[str]:
    code = [node for node in source.tree.body if not isinstance(node, ast.Expr)]
    provided = [function for name, function in source.functions.items() if name in PROVIDED]
    for line, text in comments_in(source.text):
        if code and line > code[0].lineno and len(re.findall(r"[^\W\d]{2,}", text)) >= 2:
            inherited = any(one.lineno <= line <= (one.end_lineno or 0) for one in provided)
            if not (inherited or _BOILERPLATE.search(text) or looks_like_code(text)):
                yield text
