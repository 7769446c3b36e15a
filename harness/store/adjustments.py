"""adjustments.csv: reading what people type, and changing some rows while keeping the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from harness.intake.tables import (
    Row,
    Table,
    guarded,
    read_id,
    read_number,
    read_table,
    to_csv,
    unguarded,
)
from harness.model import marks
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import InputError, clipped, did_you_mean
from harness.model.roster import ACCEPTED, BONUS, COPY, EXTENSION, TOTAL, WAIVED, Slot, Value
from harness.model.rubric import Rubric

FILE_NAME = "adjustments.csv"
COLUMNS = ("student_id", "criterion", "score", "comment")
BLANK_FILE = to_csv([COLUMNS])
ABOUT_THE_STUDENT = (BONUS, EXTENSION)  # A new upload does not put these in doubt.
MAX_DAYS = 365
_WORDS: dict[str, tuple[str, ...]] = {
    Flag.LATE: (WAIVED, ACCEPTED, "the number of days late"),
    Flag.RIVAL_COPIES: (
        ACCEPTED,
        'one such as "copy 2"',
    ),
}
_REVISION = re.compile(r"revision\W*(\d{1,9})", re.IGNORECASE)


class BadRowError(Exception):
    """Says what is wrong with a row, and how to put it right."""


@dataclass
class Adjustments:
    table: Table
    reader: "RowReader"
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
                for column, text in zip(columns, (*slot, score, value.comment), strict=True):
                    cells[column] = text
                added += [] if old else [cells]
        heading = [*header, f"revision {revision}"]
        return to_csv([heading, *rows.values(), *added], self.table.separator)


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
            slot = reader.student(who), reader.criterion(criterion)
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
            "with a dot, and a comment with words."
        )
    if surplus and table.column("comment") != len(table.header) - 1:
        raise BadRowError(
            "there are more cells than headings. Write a decimal with a dot, and put quotes "
            "round a comment that holds a comma."
        )
    return f"{table.separator} ".join(
        unguarded(guarded(part.strip())) for part in (comment, *surplus)
    )


class RowReader:
    def __init__(self, rubric: Rubric, student_ids: Iterable[str]) -> None:
        self._rubric = rubric
        self._ids = set(student_ids)
        self._loose_ids: dict[str, list[str]] = {}
        for student_id in self._ids:
            self._loose_ids.setdefault(_loose(student_id), []).append(student_id)
        names = (*rubric.criterion_ids, TOTAL, BONUS, EXTENSION, *map(str, sorted(DECIDABLE)))
        self._criteria = {name.casefold(): name for name in names}

    def students_like(self, text: str) -> list[str]:
        return [text] if text in self._ids else self._loose_ids.get(_loose(text), [])

    def recognises(self, student: str, criterion: str) -> bool:
        return bool(self.students_like(student)) or criterion.casefold() in self._criteria

    def knows(self, criterion: str) -> bool:
        return self._criteria.get(criterion.casefold()) == criterion

    def student(self, text: str) -> str:
        matches = self.students_like(text)
        if len(matches) != 1:
            raise BadRowError(
                f'no one student has the id "{clipped(text, 60)}". Copy it from grades.csv.'
            )
        return matches[0]

    def criterion(self, text: str) -> str:
        if text.casefold() not in self._criteria:
            raise BadRowError(
                f'"{clipped(text, 60)}" is not a criterion of this rubric, "total", "bonus" or '
                '"late".' + did_you_mean(text[:60], self._criteria.values())
            )
        return self._criteria[text.casefold()]

    def value(self, criterion: str, score: str, comment: str) -> Value:
        if not score.strip():
            if not comment:
                raise BadRowError("there is no score and no comment. Add one, or remove the row.")
            return Value(None, comment)
        number, word = read_number(score), " ".join(score.casefold().split())
        if criterion in DECIDABLE and (number is None or criterion != Flag.LATE):
            words = _WORDS.get(criterion, (ACCEPTED,))
            is_copy = criterion == Flag.RIVAL_COPIES and re.fullmatch(rf"{COPY}[1-9]", word)
            if word not in (ACCEPTED, *[WAIVED] * (criterion == Flag.LATE)) and not is_copy:
                raise BadRowError(f'the score for "{criterion}" must be {" or ".join(words)}.')
            return Value(word, comment)
        low, high = self.range_of(criterion)
        if number is None or not low <= number <= high or marks.tidy(number) != number:
            what = "a number of days" if criterion in (EXTENSION, Flag.LATE) else "a number"
            raise BadRowError(
                f'the score "{clipped(score, 30)}" for {criterion} must be {what} from {low} to '
                f"{high}, with at most two decimals."
            )
        return Value(marks.tidy(number), comment)

    def range_of(self, criterion: str) -> tuple[float, float]:
        rubric = self._rubric
        if criterion in rubric.deductions:
            return -rubric.deductions[criterion], 0
        if criterion in (EXTENSION, Flag.LATE):
            return 0, MAX_DAYS
        low = -rubric.max_score if criterion == BONUS else 0
        return low, rubric.marks.get(criterion, rubric.max_score)


def _loose(text: str) -> str:
    """A spreadsheet drops leading zeros, and people copy "Participant 501" whole."""
    bare = read_id(text.removeprefix("'")).casefold()
    return re.sub(r"^(?:participant\s*)?0*(?=\d+$)", "", bare)
