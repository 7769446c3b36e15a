"""`solgrade export`: every derived file, from stored results and adjustments.

Every other command that changes a run ends by exporting it, with these functions.
"""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from harness.assignment.loading import Assignment, load_assignment
from harness.batch.pool import all_cores, do_all
from harness.batch.similar_work import similarity_of
from harness.cli.main import BAD_INPUT
from harness.model.flags import Flag
from harness.model.messages import InputError
from harness.model.outline import Outline
from harness.model.roster import Roster
from harness.reports.grades_file import change_lines
from harness.reports.publish import Publisher
from harness.reports.summary_text import summary_lines
from harness.reports.text import Block, harmless, paint
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook, open_gradebook
from harness.runs.recovery import recover


def run_export(options: Namespace) -> int:
    with opened(options.run) as (book, assignment):
        changes = change_lines(book, even_if_none=False)
        paint([*changes, *publish(book, assignment.outline, afresh=True, jobs=all_cores())])
    return report_bad_rows(book)


def assignment_of(run: RunFolder, roster: Roster) -> Assignment:
    """The one that a run was graded with. None of its code is run by this."""
    try:
        return load_assignment(run.assignment if roster.own_assignment else None)
    except InputError as error:
        raise InputError(
            f"The run's copy of its assignment is damaged. {error} To restore it, run `solgrade "
            "grade` again with --assignment."
        ) from None


@contextlib.contextmanager
def opened(path: Path) -> Iterator[tuple[Gradebook, Assignment]]:
    """A finished run, under its lock."""
    run = RunFolder(path)
    with run.claimed() as roster:
        recover(run)  # The assignment is among what it restores.
        assignment = assignment_of(run, roster)
        yield open_gradebook(run, assignment.toml), assignment


def recovered(run: RunFolder) -> Roster:
    """For a command that reads the run's own settings before it takes the lock for good."""
    with run.claimed() as roster:
        run.refuse_newer_results()
        recover(run)
    return roster


def publish(
    book: Gradebook,
    outline: Outline,
    warnings: Sequence[str] = (),
    afresh: bool = False,
    jobs: int = 1,
) -> list[Block]:
    """Write every derived file. Returns the summary."""
    similarity = similarity_of(book.run, outline, book.roster, afresh)
    uploads = Publisher(book, similarity, afresh).publish_all(partial(do_all, processes=jobs))
    return summary_lines(book, similarity, uploads, warnings)


def report_bad_rows(book: Gradebook) -> int:
    problems = book.decisions.view.problems
    for problem in problems:
        print(harmless(problem), file=sys.stderr)
    if problems:
        is_held = any(Flag.BAD_ADJUSTMENT in mark.flags for mark in book.marks.values())
        held = " Those students' grades are held until then." if is_held else ""
        print(f"The other rows were applied. Correct these, then export.{held}", file=sys.stderr)
    return BAD_INPUT if problems else 0
