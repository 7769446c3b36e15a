"""This room's way in: for each failed criterion, which code to suspect and how long to look."""

import ast
from collections.abc import Mapping
from typing import Any

from harness.assignment.loader import Assignment
from harness.cases.reporter import Reporter
from harness.edits.compiling import PlacedEdit
from harness.edits.vocabulary import Vocabulary
from harness.feedback.line_findings import Spot, Watched, names_on, pointed, statement_at
from harness.feedback.repairs import repair_of
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch, OutOfStepsError
from harness.locate.rank_lines import Failing, LineRanking
from harness.locate.traces import Trace
from harness.model.outline import Outline, helpers_of, usage_with_helpers
from harness.model.result import FaultyLine, Finding, Repair
from harness.model.rubric import PROVIDED_UNCHANGED
from harness.model.source import Scope, Source, is_setter
from harness.sandbox.runner import Runner
from harness.source.scripts import bound_names

BUDGET = 480_000
FULL_SEARCHES = 4  # Past the first few faults, each gets less.


def find_faulty_lines(
    assignment: Assignment,
    sources: Mapping[str, Source],
    failing: Mapping[str, Failing],
    runner: Runner,
    reporter: Reporter,
) -> dict[str, FaultyLine]:
    """By criterion. Call it last, so that nothing an edited function does can reach a verdict."""
    rubric, lines = assignment.rubric, {}
    earns_marks = bool(rubric.thresholds["one_edit.keeps_share"])
    locator = Locator(assignment.outline, sources, runner, reporter)
    wanted = dict.fromkeys((*rubric.marks, PROVIDED_UNCHANGED))
    for count, name in enumerate(name for name in wanted if name in failing):
        # Where a repair earns marks, no other fault may leave less to search for it with.
        rank = 0 if earns_marks else count
        budget = BUDGET * FULL_SEARCHES // max(FULL_SEARCHES, rank**2)
        try:
            lines[name] = FaultyLine(*locator.locate(failing[name], budget))
        except Exception as error:
            # The verdict stands without a line, unless marks or the machine are in doubt.
            if earns_marks or isinstance(error, OSError):
                raise
    return lines


class Locator:
    def __init__(
        self, outline: Outline, sources: Mapping[str, Source], runner: Runner, reporter: Reporter
    ) -> None:
        self._outline, self._sources = outline, sources
        self._runner, self._reporter = runner, reporter
        # One slip in a helper, or in a program, often fails several criteria.
        self._found: list[tuple[Source, PlacedEdit, Spot]] = []
        self._searched: set[Source] = set()

    def locate(self, failing: Failing, budget: int = BUDGET) -> tuple[Finding, Repair | None]:
        source, scopes = self._suspects(failing)
        is_killed = any(fault.kind == "killed" for fault in failing.failure.run.faults)
        if source is None or not scopes or is_killed:
            return failing.finding, None
        if failing.run.aspect.subject not in self._outline.members:
            budget //= 8 if source in self._searched else 1
            self._searched.add(source)
        ranking = LineRanking(
            failing, source, scopes, EditSearch(self._runner, source, failing.runs, budget)
        )
        try:
            spot = self._found_before(ranking, scopes) or ranking.spot(
                tuple(self._sources.values()), self._constants(source, scopes)
            )
            if not spot:
                return failing.finding, None
            watched = self._watch(ranking, spot)
        except OutOfStepsError:
            return failing.finding, None
        best = next(iter(ranking.search.verified), None)
        self._found += [(source, best, spot)] if best else []
        finding = pointed(failing.finding, source, spot, watched)
        if not best:
            return finding, None
        words = Vocabulary(tuple(self._sources.values()), best.scope)
        return finding, repair_of(source, best.edit, words.variables)

    def _found_before(self, ranking: LineRanking, scopes: list[Scope]) -> Spot | None:
        for home, attempt, spot in self._found:
            if home is ranking.source and attempt.scope in scopes:
                ranking.search.run([attempt], ranking.failing.run, ranking.failing.failure)
                if ranking.search.verified:
                    return spot._replace(attribute="")  # That was of another case.
        return None

    def _watch(self, ranking: LineRanking, spot: Spot) -> Watched:
        if spot.block_end:
            return Watched(0, (), True)  # A missing line has no values to show.
        run, failure = ranking.failing.run, ranking.failing.failure
        probe = ranking.probe._replace(
            watched=(spot.line, names_on(ranking.source, spot.line)),
            statement=statement_at(ranking.source, spot.line),
        )
        got = ranking.search.probe(run, failure.case, probe, FIRST_LEEWAY)
        trace = Trace.of(self._reporter.harmless(run, failure.case, got))
        return Watched(trace.times, trace.values, len(trace.calls) == 1)

    def _suspects(self, failing: Failing) -> tuple[Source | None, list[Scope]]:
        subject, members = failing.run.aspect.subject, self._outline.members
        program = failing.run.program_of(failing.failure.case)
        home, line = failing.finding.file or "", failing.finding.line or 0
        # A program's line may be printed by a function that is judged on other things.
        is_in_module = bool(program and line and failing.misprint) and subject not in members
        is_in_module = is_in_module and home != program and not failing.failure.run.faults
        home = program if program and not is_in_module else home
        source = self._sources.get(members[subject].file if subject in members else home)
        if source is None:
            return None, []
        names = helpers_of(subject, source.usages, members)
        if is_in_module:
            functions = source.functions.items()
            names = [
                name
                for name, function in functions
                if function.lineno <= line <= (function.end_lineno or 0)
            ]
        elif subject not in members or program:
            names += ["", *(name for name in source.functions if name not in members)]
        scopes = [
            scope
            for scope in source.scopes
            if scope.name in names and (scope.function or not scope.name)
        ]
        return source, [
            scope
            for scope in scopes
            if not scope.function
            or scope.function is source.functions.get(scope.name)
            or is_setter(scope.function)
        ]

    def _constants(self, source: Source, scopes: list[Scope]) -> list[tuple[Scope, Any]]:
        """The student's own assignments, outside any function, that the suspects read."""
        members = self._outline.members
        used = set[str]().union(
            *(usage_with_helpers(scope.name, source.usages, members).names for scope in scopes)
        )
        return [
            (scope, node)
            for scope, node in source.find(ast.Assign)
            if not scope.function and scope not in scopes and node.col_offset <= 4
            if any(
                name in used and f"{scope.name}.{name}" not in members for name in bound_names(node)
            )
        ]
