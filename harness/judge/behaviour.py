"""From an inquiry's trials to marks and findings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from harness.judge.blame import Inquiry
from harness.judge.presence import NO_FILE, TO_DO, Presence
from harness.judge.redact import redact, texts_of, words_in
from harness.judge.trial import Trial, constant_answer, first_difference
from harness.model import marks
from harness.model.assignment import Assignment
from harness.model.case import Aspect
from harness.model.phrases import are_fixed, listed
from harness.model.result import AspectResult, CriterionResult, Finding, Status
from harness.model.rubric import Rubric
from harness.model.source import Source
from harness.run.runner import AS_SUBMITTED

_WORST_FIRST = (Status.FAIL, Status.BLOCKED, Status.REVIEW, Status.PASS)
MAX_QUOTED_ANSWER = 30


class Scorer:
    def __init__(
        self,
        assignment: Assignment,
        sources: Mapping[str, Source],
        presence: Presence,
        inquiry: Inquiry,
        with_cases: bool = False,
    ) -> None:
        self._with_cases = with_cases
        self._assignment = assignment
        self._sources = sources
        self._presence = presence
        self._inquiry = inquiry
        self._trials = {t.aspect: t for trials in inquiry.trials.values() for t in trials}

    def score_all(self, rubric: Rubric) -> dict[str, CriterionResult]:
        by_criterion: dict[str, list[Aspect]] = {}
        for aspect in self._assignment.aspects:
            by_criterion.setdefault(aspect.criterion, []).append(aspect)
        return {name: self._score(name, aspects, rubric) for name, aspects in by_criterion.items()}

    def _score(self, criterion: str, aspects: list[Aspect], rubric: Rubric) -> CriterionResult:
        worth = rubric.marks.get(criterion, 0)
        trials = [self._trials[aspect] for aspect in aspects if aspect in self._trials]
        statuses = [self._status(aspect) for aspect in aspects]
        status = min(statuses, key=_WORST_FIRST.index)
        findings = [
            finding
            for aspect, own_status in zip(aspects, statuses, strict=True)
            if own_status is status
            for finding in self._findings(aspect, status)
        ]
        judged = status is Status.FAIL and Status.BLOCKED not in statuses
        if judged and criterion in self._assignment.written and findings and trials:
            answer = None if criterion in self._presence.misspelled else constant_answer(trials)
            if answer is not None:
                statuses = [Status.FAIL] * len(aspects)
                findings = [_as_constant(findings[0], answer)]
        parts = tuple(
            AspectResult(aspect.title, own, share * _earns(own, status), share, self._cases(aspect))
            for aspect, own, share in zip(
                aspects, statuses, marks.split(worth, [a.weight for a in aspects]), strict=True
            )
        )
        waits_for = self._waits_for(criterion, trials, status)
        if waits_for and status is not Status.FAIL:
            findings.insert(0, _waiting_note(criterion, waits_for, status))
        score = marks.total(part.score for part in parts)
        if status is Status.FAIL and criterion in rubric.deductions:
            score = -rubric.deductions[criterion]
        return CriterionResult(
            criterion,
            status,
            score,
            worth,
            _distinct(findings),
            parts if criterion in rubric.marks else (),
            todo=any(finding.kind in (TO_DO, NO_FILE) for finding in findings),
            waits_for=waits_for,
        )

    def _status(self, aspect: Aspect) -> Status:
        presence = self._presence
        if aspect.subject in presence.excused:
            return Status.PASS
        if aspect.subject in presence.absent or aspect.subject in presence.misspelled:
            return Status.FAIL
        trial = self._trials[aspect]
        if not trial.failed:
            return Status.PASS
        if self._inquiry.blockers(trial):
            return Status.BLOCKED
        return Status.REVIEW if trial.unsure else Status.FAIL

    def _findings(self, aspect: Aspect, status: Status) -> Sequence[Finding]:
        if status is Status.PASS:
            return ()
        subject = aspect.subject
        if known := self._presence.absent.get(subject) or self._presence.misspelled.get(subject):
            return (known,)
        return self._placed(self._trials[aspect])

    def _placed(self, trial: Trial) -> list[Finding]:
        """A finding with no line of its own points at the method's `def`."""
        file = self._assignment.program if trial.aspect.runs_program else self._assignment.library
        line = self._presence.lines.get(trial.aspect.subject)
        return [
            finding if finding.file else replace(finding, file=file, line=line)
            for finding in self._explain(trial)
        ]

    def _cases(self, aspect: Aspect) -> tuple[tuple[Finding, ...] | None, ...]:
        if not self._with_cases or aspect not in self._trials:
            return ()
        trial = self._trials[aspect]
        if aspect.judge:
            return (tuple(self._placed(trial)) if trial.failed else (),)
        cases: list[tuple[Finding, ...] | None] = []
        for comparison in trial.comparisons:
            if not comparison.got.observations and not comparison.got.faults:
                cases.append(None)
            elif first_difference(aspect, [comparison]):
                cases.append(tuple(self._placed(replace(trial, comparisons=(comparison,)))))
            else:
                cases.append(())
        return tuple(cases)

    def _explain(self, trial: Trial) -> Sequence[Finding]:
        aspect, comparisons = trial.aspect, list(trial.comparisons)
        if aspect.closer_look:
            run = self._inquiry.run([[aspect.closer_look]], trial.grafts)[aspect.closer_look]
            comparisons[0] = replace(comparisons[0], got=run)
        if trial.grafts.members:
            harmless = self._harmless | words_in(texts_of(c.expected for c in comparisons))
            comparisons = [replace(c, got=redact(c.got, harmless)) for c in comparisons]
        if aspect.judge:
            findings = aspect.judge(comparisons)
        else:
            difference = first_difference(aspect, comparisons)
            findings = [self._assignment.explain(difference)] if difference else []
        return findings or [Finding(f"This does not hold: {aspect.title}", kind=aspect.title)]

    @cached_property
    def _harmless(self) -> set[str]:
        """The words of the student's own files, and of the run that held no reference."""
        texts = texts_of(self._inquiry.runs[AS_SUBMITTED].values())
        texts.update(source.text for source in self._sources.values())
        return words_in(texts) | self._assignment.vocabulary

    def _waits_for(self, criterion: str, trials: list[Trial], status: Status) -> tuple[str, ...]:
        if not self._inquiry.blamed and status is Status.PASS:
            return ()
        blockers = frozenset[str]().union(*map(self._inquiry.blockers, trials))
        causes = blockers & self._inquiry.blamed or blockers
        if status in (Status.PASS, Status.REVIEW):
            grafted = frozenset[str]().union(*(t.touched & t.grafts.members for t in trials))
            causes = frozenset(
                m for m in grafted & self._inquiry.blamed if not self._inquiry.is_unsure_of(m)
            )
        return tuple(m for m in self._assignment.members if m in causes and m != criterion)


def _earns(own: Status, overall: Status) -> bool:
    return own in (Status.PASS, Status.REVIEW) and overall is not Status.BLOCKED


def _as_constant(finding: Finding, answer: str) -> Finding:
    what = answer if len(answer) <= MAX_QUOTED_ANSWER and answer.isalpha() else "the same thing"
    note = f"It gives {what} in every case, and one fixed answer earns no marks."
    kind = finding.kind if finding.hint else "always gives the same answer"
    return replace(finding, message=f"{finding.message} {note}", kind=kind)


def _waiting_note(criterion: str, members: Sequence[str], status: Status) -> Finding:
    names = listed([f"`{member}`" for member in members], most=4)
    fixed = are_fixed([f"`{member}`" for member in members])
    message = {
        Status.PASS: f"`{criterion}` is right once {fixed}.",
        Status.BLOCKED: f"`{criterion}` cannot be judged until {fixed}.",
        Status.REVIEW: f"`{criterion}` relies on an attribute that {names} should keep up, so it "
        "cannot be judged by running it. No marks are taken; a person should read it.",
    }[status]
    return Finding(message, kind="waits for another method")


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One fault often breaks several aspects. The first, smallest case of it is enough."""
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in findings:
        first.setdefault((finding.kind, finding.line), finding)
    return tuple(first.values())
