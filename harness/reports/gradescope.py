"""One result as Gradescope's results.json."""

from dataclasses import replace
from typing import Any

from harness.feedback.advice import Advice, advise, score_of, status_of
from harness.feedback.own_test_notes import decided_later
from harness.model.doubts import unsettled_marks
from harness.model.messages import clipped
from harness.model.result import CriterionResult, Result, Status
from harness.model.tests import Later
from harness.reports.feedback_text import criterion_lines, finding_lines, opening_lines
from harness.reports.terminal import plain

MAX_OUTPUT = 8_000
_ASK = "No one is told of this. Put it right and upload again or, if you cannot, ask a TA.\n"


def gradescope_report(advice: Advice, title: str, seconds: float) -> dict[str, Any]:
    """Every format is "text": the default for the top level would render a student's HTML."""
    # Gradescope holds no grade and calls no one, so no finding may say that a person will look.
    result = advice.result.with_each_finding(lambda finding: replace(finding, referral=""))
    advice = advise(result, ())
    flags = f"\nFlags: {', '.join(result.flags)}\n" if result.flags else ""
    shown = result.criteria if result.files else ()
    tests = [_test(number, criterion) for number, criterion in enumerate(shown, 1)]
    tests += [_upload_test(advice, len(tests) + 1)] if advice.upload_doubts else []
    tests += [] if advice.is_settled else [_staff_test(result, len(tests) + 1)]
    opening = clipped(plain(opening_lines(advice, title, is_attended=False)), MAX_OUTPUT)
    return {
        "score": result.score,
        "execution_time": round(seconds, 2),
        "output": opening + flags + ("" if advice.is_settled else _ASK),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"flags": result.flags, "confinement": result.confinement},
        "tests": tests,
    }


def after_publishing(
    whole: dict[str, Any], shown: dict[str, Any], later: Later | None
) -> dict[str, Any]:
    """Until grades are published, a student sees only the report that has no hidden case in it."""
    early = [
        {key: value for key, value in test.items() if key not in ("score", "max_score")}
        | {"name": f"{test['name']}: visible checks, {test['score']}/{test['max_score']}"}
        for test in shown["tests"]
        if "visibility" not in test
    ]
    summary = {"name": "Your mark", "output": whole["output"], "output_format": "text"}
    late = [{"visibility": "after_published"} | test for test in (summary, *whole["tests"])]
    tests = [test | {"number": str(number)} for number, test in enumerate([*early, *late], 1)]
    output = f"{shown['output']}\n{decided_later(later or Later(0))}\n"
    return whole | {"output": output, "tests": tests, "execution_time": shown["execution_time"]}


def _staff_test(result: Result, number: int) -> dict[str, Any]:
    """While any test is hidden, Gradescope shows the student no total."""
    return {
        "name": "For staff: this score is unsettled",
        "number": str(number),
        "score": 0,
        "max_score": 0,
        "status": "failed",
        "visibility": "hidden",
        "output": f"{result.score} is only what was earned so far. `solgrade grade` would hold "
        f"it ({', '.join(result.flags)}). Look at the upload before you publish grades.",
        "output_format": "text",
    }


def _upload_test(advice: Advice, number: int) -> dict[str, Any]:
    """So that a doubt about the whole upload is never a list of passes."""
    lines = [line for note in advice.upload_doubts for line in finding_lines(note)]
    return {
        "name": "The upload (unsettled)",
        "number": str(number),
        "score": 0,
        "max_score": 0,
        "status": "failed",
        "output": clipped(plain(lines), MAX_OUTPUT),
        "output_format": "text",
    }


def _test(number: int, criterion: CriterionResult) -> dict[str, Any]:
    undecided = criterion.status is Status.REVIEW or criterion.is_unsettled
    remark = score_of(criterion) if unsettled_marks(criterion) else status_of(criterion)
    has_failed = criterion.status is Status.FAIL or criterion.is_unsettled
    return {
        "name": f"{criterion.id} ({remark})" if undecided else criterion.id,
        "number": str(number),
        "score": criterion.score,
        "max_score": criterion.max_score,
        "status": "failed" if has_failed else "passed",
        "output": clipped(plain(criterion_lines(criterion)), MAX_OUTPUT),
        "output_format": "text",
    }
