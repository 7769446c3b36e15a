"""GitHub Classroom's clones, joined to the LMS's sheet through Classroom's roster file.

A clone is named `<assignment>-<login or team>`. The roster gives each login an identifier that the
teacher chose, and the sheet has that in one of its columns.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.model.messages import InputError, listed
from harness.model.result import Student
from harness.uploads.sheets import Sheet
from harness.uploads.tables import label, read_id, read_table, unguarded
from harness.uploads.upload import COPIED_GROUP, Lms, Upload

_IDENTIFYING = (
    *("ID number", "Email address", "Username"),
    *("SIS User ID", "SIS Login ID", "Integration ID", "ID"),
)


class Member(NamedTuple):
    identifier: str
    login: str  # Empty until the student has linked an account.
    team: str


@dataclass
class Joined:
    uploads: list[Upload]
    warnings: list[str]
    clones: list[str]  # The names of those that now go by a student's id.


def read_members(data: bytes, origin: str) -> list[Member]:
    table = read_table(data, origin, lambda row: {"identifier", "githubusername"} <= set(row))
    if table is None or not table.rows:
        raise InputError(
            f'{origin} lists no one under "identifier" and "github_username". In GitHub Classroom, '
            "choose Students, then Download."
        )
    identifier, login, team = map(table.column, ("identifier", "github_username", "group_name"))
    members: dict[str, Member] = {}
    for row in table.rows:
        if len(row.cells) > len(table.header):
            raise InputError(
                f"{origin}, line {row.line}, has more cells than headings. Download the roster "
                "again, or put quotes round cells that hold a comma."
            )
        member = Member(row[identifier], read_id(row[login]).casefold(), unguarded(row[team]))
        if member.login and members.setdefault(member.login, member) != member:
            raise InputError(
                f'{origin}, line {row.line}, has "{row[login]}" a second time. Remove one of the '
                "two rows."
            )
    return list(members.values())


def join_clones(uploads: Sequence[Upload], members: Sequence[Member], sheet: Sheet) -> Joined:
    """A clone that cannot be tied to its students for certain keeps its own name."""
    students = _students_of(members, sheet)
    owners: dict[str, list[Member]] = {}
    for member in (member for member in members if member.team):
        owners.setdefault(_slug(member.team), []).append(member)
    owners = {
        name: team for name, team in owners.items() if len({member.team for member in team}) == 1
    }
    clones = [upload.student.id for upload in uploads if upload.lms is Lms.FOLDERS]
    # A roster with groups also serves work done alone, and a team may be named after a member.
    by_login = {member.login: [member] for member in members}
    readings = [_owned(clones, names) for names in (owners, by_login)]
    owned = max(readings, key=len)
    claims = Counter(students.get(member) for team in owned.values() for member in team)
    joined, strays = Joined([], [], []), []
    for upload in uploads:
        name = upload.student.id
        own = owned.get(name, []) if upload.lms is Lms.FOLDERS else []
        found = [
            students[member]
            for member in own
            if member in students and claims[students[member]] == 1
        ]
        team = Student(COPIED_GROUP + name, own[0].team) if own[1:] else None
        shared = [
            replace(upload, student=student, lms=Lms.CLASSROOM, team=team) for student in found
        ]
        joined.uploads += shared or [upload]
        joined.clones += [name] * bool(shared)
        if upload.lms is Lms.FOLDERS and len(found) < max(1, len(own)):
            lost = [f'"{member.identifier}"' for member in own if students.get(member) not in found]
            unknown = "not in the roster" if clones[1:] else "no other clone shows its login"
            why = f"{listed(lost)} is not just one row of the sheet" if own else unknown
            strays.append(f"{name} ({why})")
    if strays:
        joined.warnings.append(
            f"These clones are not joined to the sheet: {listed(strays, most=20)}. Correct the "
            "roster and grade again with --drop-absent, or give one to its student with "
            "`solgrade add`."
        )
    return joined


def _owned(clones: Collection[str], owners: dict[str, list[Member]]) -> dict[str, list[Member]]:
    """Logins hold hyphens too, so `fuel-mary-ann` is Ann's only if the others start `fuel-mary`."""
    splits = [(clone, *split) for clone in clones for split in _splits(clone.casefold())]
    starts = Counter(start for _, start, _ in splits)
    votes = Counter(start for _, start, end in splits if end in owners)
    start = max(votes, key=lambda prefix: (starts[prefix], votes[prefix], -len(prefix)), default="")
    is_guess = len(clones) == 1 and start.count("-") > 1 and not start[-2].isdecimal()
    if 2 * starts[start] <= len(clones) or is_guess:
        return {}
    return {clone: owners[end] for clone, own, end in splits if own == start and end in owners}


def _splits(name: str) -> Iterator[tuple[str, str]]:
    yield "", name
    yield from ((name[: hyphen.end()], name[hyphen.end() :]) for hyphen in re.finditer("-", name))


def _slug(team: str) -> str:
    plain = "".join(
        char for char in unicodedata.normalize("NFKD", team) if not unicodedata.combining(char)
    )
    return re.sub(r"[^a-z0-9_]+", "-", plain.casefold()).strip("-")


def _students_of(members: Sequence[Member], sheet: Sheet) -> dict[Member, Student]:
    """By the one column that knows most of them, as a number may mean another in each column."""
    listings = list(sheet.listings.values())
    headings = list(map(label, sheet.table.header))
    # Moodle's own id is made anew for each assignment, so no roster holds it.
    places = [
        place
        for place, heading in enumerate(headings)
        if heading in map(label, _IDENTIFYING) or "mail" in heading
        if sheet.lms is Lms.CANVAS or place != sheet.columns["id"]
    ]
    columns = [[listing.row[place] for listing in listings] for place in places]
    readings = []
    for cells in (*columns, [listing.student.name for listing in listings]):
        rows: dict[str, list[Student]] = {}
        for cell, listing in zip(cells, listings, strict=True):
            rows.setdefault(_key(cell), []).append(listing.student)
        found = {
            member: rows.get(_key(member.identifier), []) for member in members if member.identifier
        }
        readings.append({member: own[0] for member, own in found.items() if len(own) == 1})
    best = max(readings, key=len)
    if not best and members:
        raise InputError(
            f'No identifier in the roster (such as "{members[0].identifier}") is a student '
            "number, a login, an email address or a full name in the sheet. Put one of those in "
            'its "identifier" column.'
        )
    rivals = [reading for reading in readings if len(reading) == len(best)]
    return {
        member: own
        for member, own in best.items()
        if all(rival.get(member, own) == own for rival in rivals)
    }


def _key(cell: str) -> str:
    """A spreadsheet drops a number's leading zeros, and Canvas writes "Quill, Ada"."""
    text = unicodedata.normalize("NFC", read_id(unguarded(cell).removeprefix("'"))).casefold()
    last, _, first = text.partition(",")
    return text.lstrip("0") or text if text.isdecimal() else " ".join(f"{first} {last}".split())
