"""Each criterion's mark, whoever judged it: its cases, a check, a person, or no one."""

from collections.abc import Mapping

from harness.checks.verdicts import Verdicts
from harness.feedback.absences import NO_CODE, NOT_MARKED_YET, grader_failed
from harness.marks.weights import resting_on, with_floor, with_marks
from harness.model.doubts import flags_of
from harness.model.evidence import Verdict
from harness.model.flags import Flag
from harness.model.result import Basis, CriterionResult, FaultyLine, Result, Status
from harness.model.rubric import Rubric
from harness.model.submission import Submission


def mark_criteria(
    rubric: Rubric,
    by_cases: Mapping[str, CriterionResult],
    verdicts: Verdicts,
    lines: Mapping[str, FaultyLine],
) -> list[CriterionResult]:
    criteria = []
    for name in rubric.criterion_ids:
        criterion = _marked(name, rubric, by_cases, verdicts)
        if name in lines and lines[name].is_one_edit_away:
            criterion = with_floor(criterion, rubric.thresholds["one_edit.keeps_share"])
        criteria.append(criterion)
    return criteria


def _marked(
    name: str, rubric: Rubric, by_cases: Mapping[str, CriterionResult], verdicts: Verdicts
) -> CriterionResult:
    if name in rubric.manual:
        return _unmarked(name, rubric)
    if name in verdicts.errors:
        return _our_bug(name, rubric, verdicts.errors[name])
    if name not in verdicts.given:
        return by_cases[name]
    result = _from_verdict(name, rubric, verdicts.given[name])
    # A rule that rests on cases is no more settled than they are.
    if name in by_cases and by_cases[name].is_unsettled and result.status is not Status.FAIL:
        result = by_cases[name]
    return resting_on(result, verdicts.marks_read[name])


def _unmarked(criterion: str, rubric: Rubric) -> CriterionResult:
    found = CriterionResult(criterion, Status.REVIEW, 0, 0, (NOT_MARKED_YET,))
    return with_marks(found, Basis(lost=1), rubric)


def _from_verdict(criterion: str, rubric: Rubric, verdict: Verdict) -> CriterionResult:
    if verdict.waits_for:
        status = Status.BLOCKED
    elif verdict.lost:
        status = Status.FAIL
    else:
        status = Status.REVIEW if verdict.doubtful else Status.PASS
    found = CriterionResult(
        criterion, status, 0, 0, verdict.findings, (), verdict.todo, verdict.waits_for
    )
    return with_marks(found, Basis(lost=verdict.lost, at_most=verdict.at_most), rubric)


def empty_result(submission: Submission, rubric: Rubric) -> Result:
    """For an upload with none of the required files. It earns nothing, and breaks no rule."""
    lost = Verdict(1, (NO_CODE,))
    criteria = tuple(
        _from_verdict(name, rubric, Verdict() if name in rubric.deductions else lost)
        for name in rubric.criterion_ids
    )
    notes = submission.problems
    return Result(submission.student, criteria, flags_of(notes, criteria), notes)


def failed_result(submission: Submission, rubric: Rubric, cause: str) -> Result:
    """For when the grader itself fails. Nothing is earned, and nothing is settled."""
    criteria = tuple(
        _unmarked(name, rubric) if name in rubric.manual else _our_bug(name, rubric, cause)
        for name in rubric.criterion_ids
    )
    flags = sorted({str(Flag.ERROR), *(str(problem.kind) for problem in submission.problems)})
    files = {name: file.uploaded_as for name, file in submission.files.items()}
    return Result(submission.student, criteria, tuple(flags), submission.problems, files)


def _our_bug(criterion: str, rubric: Rubric, cause: str) -> CriterionResult:
    worth = rubric.marks.get(criterion, 0)
    return CriterionResult(
        criterion, Status.ERROR, 0, worth, (grader_failed(cause),), likeliest=worth
    )
