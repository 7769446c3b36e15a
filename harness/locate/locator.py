"""This room's way in: for each failed criterion, which code to suspect and how long to look."""

import ast
import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from harness.assignment.loader import Assignment
from harness.blame.diagnosis import Diagnosis
from harness.cases.aspect_run import AspectRun
from harness.cases.reporter import Reporter
from harness.edits.compiling import PlacedEdit
from harness.edits.vocabulary import variables_of
from harness.feedback.line_findings import Spot, Watched, names_on, pointed, statement_at
from harness.feedback.repairs import repair_of
from harness.feedback.value_history import followed_in, history_of
from harness.locate.aligned_search import ANSWERS_TRIED, AlignedSearch
from harness.locate.certainty import aligned_spot, far_fetched_spot, likeliest_spot
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch, OutOfStepsError
from harness.locate.other_answers import OtherAnswers
from harness.locate.proposals import every_edit, proposed_edits
from harness.locate.rank_lines import FailedCriterion, LineRanking, rank_lines, tracing_probe
from harness.locate.traces import Trace
from harness.model.required_interface import RequiredInterface, Usage, helpers_of
from harness.model.result import SURE, FaultyLine, Finding, Repair
from harness.model.rubric import PROVIDED_UNCHANGED
from harness.model.source import Scope, Source, is_setter, last_name, usages_in
from harness.sandbox.runner import Runner

BUDGET = 420_000
WIDE_SHARE = 2  # Times that budget, where nothing else has found a line.
LARGE_CLASS = 100  # In the sample of classmates, which holds so many only if they are short.
NEAR_ANSWER = 40  # In tokens.
FULL_SEARCHES = 4  # Past the first few faults, each gets less.


class Lead(NamedTuple):
    """What is known so far of where one criterion's fault is."""

    source: Source | None = None
    spot: Spot | None = None
    repair: Repair | None = None
    is_one_edit_away: bool = False
    # A classmate's code is near, and no one difference from it is enough: so it has several faults.
    has_several_faults: bool = False

    @property
    def is_claimed(self) -> bool:
        return bool(self.spot and self.spot.certainty)


def find_faulty_lines(
    assignment: Assignment,
    sources: Mapping[str, Source],
    diagnosis: Diagnosis,
    failing: Mapping[str, FailedCriterion],
    other_answers: OtherAnswers,
) -> dict[str, FaultyLine]:
    """By criterion. Call it last, so that nothing an edited function does can reach a verdict."""
    rubric, runner = assignment.rubric, diagnosis.trials.runner
    earns_marks = bool(rubric.thresholds["one_edit.keeps_share"])
    locator = Locator(assignment.interface, sources, runner, diagnosis.reporter)
    in_order = dict.fromkeys((*rubric.marks, PROVIDED_UNCHANGED))
    wanted = [name for name in in_order if name in failing and not _was_killed(failing[name])]
    # Where a repair earns marks, no other fault may leave less to search for it with.
    budgets = {
        name: BUDGET * FULL_SEARCHES // max(FULL_SEARCHES, 0 if earns_marks else rank**2)
        for rank, name in enumerate(wanted)
    }
    leads, lines = dict.fromkeys(wanted, Lead()), {}
    # In a large class, aligning finds the rarer slips sooner than trying each would.
    is_large = other_answers.class_size >= LARGE_CLASS
    for name in wanted:
        with _verdict_stands(unless=earns_marks):
            budget = budgets[name] // (2 if is_large and not earns_marks else 1)
            leads[name] = locator.by_own_words(failing[name], budget)
    # Only now does another's code enter the worker, and no student is shown anything from it.
    for name in wanted:
        with _verdict_stands():
            leads[name] = locator.by_alignment(
                failing[name], leads[name], other_answers, budgets[name]
            )
    for name in (name for name in wanted[:FULL_SEARCHES] if not leads[name].is_claimed):
        with _verdict_stands():
            budget = budgets[name] // 2 if is_large else WIDE_SHARE * budgets[name]
            leads[name] = locator.by_wide_net(failing[name], leads[name], budget)
    if locator.has_run_other_code:
        runner.start_afresh()
    for name, lead in leads.items():
        lines[name] = FaultyLine(failing[name].finding, lead.repair, lead.is_one_edit_away)
        with _verdict_stands():
            lines[name] = lines[name]._replace(finding=locator.finding_at(failing[name], lead))
    return lines


def _was_killed(failing: FailedCriterion) -> bool:
    return any(fault.kind == "killed" for fault in failing.failure.run.faults)


@contextlib.contextmanager
def _verdict_stands(unless: bool = False) -> Iterator[None]:
    """If the search fails, there is only no line, unless marks or the machine are in doubt."""
    try:
        yield
    except Exception as error:
        if unless or isinstance(error, OSError):
            raise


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
        self._begun: dict[tuple[AspectRun, Source | None], tuple[LineRanking, EditSearch]] = {}
        self._suspected: dict[AspectRun, list[tuple[Source, list[Scope]]]] = {}
        self.has_run_other_code = False

    def by_own_words(self, failing: FailedCriterion, budget: int) -> Lead:
        """In the subject's own file, and then in each file of helpers until an edit is verified."""
        leads = []
        for source, scopes in self._suspects(failing):
            leads.append(lead := self._lead_in(failing, source, scopes, budget))
            if lead.repair and lead.spot and lead.spot.certainty == SURE:
                return lead
        repaired = (lead for lead in reversed(leads) if lead.repair)
        crashes_in = (
            lead for lead in leads if lead.source and lead.source.name == failing.finding.file
        )
        return next(repaired, None) or next(crashes_in, None) or next(iter(leads), Lead())

    def by_alignment(
        self, failing: FailedCriterion, lead: Lead, answers: OtherAnswers, budget: int
    ) -> Lead:
        """A line that is sure already is checked against the reference alone."""
        most = 1 if lead.spot and lead.spot.certainty == SURE else ANSWERS_TRIED
        search, found = EditSearch(self._runner, failing.runs, budget), []
        suspects = self._suspects(failing)
        helpers = {scope.name for _, scopes in suspects for scope in scopes}
        for source, scopes in suspects:
            for scope in scopes:
                aligned = AlignedSearch(source, scope, search, helpers - {scope.name})
                if repair := aligned.smallest(answers, most):
                    found.append((repair, scope))
                self.has_run_other_code |= aligned.has_run
        if not found:
            return lead
        best, scope = min(found, key=lambda pair: pair[0].size)
        spot = aligned_spot(
            best, lead.spot if lead.source is best.source else None, bool(lead.repair)
        )
        if lead.repair and lead.spot and (not spot or spot.line == lead.spot.line):
            return lead._replace(spot=spot or lead.spot)
        aligned_lead = self._repaired(PlacedEdit(best.edit, scope, best.source), spot)
        is_near = not best.is_from_reference and best.size <= NEAR_ANSWER
        lead = lead._replace(repair=aligned_lead.repair, has_several_faults=is_near)
        return lead._replace(source=best.source, spot=spot) if spot else lead

    def by_wide_net(self, failing: FailedCriterion, lead: Lead, budget: int) -> Lead:
        """The first search goes on, with more to spend and far more to try."""
        begun = self._begun.get((failing.run, lead.source or self._home(failing)))
        if not begun or begun[1].has_lost_a_worker or lead.has_several_faults:
            return lead
        ranking, search = begun
        search.budget = budget
        edits = every_edit(ranking, tuple(self._sources.values()))
        search.run(edits, failing.run, failing.failure)
        spot = far_fetched_spot(ranking, search)
        return self._repaired(search.verified[0], spot) if spot else lead

    def finding_at(self, failing: FailedCriterion, lead: Lead) -> Finding:
        finding, source = failing.finding, lead.source or self._home(failing)
        scopes = dict(self._suspects(failing)).get(source) if source else None
        if not source or not scopes:
            return finding
        trace = Trace([], [])
        with contextlib.suppress(OutOfStepsError):
            trace = trace if finding.is_hidden else self._watch(failing, source, scopes, lead)
        finding = replace(finding, history=history_of(source, trace.changes, trace.has_all_changes))
        # How often a line ran in what never ends tells only where it was stopped.
        times = 0 if failing.failure.run.has_run_away else trace.times
        watched = Watched(times, trace.values, len(trace.calls) <= 1)
        return pointed(finding, source, lead.spot, watched) if lead.spot else finding

    def _home(self, failing: FailedCriterion) -> Source | None:
        return next((source for source, _ in self._suspects(failing)), None)

    def _repaired(self, best: PlacedEdit, spot: Spot | None) -> Lead:
        scopes = [best.scope] if best.scope.function else best.source.scopes
        variables = {name for scope in scopes for name in variables_of(scope) if not name.isupper()}
        return Lead(best.source, spot, repair_of(best.source, best.edit, variables))

    def _lead_in(
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], budget: int
    ) -> Lead:
        if failing.run.aspect.subject not in self._interface.members:
            budget //= 8 if source in self._searched else 1
            self._searched.add(source)
        search = EditSearch(self._runner, failing.runs, budget)
        try:
            spot = self._found_before(failing, source, scopes, search)
            spot = spot or self._search(failing, source, scopes, search)
        except OutOfStepsError:
            return Lead()
        if not spot or not search.verified:
            return Lead(source, spot) if spot else Lead()
        self._found.append((source, search.verified[0], spot))
        return self._repaired(search.verified[0], spot)._replace(is_one_edit_away=True)

    def _search(
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], search: EditSearch
    ) -> Spot | None:
        ranking = rank_lines(failing, source, scopes, search)
        if ranking is None:
            return None
        self._begun[failing.run, source] = ranking, search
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
        self, failing: FailedCriterion, source: Source, scopes: list[Scope], lead: Lead
    ) -> Trace:
        run, case, probe = failing.run, failing.failure.case, tracing_probe(failing, source, scopes)
        if not lead.is_claimed:
            probe = probe._replace(followed=followed_in(scopes))
        if lead.spot and not lead.spot.block_end:  # A missing line has no values to show.
            line = lead.spot.line
            probe = probe._replace(
                watched=(line, names_on(source, line)), statement=statement_at(source, line)
            )
        if not probe.followed and not probe.statement:
            return Trace([], [])
        got = EditSearch(self._runner, failing.runs, BUDGET).probe(run, case, probe, FIRST_LEEWAY)
        return Trace.of(self._reporter.harmless(run, case, got))

    def _suspects(self, failing: FailedCriterion) -> list[tuple[Source, list[Scope]]]:
        if failing.run not in self._suspected:
            self._suspected[failing.run] = list(self._suspects_of(failing))
        return self._suspected[failing.run]

    def _suspects_of(self, failing: FailedCriterion) -> Iterator[tuple[Source, list[Scope]]]:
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
        # A constructor with no marks of its own is a helper of every method.
        constructor = f"{subject.rpartition('.')[0]}.__init__"
        names += [constructor] * (constructor not in members)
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
