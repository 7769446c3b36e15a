"""`solgrade export`: every derived file, from stored results and adjustments."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness.commands.exits import BAD_INPUT
from harness.model.flags import Flag
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook
from harness.views.painters import paint_with_rich
from harness.views.publish import Publisher
from harness.views.summary_text import summary_lines
from harness.views.text import Line, harmless
from harness.wiring.course import default_rubric
from harness.wiring.likeness import similarity_of
from harness.wiring.pool import all_cores
from harness.wiring.spreading import spread


def run_export(path: Path) -> int:
    run = RunFolder(path)
    with run.claimed() as roster:
        book = Gradebook(run, roster, default_rubric())
        paint_with_rich(publish(book, afresh=True, jobs=all_cores()))
    return report_bad_rows(book)


def publish(
    book: Gradebook, warnings: Sequence[str] = (), afresh: bool = False, jobs: int = 1
) -> list[Line]:
    """Returns the summary."""
    similarity = similarity_of(book.run, book.roster, afresh)
    uploads = Publisher(book, similarity, afresh).publish_all(partial(spread, processes=jobs))
    return summary_lines(book, similarity, uploads, warnings)


def report_bad_rows(book: Gradebook) -> int:
    problems = book.adjustments.problems
    for problem in problems:
        print(harmless(problem), file=sys.stderr)
    if problems:
        is_held = any(Flag.BAD_ADJUSTMENT in mark.flags for mark in book.marks.values())
        held = " Those students' grades are held until then." * is_held
        print(f"The other rows were applied. Correct these, then export.{held}", file=sys.stderr)
    return BAD_INPUT if problems else 0
