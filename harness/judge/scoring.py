"""From the runs of each aspect, and the blame, to marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from harness.assignment.loading import Assignment
from harness.cases.comparing import AspectRun, Failure, viewed
from harness.explain.faults import NOT_TRIED
from harness.explain.values import show
from harness.judge.blame import LOST_STATE, OWN_STATE, SHARED_STATE, UNSEEN_FAULT, Blame, Doubt
from harness.judge.charging import Charge, charges
from harness.judge.findings import Reporter
from harness.judge.inquiry import Failing
from harness.judge.presence import NO_FILE, TO_DO, Presence
from harness.judge.unsoundness import Unsound
from harness.model import marks
from harness.model.cases import UNTRIED, Aspect, Seen
from harness.model.messages import are_fixed, listed
from harness.model.result import AspectResult, CriterionResult, Finding, Status

_WORST_FIRST = (Status.FAIL, Status.BLOCKED, Status.REVIEW, Status.PASS)
MAX_ANSWERS_BY_CHANCE = 3
RENAMED, BROKEN_CLASS = "renamed", "broken class"
_DOUBTS = {
    LOST_STATE: "relies on an attribute that {} should keep up, so running it settles nothing",
    OWN_STATE: "fails below, but reads an attribute of yours that {} may have left out of date",
    SHARED_STATE: "fails a check that also uses {}, and running it cannot tell which is at fault",
    UNSEEN_FAULT: "fails below, but passes with the model answer's {}, so the fault may be there",
    UNTRIED: NOT_TRIED,
    RENAMED: "cannot be checked, because the starter's attributes have other names here",
    BROKEN_CLASS: "cannot be checked until the slip in a class that it uses is fixed",
}


class Scorer:
    def __init__(
        self,
        assignment: Assignment,
        presence: Presence,
        blame: Blame,
        reporter: Reporter,
        unsound: Unsound,
        with_cases: bool,
    ) -> None:
        self._assignment, self._presence, self._blame = assignment, presence, blame
        self._reporter, self._unsound, self._with_cases = reporter, unsound, with_cases
        self._runs = {run.aspect: run for runs in blame.by_subject.values() for run in runs}
        self.failing: dict[str, Failing] = {}

    def score_all(self, aspects: Iterable[Aspect]) -> dict[str, CriterionResult]:
        by_criterion: dict[str, list[Aspect]] = {}
        for aspect in aspects:
            by_criterion.setdefault(aspect.criterion, []).append(aspect)
        return {name: self._score(name, own) for name, own in by_criterion.items()}

    def _score(self, criterion: str, aspects: list[Aspect]) -> CriterionResult:
        rubric = self._assignment.rubric
        worth = rubric.marks.get(criterion, 0)
        runs = [self._runs[aspect] for aspect in aspects if aspect in self._runs]
        charged = self._charges(aspects)
        statuses = [charged[aspect].status for aspect in aspects]
        status = min(statuses, key=_WORST_FIRST.index)
        findings = [
            finding
            for aspect in aspects
            if charged[aspect].status is status is not Status.PASS
            for finding in self._findings(aspect, charged[aspect].failures)
        ]
        earning = {one for one in aspects if charged[one].status in (Status.PASS, Status.REVIEW)}
        if status in (Status.FAIL, Status.BLOCKED) and Status.REVIEW not in statuses:
            lucky, note = self._luck(aspects[0].subject, runs, earning)
            earning -= lucky
            if note and status is Status.FAIL:
                findings = [replace(findings[0], message=f"{findings[0].message} {note}")]
        first = next((one for one in aspects if charged[one].status is Status.FAIL), None)
        if first and charged[first].failures and first.subject not in self._presence.misspelled:
            self.failing[criterion] = Failing(
                findings[0], self._runs[first], charged[first].failures[0], runs
            )
        shares = marks.split(worth, [aspect.weight for aspect in aspects])
        parts = tuple(
            AspectResult(one.title, own, share if one in earning else 0, share, self._cases(one))
            for one, own, share in zip(aspects, statuses, shares, strict=True)
        )
        waits_for = self._waits_for(criterion, runs, status)
        if status is Status.REVIEW:
            findings.insert(0, self._doubt_note(criterion, runs))
        elif status is Status.FAIL and Status.REVIEW in statuses:
            findings.append(self._doubt_note(criterion, runs, is_partial=True))
        elif waits_for and status is not Status.FAIL:
            findings.insert(0, _waiting_note(criterion, waits_for, status))
        elif status is Status.BLOCKED:
            others = self._in_order(frozenset[str]().union(*map(self._blame.blockers, runs)))
            findings.insert(0, _tangled_note(criterion, others))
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

    def _charges(self, aspects: list[Aspect]) -> dict[Aspect, Charge]:
        charged = {
            one: Charge(self._status(one), self._runs[one].failures if one in self._runs else ())
            for one in aspects
        }
        subject = aspects[0].subject
        if subject in self._assignment.outline.provided or subject in self._presence.misspelled:
            return charged
        failing = [one for one in aspects if charged[one].status is Status.FAIL]
        is_waiting = any(one.status is Status.BLOCKED for one in charged.values())
        for aspect, own in charges([self._runs[x] for x in failing if x in self._runs]).items():
            # The kit must not give a mark that the retry of a blocked aspect could take back.
            is_unsure = is_waiting and own.status is Status.PASS
            charged[aspect] = Charge(Status.BLOCKED) if is_unsure else own
        return charged

    def _luck(
        self, member: str, runs: list[AspectRun], earning: set[Aspect]
    ) -> tuple[set[Aspect], str]:
        """The aspects that hold only because nothing is done, or one answer given (ruling 3)."""
        if member not in self._assignment.outline.written or member in self._presence.misspelled:
            return set(), ""
        lucky, note = set[Aspect](), ""
        if answer := self._constant_answer(member, runs):
            what = answer if answer in ("True", "False", "None") else "the same thing"
            lucky = {run.aspect for run in runs if self._answers_in(run)}
            note = f"It gives {what} in every case, and one fixed answer earns nothing"
        if earning - lucky and self._blame.does_nothing(member):
            lucky, note = earning, note or "It changes nothing in any case, and that earns nothing"
        return set(lucky), note and f"{note} even where it is right."

    def _status(self, aspect: Aspect) -> Status:
        presence = self._presence
        if aspect.subject in presence.excused:
            return Status.PASS
        if aspect.subject in presence.absent or aspect.subject in presence.misspelled:
            return Status.FAIL
        run = self._runs[aspect]
        if not run.failures:
            return Status.PASS
        if self._blame.blockers(run):
            return Status.BLOCKED
        return Status.REVIEW if self._doubt(run) else Status.FAIL

    def _doubt(self, run: AspectRun) -> Doubt | None:
        used = {name.partition(".")[0] for name in (run.aspect.subject, *run.suspects)}
        if run.failures and used & self._unsound.classes:
            return Doubt(BROKEN_CLASS, frozenset())
        if self._unsound.has_renamed and run.failures and _reads_attributes(run):
            return Doubt(RENAMED, frozenset())
        return self._blame.doubt_about(run)

    def _doubt_note(
        self, criterion: str, runs: list[AspectRun], is_partial: bool = False
    ) -> Finding:
        doubt = next(filter(None, map(self._doubt, runs)))
        names = listed([f"`{name}`" for name in self._in_order(doubt.members)], most=4)
        why = _DOUBTS[doubt.reason].format(names or "another method")
        what, there = ("Another part of ", " for that") if is_partial else ("", "")
        message = f"{what}`{criterion}` {why}. No marks are taken{there}; a person should read it."
        return Finding(message, kind="cannot be judged by running it")

    def _findings(self, aspect: Aspect, failures: Sequence[Failure]) -> Sequence[Finding]:
        subject = aspect.subject
        if known := self._presence.absent.get(subject) or self._presence.misspelled.get(subject):
            return (known,)
        return self._reporter.findings(self._runs[aspect], failures) if failures else ()

    def _cases(self, aspect: Aspect) -> tuple[tuple[Finding, ...] | None, ...]:
        if not self._with_cases or aspect not in self._runs:
            return ()
        run = self._runs[aspect]
        if aspect.compare:
            return (tuple(self._reporter.findings(run, run.failures)) if run.failures else (),)
        failed = {
            one.case: tuple(self._reporter.findings(run, [one])) for one in run.every_failure()
        }
        return tuple(failed.get(case, () if case in run.runs else None) for case in aspect.cases)

    def _constant_answer(self, member: str, runs: list[AspectRun]) -> str:
        """The one answer that a member gives to everything, where the right answers vary."""
        if any(run.run_of(case).faults for run in runs for case in run.aspect.cases):
            return ""
        answers = [pair for run in runs for pair in self._answers_in(run)]
        right, given = ({show(pair[side]) for pair in answers} for side in (0, 1))
        if len(given) > 1 or len(right) < 2:
            return ""
        # Working code can give one answer to a few cases by chance.
        is_plain = all(got is None or type(got) is bool for _, got in answers)
        wrong = sum(ours is not got for ours, got in answers)
        is_often_wrong = wrong > 1 if is_plain else len(right) > MAX_ANSWERS_BY_CHANCE
        return given.pop() if is_often_wrong or member in self._presence.constant else ""

    def _answers_in(self, run: AspectRun) -> list[tuple[Any, Any]]:
        """What the subject itself returned, where the aspect counts that: expected, then got."""
        lines = self._assignment.cases_file.text.split("\n")
        name = run.aspect.subject.rpartition(".")[2]
        # A special method is called by an operator, so any look may be at its answer.
        call = re.compile("" if name.startswith("__") else rf"look\((?!.* is )(.*\.)?{name}\(")
        return [
            (ours.value, theirs.value)
            for case in (() if run.aspect.compare else run.aspect.cases)
            for ours, theirs in zip(
                run.answers[case].observations, run.run_of(case).observations, strict=False
            )
            if Seen.VALUE in (ours.kind, theirs.kind) and call.search(lines[ours.line - 1])
            if not run.aspect.view or viewed(run.aspect, ours, ours)[0] is not None
        ]

    def _waits_for(self, criterion: str, runs: list[AspectRun], status: Status) -> tuple[str, ...]:
        blame = self._blame
        if not blame.blamed and status is Status.PASS:
            return ()
        causes = frozenset[str]().union(*(blame.waits.get(one.aspect.subject, ()) for one in runs))
        if status in (Status.PASS, Status.REVIEW):
            causes = frozenset[str]().union(*map(blame.stood_in_for, runs))
        return self._in_order(causes - {criterion.removesuffix("()")})

    def _in_order(self, members: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name in self._assignment.outline.members if name in members)


def _reads_attributes(run: AspectRun) -> bool:
    """Whether a failure may come from reading an object by the starter's names."""
    _, got, index = run.failures[0]
    kinds = {one.kind for one in run.answers[run.failures[0].case].observations[index:][:1]}
    is_ours = index == len(got.observations) and not any(fault.frames for fault in got.faults)
    is_whole = run.aspect.compare or run.stand_ins.members
    return bool(is_ours or is_whole or kinds & {Seen.OBJECT, Seen.CHANGED})


def _waiting_note(criterion: str, members: Sequence[str], status: Status) -> Finding:
    fixed = are_fixed([f"`{member}`" for member in members])
    how = "is right once" if status is Status.PASS else "cannot be judged until"
    return Finding(f"`{criterion}` {how} {fixed}.", kind="waits for another method")


def _tangled_note(criterion: str, members: Sequence[str]) -> Finding:
    others = listed([f"`{member}`" for member in members])
    message = f"`{criterion}` fails a check that also uses {others}, so the fault may be there."
    message += f" Start with `{criterion}`."
    return Finding(message, kind="waits for another method")


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One fault often breaks several aspects. The first, smallest case of it is enough."""
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in findings:
        first.setdefault((finding.kind, finding.line), finding)
    return tuple(first.values())
