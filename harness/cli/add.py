"""`solgrade add`: an e-mailed or replacement upload for one student of a run."""

from argparse import Namespace
from dataclasses import replace

from harness.cli.export import assignment_of, opened, publish, recovered
from harness.cli.grade import grade_into
from harness.cli.main import parser_for
from harness.model.lateness import DAY
from harness.model.messages import InputError, did_you_mean
from harness.runs.folder import RunFolder
from harness.runs.rows import BadRowError, RowReader
from harness.uploads.items import item_at
from harness.uploads.required_files import pick_files
from harness.uploads.upload import Lms, Upload


def run_add(options: Namespace) -> int:
    run = RunFolder(options.run)
    roster = recovered(run)
    entries = {entry.student.id: entry for entry in roster.entries}
    assignment = assignment_of(run, roster)
    try:
        entry = entries[RowReader(assignment.rubric, entries).student(options.id)]
    except BadRowError:
        names = [entry.student.name for entry in roster.entries]
        advice = did_you_mean(options.id, entries) or did_you_mean(options.id, names)
        raise InputError(
            f'No student of this run has the id "{options.id}".{advice} Copy the id from '
            "grades.csv. For someone new, give `solgrade grade` their folder, or a sheet that "
            "lists them."
        ) from None
    if bool(options.paths) == options.remove:
        raise InputError("Give either the student's files, or --remove.")
    if options.remove and entry.added_over is None:
        with opened(options.run) as (book, _):  # The last try may have been stopped just short.
            publish(book, assignment.outline)
        raise InputError(f'Nothing was added for "{entry.student.id}", so nothing was removed.')
    items = [item_at(path) for path in options.paths]
    submission = pick_files(entry.student, items, assignment.handout)
    if items and not submission.files:
        raise InputError(f"{submission.problems[0].message} Nothing was changed.")
    late = options.late or bool(options.days_late)
    minutes = options.days_late and options.days_late * DAY
    upload = Upload(
        entry.student, Lms(entry.lms or Lms.FOLDERS), items, late=late, minutes_late=minutes
    )
    as_it_was = parser_for("grade").parse_args([f"--out={options.run}"])
    return grade_into(run, as_it_was, replace(upload, is_added=True))
