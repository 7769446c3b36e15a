"""`solgrade export`: every derived file, from stored results and adjustments."""

import sys
from argparse import Namespace

from harness.batch.open_run import opened, publish
from harness.batch.pool import all_cores
from harness.cli.main import BAD_INPUT
from harness.model.flags import Flag
from harness.reports.grades_file import change_lines
from harness.reports.terminal import harmless, paint
from harness.runs.gradebook import Gradebook


def run_export(options: Namespace) -> int:
    with opened(options.run) as (book, assignment):
        changes = change_lines(book, even_if_none=False)
        paint([*changes, *publish(book, assignment.interface, afresh=True, jobs=all_cores())])
    return report_bad_rows(book)


def report_bad_rows(book: Gradebook) -> int:
    problems = book.decisions.view.problems
    for problem in problems:
        print(harmless(problem), file=sys.stderr)
    if problems:
        is_held = any(Flag.BAD_ADJUSTMENT in mark.flags for mark in book.marks.values())
        held = " Those students' grades are held until then." if is_held else ""
        print(f"The other rows were applied. Correct these, then export.{held}", file=sys.stderr)
    return BAD_INPUT if problems else 0
