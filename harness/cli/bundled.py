"""Where a bundle starts: the students' self-check, or one upload inside Gradescope."""

import json
import sys
import time
from importlib.resources import files
from pathlib import Path
from typing import Any

from harness.assignment.loader import Assignment
from harness.assignment.plain_data import from_json
from harness.bundles import PREPARED_FILE
from harness.cli.check import check
from harness.cli.main import parser_for, run_to_exit
from harness.feedback.advice import advise
from harness.grading.grader import Grader
from harness.model.submission import Submission
from harness.reports.gradescope import after_publishing, gradescope_report
from harness.uploads.downloads import read_submission


def _unpacked() -> tuple[Assignment, tuple[int, int]]:
    """Also the version of the Python that built the bundle."""
    packed = files("harness.bundles").joinpath(PREPARED_FILE).read_bytes()
    prepared, built_with = from_json(packed)
    return Assignment.restore(prepared), built_with


def kit() -> None:
    """`python solcheck.pyz [PATH...]`"""
    options = parser_for("check", in_kit=True).parse_intermixed_args()
    assignment, built_with = _unpacked()
    if sys.version_info[:2] > built_with:
        yours, theirs = (
            ".".join(map(str, version)) for version in (sys.version_info[:2], built_with)
        )
        print(
            f"Warning: your Python ({yours}) is newer than the course's ({theirs}). Code that\n"
            "needs the newer one may pass here and fail there.\n",
            file=sys.stderr,
        )
    run_to_exit(lambda: check(assignment, options))


def gradescope() -> None:
    """`python grader.pyz /autograder`"""
    run_to_exit(lambda: _grade(Path(sys.argv[1])))


def _grade(root: Path) -> int:
    started, assignment = time.monotonic(), _unpacked()[0]
    if assignment.prepared().versions != assignment.installed.versions:
        assignment.answers = None  # It has the reference, and so can make them again.
    submission = read_submission([root / "submission"], assignment.handout, working_folder=False)
    report = _report(assignment, submission, started)
    if any(aspect.hidden for aspect in assignment.aspects):
        shown = Assignment.restore(assignment.prepared().without_hidden())
        report = after_publishing(report, _report(shown, submission, started), shown.later)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report), "utf-8")
    return 0


def _report(assignment: Assignment, submission: Submission, started: float) -> dict[str, Any]:
    with Grader(assignment) as grader:
        advice = advise(grader.grade(submission), assignment.interface.uploads)
    return gradescope_report(advice, assignment.rubric.title, time.monotonic() - started)
