"""Results that the grader could not settle, built by hand. Also a plugin that gives them."""

from harness.grading.grader import Grader
from harness.model.result import AspectResult, CriterionResult, Finding, Result, Status
from tests.support.assignments import write_assignment

REFERENCE = "def double(n):\n    return n * 2\n\n\ndef half(n):\n    return n / 2\n"
CASES = """
@case("double", each=[1, 4])
def doubles(n):
    look(double(n))

@case("half", each=[1, 4])
def halves(n):
    look(half(n))
"""
WHY = Finding("`double` fails a check that uses `half`.", kind="cannot be judged by running it")
WRONG = Finding("`double(4)` gives the wrong answer.", kind="a wrong answer")
_DOUBTED = AspectResult("It doubles 1.", Status.REVIEW, 0, 3, ((WRONG,),))


def _double(status, score, likeliest):
    other = AspectResult("It doubles 4.", status, score, 2)
    own, findings = (status, (WRONG, WHY)) if status is Status.FAIL else (Status.REVIEW, (WHY,))
    return CriterionResult(
        "double", own, score, 5, findings, (other, _DOUBTED), likeliest=likeliest
    )


# By what the upload says.
DOUBLES = {
    "likely right": _double(Status.PASS, 2, 5),
    "likely wrong": _double(Status.PASS, 2, 2),
    "partly wrong": _double(Status.FAIL, 0, 3),
}


def lab(folder):
    return write_assignment(folder, {"double": 5, "half": 5}, REFERENCE, CASES)


def grade(_, submission, with_cases=False):
    double = DOUBLES[submission.files["task.py"].data.decode().strip("# \n")]
    criteria = double, CriterionResult("half", Status.PASS, 5, 5)
    return Result(submission.student, criteria, ("unsettled",), files={"task.py": "task.py"})


def pytest_configure():
    Grader.grade = grade
