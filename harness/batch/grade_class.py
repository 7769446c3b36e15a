"""A class's way, from its download to its upload files."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness.assignment.loader import Assignment
from harness.batch.open_run import publish, recovered
from harness.batch.pool import all_cores
from harness.batch.request import Request
from harness.batch.results import Batch, lost_note, lost_uploads
from harness.batch.roll import dropped_from, known_students, roll_for
from harness.batch.same_assignment import refuse_another_assignment, refuse_forgotten_assignment
from harness.batch.settings import Settings, settings_for
from harness.checks.comments import shared_comments
from harness.model.flags import Flag
from harness.model.messages import InputError, clipped, counted
from harness.model.roster import Roster
from harness.reports.grades_file import change_lines
from harness.reports.terminal import Block, line, paragraphs, progress
from harness.runs.decisions import Decisions
from harness.runs.files import need_scratch_room
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook, stored_rubric
from harness.runs.migrations.first_journal import upgrade
from harness.source.decode import decode_text
from harness.uploads.downloads import read_class
from harness.uploads.upload import Upload

UPLOADS_SAMPLED = 60


class GradedClass(NamedTuple):
    book: Gradebook
    summary: list[Block]
    has_error: bool = False  # The grader itself failed on some upload.


def grade_class(request: Request) -> GradedClass:
    """A dry run does all the same to a copy of the run."""
    for path in (*request.paths, *request.archive):
        if path.resolve().is_relative_to(request.out.resolve()):
            raise InputError(f'"{path}" is inside the run folder. Choose another folder as --out.')
    if not request.dry_run:
        return grade_into(RunFolder(request.out), request)
    with tempfile.TemporaryDirectory() as temporary:
        trial, real = RunFolder(Path(temporary, "run")), RunFolder(request.out)
        if real.is_begun:
            derived = shutil.ignore_patterns("report", "feedback", "upload", ".lock")
            shutil.copytree(real.path, trial.path, ignore=derived)
        return grade_into(trial, request)


def grade_into(run: RunFolder, request: Request, added: Upload | None = None) -> GradedClass:
    # Everything that can be refused is read before any result or decision is touched.
    before = recovered(run) if run.is_begun else Roster()
    settings = settings_for(request, run, before)
    assignment, handout = settings.assignment, settings.assignment.handout
    if request.assignment or "assignment" in request.forget:
        refuse_another_assignment(run, before, assignment)
    ours = [request.out, *request.archive, settings.folder or request.out]
    download = read_class(request.paths, handout, ours, known_students(before, settings))
    if not download.uploads and (request.paths or not before.entries):
        place = f' in "{request.paths[0]}"' if request.paths else ""
        raise InputError(
            f"There are no submissions{place}. Give the LMS's download, or a folder that holds a "
            "folder for each student."
        )
    if not settings.folder and not before.entries:
        refuse_forgotten_assignment(download.uploads, assignment)
    roll = roll_for(download, settings, before, request, added)
    lost = lost_uploads(run, roll, tuple(handout.names), added)
    past = read_class(request.archive, handout, skipping=[request.out]).uploads
    need_scratch_room()

    with run.claimed(create=True) as current:
        if current.entries != before.entries:
            raise InputError(f'"{run.path}" was graded by someone else just now. Try again.')
        _begin(run, before, settings)
        jobs = request.jobs or all_cores()
        with progress(
            "Grading", sum(enrolment.upload is not None for enrolment in roll)
        ) as advance:
            batch = Batch(run, assignment, before, partial(_step, advance))
            batch.grade(roll, jobs, lost)
        keeps_archive = not request.archive and "archive" not in request.forget
        roster = Roster(
            assignment.rubric.title,
            tuple(handout.names),
            tuple(batch.entries.values()),
            before.archive if keeps_archive else tuple(batch.keep_archive(past)),
            settings.columns,
            finished=True,
            own_assignment=bool(settings.folder),
            has_sheet=bool(settings.sheet),
            dropped=dropped_from(before, batch.entries),
        )
        run.write_roster(roster)
        run.remove_all_but(roster)
        book = Gradebook(run, roster, assignment.toml, batch.results)
        book.save()
        is_new = request.dry_run and not before.entries
        changes = change_lines(book, even_if_none=before.finished or is_new, is_new=is_new)
        warnings = [*download.warnings, *_starter_warning(run, roster, assignment)]
        warnings += [lost_note(lost)] if lost else []
        warnings += settings.notes * (not added)
        warnings += ["No solutions were found in --archive."] * bool(request.archive and not past)
        if request.dry_run:
            notes = paragraphs([*warnings, *book.notes], ("Note: ", ""))
            closing = line("This was a dry run: nothing was saved.", "bold")
            return GradedClass(book, [*changes, *notes, closing])
        summary = publish(book, assignment.interface, warnings, jobs=jobs)
    reused = [line(f"{counted(batch.reused, 'unchanged upload')} did not need to run again.")]
    has_error = any(Flag.ERROR in result.flags for result in batch.results.values())
    return GradedClass(book, [*reused * bool(batch.reused), *changes, *summary], has_error)


def _step(advance: Callable[[], None]) -> None:
    advance()
    need_scratch_room()


def _starter_warning(run: RunFolder, roster: Roster, assignment: Assignment) -> list[str]:
    """Only a warning, because no mark may depend on what classmates upload."""
    if "style.comments" not in assignment.rubric.marks or assignment.exact_starter:
        return []
    uploaded = [entry for entry in roster.entries if entry.upload]
    sample = uploaded[:: len(uploaded) // UPLOADS_SAMPLED + 1]
    stored = (run.read_sources(run.sources, entry, roster.required_files) for entry in sample)
    shared = shared_comments(map(decode_text, files.values()) for files in stored)
    return [
        f'Most uploads have the comment "{clipped(text, 50)}", so it may be the starter\'s. Give '
        "the course's file with --starter, or such comments can earn style.comments."
        for text in shared[:1]
    ]


def _begin(run: RunFolder, before: Roster, settings: Settings) -> None:
    """Tie the decisions so far to the uploads and weights so far."""
    assignment = settings.assignment
    then = assignment.rubric
    with contextlib.suppress(InputError):  # What is damaged is about to be replaced.
        then = stored_rubric(run, assignment.toml)
    upgrade(run, before, then)
    decisions = Decisions(run, before, then)
    run.notes += decisions.notes
    decisions.save()
    run.write_roster(replace(before, finished=False, own_assignment=bool(settings.folder)))
    # Scaled before the new weights are stored, or a stop between would read old marks as new.
    decisions.reweigh(assignment.rubric)
    decisions.save()
    settings.store(run)
