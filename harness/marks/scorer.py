"""From the runs of each aspect, and the blame, to marks. A mark is earned only by passing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.assignment.loader import Assignment
from harness.blame.diagnosis import Diagnosis
from harness.cases.aspect_run import AspectRun, Failure
from harness.feedback.doubt_notes import borrowed_note, doubt_note, tangled_note, waiting_note
from harness.feedback.luck_notes import A_TABLE, DOES_NOTHING, SAME_EVERY_TIME, fixed_answer_note
from harness.locate.rank_lines import FailedCriterion
from harness.marks import luck
from harness.marks.charges import Charge, charges
from harness.marks.spelled_out import line_of_table
from harness.marks.weights import with_marks
from harness.model.cases import Aspect, Seen
from harness.model.causes import Cause
from harness.model.doubts import Doubt, Reason
from harness.model.result import AspectResult, Basis, CriterionResult, Finding, Status
from harness.source.uploaded_code import UploadedCode

_WORST_FIRST = (Status.FAIL, Status.BLOCKED, Status.REVIEW, Status.PASS)


class CaseResults(NamedTuple):
    criteria: dict[str, CriterionResult]  # Those that cases judge.
    failing: dict[str, FailedCriterion]  # Those of them that fail in a way that has a line to find.


def score_cases(
    assignment: Assignment, code: UploadedCode, diagnosis: Diagnosis, with_cases: bool
) -> CaseResults:
    by_criterion: dict[str, list[Aspect]] = {}
    for aspect in (*diagnosis.aspects, *diagnosis.blame.borrowed):
        by_criterion.setdefault(aspect.criterion, []).append(aspect)
    scorer = _Scorer(assignment, code, diagnosis, with_cases)
    criteria = {name: scorer.score(name, aspects) for name, aspects in by_criterion.items()}
    return CaseResults(criteria, scorer.failing)


class _Scorer:
    def __init__(
        self, assignment: Assignment, code: UploadedCode, diagnosis: Diagnosis, with_cases: bool
    ) -> None:
        self._assignment, self._code = assignment, code
        self._members, self._blame = diagnosis.members, diagnosis.blame
        self._trials, self._runs = diagnosis.trials, diagnosis.blame.runs
        self._reporter, self._with_cases = diagnosis.reporter, with_cases
        self.failing: dict[str, FailedCriterion] = {}
        self._paid_for_form: set[str] = set()

    def score(self, criterion: str, aspects: list[Aspect]) -> CriterionResult:
        rubric = self._assignment.rubric
        runs = [self._runs[aspect] for aspect in aspects if aspect in self._runs]
        misformed = [
            run
            for run in runs
            if self._status(run.aspect) is Status.FAIL and run.failures
            if run.kind.is_only_form(run)
        ]
        charged = self._charges(aspects, {run.aspect for run in misformed})
        statuses = [charged[aspect].status for aspect in aspects]
        status = min(statuses, key=_WORST_FIRST.index)
        # One that a student can look into comes before one that is hidden.
        in_order = sorted(aspects, key=lambda aspect: _is_hidden(aspect, charged[aspect].failures))
        findings = [
            finding
            for aspect in in_order
            if charged[aspect].status is status is not Status.PASS
            for finding in self._findings(aspect, charged[aspect].failures)
        ]
        earning = {aspect for aspect in aspects if charged[aspect].status is Status.PASS}
        if status in (Status.FAIL, Status.BLOCKED) and Status.REVIEW not in statuses:
            lucky, note = self._luck(aspects[0].subject, runs, earning)
            earning -= lucky
            if note and status is Status.FAIL:
                findings = [replace(findings[0], message=f"{findings[0].message} {note}")]
        first = next((own for own in in_order if charged[own].status is Status.FAIL), None)
        form = self._paying_for_form(misformed) if status in (Status.PASS, Status.FAIL) else None
        if form:
            charged[form.aspect] = Charge(Status.PASS, form.failures)
            findings += self._findings(form.aspect, form.failures)
            status, first = Status.FAIL, first or form.aspect
        if first and charged[first].failures and first.subject not in self._members.misdeclared:
            run, failure = self._runs[first], charged[first].failures[0]
            mismatch = self._reporter.mismatch_behind(run, failure)
            self.failing[criterion] = FailedCriterion(findings[0], run, failure, runs, mismatch)
        parts = tuple(
            AspectResult(aspect.title, own, 0, 0, self._cases(aspect))
            for aspect, own in zip(aspects, statuses, strict=True)
        )
        doubts = {
            aspect: doubt
            for aspect in aspects
            if charged[aspect].status is Status.REVIEW
            and (doubt := self._doubt(self._runs[aspect]))
        }
        hoped = {aspect for aspect, doubt in doubts.items() if not doubt.is_likely_own}
        basis = Basis(
            [(aspect.weight, aspect in earning, aspect in hoped) for aspect in aspects],
            is_likely_broken=len(hoped) < len(doubts),
            form_share=rubric.thresholds["form.share"] if form else 0,
        )
        waits_for = self._waits_for(criterion, runs, status)
        found = CriterionResult(
            criterion,
            status,
            0,
            0,
            _distinct(self._with_notes(criterion, status, findings, doubts, runs, waits_for)),
            parts if criterion in rubric.marks else (),
            todo=any(finding.kind in (Cause.TO_DO, Cause.NO_FILE) for finding in findings),
            waits_for=waits_for,
            likeliest=0 if doubts else None,
        )
        return with_marks(found, basis, rubric)

    def _with_notes(
        self,
        criterion: str,
        status: Status,
        findings: list[Finding],
        doubts: dict[Aspect, Doubt],
        runs: Sequence[AspectRun],
        waits_for: tuple[str, ...],
    ) -> list[Finding]:
        if doubts and status in (Status.REVIEW, Status.FAIL):
            aspect, doubt = next(iter(doubts.items()))
            refused = self._runs[aspect].failures[0].run.refused
            is_whole = status is Status.REVIEW
            note = doubt_note(criterion, doubt, self._in_order(doubt.members), refused, is_whole)
            return [note, *findings] if is_whole else [*findings, note]
        reasons = {doubt.reason for doubt in self._doubts_in(runs)}
        if status is Status.BLOCKED and Reason.WAITS not in reasons:
            others = frozenset[str]().union(*(doubt.members for doubt in self._doubts_in(runs)))
            first = (*waits_for, criterion)[0]
            return [tangled_note(criterion, self._in_order(others), first), *findings]
        if waits_for and status is not Status.FAIL:
            return [waiting_note(criterion, waits_for, status is Status.PASS), *findings]
        return findings

    def _paying_for_form(self, misformed: Sequence[AspectRun]) -> AspectRun | None:
        """Each program pays once, whichever criteria show it."""
        for run in misformed if self._assignment.rubric.thresholds["form.share"] else ():
            if (file := run.program_of(run.failures[0].case)) not in self._paid_for_form:
                self._paid_for_form.add(file)
                return run
        return None

    def _charges(self, aspects: list[Aspect], misformed: set[Aspect]) -> dict[Aspect, Charge]:
        charged = {
            aspect: Charge(
                self._status(aspect), self._runs[aspect].failures if aspect in self._runs else ()
            )
            for aspect in aspects
        }
        charged |= dict.fromkeys(misformed, Charge(Status.PASS))
        subject = aspects[0].subject
        if subject in self._assignment.interface.provided or subject in self._members.misdeclared:
            return charged
        failing = [aspect for aspect in aspects if charged[aspect].status is Status.FAIL]
        is_waiting = any(charge.status is Status.BLOCKED for charge in charged.values())
        for aspect, own in charges(
            [self._runs[aspect] for aspect in failing if aspect in self._runs]
        ).items():
            # The kit must not give a mark that the retry of a blocked aspect could take back.
            is_unsure = is_waiting and own.status is Status.PASS
            charged[aspect] = Charge(Status.BLOCKED) if is_unsure else own
        return charged

    def _luck(
        self, member: str, runs: list[AspectRun], earning: set[Aspect]
    ) -> tuple[set[Aspect], str]:
        """The aspects that hold only because nothing is done, or one answer given."""
        members, file = self._members, self._assignment.cases_file
        if earning and luck.ignores_its_input(runs):
            return earning, SAME_EVERY_TIME
        first = [run.failures[0].case in run.aspect.hidden for run in runs if run.failures]
        aspects = [run.aspect for run in runs]
        if first and all(first) and line_of_table(self._assignment, self._code.sources, aspects):
            return earning, A_TABLE
        if member not in self._assignment.interface.written or member in members.misdeclared:
            return set(), ""
        lucky, note = set[Aspect](), ""
        if answer := luck.constant_answer(runs, file, member in members.constant):
            lucky = {run.aspect for run in runs if luck.answers_in(run, file)}
            note = fixed_answer_note(answer)
        if earning - lucky and luck.does_nothing(member, runs, self._trials):
            lucky, note = earning, note or DOES_NOTHING
        return set(lucky), note

    def _status(self, aspect: Aspect) -> Status:
        members = self._members
        if aspect.subject in members.excused:
            return Status.PASS
        if aspect.subject in members.absent or aspect.subject in members.misdeclared:
            return Status.FAIL
        run = self._runs[aspect]
        if not run.failures:
            return Status.PASS
        if not (doubt := self._doubt(run)):
            return Status.FAIL
        # In the kit, the student is the one who can settle it: by fixing what it waits for.
        can_wait = (
            doubt.reason in (Reason.WAITS, Reason.TANGLED) and not self._assignment.has_reference
        )
        return Status.BLOCKED if can_wait else Status.REVIEW

    def _doubt(self, run: AspectRun) -> Doubt | None:
        used = {name.partition(".")[0] for name in (run.aspect.subject, *run.suspects)}
        if run.failures and used & self._code.broken_classes.keys():
            return Doubt(Reason.BROKEN_CLASS)
        if self._code.renamings and run.failures and _reads_attributes(run):
            return Doubt(Reason.RENAMED)
        return self._blame.doubts.get(run.aspect)

    def _doubts_in(self, runs: Sequence[AspectRun]) -> list[Doubt]:
        return [doubt for run in runs if (doubt := self._blame.doubts.get(run.aspect))]

    def _findings(self, aspect: Aspect, failures: Sequence[Failure]) -> Sequence[Finding]:
        subject = aspect.subject
        if known := self._members.absent.get(subject) or self._members.misdeclared.get(subject):
            return (known,)
        found = self._reporter.findings(self._runs[aspect], failures) if failures else []
        return (
            [borrowed_note(subject, finding) for finding in found]
            if aspect in self._blame.borrowed
            else found
        )

    def _cases(self, aspect: Aspect) -> tuple[tuple[Finding, ...] | None, ...]:
        if not self._with_cases or aspect not in self._runs:
            return ()
        run = self._runs[aspect]
        if not run.kind.is_stepwise:
            return (tuple(self._reporter.findings(run, run.failures)) if run.failures else (),)
        failed = {
            failure.case: tuple(self._reporter.findings(run, [failure]))
            for failure in run.every_failure()
        }
        return tuple(failed.get(case, () if case in run.runs else None) for case in aspect.cases)

    def _waits_for(self, criterion: str, runs: list[AspectRun], status: Status) -> tuple[str, ...]:
        if status in (Status.PASS, Status.REVIEW):
            causes = frozenset[str]().union(*map(self._blame.stood_in_for, runs))
        elif self._assignment.has_reference:
            return ()
        else:
            doubts = self._doubts_in(runs)
            certain = [doubt for doubt in doubts if doubt.reason is Reason.WAITS]
            waiting = certain or [doubt for doubt in doubts if not doubt.is_likely_own]
            causes = frozenset[str]().union(*(doubt.members for doubt in waiting))
        return self._in_order(causes - {criterion.removesuffix("()")})

    def _in_order(self, members: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name in self._assignment.interface.members if name in members)


def _is_hidden(aspect: Aspect, failures: Sequence[Failure]) -> bool:
    return any(failure.case in aspect.hidden for failure in failures)


def _reads_attributes(run: AspectRun) -> bool:
    """Whether a failure may come from reading an object by the starter's names."""
    _, got, index = run.failures[0]
    kinds = {seen.kind for seen in run.answers[run.failures[0].case].observations[index:][:1]}
    is_ours = index == len(got.observations) and not any(fault.frames for fault in got.faults)
    is_whole = not run.kind.is_stepwise or run.stand_ins.members
    return bool(is_ours or is_whole or kinds & {Seen.OBJECT, Seen.CHANGED})


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One fault often breaks several aspects. The first, smallest case of it is enough."""
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in findings:
        first.setdefault((finding.kind, finding.line), finding)
    hidden = [finding for finding in first.values() if finding.is_hidden]
    return (*(finding for finding in first.values() if not finding.is_hidden), *hidden[:1])
