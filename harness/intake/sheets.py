"""The LMS's list of the class: Moodle's grading worksheet or Canvas's gradebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from harness.intake.tables import Row, Table, label, read_id, read_number, read_table
from harness.intake.uploads import Lms
from harness.model.errors import InputError, did_you_mean
from harness.model.phrases import clipped, listed
from harness.model.result import Student

# What `--sheet-columns` can set, and what an English Moodle calls it.
MOODLE_COLUMNS = {
    "id": "Identifier",
    "name": "Full name",
    "status": "Status",
    "group": "Group",
    "grade": "Grade",
    "maximum": "Maximum grade",
    "changeable": "Grade can be changed",
    "modified": "Last modified (grade)",
    "comment": "Feedback comments",
}
STATUS_WORDS = {"late": "late", "draft": "draft"}
_ENGLISH_STATUSES = ("no submission", "draft", "submitted", "reopened")
_EXAMPLE = '--sheet-columns "id=ID,grade=Bewertung,status=Status,late=zu spät,comment=Kommentar"'
_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")


@dataclass(frozen=True)
class Listing:
    """One student's row."""

    student: Student
    row: Row
    late: bool = False
    draft: bool = False
    group: str = ""
    locked: bool = False
    maximum: float | None = None


@dataclass(frozen=True)
class Sheet:
    lms: Lms
    table: Table
    columns: Mapping[str, int | None]  # By the names of `MOODLE_COLUMNS`.
    listings: Mapping[str, Listing]  # By id.
    preamble: tuple[Row, ...] = ()  # Canvas's rows above the students.


def parse_column_names(option: str) -> dict[str, str]:
    names = {}
    for part in filter(str.strip, re.split(r",(?=\s*\w+\s*=)", option)):
        key, _, value = (text.strip() for text in part.partition("="))
        known = [*MOODLE_COLUMNS, *STATUS_WORDS]
        if key not in known or not value:
            raise InputError(
                f'--sheet-columns cannot use "{part}". Write name=heading, where the name is one '
                f"of {', '.join(known)}.{did_you_mean(key, known) if key not in known else ''}"
            )
        names[key] = value
    return names


def read_sheet(data: bytes, origin: str, names: Mapping[str, str], title: str) -> Sheet:
    """`names` overrides the English headings. `title` helps to find Canvas's column."""
    identifier = label(names.get("id", MOODLE_COLUMNS["id"]))

    def is_canvas(labels: list[str]) -> bool:
        return "id" in labels and bool({"student", "lastname"} & set(labels))

    table = read_table(
        data, origin, lambda row: is_canvas(row) or (identifier in row and len(row) > 1)
    )
    if table is None:
        raise InputError(
            f'{origin} has no "{names.get("id", "Identifier")}" column, as a Moodle worksheet has, '
            'and no "Student" and "ID" columns, as a Canvas gradebook has. If it is in another '
            f"language, name its columns and its word for late work, as in: {_EXAMPLE}"
        )
    for row in table.rows:
        if len(row.cells) > len(table.header):
            raise InputError(
                f"{origin}, line {row.line}, has {len(row.cells)} cells under {len(table.header)} "
                "headings. Download the sheet again, or put quotes round cells that hold a comma."
            )
    for key, heading in names.items():
        if key in MOODLE_COLUMNS and table.column(heading) is None:
            raise InputError(
                f'{origin} has no column "{heading}".' + did_you_mean(heading, table.header)
            )
    if is_canvas([label(cell) for cell in table.header]):
        return _canvas(table, origin, names, title)
    return _moodle(table, origin, names)


def _moodle(table: Table, origin: str, names: Mapping[str, str]) -> Sheet:
    columns = {key: table.column(names.get(key, usual)) for key, usual in MOODLE_COLUMNS.items()}
    in_english = "id" not in names or label(names["id"]) == "identifier"
    for key in ("grade", "modified") if in_english else ("grade", "status"):
        if columns[key] is None:
            raise InputError(
                f'{origin} has no "{MOODLE_COLUMNS[key]}" column. Download the grading worksheet '
                f'again, or name that column with --sheet-columns "{key}=its heading".'
            )
    if table.column("Scale") is not None and columns["maximum"] is None:
        raise InputError(f"{origin} is for a scale. Set the assignment's grade type to Point.")
    statuses = [row[columns["status"]].casefold() for row in table.rows if row[columns["status"]]]
    if (
        statuses
        and "late" not in names
        and not any(s.startswith(_ENGLISH_STATUSES) for s in statuses)
    ):
        raise InputError(
            f'{origin} has statuses such as "{clipped(statuses[0], 40)}", so late work cannot be '
            'told. Give the word that marks it, as in --sheet-columns "late=zu spät".'
        )
    listings = []
    for row in table.rows:
        number = re.fullmatch(r"\D*(\d+)", read_id(row[columns["id"]]))
        if not number:
            raise InputError(
                f'{origin}, line {row.line}: "{clipped(row[columns["id"]], 40)}" is not an '
                'id such as "Participant 501". Remove that row, or download the sheet again.'
            )
        status = row[columns["status"]].casefold()
        late, draft = (
            re.search(rf"(?<![a-z]){re.escape(names.get(key, word).casefold())}(?![a-z])", status)
            for key, word in STATUS_WORDS.items()
        )
        name = unguarded(row[columns["name"]]) or row[columns["id"]]
        listings.append(
            Listing(
                Student(number[1], name),
                row,
                bool(late),
                bool(draft) or status.startswith("reopened"),
                unguarded(row[columns["group"]]),
                row[columns["changeable"]].casefold() == "no",
                read_number(row[columns["maximum"]]),
            )
        )
    return Sheet(Lms.MOODLE, table, columns, _by_id(listings, origin))


def _canvas(table: Table, origin: str, names: Mapping[str, str], title: str) -> Sheet:
    offered = [cell for cell in table.header if _CANVAS_ASSIGNMENT.fullmatch(cell)]
    likely = [cell for cell in offered if label(title.split()[-1]) in label(cell)] or offered
    if "grade" not in names and len(likely) != 1:
        found = listed([f'"{cell}"' for cell in offered]) or "no assignment"
        raise InputError(
            f"{origin} lists {found}. Say which column takes the grades with "
            '--sheet-columns "grade=its whole heading".'
        )
    columns = {"id": table.column("ID"), "grade": table.column(names.get("grade") or likely[0])}
    preamble = tuple(row for row in table.rows if not row[columns["id"]])
    points = [row for row in preamble if "pointspossible" in map(label, row.cells)]
    maximum = read_number(points[0][columns["grade"]]) if points else None
    listings = []
    for row in table.rows:
        parts = (row[table.column(name)] for name in ("Student", "LastName", "FirstName"))
        student = Student(read_id(row[columns["id"]]), unguarded(", ".join(filter(None, parts))))
        if student.id:
            listings.append(Listing(student, row, maximum=maximum))
    return Sheet(Lms.CANVAS, table, columns, _by_id(listings, origin), preamble)


def unguarded(cell: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def _by_id(listings: list[Listing], origin: str) -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    for listing in listings:
        first = found.setdefault(listing.student.id, listing)
        if first.row.cells != listing.row.cells:
            raise InputError(
                f"{origin} has the id {listing.student.id} on line {first.row.line} and on line "
                f"{listing.row.line}. Remove one of the two rows."
            )
    return found
