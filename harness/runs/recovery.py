"""Putting right a run folder's damaged files. Reading one never does."""

import contextlib

from harness.runs.adjustments import RESTORED, is_damaged
from harness.runs.files import read_if_there, write_atomically
from harness.runs.folder import ASSIGNMENT, CLASSROOM, ROSTER, RUBRIC, SHEET, STARTER, RunFolder
from harness.runs.journal import JOURNAL


def recover(run: RunFolder) -> None:
    """Call it under the lock. It adds to the run's notes, and leaves a sound folder as it is."""
    for name in (ROSTER, JOURNAL):
        run.backups.refuse_if_replaced(name)
    settings = (RUBRIC, SHEET, CLASSROOM, STARTER)
    for name in (ROSTER, JOURNAL, *settings, *run.backups.names_in(ASSIGNMENT)):
        run.notes += run.backups.restore(name)
    last = read_if_there(run.last_adjustments_file)
    if last and is_damaged(read_if_there(run.adjustments_file), last):
        with contextlib.suppress(PermissionError):  # Saving says so, if a spreadsheet has it open.
            write_atomically(run.adjustments_file, last, durable=True)
            run.notes.append(RESTORED)
