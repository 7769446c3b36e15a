"""Moodle's worksheet and feedback zip, in the forms that its importers take."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import replace

from harness.feedback.final_mark import lateness_in_words
from harness.model.flags import DECIDABLE
from harness.model.messages import listed
from harness.model.result import Student
from harness.model.roster import EXTENSION, FinalMark
from harness.reports.late_uploads import may_go
from harness.reports.moodle_groups import Copy
from harness.runs.gradebook import Gradebook
from harness.uploads.sheets import MOODLE_COLUMNS, Sheet
from harness.uploads.tables import label, to_csv
from harness.uploads.upload import COPIED_GROUP

MAX_CRITERIA_IN_COMMENT = 6


def filled_worksheet(sheet: Sheet, ready: Iterable[FinalMark]) -> str:
    """The downloaded sheet with grades and comments. Rows left out are left alone by Moodle."""
    exact = {label(heading): heading for heading in MOODLE_COLUMNS.values() if "Max" not in heading}
    rows: list[list[object]] = [[exact.get(label(cell), cell) for cell in sheet.table.header]]
    id_column = sheet.columns["id"] or 0
    in_english = rows[0][id_column] == MOODLE_COLUMNS["id"]
    for mark in ready:
        listing = sheet.listings[mark.student.id]
        cells: list[object] = [_without_backslashes(cell) for cell in listing.row.cells]
        # Moodle takes the id by its position, so the word before it must be exact.
        identifier = f"Participant {mark.student.id}" if in_english else listing.row[id_column]
        grade = listing.scaled(replace(mark, score=min(mark.score or 0, mark.max_score)))
        own = {"id": identifier, "grade": grade, "comment": comment_for(mark)}
        for name, value in own.items():
            if (column := sheet.columns[name]) is not None:
                cells[column] = value
        rows.append(cells)
    if sheet.columns["comment"] == 0:  # Moodle ignores comments in the first column.
        rows = [[*row[1:], row[0]] for row in rows]
    return to_csv(rows, mark=True)


def bare_worksheet(ready: Iterable[FinalMark]) -> str:
    header = [MOODLE_COLUMNS[name] for name in ("id", "name", "grade", "modified", "comment")]
    rows = [
        [
            f"Participant {m.student.id}",
            _without_backslashes(m.student.name),
            min(m.score or 0, m.max_score),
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
    if mark.result and mark.result.refusals:
        parts.append("Python could not run one of your files as it stands.")
    if mark.lost_to_lateness:
        parts.append(lateness_in_words(mark))
    if mark.bonus:
        parts.append(f"That includes {mark.bonus:+} from your TA.")
    if lost := [f"{name} ({-loss})" for name, loss in mark.losses.items()]:
        parts.append(f"Lost: {listed(lost, MAX_CRITERIA_IN_COMMENT)}. See feedback.html.")
    parts += [
        f"{name}: {decision.comment}"
        for name, decision in mark.adjustments.items()
        if decision.comment
    ]
    escaped = (_without_backslashes(html.escape(part)).replace("\n", "<br>") for part in parts)
    return f"<p>{'<br>'.join(escaped)}</p>"


def recipients(book: Gradebook, ready: list[FinalMark]) -> tuple[list[FinalMark], list[str]]:
    """Whose pages go in the zip, and the names of the groups that can have none."""
    listings = book.sheet.listings if book.sheet else {}
    groups = {who: listing.group for who, listing in listings.items() if listing.group}
    team_of = {who: team for who, mark in book.marks.items() if (team := _shared_by(mark))}
    # A member whose upload was added by hand is still sent the group's page.
    by_group = {groups[who]: team for who, team in team_of.items() if who in groups}
    teams: dict[Student, list[FinalMark]] = {}
    for who, mark in book.marks.items():
        if team := team_of.get(who) or by_group.get(groups.get(who, "")):
            team_of[who] = team
            teams.setdefault(team, []).append(mark)
    pages, unsent = [mark for mark in ready if mark.student.id not in team_of], []
    for team, members in teams.items():
        # Moodle copies one page to each member, so it must hold nothing that is only one's own.
        first, *others = (_as_the_groups(member, team, members) for member in members)
        if not team.id.isdecimal() or any(_told(page) != _told(first) for page in others):
            unsent.append(team.name)
        elif all(may_go(member, book.rubric.late) for member in members):
            pages.append(first)
    return pages, unsent


def _shared_by(mark: FinalMark) -> Student | None:
    team = mark.entry.team
    return team if team and not team.id.startswith(COPIED_GROUP) else None


def _as_the_groups(mark: FinalMark, team: Student, members: list[FinalMark]) -> FinalMark:
    """Without what was decided about this member's own deadline or upload."""
    shared = {
        name: decision
        for name, decision in mark.adjustments.items()
        if name not in (EXTENSION, *DECIDABLE)
        or all(_decided(other).get(name) == _decided(mark)[name] for other in members)
    }
    return replace(mark, entry=replace(mark.entry, student=team), adjustments=shared)


def _decided(mark: FinalMark) -> dict[str, object]:
    return {name: (decision.score, decision.comment) for name, decision in mark.adjustments.items()}


def _told(mark: FinalMark) -> object:
    """All that its page is made from."""
    work = mark.result and (mark.result.criteria, mark.result.notes, mark.result.files)
    return mark.is_uploadable and (work, _decided(mark), mark.score, mark.late_penalty)


def feedback_zip(copies: Iterable[Copy], page_of: Callable[[FinalMark], bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for owner, mark in copies:
            # Moodle splits the path at "_", and ignores the name itself.
            name = " ".join(re.findall(r"[^\W_]+", owner.name))[:60] or "Participant"
            entry = zipfile.ZipInfo(f"{name}_{owner.id}_assignsubmission_file_/feedback.html")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, page_of(mark))
    return buffer.getvalue()
