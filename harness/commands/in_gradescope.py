"""Grading one upload inside Gradescope: `python grader.pyz /autograder`."""

import json
import sys
import time
from pathlib import Path

from harness.bundles.launch import bundled_settings
from harness.commands.exits import run_to_exit
from harness.intake.single import read_submission
from harness.views.advice import advise
from harness.views.gradescope import gradescope_report
from harness.wiring.course import HANDOUT, TITLE


def main() -> None:
    run_to_exit(lambda: _grade(Path(sys.argv[1])))


def _grade(root: Path) -> int:
    started = time.monotonic()
    submission = read_submission([root / "submission"], HANDOUT, working_folder=False)
    with bundled_settings()[0].grader() as grader:
        advice = advise(grader.grade(submission), HANDOUT.names)
    report = gradescope_report(advice, TITLE, time.monotonic() - started)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report), "utf-8")
    return 0
