"""The LMS's list of the class: Moodle's grading worksheet or Canvas's gradebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from string import digits

from harness.model import marks
from harness.model.messages import InputError, clipped, did_you_mean, listed
from harness.model.result import Student
from harness.model.roster import FinalMark
from harness.uploads.tables import Row, Table, label, read_amount, read_id, read_table, unguarded
from harness.uploads.upload import Lms

# What `--sheet-columns` can set, and what an English Moodle calls it.
MOODLE_COLUMNS = {
    "id": "Identifier",
    "name": "Full name",
    "status": "Status",
    "group": "Group",
    "section": "Section",
    "marker": "Marker",
    "grade": "Grade",
    "maximum": "Maximum grade",
    "changeable": "Grade can be changed",
    "modified": "Last modified (grade)",
    "comment": "Feedback comments",
}
STATUS_WORDS = {"late": "late", "draft": "draft"}
_HAS_WORK = {"no submission": False, "draft": None, "reopened": None, "submitted": True}
_NO = ("no", "nein", "non", "nee", "nej", "nei", "não", "nie", "ne", "ei", "nem", "нет", "hayır")
# In the languages that Moodle is most used in, and in minutes.
_UNITS = (
    ("min|мин", 1),
    ("se[ckg]|сек", 1 / 60),
    ("h|st|or[ae]|uu?r|tim|godz|час", 60),
    ("d|tag|jour|giorn|дн|ден", 24 * 60),
    ("y|jahr|jaar|an|añ|år", 365 * 24 * 60),
)
_EXAMPLE = (
    '--sheet-columns "id=ID,status=Status,grade=Bewertung,maximum=Bestwertung,comment=Kommentar,'
    'late=zu spät,draft=Entwurf"'
)
_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")
_TEST_STUDENT = ("studenttest", "teststudent")


@dataclass(frozen=True)
class Listing:
    """One student's row."""

    student: Student
    row: Row
    late: bool = False
    draft: bool = False
    group: str = ""
    locked: bool = False  # In Canvas, excused.
    maximum: float | None = None
    has_work: bool | None = None  # None if the sheet does not say.
    minutes_late: float | None = None
    section: str = ""
    markers: tuple[str, ...] = ()
    is_expected: bool = True  # Not so Canvas's test student, or one who was not set this work.

    def named_in(self, part: str) -> tuple[str, ...]:
        """Their "section", their "group", or each "marker"."""
        parts = {"section": (self.section,), "group": (self.group,), "marker": self.markers}
        return tuple(filter(None, parts[part]))

    def scaled(self, mark: FinalMark) -> float:
        """The mark, out of this row's maximum."""
        scale = self.maximum / mark.max_score if self.maximum and mark.max_score else 1
        return marks.tidy((mark.score or 0) * scale)


@dataclass(frozen=True)
class Sheet:
    lms: Lms
    table: Table
    columns: Mapping[str, int | None]  # By the names of `MOODLE_COLUMNS`.
    listings: Mapping[str, Listing]  # By id.
    preamble: tuple[Row, ...] = ()  # Canvas's rows above the students.
    untold: tuple[str, ...] = ()  # What it can do without, and lacks, by `--sheet-columns` name.

    @property
    def grade_heading(self) -> str:
        return self.table.header[self.columns["grade"] or 0]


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


def read_sheet(
    data: bytes, origin: str, names: Mapping[str, str], title: str, is_stored: bool = False
) -> Sheet:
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
    if not table.rows:
        raise InputError(f"{origin} lists no students. Download it again, with no filter set.")
    if is_canvas([label(cell) for cell in table.header]):
        return _canvas(table, origin, names, title, is_stored)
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
    statuses = [_status(row, columns) for row in table.rows if row[columns["status"]]]
    is_foreign = bool(statuses) and not any(s.startswith(tuple(_HAS_WORK)) for s in statuses)
    if is_foreign and "late" not in names:
        raise InputError(
            f'{origin} has statuses such as "{clipped(statuses[0], 40)}", so late work cannot be '
            'told. Give the word that marks it, as in --sheet-columns "late=zu spät".'
        )
    # With several markers to a student, the columns are "Marker 1", "Marker 2" and so on.
    marker = label(names.get("marker", MOODLE_COLUMNS["marker"])).rstrip(digits)
    markers = [n for n, cell in enumerate(table.header) if label(cell).rstrip(digits) == marker]
    listings = []
    for row in table.rows:
        number = re.fullmatch(r"\D*(\d+)", read_id(row[columns["id"]]))
        if not number:
            raise InputError(
                f'{origin}, line {row.line}: "{clipped(row[columns["id"]], 40)}" is not an '
                'id such as "Participant 501". Remove that row, or download the sheet again.'
            )
        status = _status(row, columns)
        late, draft = (
            re.search(rf"(?<![a-z]){re.escape(names.get(key, word).casefold())}(?![a-z])", status)
            for key, word in STATUS_WORDS.items()
        )
        is_draft = bool(draft) or status.startswith("reopened")
        name = unguarded(row[columns["name"]]) or row[columns["id"]]
        listing = Listing(
            Student(number[1], name),
            row,
            late=bool(late) and not is_draft,
            draft=is_draft,
            group=unguarded(row[columns["group"]]),
            locked=row[columns["changeable"]].casefold() in _NO,
            maximum=read_amount(row[columns["maximum"]]),
            has_work=_has_work(status),
            minutes_late=_minutes_in(status, late.start()) if late and not is_draft else None,
            section=unguarded(row[columns["section"]]),
            markers=tuple(unguarded(row[column]) for column in markers if row[column]),
        )
        listings.append(listing)
    _refuse_shifted(listings, origin)
    untold = [key for key in ("status", "maximum", "comment") if columns[key] is None]
    if is_foreign or not in_english:
        has_dates = any(row[columns["modified"]] not in ("", "-") for row in table.rows)
        lacks = {
            "draft": "draft" not in names,
            "changeable": columns["changeable"] is None,
            "late": "late" in names and not any(listing.late for listing in listings),
            "modified": columns["modified"] is None or has_dates,
        }
        untold += [key for key, is_lacking in lacks.items() if is_lacking]
    return Sheet(Lms.MOODLE, table, columns, _by_id(listings, origin), untold=tuple(untold))


def _refuse_shifted(listings: list[Listing], origin: str) -> None:
    """Every row has a maximum. One that lacks it has moved, and its status cannot be trusted."""
    shifted = [listing.row.line for listing in listings if listing.maximum is None]
    if 0 < len(shifted) < len(listings):
        raise InputError(
            f"{origin}, line {shifted[0]}, has no number as its maximum grade, so its cells may "
            "be out of place. Download the sheet again."
        )


def _status(row: Row, columns: Mapping[str, int | None]) -> str:
    return " ".join(row[columns["status"]].casefold().split())


def _minutes_in(status: str, place: int) -> float | None:
    """From the part of a status, such as "2 days 3 hours late", that is round that place."""
    part = status[:place].rpartition(" - ")[2] + status[place:].partition(" - ")[0]
    amounts = [
        next((int(number) * size for start, size in _UNITS if re.match(start, unit)), None)
        for number, unit in re.findall(r"(\d{1,6}) ?([^\W\d]+)", part)
    ]
    return None if None in amounts or not amounts else sum(filter(None, amounts))


def _has_work(status: str) -> bool | None:
    return next((told for start, told in _HAS_WORK.items() if status.startswith(start)), None)


def _canvas(
    table: Table, origin: str, names: Mapping[str, str], title: str, is_stored: bool
) -> Sheet:
    offered = [cell for cell in table.header if _CANVAS_ASSIGNMENT.fullmatch(cell)]
    first = next((n for n, row in enumerate(table.rows) if row[table.column("ID")]), 0)

    def is_marked(heading: str) -> bool:
        cells = (row[table.column(heading)] for row in table.rows[first:])
        return any(read_amount(cell) is not None for cell in cells)

    # It is plain only if it is the title, or holds the whole title and has no marks yet.
    named = {cell: cell.rpartition(" (")[0] for cell in offered}
    likely = [cell for cell in offered if label(named[cell]) == label(title)]
    likely = likely or [
        cell for cell in offered if _words(title) in _words(named[cell]) and not is_marked(cell)
    ]
    if is_stored and len(likely) != 1:  # Format 1 runs did not note the column that they chose.
        likely = [cell for cell in offered if label(title.split()[-1]) in label(cell)] or offered
    if "grade" not in names and len(likely) != 1:
        found = listed([f'"{cell}"' for cell in offered]) or "no assignment"
        raise InputError(
            f"{origin} lists {found}. Say which column takes the grades with "
            '--sheet-columns "grade=its whole heading".'
        )
    columns = {"id": table.column("ID"), "grade": table.column(names.get("grade") or likely[0])}
    preamble = tuple(takewhile(lambda row: not row[columns["id"]], table.rows))
    points = [row for row in preamble if "pointspossible" in map(label, row.cells)]
    maximum = read_amount(points[0][columns["grade"]]) if points else None
    listings = []
    for row in table.rows[len(preamble) :]:
        parts = (row[table.column(name)] for name in ("Student", "LastName", "FirstName"))
        student = Student(read_id(row[columns["id"]]), unguarded(", ".join(filter(None, parts))))
        if not student.id:
            raise InputError(
                f"{origin}, line {row.line}, has no ID. Remove that row, or export the gradebook "
                "again."
            )
        grade = row[columns["grade"]].casefold()
        is_test = label(student.name) in _TEST_STUDENT and not row[table.column("SIS User ID")]
        listing = Listing(
            student,
            row,
            locked=grade == "ex",
            maximum=maximum,
            section=row[table.column("Section")],
            is_expected=grade != "n/a" and not is_test,
        )
        listings.append(listing)
    untold = ("maximum",) if maximum is None else ()
    return Sheet(Lms.CANVAS, table, columns, _by_id(listings, origin), preamble, untold)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\d+|[^\W\d_]+", text.casefold())) + " "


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
