"""This room's way in: for each failed criterion, which code to suspect and how long to look."""

import ast
from collections.abc import Iterator, Mapping

from harness.assignment.loader import Assignment
from harness.blame.diagnosis import Diagnosis
from harness.cases.reporter import Reporter
from harness.edits.compiling import PlacedEdit
from harness.edits.vocabulary import Vocabulary
from harness.feedback.line_findings import Spot, Watched, names_on, pointed, statement_at
from harness.feedback.repairs import repair_of
from harness.locate.certainty import likeliest_spot
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch, OutOfStepsError
from harness.locate.proposals import proposed_edits
from harness.locate.rank_lines import FailedCriterion, rank_lines, tracing_probe
from harness.locate.traces import Trace
from harness.model.required_interface import RequiredInterface, Usage, helpers_of
from harness.model.result import SURE, FaultyLine
from harness.model.rubric import PROVIDED_UNCHANGED
from harness.model.source import Scope, Source, is_setter, last_name, usages_in
from harness.sandbox.runner import Runner

BUDGET = 480_000
FULL_SEARCHES = 4  # Past the first few faults, each gets less.


def find_faulty_lines(
    assignment: Assignment,
    sources: Mapping[str, Source],
    diagnosis: Diagnosis,
    failing: Mapping[str, FailedCriterion],
) -> dict[str, FaultyLine]:
    """By criterion. Call it last, so that nothing an edited function does can reach a verdict."""
    rubric, lines = assignment.rubric, {}
    earns_marks = bool(rubric.thresholds["one_edit.keeps_share"])
    locator = Locator(assignment.interface, sources, diagnosis.trials.runner, diagnosis.reporter)
    wanted = dict.fromkeys((*rubric.marks, PROVIDED_UNCHANGED))
    for count, name in enumerate(name for name in wanted if name in failing):
        # Where a repair earns marks, no other fault may leave less to search for it with.
        rank = 0 if earns_marks else count
        budget = BUDGET * FULL_SEARCHES // max(FULL_SEARCHES, rank**2)
        try:
            lines[name] = locator.locate(failing[name], budget)
        except Exception as error:
            # The verdict stands without a line, unless marks or the machine are in doubt.
            if earns_marks or isinstance(error, OSError):
                raise
    return lines


class Locator:
    def __init__(
        self,
        interface: RequiredInterface,
        sources: Mapping[str, Source],
        runner: Runner,
        reporter: Reporter,
    ) -> None:
        self._interface, self._sources = interface, sources
        self._runner, self._reporter = runner, reporter
        # One slip in a helper, or in a program, often fails several criteria.
        self._found: list[tuple[Source, PlacedEdit, Spot]] = []
        self._searched: set[Source] = set()

    def locate(self, failing: FailedCriterion, budget: int = BUDGET) -> FaultyLine:
        """In the subject's own file, and then in each file of helpers until an edit is verified."""
        if any(fault.kind == "killed" for fault in failing.failure.run.faults):
            return FaultyLine(failing.finding)
        found = []
        for source, scopes in self._suspects(failing):
            found.append(self._locate_in(failing, source, scopes, budget))
            if found[-1].repair and found[-1].finding.certainty == SURE:
                return found[-1]
        crashes_in = (line for line in found if line.finding.file == failing.finding.file)
        repaired = (line for line in reversed(found) if line.repair)
        return next(repaired, None) or next(crashes_in, FaultyLine(failing.finding))

    def _locate_in(
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], budget: int
    ) -> FaultyLine:
        if failing.run.aspect.subject not in self._interface.members:
            budget //= 8 if source in self._searched else 1
            self._searched.add(source)
        search = EditSearch(self._runner, failing.runs, budget)
        try:
            spot = self._found_before(failing, source, scopes, search)
            spot = spot or self._search(failing, source, scopes, search)
            if not spot:
                return FaultyLine(failing.finding)
            watched = self._watch(failing, source, scopes, search, spot)
        except OutOfStepsError:
            return FaultyLine(failing.finding)
        best = next(iter(search.verified), None)
        self._found += [(source, best, spot)] if best else []
        finding = pointed(failing.finding, source, spot, watched)
        if not best:
            return FaultyLine(finding)
        words = Vocabulary(tuple(self._sources.values()), best.scope)
        return FaultyLine(finding, repair_of(source, best.edit, words.variables))

    def _search(
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], search: EditSearch
    ) -> Spot | None:
        ranking = rank_lines(failing, source, scopes, search)
        if ranking is None:
            return None
        edits = proposed_edits(ranking, tuple(self._sources.values()), self._interface.members)
        search.run(edits, failing.run, failing.failure)
        return likeliest_spot(ranking, search)

    def _found_before(
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], search: EditSearch
    ) -> Spot | None:
        for home, attempt, spot in self._found:
            if home is source and attempt.scope in scopes:
                search.run([attempt], failing.run, failing.failure)
                if search.verified:
                    return spot._replace(attribute="")  # That was of another case.
        return None

    def _watch(
        self,
        failing: FailedCriterion,
        source: Source,
        scopes: list[Scope],
        search: EditSearch,
        spot: Spot,
    ) -> Watched:
        if spot.block_end:
            return Watched(0, (), True)  # A missing line has no values to show.
        run, failure = failing.run, failing.failure
        probe = tracing_probe(failing, source, scopes)._replace(
            watched=(spot.line, names_on(source, spot.line)),
            statement=statement_at(source, spot.line),
        )
        got = search.probe(run, failure.case, probe, FIRST_LEEWAY)
        trace = Trace.of(self._reporter.harmless(run, failure.case, got))
        return Watched(trace.times, trace.values, len(trace.calls) == 1)

    def _suspects(self, failing: FailedCriterion) -> Iterator[tuple[Source, list[Scope]]]:
        home, scopes = self._own_suspects(failing)
        if not home or not scopes:
            return
        yield home, scopes
        usages, members = usages_in(self._sources.values()), self._interface.members
        mentioned = Usage().including([_usage_of(scope, home) for scope in scopes])
        used = helpers_of("", usages | {"": mentioned}, members)
        for source in self._sources.values():
            own = [s for s in source.scopes if s.function and s.name in used and source is not home]
            yield from [(source, own)] if own else ()

    def _own_suspects(self, failing: FailedCriterion) -> tuple[Source | None, list[Scope]]:
        subject, members = failing.run.aspect.subject, self._interface.members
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


def _usage_of(scope: Scope, source: Source) -> Usage:
    names = frozenset(map(last_name, scope.find(ast.Name, ast.Attribute)))
    return source.usages[scope.name] if scope.function else Usage(names)
