"""Canvas's gradebook, in the form that its importer takes."""

from collections.abc import Iterable

from harness.model.roster import FinalMark
from harness.runs.gradebook import Gradebook
from harness.uploads.sheets import Sheet
from harness.uploads.tables import label, to_csv

_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


def filled_gradebook(sheet: Sheet, ready: Iterable[FinalMark]) -> str:
    """Other assignments' columns are left out, so that their newer grades are not overwritten."""
    identity = [(name, sheet.table.column(name)) for name in _IDENTITY]
    kept = [column for _, column in identity if column is not None]
    grade = sheet.columns["grade"]
    header = [name for name, column in identity if column is not None]
    rows: list[list[object]] = [[*header, sheet.grade_heading]]
    for row in sheet.preamble:
        first = "    Points Possible" if label(row[kept[0]]) == "pointspossible" else row[kept[0]]
        rows.append([first, *(row[column] for column in (*kept[1:], grade))])
    for mark in ready:
        listing = sheet.listings[mark.student.id]
        rows.append([*(listing.row[column] for column in kept), listing.scaled(mark)])
    return _as_canvas_reads(rows)


def new_column(book: Gradebook) -> str:
    """Canvas fills any assignment that has a column's very title, whatever that one is out of."""
    return f"{book.roster.title} - solgrade marks out of {book.rubric.max_score}"


def bare_gradebook(book: Gradebook, ready: Iterable[FinalMark]) -> str:
    rows: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", new_column(book)],
        ["    Points Possible", "", "", "", "", book.rubric.max_score],
    ]
    rows += [[mark.student.name, mark.student.id, "", "", "", mark.score] for mark in ready]
    return _as_canvas_reads(rows)


def _as_canvas_reads(rows: list[list[object]]) -> str:
    """Its importer may take a byte order mark for part of the first heading."""
    return to_csv(rows, mark=False)
