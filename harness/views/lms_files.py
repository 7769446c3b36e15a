"""The files that go back to the LMS, and the steps that upload them."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from harness.intake.sheets import MOODLE_COLUMNS, Listing, Sheet
from harness.intake.tables import label
from harness.intake.uploads import Lms
from harness.model import marks
from harness.model.phrases import counted, listed
from harness.model.roster import FinalMark
from harness.store.gradebook import Gradebook
from harness.store.spreadsheets import to_csv

MAX_CRITERIA_IN_COMMENT = 6
_CANVAS_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


@dataclass
class Uploads:
    files: dict[str, bytes | str] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def lms_files(book: Gradebook, page_of: Callable[[FinalMark], bytes]) -> Uploads:
    sheet, uploads = book.sheet, Uploads()
    ready = [mark for mark in book.marks.values() if mark.is_uploadable]
    used = {sheet.lms} if sheet else {entry.lms for entry in book.roster.entries}
    if sheet:
        ready = [mark for mark in ready if mark.student.id in sheet.listings]
        _warn_about(sheet, ready, uploads)
    folder = book.run.path / "upload"
    if Lms.MOODLE in used:
        ready_here = [
            m for m in ready if sheet or (m.entry.lms == Lms.MOODLE and m.student.id.isdecimal())
        ]
        uploads.files["worksheet.csv"] = (
            _worksheet(sheet, ready_here) if sheet else _bare_worksheet(ready_here)
        )
        uploads.files["feedback.zip"] = _feedback_zip(ready_here, page_of)
        uploads.steps += [
            f'First "Upload grading worksheet": {folder / "worksheet.csv"}. If you have graded or '
            'uploaded since downloading the sheet, tick "Allow updating records".',
            f'Then "Upload multiple feedback files in a zip": {folder / "feedback.zip"}. In the '
            "other order, Moodle silently skips the grades.",
        ]
        if not sheet:
            uploads.warnings.append(
                "Without --sheet, late work, drafts and missing students cannot be told."
            )
    if Lms.CANVAS in used:
        ready_here = [mark for mark in ready if sheet or mark.entry.lms == Lms.CANVAS]
        gradebook = _gradebook(sheet, ready_here) if sheet else _bare_gradebook(book, ready_here)
        uploads.files["gradebook.csv"] = gradebook
        uploads.steps.append(f"In Canvas, choose Grades, then Import: {folder / 'gradebook.csv'}.")
        if not sheet:
            uploads.warnings.append(
                "Without --sheet, Canvas takes gradebook.csv's column for a new assignment."
            )
    return uploads


def _warn_about(sheet: Sheet, ready: list[FinalMark], uploads: Uploads) -> None:
    listings = [(mark, sheet.listings[mark.student.id]) for mark in ready]
    if locked := [mark.student.id for mark, listing in listings if listing.locked]:
        uploads.warnings.append(
            f"Moodle will skip {counted(len(locked), 'locked grade')}: {listed(locked)}."
        )
    for mark, listing in listings:
        if listing.maximum and listing.maximum != mark.max_score:
            uploads.warnings.append(
                f"The sheet's maximum is {listing.maximum:g} and the rubric's is "
                f"{mark.max_score}, so the uploaded grades are scaled."
            )
            break
    if sheet.lms is Lms.MOODLE and sheet.columns["comment"] is None:
        uploads.warnings.append(
            'The sheet has no comments column, so comments are left out. Enable "Feedback '
            'comments" in Moodle, or name the column with --sheet-columns "comment=...".'
        )


def _grade(mark: FinalMark, listing: Listing) -> float:
    scale = listing.maximum / mark.max_score if listing.maximum and mark.max_score else 1
    return marks.tidy((mark.score or 0) * scale)


def _worksheet(sheet: Sheet, ready: Iterable[FinalMark]) -> str:
    """The downloaded sheet with grades and comments. Rows left out are left alone by Moodle."""
    exact = {label(heading): heading for heading in MOODLE_COLUMNS.values() if "Max" not in heading}
    rows: list[list[object]] = [[exact.get(label(cell), cell) for cell in sheet.table.header]]
    for mark in ready:
        listing = sheet.listings[mark.student.id]
        cells: list[object] = [_without_backslashes(cell) for cell in listing.row.cells]
        # Moodle takes the id by its position, so no stray space may come before it.
        identifier = " ".join(listing.row[sheet.columns["id"]].split())
        own = {"id": identifier, "grade": _grade(mark, listing), "comment": comment_for(mark)}
        for name, value in own.items():
            if (column := sheet.columns[name]) is not None:
                cells[column] = value
        rows.append(cells)
    if sheet.columns["comment"] == 0:  # Moodle ignores comments in the first column.
        rows = [[*row[1:], row[0]] for row in rows]
    return to_csv(rows, mark=True)


def _bare_worksheet(ready: Iterable[FinalMark]) -> str:
    header = [MOODLE_COLUMNS[name] for name in ("id", "name", "grade", "modified", "comment")]
    rows = [
        [
            f"Participant {m.student.id}",
            _without_backslashes(m.student.name),
            m.score,
            "-",
            comment_for(m),
        ]
        for m in ready
    ]
    return to_csv([header, *rows], mark=True)


def _without_backslashes(text: str) -> str:
    """Moodle's parser takes a backslash for an escape, which can swallow the rest of the row."""
    return text.replace("\\", "&#92;")


def comment_for(mark: FinalMark) -> str:
    """Moodle stores comments as HTML. Nothing from the student's code goes in."""
    parts = [f"Mark: {mark.score}/{mark.max_score}."]
    if mark.lost_to_lateness:
        parts.append(f"The work was late; on time it would have earned {mark.earned}.")
    lost = [
        f"{one.id} ({marks.total([mark.scores[one.id], -one.max_score])})"
        for one in (mark.result.criteria if mark.result and mark.result.files else ())
        if mark.scores[one.id] < one.max_score
    ]
    if lost:
        parts.append(f"Lost: {listed(lost, MAX_CRITERIA_IN_COMMENT)}. See feedback.html.")
    parts += [f"{name}: {one.comment}" for name, one in mark.adjustments.items() if one.comment]
    escaped = (_without_backslashes(html.escape(part)).replace("\n", "<br>") for part in parts)
    return f"<p>{'<br>'.join(escaped)}</p>"


def _feedback_zip(ready: Iterable[FinalMark], page_of: Callable[[FinalMark], bytes]) -> bytes:
    buffer = io.BytesIO()
    written = set()
    with zipfile.ZipFile(buffer, "w") as archive:
        for mark in ready:
            if team := mark.entry.team:  # Moodle wants the group's id, and copies to each member.
                mark = replace(mark, entry=replace(mark.entry, student=team))
            if mark.student.id.isdecimal() and mark.student.id not in written:
                written.add(mark.student.id)
                # Moodle splits the path at "_", and ignores the name itself.
                name = " ".join(re.findall(r"[^\W_]+", mark.student.name))[:60] or "Participant"
                path = f"{name}_{mark.student.id}_assignsubmission_file_/feedback.html"
                entry = zipfile.ZipInfo(path)
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, page_of(mark))
    return buffer.getvalue()


def _gradebook(sheet: Sheet, ready: Iterable[FinalMark]) -> str:
    """Other assignments' columns are left out, so that their newer grades are not overwritten."""
    identity = [(name, sheet.table.column(name)) for name in _CANVAS_IDENTITY]
    kept = [column for _, column in identity if column is not None]
    grade = sheet.columns["grade"] or 0
    header = [name for name, column in identity if column is not None]
    rows: list[list[object]] = [[*header, sheet.table.header[grade]]]
    for row in sheet.preamble:
        first = "    Points Possible" if label(row[kept[0]]) == "pointspossible" else row[kept[0]]
        rows.append([first, *(row[column] for column in (*kept[1:], grade))])
    for mark in ready:
        listing = sheet.listings[mark.student.id]
        rows.append([*(listing.row[column] for column in kept), _grade(mark, listing)])
    return to_csv(rows)


def _bare_gradebook(book: Gradebook, ready: Iterable[FinalMark]) -> str:
    rows: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", book.roster.title],
        ["    Points Possible", "", "", "", "", book.rubric.max_score],
    ]
    return to_csv(rows + [[m.student.name, m.student.id, "", "", "", m.score] for m in ready])
