"""Grading one upload inside Gradescope: `python grader.pyz /autograder`."""

import json
import sys
import time
from pathlib import Path
from typing import Any

from harness.bundles.launch import bundled_settings
from harness.commands.exits import run_to_exit
from harness.intake.single import read_submission
from harness.model.phrases import clipped
from harness.model.result import CriterionResult, Result, Status
from harness.solitaire.course import HANDOUT, TITLE
from harness.views.advice import advise
from harness.views.feedback_text import criterion_lines, opening_lines
from harness.views.text import plain

MAX_OUTPUT = 8_000


def main() -> None:
    run_to_exit(lambda: _grade(Path(sys.argv[1])))


def _grade(root: Path) -> int:
    started = time.monotonic()
    submission = read_submission([root / "submission"], HANDOUT, working_folder=False)
    with bundled_settings()[0].grader() as grader:
        report = gradescope_report(grader.grade(submission), time.monotonic() - started)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report), "utf-8")
    return 0


def gradescope_report(result: Result, seconds: float) -> dict[str, Any]:
    """Every format is "text": the default for the top level would render a student's HTML."""
    opening = plain(opening_lines(advise(result, HANDOUT.names), TITLE))
    flags = f"\nFor a TA to look at: {', '.join(result.flags)}\n" * bool(result.flags)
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
        "name": criterion.id + f" ({criterion.status})" * undecided,
        "number": str(number),
        "score": criterion.score,
        "max_score": criterion.max_score,
        "status": "failed" if criterion.status is Status.FAIL else "passed",
        "output": clipped(plain(criterion_lines(criterion)), MAX_OUTPUT),
        "output_format": "text",
    }
