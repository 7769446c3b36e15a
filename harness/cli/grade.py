"""`solgrade grade` and `solgrade add`: a class, from its download to its upload files."""

import contextlib
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.assignment.loading import Assignment
from harness.batch.grading import Batch
from harness.batch.pool import all_cores
from harness.checks.commenting import shared_comments
from harness.cli.export import assignment_of, publish, report_bad_rows
from harness.cli.settings import Settings, settings_for
from harness.intake.downloads import Download, read_class, submission_of
from harness.intake.items import item_at
from harness.intake.picking import pick_files
from harness.intake.roll import Enrolment, shared_out, take_roll
from harness.intake.uploads import Lms, Upload
from harness.model.flags import Flag
from harness.model.lateness import DAY
from harness.model.messages import InputError, clipped, counted, did_you_mean, listed
from harness.model.roster import Entry, FinalMark, Roster
from harness.source.decode import decode_text
from harness.store.adjustments import BadRowError, RowReader
from harness.store.decisions import Decisions
from harness.store.files import keep_only, need_scratch_room
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook, stored_rubric
from harness.views.summary_text import change_lines
from harness.views.text import line, paint, paragraph, paragraphs, progress

UPLOADS_SAMPLED = 60


def run_grade(options: Namespace) -> int:
    for path in (*options.paths, *options.archive):
        if path.resolve().is_relative_to(options.out.resolve()):
            raise InputError(f'"{path}" is inside the run folder. Choose another folder as --out.')
    if not options.dry_run:
        return _grade(options, RunFolder(options.out))
    with tempfile.TemporaryDirectory() as temporary:
        trial, real = RunFolder(Path(temporary, "run")), RunFolder(options.out)
        if real.is_begun:
            derived = shutil.ignore_patterns("report", "feedback", "upload", ".lock")
            shutil.copytree(real.path, trial.path, ignore=derived)
        return _grade(options, trial)


def run_add(options: Namespace) -> int:
    run = RunFolder(options.run)
    roster = run.read_roster()
    entries = {entry.student.id: entry for entry in roster.entries}
    assignment = assignment_of(run, roster)
    try:
        entry = entries[RowReader(assignment.rubric, entries).student(options.id)]
    except BadRowError:
        names = {f"{one.student.name}": key for key, one in entries.items()}
        advice = did_you_mean(options.id, entries) or did_you_mean(options.id, names)
        raise InputError(
            f'No student of this run has the id "{options.id}".{advice} Copy the id from '
            "grades.csv. For someone new, give `solgrade grade` their folder, or a sheet that "
            "lists them."
        ) from None
    if bool(options.paths) == options.remove:
        raise InputError("Give either the student's files, or --remove.")
    if options.remove and entry.added_over is None:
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
    blank = dict.fromkeys(
        ["assignment", "rubric", "starter", "sheet", "jobs", "dry_run", "drop_absent"]
    )
    given = Namespace(**blank, paths=[], archive=[], forget=[], sheet_columns="", out=options.run)
    return _grade(given, run, replace(upload, is_added=True))


def _grade(options: Namespace, run: RunFolder, added: Upload | None = None) -> int:
    # Everything that can be refused is read before the run folder is touched.
    before = run.read_roster() if run.is_begun else Roster()
    settings = settings_for(options, run, before)
    assignment, handout = settings.assignment, settings.assignment.handout
    ours = [options.out, *options.archive, settings.folder or options.out]
    download = read_class(options.paths, handout, skipping=ours)
    if not download.uploads and (options.paths or not before.entries):
        place = f' in "{options.paths[0]}"' if options.paths else ""
        raise InputError(
            f"There are no submissions{place}. Give the LMS's download, or a folder that holds a "
            "folder for each student."
        )
    roll = _roll(download, settings, before, options, added)
    past = read_class(options.archive, handout, skipping=[options.out]).uploads
    need_scratch_room()

    with run.claimed(create=True) as current:
        if current.entries != before.entries:
            raise InputError(f'"{run.path}" was graded by someone else just now. Try again.')
        marks_before = _begin(run, before, settings)
        jobs = options.jobs or all_cores()
        with progress("Grading", sum(one.upload is not None for one in roll)) as advance:
            batch = Batch(run, assignment, before, partial(_step, advance))
            batch.grade(roll, jobs)
        keeps_archive = not options.archive and "archive" not in options.forget
        roster = Roster(
            assignment.rubric.title,
            tuple(handout.names),
            tuple(batch.entries.values()),
            before.archive if keeps_archive else tuple(batch.keep_archive(past)),
            settings.columns,
            True,
            bool(settings.folder),
            bool(settings.sheet),
        )
        _finish(run, roster)
        book = Gradebook(run, roster, assignment.toml, batch.results)
        changes = (
            change_lines(marks_before, book.marks) if before.entries or options.dry_run else []
        )
        warnings = [*download.warnings, *_starter_warning(run, roster, assignment)]
        warnings += settings.notes * (not added)
        warnings += ["No solutions were found in --archive."] * bool(options.archive and not past)
        if options.dry_run:
            notes = paragraphs([*warnings, *book.notes], ("Note: ", ""))
            paint([*changes, *notes, line("This was a dry run: nothing was saved.", "bold")])
            return 0
        summary = publish(book, assignment.outline, warnings, jobs=jobs)
    reused = [line(f"{counted(batch.reused, 'unchanged upload')} did not need to run again.")]
    paint([*reused * bool(before.entries), *changes, *summary])
    has_error = any(Flag.ERROR in result.flags for result in batch.results.values())
    return report_bad_rows(book) or int(has_error)


def _roll(
    download: Download, settings: Settings, before: Roster, options: Namespace, added: Upload | None
) -> list[Enrolment]:
    """No result is dropped unless the command says so."""
    others = [one for one in before.entries if not added or one.student.id != added.student.id]
    if added and not added.items:
        others += [x.displaced for x in before.entries if x not in others and x.displaced]
    kept = [_kept(entry, bool(settings.sheet)) for entry in others if entry.upload]
    if settings.sheet:  # Only a sheet can tell that an upload is a group's.
        new = [one for one in kept if _awaits_sheet(one, before)]
        kept = [
            *(one for one in kept if not _awaits_sheet(one, before)),
            *shared_out(new, settings.sheet),
        ]
    kept += [added] if added and added.items else []
    roll = take_roll(download.uploads, settings.sheet, kept)
    uploads = [one.upload for one in roll if one.upload and one.upload.kept]
    absent = [one.student.id for one in uploads if not one.is_by_hand]
    if absent and options.paths:
        who = f"{counted(len(absent), 'student')} of this run ({listed(absent, most=6)})"
        if options.drop_absent:
            roll = take_roll(download.uploads, settings.sheet, [x for x in kept if x.is_by_hand])
            verb = "This would drop" if options.dry_run else "Dropping"
            paint(paragraph(f"{verb} the results of {who}. Their decisions stay in the journal."))
        else:
            download.warnings.append(
                f"The download lacks {who}. Their results are kept; --drop-absent would remove "
                "them."
            )
    download.warnings += _overridden(download.uploads, before, settings.assignment)
    return roll


def _awaits_sheet(upload: Upload, before: Roster) -> bool:
    is_unlisted = not before.has_sheet or bool(
        upload.kept and Flag.NOT_IN_SHEET in upload.kept.flags
    )
    return is_unlisted and not upload.is_by_hand and not upload.team


def _kept(entry: Entry, has_sheet: bool) -> Upload:
    is_told_by_sheet = has_sheet and entry.lms == Lms.MOODLE and entry.added_over is None
    late = Flag.LATE in entry.flags and not is_told_by_sheet
    lms = Lms(entry.lms or Lms.FOLDERS)
    return Upload(entry.student, lms, [], "", late, entry.team, [], entry.minutes_late, entry)


def _overridden(uploads: Sequence[Upload], before: Roster, assignment: Assignment) -> list[str]:
    added = {one.student.id: one for one in before.entries if one.added_over is not None}
    return [
        f"The download has a new upload from {one.student.id}, but the one that was added by hand "
        f"still counts. To use the new one: solgrade add RUN {one.student.id} --remove, "
        "and then grade the download again."
        for one in uploads
        if (entry := added.get(one.student.id))
        if submission_of(one, assignment.handout).digest not in (entry.added_over, entry.upload)
    ]


def _step(advance: Callable[[], None]) -> None:
    advance()
    need_scratch_room()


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


def _begin(run: RunFolder, before: Roster, settings: Settings) -> Mapping[str, FinalMark]:
    """Tie the decisions so far to the uploads and weights so far. Returns the marks so far."""
    run.refuse_newer_results()
    assignment, marks = settings.assignment, {}
    then = assignment.rubric
    with contextlib.suppress(InputError):  # What is damaged is about to be replaced.
        then = stored_rubric(run, assignment.toml)
        book = Gradebook(run, replace(before, finished=True), assignment.toml)
        marks = book.marks
        run.twins.notes += book.decisions.notes
    decisions = Decisions(run, before, then)
    run.twins.notes += decisions.notes
    decisions.save()
    run.write_roster(replace(before, finished=False, own_assignment=bool(settings.folder)))
    # Scaled before the new weights are stored, or a stop between would read old marks as new.
    decisions.reweigh(assignment.rubric)
    decisions.save()
    settings.store(run)
    return marks


def _finish(run: RunFolder, roster: Roster) -> None:
    keys = {entry.key for entry in roster.entries if entry.upload}
    past = {entry.key for entry in roster.archive}
    run.write_roster(roster)
    for folder in (run.results, run.repairs):
        keep_only(folder, {f"{key}.json" for key in keys})
    for folder in (
        run.sources,
        run.rivals,
        run.previous,
        run.added,
        run.displaced.sources,
        run.displaced.rivals,
    ):
        keep_only(folder, keys)
    keep_only(run.archive, past)
    notes = {f"{key}.{kind}" for key in keys | past for kind in ("graded", "prints")}
    keep_only(run.cache, {*notes, "pages.note", "similarity.note"})
