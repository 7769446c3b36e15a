"""What is made from an assignment alone: `solgrade rubric`, `kit` and `gradescope`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from harness.assignment.loader import Assignment, load_assignment
from harness.bundles.archive import build_autograder, build_kit
from harness.grading.grader import checked
from harness.model.messages import InputError, listed
from harness.reports.terminal import paint, paragraph, paragraphs
from harness.runs.files import write_atomically


def _assignment(options: Namespace) -> Assignment:
    return checked(load_assignment(options.assignment, options.rubric, options.starter))


def run_rubric(options: Namespace) -> int:
    assignment = _assignment(options)
    print(assignment.rubric_toml() if options.rubric else assignment.toml, end="")
    rubric = assignment.rubric
    print(f"\n# The total is {rubric.max_score} marks.")
    paint(paragraphs(rubric.late.warnings, ("Note: ", "")), sys.stderr)
    return 0


def run_kit(options: Namespace) -> int:
    assignment = _write(options, ".pyz", build_kit)
    carried = ", ".join(assignment.prepared().public().files)
    carried += " and the --starter" if assignment.course_starter else ""
    use = (
        "None of the reference's code was found in them. Students put the kit beside "
        f"{listed(assignment.interface.uploads)} and run:"
    )
    lines = paragraph(f"It carries the reference's answers, and these files: {carried}.")
    paint([*lines, *paragraph(use), *paragraph(f"python {options.out.name}")])
    return 0


def run_gradescope(options: Namespace) -> int:
    _write(options, ".zip", build_autograder)
    use = 'Upload it under "Configure Autograder". It holds the solution: keep it from students.'
    paint(paragraph(use))
    return 0


def _write(options: Namespace, suffix: str, build: Callable[[Assignment], bytes]) -> Assignment:
    out: Path = options.out
    if out.is_dir() or out.suffix.lower() != suffix:
        raise InputError(f'--out must name a file that ends in {suffix}, and "{out}" does not.')
    assignment = _assignment(options)
    data = build(assignment)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, data)
    paint(paragraph(f"Wrote {out} ({len(data) >> 10} KB)."))
    return assignment
