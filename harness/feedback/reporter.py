"""From a failed aspect to its findings, each with a place in the student's code."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from harness.assignment.loading import Assignment
from harness.blame.record import Blame
from harness.blame.trials import Trials
from harness.cases.comparison import AspectRun, Failure, comparison_of, viewed
from harness.feedback.differences import NO_RETURN_HINTS, Explainer, program_calls
from harness.feedback.faults import NEVER_ENDS, import_findings
from harness.feedback.redact import redact, texts_of, words_in
from harness.model.cases import CASES_FILE, IMPORT_CASE, Aspect, Case, CaseRun, Difference
from harness.model.result import Finding
from harness.model.source import Source, descendants, loop_that_can_go_on, may_run_off

MAX_LABEL = 24


class Reporter:
    def __init__(
        self,
        assignment: Assignment,
        sources: Mapping[str, Source],
        places: Mapping[str, tuple[str, int]],
        blame: Blame,
        trials: Trials,
    ) -> None:
        self._assignment, self._sources, self._places = assignment, sources, places
        self._blame, self._runner, self._as_submitted = blame, trials.runner, trials.as_submitted
        self._traced: dict[object, CaseRun] = {}
        own_modules = {n for n, file in assignment.folder.author_modules.items() if "/" not in file}
        self._explainer = Explainer(
            assignment.cases_file,
            assignment.outline,
            assignment.rubric.options.tolerance,
            {"harness", *own_modules},
            bool(assignment.hooks.describe),
        )

    def findings(self, run: AspectRun, failures: Iterable[Failure]) -> list[Finding]:
        """One with no line of its own points at the `def`, or else at the program."""
        aspect, shown = run.aspect, [self._presentable(run, failure) for failure in failures]
        programs = [program for failure in shown for program in run.answers[failure.case].programs]
        if shown[0].case == IMPORT_CASE:
            return import_findings(shown[0].run.faults) or [_bare_finding(aspect)]
        if aspect.compare:
            innocent = frozenset(self._assignment.outline.members) - {aspect.subject}
            comparisons = [
                comparison_of(failure.case, run.answers[failure.case], failure.run, innocent)
                for failure in shown
            ]
            calls = program_calls(programs[:1])
            found = [
                replace(finding, calls=finding.calls or calls)
                for finding in aspect.compare(comparisons)
            ]
        else:
            found = [self._explained(run, shown[0])]
        found = found or [_bare_finding(aspect)]
        file, line = self._places.get(
            aspect.subject, (programs[0].file if programs else None, None)
        )
        needs = self._in_the_way(run, shown[0]) if run.stand_ins.covered else ()
        found = [
            replace(self._at_loop(finding), needs=needs if finding.calls else ())
            for finding in found
        ]
        return [
            finding if finding.file else replace(finding, file=file, line=line) for finding in found
        ]

    def _at_loop(self, finding: Finding) -> Finding:
        source = self._sources.get(finding.file or "")
        if source and finding.line and finding.kind == NEVER_ENDS:
            return replace(finding, line=loop_that_can_go_on(source, finding.line))
        return finding

    def _in_the_way(self, run: AspectRun, failure: Failure) -> tuple[str, ...]:
        """The faulty members that keep the student's own files from failing in just this way."""
        case, _, index = failure
        got, own = run.run_of(case), self._as_submitted.get(case)

        def so_far(case_run: CaseRun) -> object:
            return (
                case_run.observations[: index + 1],
                case_run.faults * (index >= len(case_run.observations)),
            )

        causes = () if own and so_far(own) == so_far(got) else failure.touched
        causes = self._blame.stood_in_for(run).intersection(causes)
        return tuple(name for name in self._assignment.outline.members if name in causes)

    def _presentable(self, run: AspectRun, failure: Failure) -> Failure:
        """With the lines that printed a program's output, and with nothing of the reference's."""
        got = failure.run
        if got.programs:
            key = failure.case, run.stand_ins
            if key not in self._traced:
                self._traced[key] = self._runner.run_one(*key, trace_printing=True)
            got = got._replace(programs=self._traced[key].programs or got.programs)
        return failure._replace(run=self.harmless(run, failure.case, got))

    def harmless(self, run: AspectRun, case: Case, got: CaseRun) -> CaseRun:
        if not run.stand_ins.members:
            return got
        return redact(got, self._harmless | words_in(texts_of([run.answers[case]])))

    def _explained(self, run: AspectRun, failure: Failure) -> Finding:
        case, got, index = failure
        aspect, answer = run.aspect, run.answers[case]
        ours, theirs = (next(iter(side.observations[index:]), None) for side in (answer, got))
        observed = ours or theirs
        if not observed and not got.faults:
            return _bare_finding(aspect)
        kind = observed.kind if observed and (theirs or not got.faults) else "fault"
        comparison = comparison_of(case, answer, got)
        values = viewed(aspect, ours, theirs)
        difference = Difference(aspect.subject, aspect.name, comparison, index, kind, *values)
        finding = self._explainer.explain(difference, case, answer, got)
        if finding.hint in NO_RETURN_HINTS and not self._may_end_bare(aspect.subject, finding):
            finding = replace(finding, hint="")
        if aspect.subject in self._assignment.outline.provided:
            finding = replace(
                finding,
                message=f"`{aspect.subject}` is not as the starter has it. {finding.message}",
                kind=f"{aspect.subject} is changed",
                hint="Copy it back from the starter. It must not be changed.",
            )
        if hook := self._assignment.hooks.explain:
            # A hint was written for likely mistakes, and is not worth a result if this is none.
            with contextlib.suppress(Exception):
                better = hook(difference, finding)
                finding = better if isinstance(better, Finding) else finding
        return finding

    def _may_end_bare(self, member: str, finding: Finding) -> bool:
        source = self._sources.get(self._places.get(member, ("",))[0])
        function = source and source.functions.get(member)
        is_its_answer = member.rpartition(".")[2] in finding.message or member.endswith("__")
        return bool(function and is_its_answer and may_run_off(function.body))

    @cached_property
    def _harmless(self) -> set[str]:
        """The words of the student's files, of the cases, and of the run that held no reference."""
        folder = self._assignment.folder
        trees = [folder.tree(file) for file in (CASES_FILE, *folder.author_modules.values())]
        values = (getattr(node, "value", None) for tree in trees for node in descendants(tree))
        # Short texts are the names and labels that hooks put in snapshots.
        texts = [value for value in values if isinstance(value, str) and len(value) < MAX_LABEL]
        texts += [*self._assignment.outline.classes, *self._assignment.outline.fixed]
        texts += [part for source in self._sources.values() for part in (source.name, source.text)]
        return words_in([*texts, *texts_of(self._as_submitted.values())])


def quoted(findings: Iterable[Finding], sources: Mapping[str, Source]) -> tuple[Finding, ...]:
    return tuple(
        _with_source(finding, sources[finding.file])
        if finding.file and finding.file in sources
        else finding
        for finding in (_unless_unread(finding, sources) for finding in findings)
    )


def _unless_unread(finding: Finding, sources: Mapping[str, Source]) -> Finding:
    """A name is not called missing if it may be in code that could not be read."""
    if lacking := re.match(r"(\w+\.py) has no `(\w+)`, and this needs it", finding.message):
        source = sources.get(lacking[1])
        if source is None or lacking[2] in source.text_set_aside or not source.functions:
            message = f"This needs `{lacking[2]}`, which could not be read from {lacking[1]}."
            return replace(finding, message=message, hint="")
    return finding


def _with_source(finding: Finding, source: Source) -> Finding:
    """Quote the line, and say so when a name is undefined only because it was set aside."""
    hint = finding.hint
    if undefined := re.search(r"(?:name|attribute) '(?:_[A-Z]\w*?(?=__))?(\w+)'", finding.got):
        definition = re.compile(rf"\s*(?:def\s+)?{undefined[1]}\s*[(=]")
        for slip in source.set_aside:
            if definition.match(source.lines[slip.first_line - 1]):
                hint = f"`{undefined[1]}` was set aside. Fix the slip on line {slip.line} first."
    return replace(finding, code=finding.code or source.code_at(finding.line), hint=hint)


def _bare_finding(aspect: Aspect) -> Finding:
    return Finding(f"This does not hold: {aspect.title}", kind=aspect.title)
