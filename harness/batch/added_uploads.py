"""Putting one student's upload into a run by hand, and taking it out again."""

from collections.abc import Sequence
from pathlib import Path

from harness.assignment.loader import Assignment
from harness.batch.grade_class import GradedClass, grade_into
from harness.batch.open_run import assignment_of, opened, publish, recovered
from harness.batch.request import Request
from harness.model.lateness import DAY
from harness.model.messages import InputError, closest, did_you_mean
from harness.model.roster import Entry, Roster
from harness.runs.folder import RunFolder
from harness.runs.gradebook import read_stored_sheet, stored_sheet
from harness.runs.rows import BadRowError, RowReader
from harness.uploads.items import item_at
from harness.uploads.required_files import pick_files
from harness.uploads.upload import Lms, Upload


def add_upload(
    run: RunFolder, student_id: str, paths: Sequence[Path], is_late: bool, days_late: int | None
) -> GradedClass:
    entry, assignment = _entry_and_assignment(run, student_id)
    items = [item_at(path) for path in paths]
    submission = pick_files(entry.student, items, assignment.handout)
    if not submission.files:
        raise InputError(f"{submission.problems[0].message} Nothing was changed.")
    upload = Upload(
        entry.student,
        Lms(entry.lms or Lms.FOLDERS),
        items,
        late=is_late or bool(days_late),
        minutes_late=days_late and days_late * DAY,
        is_added=True,
    )
    return grade_into(run, Request(run.path), upload)


def remove_upload(run: RunFolder, student_id: str) -> GradedClass:
    entry, assignment = _entry_and_assignment(run, student_id)
    if entry.added_over is None:
        with opened(run.path) as (book, _):  # The last try may have been stopped just short.
            publish(book, assignment.interface)
        raise InputError(f'Nothing was added for "{entry.student.id}", so nothing was removed.')
    nothing = Upload(entry.student, Lms(entry.lms or Lms.FOLDERS), [], is_added=True)
    return grade_into(run, Request(run.path), nothing)


def _entry_and_assignment(run: RunFolder, student_id: str) -> tuple[Entry, Assignment]:
    roster = recovered(run)
    assignment = assignment_of(run, roster)
    entries = {entry.student.id: entry for entry in roster.entries}
    try:
        return entries[RowReader(assignment.rubric, entries).student(student_id)], assignment
    except BadRowError:
        raise InputError(_why_unknown(run, roster, student_id)) from None


def _why_unknown(run: RunFolder, roster: Roster, student_id: str) -> str:
    if stored := stored_sheet(run, roster):
        sheet = read_stored_sheet(stored, run, roster, roster.sheet_columns)
        listing = sheet.listings.get(student_id)
        if listing and not listing.is_expected:
            return (
                f"{listing.student.name} ({student_id}) is in the sheet, but was not set this "
                "work: the grade is N/A, or it is Canvas's test student. Assign it to them in "
                "Canvas, export the gradebook again, give that to `solgrade grade` as --sheet, "
                "and then add the upload."
            )
    students = [entry.student for entry in roster.entries]
    near = did_you_mean(student_id, [student.id for student in students])
    ids = {student.name: student.id for student in students}
    if not near and (name := closest(student_id, ids)):
        near = f' {name} has the id "{ids[name]}".'
    return (
        f'No student of this run has the id "{student_id}".{near} Copy the id from grades.csv. '
        "For someone new, give `solgrade grade` their folder, or a sheet that lists them."
    )
