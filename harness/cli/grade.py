"""`solgrade grade`: a class, from its download to its upload files."""

import contextlib
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from harness.assignment.loading import Assignment, load_assignment
from harness.batch.grading import Batch
from harness.batch.pool import all_cores
from harness.checks.commenting import shared_comments
from harness.cli.export import publish, report_bad_rows
from harness.intake.downloads import read_class
from harness.intake.items import read_file
from harness.intake.limits import MAX_SHEET_BYTES
from harness.intake.roll import take_roll
from harness.intake.sheets import parse_column_names, read_sheet
from harness.judge.grader import checked
from harness.model.flags import Flag
from harness.model.messages import InputError, clipped, counted
from harness.model.roster import Roster
from harness.model.rubric import ASSIGNMENT_FILE, parse_rubric
from harness.source.decode import decode_text
from harness.store.adjustments import BLANK_FILE, read_adjustments
from harness.store.files import (
    keep_only,
    need_scratch_room,
    read_if_there,
    write_atomically,
    write_if_changed,
    write_tree,
)
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook, note_decisions, stored_rubric
from harness.views.summary_text import change_lines
from harness.views.text import line, paint, progress

UPLOADS_SAMPLED = 60


def run_grade(options: Namespace) -> int:
    paths, out, archives, sheet_file = options.paths, options.out, options.archive, options.sheet
    run, jobs = RunFolder(out), options.jobs or all_cores()
    # Everything that can be refused is read before the run folder is touched.
    for path in (*paths, *archives):
        if path.resolve().is_relative_to(out.resolve()):
            raise InputError(f'"{path}" is inside the run folder. Choose another folder as --out.')
    # Without this, one forgotten option would regrade the whole class as Rigged Solitaire.
    has_own = run.roster_file.exists() and run.read_roster().own_assignment
    folder = options.assignment or (run.assignment if has_own else None)
    assignment = checked(load_assignment(folder, options.rubric, options.starter))
    title, handout = assignment.rubric.title, assignment.handout
    columns = parse_column_names(options.sheet_columns)
    sheet_data = read_file(sheet_file, MAX_SHEET_BYTES) if sheet_file else None
    sheet = None if sheet_data is None else read_sheet(sheet_data, str(sheet_file), columns, title)
    download = read_class(paths, handout, skipping=[out, *archives, folder or out])
    if not download.uploads:
        raise InputError(
            f'There are no submissions in "{paths[0]}". Give the LMS\'s download, or a folder that '
            "holds a folder for each student."
        )
    roll = take_roll(download.uploads, sheet)
    past = read_class(archives, handout, skipping=[out]).uploads
    need_scratch_room()

    with run.claimed(create=True) as before:
        warnings = [*download.warnings, *_left_out(run, before, assignment, bool(sheet))]
        if folder and not options.assignment:
            warnings.append("There was no --assignment, so the run's own copy of it was used.")
        _begin(run, replace(before, own_assignment=bool(folder)), assignment)
        with progress("Grading", sum(one.upload is not None for one in roll)) as advance:
            batch = Batch(run, assignment, partial(_step, advance))
            batch.grade(roll, jobs)
        entries, kept = tuple(batch.entries.values()), tuple(batch.keep_archive(past))
        roster = Roster(title, tuple(handout.names), entries, kept, columns, True, bool(folder))
        if archives and not roster.archive:
            warnings.append("No solutions were found in --archive.")
        _finish(run, roster, sheet_data)
        warnings += _starter_warning(run, roster, assignment)
        book = Gradebook(run, roster, assignment.toml, batch.results)
        summary = publish(book, assignment.outline, warnings, jobs=jobs)
    if before.entries:
        reused = line(f"{counted(batch.reused, 'unchanged upload')} did not need to run again.")
        summary = [reused, *change_lines(before.entries, entries), *summary]
    paint(summary)
    has_error = any(Flag.ERROR in result.flags for result in batch.results.values())
    return report_bad_rows(book) or int(has_error)


def _step(advance: Callable[[], None]) -> None:
    advance()
    need_scratch_room()


def _left_out(run: RunFolder, before: Roster, assignment: Assignment, has_sheet: bool) -> list[str]:
    """What the last run had and this one lacks."""
    warnings = []
    with contextlib.suppress(InputError):  # A damaged rubric is about to be replaced.
        last = stored_rubric(run, assignment.toml)
        copy = read_if_there(run.assignment / ASSIGNMENT_FILE)
        was_edited = last != parse_rubric(decode_text(copy) if copy else assignment.toml)
        if before.entries and was_edited and last != assignment.rubric:
            warnings.append("The rubric is not that of the last run. Give --rubric on every run.")
    if run.sheet_file.exists() and not has_sheet:
        warnings.append("The last run had a --sheet and this one has none, so no one is late.")
    return warnings


def _starter_warning(run: RunFolder, roster: Roster, assignment: Assignment) -> list[str]:
    """Only a warning, because no mark may depend on what classmates upload."""
    if "style.comments" not in assignment.rubric.marks or assignment.exact_starter:
        return []
    uploaded = [entry for entry in roster.entries if entry.upload]
    sample = uploaded[:: len(uploaded) // UPLOADS_SAMPLED + 1]
    stored = (run.read_sources(run.sources, one, roster.required_files) for one in sample)
    shared = shared_comments(map(decode_text, files.values()) for files in stored)
    return [
        f'Most uploads have the comment "{clipped(text, 50)}", so it may be the starter\'s. Give '
        "the course's file with --starter, or such comments can earn style.comments."
        for text in shared[:1]
    ]


def _begin(run: RunFolder, before: Roster, assignment: Assignment) -> None:
    """Tie the decisions so far to the uploads so far, and keep what this run is made with."""
    run.refuse_newer_results()
    if not run.adjustments_file.exists():
        write_atomically(run.adjustments_file, BLANK_FILE)
    ids = [entry.student.id for entry in before.entries]
    adjustments = read_adjustments(read_if_there(run.adjustments_file), assignment.rubric, ids)
    note_decisions(run, before, adjustments)
    run.write_roster(replace(before, finished=False))
    write_tree(run.assignment, assignment.folder.files)
    write_if_changed(run.rubric_file, assignment.rubric_toml())


def _finish(run: RunFolder, roster: Roster, sheet_data: bytes | None) -> None:
    if sheet_data:
        write_if_changed(run.sheet_file, sheet_data)
    else:
        run.sheet_file.unlink(missing_ok=True)
    keys = {entry.key for entry in roster.entries if entry.upload}
    past = {entry.key for entry in roster.archive}
    keep_only(run.results, {f"{key}.json" for key in keys})
    keep_only(run.repairs, {f"{key}.json" for key in keys})
    keep_only(run.sources, keys)
    keep_only(run.archive, past)
    notes = {f"{key}.{kind}" for key in keys | past for kind in ("graded", "prints")}
    keep_only(run.cache, {*notes, "pages.note", "similarity.note"})
    run.write_roster(roster)
