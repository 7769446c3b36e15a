"""Bringing the decisions of markers' copies into one run."""

from collections.abc import Sequence
from pathlib import Path

from harness.batch.open_run import opened, publish
from harness.model.messages import InputError, counted, listed
from harness.reports.grades_file import change_lines
from harness.reports.terminal import Block, paragraph
from harness.runs.decisions import Decisions
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook, stored_rubric
from harness.runs.journal import REMARKS
from harness.runs.merge import merged_events
from harness.runs.migrations.first_journal import before_the_journal
from harness.uploads.namesakes import ids_swapped


def merge_copies(run: Path, copies: Sequence[Path]) -> tuple[Gradebook, list[Block]]:
    """Also returns the summary."""
    with opened(run) as (book, assignment):
        said, warnings = list[Block](), list[str]()
        # All are read first, so that one which is refused leaves the run as it was.
        others = [(path, _decisions_in(path, book, assignment.toml, warnings)) for path in copies]
        for path, theirs in others:
            said += paragraph(f"{path}: {_take(theirs, book, warnings)}.")
        book.save()
        changes = change_lines(book)
        return book, [*said, *changes, *publish(book, assignment.interface, warnings)]


def _take(theirs: Decisions, book: Gradebook, warnings: list[str]) -> str:
    """Returns how much was taken, in words."""
    journal = book.decisions.journal
    first = len(journal.events)
    for event in list(merged_events(journal, theirs.journal)):
        journal.record(event)
    events = journal.events[first:]
    students = {event.student for event in events if not event.student.startswith(REMARKS)}
    if strangers := sorted(students - book.marks.keys()):
        warnings.append(f"This run lacks {listed(strangers)}. Their decisions wait for them.")
    # A decision that was taken back, where there was none, is nothing to tell of.
    slots = {event.slot for event in events if event.new or (event.old and not event.is_quiet)}
    rivals = len(slots & journal.rivals.keys())
    return f"{counted(len(slots) - rivals, 'decision')} taken, {counted(rivals, 'conflict')}"


def _decisions_in(
    path: Path, book: Gradebook, default_rubric: str, warnings: list[str]
) -> Decisions:
    """With any edits to its adjustments.csv. The copy itself is left as it is."""
    other = RunFolder(path)
    if path.resolve() == book.run.path.resolve():
        raise InputError(f'"{path}" is the run itself. Give the markers\' copies after it.')
    if not other.is_a_run:
        what = "is not a run folder" if path.exists() else "does not exist"
        raise InputError(
            f'"{path}" {what}, so nothing was merged. Give each marker\'s copy of the whole run '
            "folder, unzipped."
        )
    roster = other.read_roster()
    ours = {entry.upload for entry in book.roster.entries}
    if roster.required_files != book.roster.required_files or ours.isdisjoint(
        entry.upload for entry in roster.entries if entry.upload
    ):
        raise InputError(f'"{path}" is not a copy of this run: it shares no upload with it.')
    if swapped := ids_swapped(book.roster.entries, roster.entries):
        raise InputError(
            f'"{path}" is not a copy of this run: there, the id "{swapped[0]}" is a namesake\'s. '
            "Copy its rows into adjustments.csv, with this run's ids."
        )
    rubric = stored_rubric(other, default_rubric)
    decisions = Decisions(other, roster, rubric, before_the_journal(other))
    for problem in decisions.view.problems[:1]:
        # Or the run would upload a grade that this marker meant to change.
        raise InputError(f"{path}/{problem} Nothing was merged. Correct that row, and merge again.")
    warnings += [
        f"{path} has an added upload for {entry.student.id}, and only decisions are merged. Add it "
        "here too."
        for entry in roster.entries
        if entry.added_over is not None and entry.upload not in ours
    ]
    return decisions
