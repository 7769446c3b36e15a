"""Results that do not come from cases: a check's, a person's, or that of a grader that failed."""

import traceback
from pathlib import PurePath

from harness.checks import CHECKS
from harness.marks.marks_read import watched
from harness.marks.weights import resting_on, with_marks
from harness.model.evidence import Evidence, Verdict
from harness.model.flags import Flag
from harness.model.hooks import Hooks
from harness.model.result import MANUAL, Basis, CriterionResult, Finding, Result, Status
from harness.model.rubric import Rubric
from harness.model.submission import Submission


def concluded(criterion: str, evidence: Evidence, hooks: Hooks) -> CriterionResult:
    rubric = evidence.rubric
    if criterion in rubric.manual:
        return _unmarked(criterion, rubric)
    check = hooks.judges.get(criterion) or CHECKS.get(criterion)
    if check is None:
        return evidence.results[criterion]
    read: set[str] = set()
    given = watched(evidence, read) if criterion in hooks.judges else evidence
    try:
        result = _from_verdict(criterion, rubric, check(given))
    except OSError:
        raise
    except Exception as error:
        return _our_bug(criterion, rubric, cause_of(error))
    # A rule that rests on cases is no more settled than they are.
    by_cases = evidence.results.get(criterion)
    is_open = by_cases and by_cases.is_unsettled and result.status is not Status.FAIL
    return resting_on(by_cases if by_cases and is_open else result, read)


def _unmarked(criterion: str, rubric: Rubric) -> CriterionResult:
    finding = Finding("A person marks this. It counts as 0 until then.", kind=MANUAL)
    found = CriterionResult(criterion, Status.REVIEW, 0, 0, (finding,))
    return with_marks(found, Basis(lost=1), rubric)


def _from_verdict(criterion: str, rubric: Rubric, verdict: Verdict) -> CriterionResult:
    if verdict.waits_for:
        status = Status.BLOCKED
    elif verdict.lost:
        status = Status.FAIL
    else:
        status = Status.REVIEW if verdict.doubtful else Status.PASS
    findings, waits_for = tuple(verdict.findings), tuple(verdict.waits_for)
    found = CriterionResult(criterion, status, 0, 0, findings, (), verdict.todo, waits_for)
    return with_marks(found, Basis(lost=verdict.lost, at_most=verdict.at_most), rubric)


def not_submitted(criterion: str, rubric: Rubric) -> CriterionResult:
    if criterion in rubric.deductions:
        return _from_verdict(criterion, rubric, Verdict())
    finding = Finding("There was no code to grade.", kind="no code")
    return _from_verdict(criterion, rubric, Verdict(1, (finding,)))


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
    message = "The grader failed here, so this was not checked. It is not your fault: tell a TA."
    finding = Finding(message, kind="the grader failed", got=cause)
    return CriterionResult(criterion, Status.ERROR, 0, worth, (finding,), likeliest=worth)


def cause_of(error: Exception) -> str:
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {PurePath(where.filename).name}, line {where.lineno}"
