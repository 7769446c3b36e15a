"""Joining a download to the sheet, on ids, so that every student is accounted for."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.model.flags import Flag
from harness.model.messages import InputError
from harness.model.result import Student
from harness.uploads.items import clean_name
from harness.uploads.sheets import Listing, Sheet
from harness.uploads.upload import COPIED_GROUP, Lms, Upload


class Enrolment(NamedTuple):
    student: Student
    upload: Upload | None
    flags: tuple[str, ...]
    minutes_late: float | None = None


def take_roll(
    uploads: Sequence[Upload], sheet: Sheet | None, kept: Sequence[Upload] = ()
) -> list[Enrolment]:
    """`kept` are the run's own. Each counts if the download has no other, or if it was added."""
    fresh = shared_out(uploads, sheet) if sheet else uploads
    by_id = {upload.student.id: upload for upload in fresh}
    from_lms = [upload.student.id for upload in fresh if upload.lms is not Lms.FOLDERS or not kept]
    if sheet and from_lms and sheet.listings.keys().isdisjoint(from_lms):
        raise InputError(
            f"No id in the download (such as {from_lms[0]}) is in the sheet (such as "
            f"{next(iter(sheet.listings))}). Ids differ between assignments: download both from "
            'the same one. For group work, the sheet needs its "Group" column. For GitHub '
            "Classroom's clones, give its roster as --roster."
        )
    for kept_upload in kept:
        if kept_upload.is_by_hand or kept_upload.student.id not in by_id:
            by_id[kept_upload.student.id] = kept_upload
    listings = sheet.listings if sheet else {}
    roll = [
        _enrolled(listing, by_id.pop(student_id, None))
        for student_id, listing in listings.items()
        if listing.is_expected or student_id in by_id
    ]
    for upload in by_id.values():
        flags = [Flag.LATE] * upload.late + [Flag.NOT_IN_SHEET] * bool(sheet)
        roll.append(Enrolment(upload.student, upload, tuple(flags), upload.minutes_late))
    return sorted(roll, key=_natural_order)


def _enrolled(listing: Listing, upload: Upload | None) -> Enrolment:
    if upload is None:
        return Enrolment(listing.student, None, (Flag.MISSING,))
    if upload.is_by_hand:  # The sheet describes some other upload, or none.
        return Enrolment(listing.student, upload, (Flag.LATE,) * upload.late, upload.minutes_late)
    flags = [Flag.LATE] * (listing.late or upload.late) + [Flag.DRAFT] * listing.draft
    return Enrolment(listing.student, upload, tuple(flags), listing.minutes_late)


def shared_out(uploads: Sequence[Upload], sheet: Sheet) -> list[Upload]:
    """From 4.1, Moodle names a group's one copy by the group, whose id the sheet does not hold."""
    members: dict[str, list[Student]] = {}
    for listing in sheet.listings.values():
        for name in _spellings(listing.group) if listing.group else ():
            members.setdefault(name, []).append(listing.student)
    shared, are_groups = [], bool(members) or _are_named_after_groups(uploads, sheet)
    for upload in uploads:
        name, own = _as_file_name(upload.student.name), sheet.listings.get(upload.student.id)
        if upload.lms is not Lms.MOODLE:
            shared.append(upload)
        elif name in members:
            shared += [
                replace(upload, student=member, team=upload.student) for member in members[name]
            ]
        elif own and own.group and _is_own_copy(name, own):
            shared.append(replace(upload, team=Student(COPIED_GROUP + own.group, own.group)))
        elif own and are_groups and not _may_be_named(name, own):
            # A group's id may equal a participant's by chance, and must not give them its mark.
            unknown = Student(f"group {upload.student.id}", upload.student.name)
            shared.append(replace(upload, student=unknown))
        else:
            shared.append(upload)
    return shared


def _are_named_after_groups(uploads: Sequence[Upload], sheet: Sheet) -> bool:
    """For a sheet with no Group column: few names fit, and some id is of no one who handed in."""

    def words(student: Student) -> set[str]:
        return set(re.findall(r"\w+", clean_name(student.name).casefold()))

    pairs = [
        (upload, sheet.listings.get(upload.student.id))
        for upload in uploads
        if upload.lms is Lms.MOODLE
    ]
    fitting = [
        own.student.id in own.student.name or bool(words(upload.student) & words(own.student))
        for upload, own in pairs
        if own
    ]
    has_stray = any(own is None or own.has_work is False for _, own in pairs)
    return has_stray and sum(fitting) < len(fitting) / 2


def _spellings(group: str) -> set[str]:
    """Moodle escapes a group's name as HTML before it makes a file name of it."""
    escaped = html.escape(group)
    ways = group, escaped, escaped.replace("&#x27;", "&#039;"), escaped.replace("&#x27;", "&#39;")
    return {_as_file_name(way) for way in (*ways, escaped.replace("&#x27;", "'"))}


def _may_be_named(name: str, listing: Listing) -> bool:
    """Under blind marking neither has a name. Otherwise the parts may be in any order."""
    own = _as_file_name(listing.student.name).replace(",", "")
    is_blind = listing.student.id in own
    return sorted(own) == sorted(name.replace(",", "")) or (is_blind and name in own)


def _is_own_copy(name: str, listing: Listing) -> bool:
    return any(name.startswith(group + "-") for group in _spellings(listing.group))


def _as_file_name(name: str) -> str:
    """Without what Moodle drops or changes when it puts a name in a path."""
    return re.sub(r"""[\s_*?&<>"`|':\\/]""", "", clean_name(name)).casefold()


def _natural_order(enrolment: Enrolment) -> tuple[str, str]:
    student_id = enrolment.student.id
    return re.sub(r"\d+", lambda number: number[0].zfill(20), student_id.casefold()), student_id
