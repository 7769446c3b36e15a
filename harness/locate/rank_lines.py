"""Rank: how much to suspect each line that ran in a failed case."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.blame.symptoms import sharpened, symptom_of
from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.variables import names_tried
from harness.edits.symptom import Symptom
from harness.edits.weights import Suspicion
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch
from harness.locate.traces import (
    Trace,
    last_write,
    line_that_misprinted,
    nearness,
    sources_of,
    suspicion,
)
from harness.model.mismatch import Mismatch, Misprint
from harness.model.result import Finding
from harness.model.source import Scope, Source
from harness.sandbox.protocol import Probe
from harness.source.top_level import statements_behind

MAX_LINES = 400  # Of code that is searched; more is no beginner's function.
NEAR_LINES = 3
TOP_LEVEL = "<module>"


class FailedCriterion(NamedTuple):
    """A criterion's first finding, with what it was made from."""

    finding: Finding
    run: AspectRun
    failure: Failure
    runs: Sequence[AspectRun]  # Of all its aspects.
    mismatch: Mismatch | None

    @property
    def misprint(self) -> Misprint | None:
        return self.mismatch.misprint if self.mismatch else None


@dataclass(frozen=True)
class LineRanking:
    failing: FailedCriterion
    source: Source
    scopes: Sequence[Scope]  # The code that is suspected.
    trace: Trace  # Of the failed case.
    symptom: Symptom
    scores: dict[int, float]  # For each line that ran: how seldom passing calls run it too.
    heads: set[int]  # The lines of the suspects' `def`s.
    seen_at: int  # The line at which the fault showed, or 0.
    origins: set[int]  # The lines that gave that one its values.
    written_at: int  # The last to change the attribute that is wrong, or 0.

    def weight(self, line: int) -> float:
        weight = self.scores.get(line, 0) ** 2
        if line == self.seen_at or line in self.origins:
            return weight * (Suspicion.SEEN_AT if line == self.seen_at else Suspicion.ORIGIN)
        is_near = self.seen_at and abs(line - self.seen_at) <= NEAR_LINES
        return weight * (Suspicion.NEAR if is_near or line == self.written_at else 1)

    def weight_of(self, statement: ast.stmt) -> float:
        """That of its likeliest line. Of one that has a block, only the head counts."""
        block = getattr(statement, "body", None)
        end = block[0].lineno if block else (statement.end_lineno or 0) + 1
        return max(map(self.weight, (statement.lineno, *range(statement.lineno, end))))


def tracing_probe(failing: FailedCriterion, source: Source, scopes: Sequence[Scope]) -> Probe:
    """Traces the suspects, up to the look at which the case failed."""
    names = tuple(scope.name or TOP_LEVEL for scope in scopes)
    looks = failing.failure.position + 1 if failing.run.kind.is_stepwise else 0
    return Probe(source.name, names, looks=looks)


def rank_lines(
    failing: FailedCriterion, source: Source, scopes: Sequence[Scope], search: EditSearch
) -> LineRanking | None:
    """None if the suspects did not run, or are too long to search."""
    finding, run, failure, runs, mismatch = failing
    probe = tracing_probe(failing, source, scopes)
    trace = Trace.of(search.probe(run, failure.case, probe, FIRST_LEEWAY))
    in_last_call = trace.calls[-1][1] if trace.calls else []
    ran = {line for _, lines in trace.calls for line in lines}
    if not in_last_call and any(not scope.name for scope in scopes):
        return _of_a_variable(failing, source, scopes)
    if not in_last_call or len(ran) > MAX_LINES:
        return None
    scores = dict.fromkeys(sorted(ran), Suspicion.OTHER_CALL)
    scores |= suspicion(search, runs, probe._replace(looks=0), in_last_call)
    if near := nearness(trace, run, failure):
        scores = {
            line: score * near.get(line, Suspicion.OTHER_CALL) for line, score in scores.items()
        }
    heads = {scope.function.lineno for scope in scopes if scope.function}
    is_placed = finding.file == source.name and finding.line in ran - heads
    seen_at = (is_placed and finding.line) or line_that_misprinted(trace, failing.misprint)
    variables, origins = sources_of(source, seen_at, trace)
    symptom = sharpened(symptom_of(run, failure), mismatch)._replace(variables=variables)
    written_at = last_write(source, trace, symptom.attribute)
    return LineRanking(
        failing, source, scopes, trace, symptom, scores, heads, seen_at, origins, written_at
    )


def _of_a_variable(
    failing: FailedCriterion, source: Source, scopes: Sequence[Scope]
) -> LineRanking | None:
    """Its code ran on import, untraced. Each statement before the last is less likely."""
    behind = statements_behind(source, names_tried(failing.mismatch))
    scores = {
        line: max(Suspicion.FAR_BACK, Suspicion.STEP_BACK**distance)
        for distance, statement in enumerate(reversed(behind))
        for line in range(statement.lineno, (statement.end_lineno or 0) + 1)
    }
    if not scores or len(scores) > MAX_LINES:
        return None
    symptom = sharpened(symptom_of(failing.run, failing.failure), failing.mismatch)
    return LineRanking(failing, source, scopes, Trace([], []), symptom, scores, set(), 0, set(), 0)
