"""Results for when the grader itself fails. They cost no marks, and are flagged."""

import traceback
from pathlib import PurePath

from harness.model.flags import Flag
from harness.model.result import CriterionResult, Finding, Result, Status
from harness.model.rubric import Rubric
from harness.model.submission import Submission


def failed_result(submission: Submission, rubric: Rubric, cause: str) -> Result:
    criteria = tuple(our_bug(name, rubric, cause) for name in rubric.criterion_ids)
    files = {name: file.uploaded_as for name, file in submission.files.items()}
    return Result(submission.student, criteria, (str(Flag.ERROR),), files=files)


def our_bug(criterion: str, rubric: Rubric, cause: str) -> CriterionResult:
    worth = rubric.marks.get(criterion, 0)
    message = "The grader failed here. That is not your fault and costs no marks; please tell a TA."
    finding = Finding(message, kind="the grader failed", got=cause)
    return CriterionResult(criterion, Status.ERROR, worth, worth, (finding,))


def cause_of(error: Exception) -> str:
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {PurePath(where.filename).name}, line {where.lineno}"
