"""`solgrade grade`: a class, from its download to its upload files."""

from argparse import Namespace

from harness.batch.grade_class import GradedClass, grade_class
from harness.batch.request import Request
from harness.cli.export import report_bad_rows
from harness.reports.terminal import paint


def run_grade(options: Namespace) -> int:
    graded = grade_class(Request(**vars(options)))
    if options.dry_run:
        paint(graded.summary)
        return 0
    return report(graded)


def report(graded: GradedClass) -> int:
    paint(graded.summary)
    return report_bad_rows(graded.book) or int(graded.has_error)
