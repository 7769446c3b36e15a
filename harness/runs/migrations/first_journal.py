"""Giving a journal to a run folder from before there was one."""

import ast
import contextlib

from harness.model.roster import Roster, Slot, Value
from harness.model.rubric import Rubric
from harness.runs.adjustments import COLUMNS
from harness.runs.cache import read_note
from harness.runs.decisions import Decisions, Earlier
from harness.runs.files import as_bytes
from harness.runs.folder import RunFolder
from harness.runs.journal import JOURNAL
from harness.uploads.tables import to_csv

_DECIDED_ON = "decided-on.json"  # Each row of adjustments.csv, with the upload that it was about.


def upgrade(run: RunFolder, roster: Roster, rubric: Rubric) -> None:
    """Call it under the lock. It leaves a folder of this release as it is."""
    if earlier := before_the_journal(run):
        decisions = Decisions(run, roster, rubric, earlier)
        decisions.save()
        run.notes += decisions.notes


def before_the_journal(run: RunFolder) -> Earlier | None:
    decided_on = read_note(run.path / _DECIDED_ON)
    if not decided_on or run.backups.read(JOURNAL):
        return None
    rows: list[list[str]] = []
    uploads: dict[tuple[Slot, Value], str] = {}
    for row, upload in decided_on.items():
        with contextlib.suppress(ValueError, SyntaxError, TypeError):
            student, criterion, score, comment = ast.literal_eval(row)
            uploads[(student, criterion), Value(score, comment)] = upload
            rows.append([student, criterion, "" if score is None else str(score), comment])
    return Earlier(as_bytes(to_csv([COLUMNS, *rows])), uploads)
