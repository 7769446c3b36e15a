"""adjustments.csv: people's decisions. Grading reads it and never changes it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from harness.intake.tables import Row, Table, read_id, read_number, read_table, to_csv, unguarded
from harness.model import marks
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import InputError, clipped, did_you_mean
from harness.model.roster import ACCEPTED, TOTAL, WAIVED, Adjustment
from harness.model.rubric import Rubric
from harness.source.decode import decode_text

FILE_NAME = "adjustments.csv"
COLUMNS = ("student_id", "criterion", "score", "comment")
BLANK_FILE = to_csv([COLUMNS])
Slot = tuple[str, str]  # A student's id, and a criterion.


class BadRowError(Exception):
    """Says what is wrong with a row, and how to put it right."""


@dataclass
class Adjustments:
    table: Table
    valid: dict[Slot, Adjustment] = field(default_factory=dict)  # Of two rows, the later wins.
    rows: dict[Slot, list[Row]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)
    students_with_problems: set[str] = field(default_factory=set)

    def with_changes(self, changes: Mapping[Slot, Adjustment | None]) -> str:
        """The file's text with these decisions set or removed. Every other cell is kept."""
        header = self.table.header
        columns = [self.table.column(name) or 0 for name in COLUMNS]
        rows = {row.line: [cell.strip() for cell in row.cells] for row in self.table.rows}
        added = []
        for slot, adjustment in changes.items():
            old = self.rows.get(slot, [])
            if adjustment is None:
                for row in old:
                    del rows[row.line]
                continue
            cells = rows[old[-1].line] if old else [""] * len(header)
            del cells[len(header) :]
            score = "" if adjustment.score is None else str(adjustment.score)
            for column, text in zip(columns, (*slot, score, adjustment.comment), strict=True):
                cells[column] = text
            added += [] if old else [cells]
        return to_csv([header, *rows.values(), *added], self.table.separator)


def read_adjustments(data: bytes | None, rubric: Rubric, student_ids: Iterable[str]) -> Adjustments:
    table = _table_of(data if data and decode_text(data).strip() else BLANK_FILE.encode())
    found, reader = Adjustments(table), RowReader(rubric, student_ids)
    columns = [table.column(name) for name in COLUMNS]
    # Sorting in a spreadsheet can leave decisions above the header, where a title may also be.
    table.rows[:0] = [
        row for row in table.above if reader.recognises(row[columns[0]], row[columns[1]])
    ]
    for row in table.rows:
        who, criterion, score, comment = (row[column] for column in columns)
        try:
            slot = reader.student(who), reader.criterion(criterion)
            found.rows.setdefault(slot, []).append(row)
            comment = _whole_comment(row, table, score, comment)
            adjustment = reader.adjustment(slot, score, comment)
        except BadRowError as error:
            found.problems.append(f"{FILE_NAME}, line {row.line}: {error}")
            found.students_with_problems.update(reader.students_like(who))
            continue
        if slot in found.valid and found.valid[slot] != adjustment:
            earlier = found.rows[slot][-2].line
            found.overruled.append(f"{FILE_NAME}, line {row.line}, overrules line {earlier}.")
        found.valid[slot] = adjustment
    return found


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
    return f"{table.separator} ".join(unguarded(part.strip()) for part in (comment, *surplus))


class RowReader:
    def __init__(self, rubric: Rubric, student_ids: Iterable[str]) -> None:
        self._rubric = rubric
        self._ids = set(student_ids)
        self._loose_ids: dict[str, list[str]] = {}
        for student_id in self._ids:
            self._loose_ids.setdefault(_loose(student_id), []).append(student_id)
        names = (*rubric.criterion_ids, TOTAL, *map(str, sorted(DECIDABLE)))
        self._criteria = {name.casefold(): name for name in names}

    def students_like(self, text: str) -> list[str]:
        return [text] if text in self._ids else self._loose_ids.get(_loose(text), [])

    def recognises(self, student: str, criterion: str) -> bool:
        return bool(self.students_like(student)) or criterion.casefold() in self._criteria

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
                f'"{clipped(text, 60)}" is not a criterion of this rubric, "total" or "late".'
                + did_you_mean(text[:60], self._criteria.values())
            )
        return self._criteria[text.casefold()]

    def adjustment(self, slot: Slot, score: str, comment: str) -> Adjustment:
        criterion = slot[1]
        if not score.strip():
            if not comment:
                raise BadRowError("there is no score and no comment. Add one, or remove the row.")
            return Adjustment(*slot, None, comment)
        if criterion in DECIDABLE:
            words = (WAIVED, ACCEPTED) if criterion == Flag.LATE else (ACCEPTED,)
            if score.casefold() not in words:
                raise BadRowError(f'the score for "{criterion}" must be {" or ".join(words)}.')
            return Adjustment(*slot, score.casefold(), comment)
        low, high = self.range_of(criterion)
        number = read_number(score)
        if number is None or not low <= number <= high or marks.tidy(number) != number:
            raise BadRowError(
                f'the score "{clipped(score, 30)}" for {criterion} must be a number from {low} to '
                f"{high}, with at most two decimals."
            )
        return Adjustment(*slot, marks.tidy(number), comment)

    def range_of(self, criterion: str) -> tuple[float, float]:
        if criterion in self._rubric.deductions:
            return -self._rubric.deductions[criterion], 0
        return 0, self._rubric.marks.get(criterion, self._rubric.max_score)


def _loose(text: str) -> str:
    """A spreadsheet drops leading zeros, and people copy "Participant 501" whole."""
    bare = read_id(text.removeprefix("'")).casefold()
    return re.sub(r"^(?:participant\s*)?0*(?=\d+$)", "", bare)
