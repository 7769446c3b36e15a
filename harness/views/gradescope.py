"""One result as Gradescope's results.json."""

from typing import Any

from harness.model.messages import clipped
from harness.model.result import CriterionResult, Status
from harness.views.advice import Advice
from harness.views.feedback_text import criterion_lines, opening_lines
from harness.views.text import plain

MAX_OUTPUT = 8_000


def gradescope_report(advice: Advice, title: str, seconds: float) -> dict[str, Any]:
    """Every format is "text": the default for the top level would render a student's HTML."""
    result, opening = advice.result, plain(opening_lines(advice, title))
    flags = f"\nFor a TA to look at: {', '.join(result.flags)}\n" if result.flags else ""
    return {
        "score": result.score,
        "execution_time": round(seconds, 2),
        "output": clipped(opening, MAX_OUTPUT) + flags,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"flags": result.flags, "confinement": result.confinement},
        "tests": [_test(number, one) for number, one in enumerate(result.criteria, 1)],
    }


def _test(number: int, criterion: CriterionResult) -> dict[str, Any]:
    undecided = criterion.status in (Status.REVIEW, Status.ERROR)
    return {
        "name": f"{criterion.id} ({criterion.status})" if undecided else criterion.id,
        "number": str(number),
        "score": criterion.score,
        "max_score": criterion.max_score,
        "status": "failed" if criterion.status is Status.FAIL else "passed",
        "output": clipped(plain(criterion_lines(criterion)), MAX_OUTPUT),
        "output_format": "text",
    }
