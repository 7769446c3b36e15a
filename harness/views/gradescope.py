"""One result as Gradescope's results.json."""

from typing import Any

from harness.model.doubts import unsettled_marks
from harness.model.messages import clipped
from harness.model.result import CriterionResult, Status
from harness.views.advice import Advice, score_of, status_of
from harness.views.feedback_text import criterion_lines, finding_lines, opening_lines
from harness.views.text import plain

MAX_OUTPUT = 8_000
_ASK = "Gradescope cannot hold a mark for a person to settle. If this one stays so, ask a TA.\n"


def gradescope_report(advice: Advice, title: str, seconds: float) -> dict[str, Any]:
    """Every format is "text": the default for the top level would render a student's HTML."""
    result, opening = advice.result, plain(opening_lines(advice, title))
    flags = f"\nFor a TA to look at: {', '.join(result.flags)}\n" if result.flags else ""
    tests = [_test(number, one) for number, one in enumerate(result.criteria, 1)]
    return {
        "score": result.score,
        "execution_time": round(seconds, 2),
        "output": clipped(opening, MAX_OUTPUT) + flags + ("" if advice.is_settled else _ASK),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"flags": result.flags, "confinement": result.confinement},
        "tests": [*tests, _upload_test(advice, len(tests) + 1)] if advice.upload_doubts else tests,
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
