"""`solgrade merge`: the decisions of markers' copies, brought into one run."""

from argparse import Namespace

from harness.batch.merge_copies import merge_copies
from harness.cli.export import report_bad_rows
from harness.reports.terminal import paint


def run_merge(options: Namespace) -> int:
    book, summary = merge_copies(options.run, options.others)
    paint(summary)
    return report_bad_rows(book)
