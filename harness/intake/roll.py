"""Joining a download to the sheet, on ids, so that every student is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from harness.intake.items import clean_name
from harness.intake.sheets import Listing, Sheet
from harness.intake.uploads import COPIED_GROUP, Lms, Upload
from harness.model.flags import Flag
from harness.model.messages import InputError
from harness.model.result import Student


@dataclass(frozen=True)
class Enrolment:
    student: Student
    upload: Upload | None
    flags: tuple[str, ...]


def take_roll(uploads: Sequence[Upload], sheet: Sheet | None) -> list[Enrolment]:
    if sheet is None:
        roll = [Enrolment(one.student, one, (Flag.LATE,) if one.late else ()) for one in uploads]
        return sorted(roll, key=_natural_order)
    by_id = {one.student.id: one for one in _shared_out(uploads, sheet)}
    if by_id and by_id.keys().isdisjoint(sheet.listings):
        example = next(iter(sheet.listings))
        raise InputError(
            f"No id in the download (such as {next(iter(by_id))}) is in the sheet (such as "
            f"{example}). Ids differ between assignments: download both from the same one. "
            'For group work, the sheet needs its "Group" column.'
        )
    roll = []
    for student_id, listing in sheet.listings.items():
        upload = by_id.pop(student_id, None)
        late = bool(upload and (listing.late or upload.late))
        flags = (
            ([Flag.LATE] if late else []) + ([Flag.DRAFT] if listing.draft else [])
            if upload
            else [Flag.MISSING]
        )
        roll.append(Enrolment(listing.student, upload, tuple(flags)))
    for upload in by_id.values():
        flags = ([Flag.LATE] if upload.late else []) + [Flag.NOT_IN_SHEET]
        roll.append(Enrolment(upload.student, upload, tuple(flags)))
    return sorted(roll, key=_natural_order)


def _shared_out(uploads: Sequence[Upload], sheet: Sheet) -> list[Upload]:
    """From 4.1, Moodle names a group's one copy by the group, whose id the sheet does not hold."""
    members: dict[str, list[Student]] = {}
    for listing in sheet.listings.values():
        if listing.group:
            members.setdefault(_as_file_name(listing.group), []).append(listing.student)
    shared = []
    for upload in uploads:
        name, own = _as_file_name(upload.student.name), sheet.listings.get(upload.student.id)
        if upload.lms is not Lms.MOODLE:
            shared.append(upload)
        elif name not in members and own and own.group and _is_own_copy(name, own):
            team = Student(COPIED_GROUP + own.group, own.group)
            shared.append(replace(upload, team=team))
        else:
            group = members.get(name, [])
            shared += [replace(upload, student=s, team=upload.student) for s in group] or [upload]
    return shared


def _is_own_copy(name: str, listing: Listing) -> bool:
    return name.startswith(_as_file_name(listing.group) + "-")


def _as_file_name(name: str) -> str:
    """Without what Moodle drops or changes when it puts a name in a path."""
    return re.sub(r"""[\s_*?&<>"`|':\\/]""", "", clean_name(name)).casefold()


def _natural_order(enrolment: Enrolment) -> tuple[str, str]:
    student_id = enrolment.student.id
    return re.sub(r"\d+", lambda number: number[0].zfill(20), student_id.casefold()), student_id
