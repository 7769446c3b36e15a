"""A final mark as a student's page tells it: decisions in words, and a sum that adds up."""

from dataclasses import replace

from harness.model import lateness, marks
from harness.model.causes import Cause
from harness.model.doubts import unsettled_marks
from harness.model.flags import Flag
from harness.model.messages import clipped, counted
from harness.model.result import CriterionResult, Finding, Result, Status
from harness.model.roster import BONUS, EXTENSION, TOTAL, WAIVED, ZERO, Adjustment, FinalMark

MAX_REASON = 140
_OF_LATENESS = {WAIVED: "The penalty for lateness is waived.", ZERO: "Late work gets 0."}


def settled(mark: FinalMark, result: Result) -> Result:
    """The result, with a person's marks in place of the machine's."""
    notes = (note for note in result.notes if not {note.kind, TOTAL} & mark.decided or note.line)
    criteria = tuple(
        _settled(criterion, mark) for criterion in without_waits(mark, result).criteria
    )
    flags = tuple(flag for flag in result.flags if flag in mark.holding)
    return replace(result, criteria=criteria, notes=tuple(notes), flags=flags)


def standing(mark: FinalMark) -> tuple[CriterionResult, ...]:
    """The criteria as people's decisions leave them, for anything that counts faults."""
    is_touched = mark.result and mark.criteria and mark.decided
    return settled(mark, mark.result).criteria if mark.result and is_touched else mark.criteria


def without_waits(mark: FinalMark, result: Result) -> Result:
    """Nothing waits for a method to which a person has given full marks."""
    right = {
        criterion.id.removesuffix("()")
        for criterion in result.criteria
        if criterion.id in mark.decided and mark.scores[criterion.id] == criterion.max_score
    }

    def freed(criterion: CriterionResult) -> CriterionResult:
        waits_for = tuple(name for name in criterion.waits_for if name not in right)
        findings = tuple(
            replace(finding, needs=tuple(name for name in finding.needs if name not in right))
            for finding in criterion.findings
            if finding.kind != Cause.WAITING or waits_for == criterion.waits_for
        )
        return replace(criterion, findings=findings, waits_for=waits_for)

    criteria = (
        freed(criterion) if criterion.findings or criterion.waits_for else criterion
        for criterion in result.criteria
    )
    return replace(result, criteria=tuple(criteria)) if right else result


def _settled(criterion: CriterionResult, mark: FinalMark) -> CriterionResult:
    score, is_doubt = mark.scores[criterion.id], criterion.status in (Status.REVIEW, Status.ERROR)
    if criterion.is_unsettled and criterion.id not in mark.decided:
        # A total says nothing of this criterion, which is still neither passed nor failed.
        is_over = TOTAL in mark.decided
        return replace(criterion, findings=_once_decided(criterion)) if is_over else criterion
    is_decided = criterion.id in mark.decided or (is_doubt and TOTAL in mark.decided)
    is_confirmed = score == criterion.score and criterion.status is Status.FAIL
    if not is_decided or (is_confirmed and not criterion.is_unsettled):
        return criterion
    if score == criterion.max_score:
        return CriterionResult(criterion.id, Status.PASS, score, criterion.max_score)
    findings = _once_decided(criterion)
    return CriterionResult(criterion.id, Status.FAIL, score, criterion.max_score, findings)


def _once_decided(criterion: CriterionResult) -> tuple[Finding, ...]:
    """What the machine said of who will decide no longer holds once a person has."""
    if criterion.is_manual or criterion.status in (Status.PASS, Status.ERROR):
        return ()
    return tuple(
        replace(finding, referral="")
        for finding in criterion.findings
        if not criterion.is_unsettled or finding.kind != Cause.UNSETTLED
    )


def in_words(decision: Adjustment, mark: FinalMark) -> str:
    """Empty for one that changes nothing."""
    name, score = decision.criterion, decision.score
    worth = {
        criterion.id: criterion.max_score
        for criterion in (mark.result.criteria if mark.result else ())
    }
    if score is None or isinstance(score, str):
        return _OF_LATENESS.get(score or "", "")
    if name == BONUS:
        return f"{counted(abs(score), 'mark')} {'added' if score >= 0 else 'taken off'}."
    if name in (EXTENSION, Flag.LATE):
        days = counted(score, "day")
        return f"You have an extension of {days}." if name == EXTENSION else f"It was {days} late."
    if name == TOTAL:
        return f"Your mark is set to {score}."
    if worth.get(name):
        return f"`{name}` is marked {score} out of {worth[name]}."
    return f"`{name}` costs {-score or 'nothing'}." if name in worth else ""


def lateness_in_words(mark: FinalMark) -> str:
    """How late the work was, and the rule by which it lost marks. Nothing if it lost none."""
    late = mark.late_policy
    if not late or not mark.lost_to_lateness:
        return ""
    how = f"{lateness.in_words(mark.minutes_late)} late" if mark.minutes_late else "late"
    how += ", past your extension" * (EXTENSION in mark.decided)
    rule = "Late work gets 0."
    if late.policy == "deduct":
        rule = f"Late work loses {counted(late.deduction, 'mark')}."
    elif late.policy == "per_day":
        rule = f"Each day that has begun costs {late.percent}% of full marks"
        rule += f", after the first {counted(late.grace_minutes, 'minute')}" * bool(
            late.grace_minutes
        )
        rule += f", and after {counted(late.cutoff_days, 'day')} work gets 0" * bool(
            late.cutoff_days
        )
        rule += "."
    return f"This work was {how}. {rule} On time it would have earned {mark.earned}."


def sum_rows(mark: FinalMark, result: Result) -> list[tuple[str, str, float]]:
    """From full marks to the final one: each step's criterion if any, its words, and its marks."""
    rows = [
        (criterion.id, _why(criterion, mark), marks.total([criterion.score, -criterion.max_score]))
        for criterion in result.criteria
        if criterion.score != criterion.max_score
    ]
    rows = rows if result.files else [("", "No code could be graded", -mark.max_score)]

    def step(words: str, to: float | None) -> None:
        change = marks.total([to or 0, -mark.max_score, *(-row[2] for row in rows)])
        rows.extend([("", words, change)] if change else [])

    step("A mark never goes below 0" if result.files else "From your TA", mark.earned)
    step("Lateness", marks.total([mark.earned or 0, -mark.late_penalty]))
    if TOTAL in mark.decided:
        step("Set by your TA", float(mark.adjustments[TOTAL].score or 0))
    step("Bonus" if mark.bonus > 0 else "Taken off by your TA", mark.score)
    return rows


def _why(criterion: CriterionResult, mark: FinalMark) -> str:
    if criterion.id in mark.decided:
        return "marked by your TA"
    if criterion.is_manual:
        return "not marked yet"
    if at_stake := unsettled_marks(criterion):
        return f"{at_stake} unsettled, and not counted"
    return clipped(criterion.findings[0].message, MAX_REASON) if criterion.findings else ""
