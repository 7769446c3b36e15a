"""Who is in a run after a regrade: the download's uploads, and those that the run already had."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.assignment.loader import Assignment
from harness.batch.request import Request
from harness.batch.settings import Settings
from harness.model.flags import Flag
from harness.model.messages import InputError, counted, listed
from harness.model.roster import Entry, Roster
from harness.uploads.class_list import Enrolment, shared_out, take_roll
from harness.uploads.classroom import join_clones
from harness.uploads.downloads import Download, submission_of
from harness.uploads.upload import Lms, Upload


def roll_for(
    download: Download, settings: Settings, before: Roster, request: Request, added: Upload | None
) -> list[Enrolment]:
    """No result is dropped unless the command says so."""
    _join_classroom(download, settings, before, request)
    others = [
        entry for entry in before.entries if not added or entry.student.id != added.student.id
    ]
    if added and not added.items:
        others += [
            entry.displaced for entry in before.entries if entry not in others and entry.displaced
        ]
    kept = [_kept(entry, bool(settings.sheet)) for entry in others if entry.upload]
    if settings.sheet:  # Only a sheet can tell that an upload is a group's.
        new = [upload for upload in kept if _awaits_sheet(upload, before)]
        kept = [upload for upload in kept if not _awaits_sheet(upload, before)]
        kept += shared_out(new, settings.sheet)
    kept += [added] if added and added.items else []
    roll = take_roll(download.uploads, settings.sheet, kept)
    uploads = [enrolment.upload for enrolment in roll if enrolment.upload and enrolment.upload.kept]
    absent = [upload.student.id for upload in uploads if not upload.is_by_hand]
    if absent and request.paths:
        who = f"{counted(len(absent), 'student')} of this run ({listed(absent, most=6)})"
        if request.drop_absent:
            roll = take_roll(
                download.uploads, settings.sheet, [upload for upload in kept if upload.is_by_hand]
            )
            verb = "This would drop" if request.dry_run else "Dropping"
            download.warnings.append(
                f"{verb} the results of {who}. Their decisions stay in the journal."
            )
        else:
            download.warnings.append(
                f"The download lacks {who}. Their results are kept; --drop-absent would remove "
                "them."
            )
    download.warnings += _overridden(download.uploads, before, settings.assignment)
    return roll


def known_students(before: Roster, settings: Settings) -> list[Entry]:
    """An id that the sheet lists is one person's, whichever download it comes in."""
    listings = settings.sheet.listings if settings.sheet else {}
    every = (*before.entries, *before.dropped)
    return [replace(entry, origin=()) if entry.student.id in listings else entry for entry in every]


def dropped_from(before: Roster, entries: Mapping[str, Entry]) -> tuple[Entry, ...]:
    """Only an id that people typed can pass from one student to another."""
    known = {
        entry.student.id: entry for entry in (*before.dropped, *before.entries) if entry.upload
    }
    gone = (entry for who, entry in known.items() if who not in entries or not entries[who].upload)
    return tuple(entry for entry in gone if entry.lms in (Lms.FOLDERS, Lms.GRADESCOPE))


def _join_classroom(
    download: Download, settings: Settings, before: Roster, request: Request
) -> None:
    if settings.classroom is None or not settings.sheet or not download.uploads:
        return
    joined = join_clones(download.uploads, settings.classroom, settings.sheet)
    known = {entry.student.id for entry in before.entries if entry.upload}
    if (renamed := [name for name in joined.clones if name in known]) and not request.drop_absent:
        raise InputError(
            f"This run has {listed(renamed, most=6)} under the clone's name, and the roster gives "
            "a student's id. Decisions do not move from one id to another: note any in "
            "adjustments.csv, grade again with --drop-absent, and make them again."
        )
    if (ousted := _ousted(download, settings, before, joined.uploads)) and not request.drop_absent:
        raise InputError(
            f"By this roster, the work that {listed(ousted, most=6)} had marks for is not theirs. "
            "Nothing was changed. To take those marks away, grade all the clones again with "
            "--drop-absent."
        )
    download.uploads = joined.uploads
    download.warnings += joined.warnings


def _ousted(
    download: Download, settings: Settings, before: Roster, joined: Sequence[Upload]
) -> list[str]:
    """Those to whom the last roster gave one of these clones, and this one gives none."""
    assert settings.sheet
    earlier: set[str] = set()
    with contextlib.suppress(InputError):  # It may not fit a new sheet.
        uploads = join_clones(download.uploads, settings.last_classroom, settings.sheet).uploads
        earlier = {upload.student.id for upload in uploads} - {
            upload.student.id for upload in joined
        }
    cloned = (
        entry for entry in before.entries if entry.lms == Lms.CLASSROOM and entry.added_over is None
    )
    return [entry.student.id for entry in cloned if entry.student.id in earlier]


def _awaits_sheet(upload: Upload, before: Roster) -> bool:
    assert upload.kept
    is_unlisted = not before.has_sheet or Flag.NOT_IN_SHEET in upload.kept.flags
    return is_unlisted and not upload.is_by_hand and not upload.team


def _kept(entry: Entry, has_sheet: bool) -> Upload:
    is_told_by_sheet = has_sheet and entry.lms == Lms.MOODLE and entry.added_over is None
    late = Flag.LATE in entry.flags and not is_told_by_sheet
    lms = Lms(entry.lms or Lms.FOLDERS)
    minutes = entry.minutes_late
    return Upload(entry.student, lms, late=late, team=entry.team, minutes_late=minutes, kept=entry)


def _overridden(uploads: Sequence[Upload], before: Roster, assignment: Assignment) -> list[str]:
    added = {entry.student.id: entry for entry in before.entries if entry.added_over is not None}
    return [
        f"The download has a new upload from {upload.student.id}, but the one that was added by "
        f"hand still counts. To use the new one: solgrade add RUN {upload.student.id} --remove, "
        "and then grade the download again."
        for upload in uploads
        if (entry := added.get(upload.student.id))
        if submission_of(upload, assignment.handout).digest not in (entry.added_over, entry.upload)
    ]
