"""adjustments.csv: reading what people type, and changing some rows while keeping the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from harness.model.messages import InputError
from harness.model.roster import BONUS, EXTENSION, Slot, Value
from harness.model.rubric import Rubric
from harness.runs.rows import BadRowError, RowReader
from harness.uploads.tables import (
    Row,
    Table,
    guarded,
    read_table,
    to_csv,
    unguarded,
)

FILE_NAME = "adjustments.csv"
COLUMNS = ("student_id", "criterion", "score", "comment")
BLANK_FILE = to_csv([COLUMNS])
RESTORED = f"{FILE_NAME} was missing or cut short, and is restored."
ABOUT_THE_STUDENT = (BONUS, EXTENSION)  # A new upload does not put these in doubt.
_REVISION = re.compile(r"revision\W*(\d{1,9})", re.IGNORECASE)
_LIKE_DECIMALS = re.compile(r"\d\d?")  # As a comment, it is written after an apostrophe.


@dataclass
class Adjustments:
    table: Table
    reader: RowReader
    revision: int  # How many of the journal's events the file was written after.
    valid: dict[Slot, Value] = field(default_factory=dict)  # Of two rows, the later wins.
    rows: dict[Slot, list[Row]] = field(default_factory=dict)
    bad: set[Slot] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)
    problems_of: dict[str, list[str]] = field(default_factory=dict)  # By student.

    def with_changes(
        self,
        changes: Mapping[Slot, Value | None],
        revision: int,
        put_back: Mapping[Slot, Sequence[list[str]]] = {},
    ) -> str:
        """The file's text with these decisions set or removed. Every other cell is kept."""
        header = self.table.header
        columns = [self.table.column(name) or 0 for name in COLUMNS]
        rows = {row.line: [cell.strip() for cell in row.cells] for row in self.table.rows}
        added = [cells for old in put_back.values() for cells in old]
        for slot, value in {**changes, **dict.fromkeys(put_back)}.items():
            old = self.rows.get(slot, [])
            for row in old if value is None else old[:-1]:
                del rows[row.line]
            if value is not None:
                cells = rows[old[-1].line] if old else [""] * len(header)
                del cells[len(header) :]
                score = "" if value.score is None else str(value.score)
                comment = "'" * bool(_LIKE_DECIMALS.fullmatch(value.comment)) + value.comment
                for column, text in zip(columns, (*slot, score, comment), strict=True):
                    cells[column] = text
                added += [] if old else [cells]
        heading = [*header, f"revision {revision}"]
        return to_csv([heading, *rows.values(), *added], self.table.separator)


def is_damaged(data: bytes | None, last: bytes) -> bool:
    """Whole rows may be deleted from the end. No editor stops in the middle of one."""
    if not data or not data.strip(b"\0\r\n \xef\xbb\xbf"):
        return True
    rest = last.removeprefix(data) if last.startswith(data) else b""
    return bool(rest) and not data.endswith(b"\n") and rest[:1] not in b"\r\n"


def read_adjustments(data: bytes, rubric: Rubric, student_ids: Iterable[str]) -> Adjustments:
    table, reader = _table_of(data), RowReader(rubric, student_ids)
    found = Adjustments(table, reader, _take_revision(table))
    columns = [table.column(name) for name in COLUMNS]
    # Sorting in a spreadsheet can leave decisions above the header, where a title may also be.
    table.rows[:0] = [
        row for row in table.above if reader.recognises(row[columns[0]], row[columns[1]])
    ]
    for row in table.rows:
        who, criterion, score, comment = (row[column] for column in columns)
        slot = "", ""
        try:
            slot = reader.student(who), criterion
            try:
                slot = slot[0], reader.criterion(criterion)
            finally:  # Under a name that the rubric lacks, it may still be a decision's row.
                found.rows.setdefault(slot, []).append(row)
            value = reader.value(slot[1], score, _whole_comment(row, table, score, comment))
        except BadRowError as error:
            found.bad.add(slot)
            found.problems.append(problem := f"{FILE_NAME}, line {row.line}: {error}")
            for student in reader.students_like(who):
                found.problems_of.setdefault(student, []).append(problem)
            continue
        if slot in found.valid and found.valid[slot] != value:
            earlier = found.rows[slot][-2].line
            found.overruled.append(f"{FILE_NAME}, line {row.line}, overrules line {earlier}.")
        found.valid[slot] = value
    return found


def _take_revision(table: Table) -> int:
    """Its heading has no cells of its own. What stands under it is the rest of a comment."""
    for column, heading in enumerate(table.header):
        if said := _REVISION.fullmatch(heading):
            del table.header[column]
            for row in (*table.above, *table.rows):
                row.cells[column : column + 1] = filter(str.strip, row.cells[column : column + 1])
            return int(said[1])
    return 0


def _table_of(data: bytes) -> Table:
    table = read_table(data, FILE_NAME, {"studentid", "criterion", "score"}.issubset)
    if table and len(table.header) < len(COLUMNS):
        table.header.append("comment")
        for row in (*table.above, *table.rows):
            row.cells += [""] * (len(COLUMNS) - len(row.cells))
    # Under any other heading, comments would silently fail to reach the students.
    if table is None or table.column("comment") is None:
        raise InputError(f"{FILE_NAME} must start with the line: {','.join(COLUMNS)}")
    return table


def _whole_comment(row: Row, table: Table, score: str, comment: str) -> str:
    """People type commas without quotes. In a comment that is harmless; in a score it is not."""
    surplus = row.cells[len(table.header) :]
    if table.separator == "," and re.fullmatch(r"[-+]?\d+,\d\d?", f"{score},{comment}"):
        raise BadRowError(
            f'"{score},{comment}" may be one number, or a score and a comment. Write a decimal '
            f"with a dot, and a comment with an apostrophe: '{comment}."
        )
    if surplus and table.column("comment") != len(table.header) - 1:
        raise BadRowError(
            "there are more cells than headings. Write a decimal with a dot, and put quotes "
            "round a comment that holds a comma."
        )
    if comment[:1] == "'" and _LIKE_DECIMALS.fullmatch(comment[1:]):
        comment = comment[1:]
    return f"{table.separator} ".join(
        unguarded(guarded(part.strip())) for part in (comment, *surplus)
    )
