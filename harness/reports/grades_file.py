"""grades.csv, and whose marks differ from the ones that it had."""

import contextlib

from harness.model import marks
from harness.model.flags import Flag
from harness.model.messages import InputError, counted
from harness.reports.terminal import Block, line, paragraph, paragraphs
from harness.runs.files import as_bytes, read_if_there
from harness.runs.gradebook import Gradebook
from harness.uploads.tables import read_number, read_table, to_csv, unguarded

_COLUMNS = ("student_id", "name", "score", "max_score", "flags")


def grades_csv(book: Gradebook) -> str:
    criteria = book.rubric.criterion_ids
    rows: list[list[object]] = [[*_COLUMNS, *criteria]]
    for mark in book.marks.values():
        student, flags = mark.student, " ".join(mark.flags)
        scores = map(mark.scores.get, criteria)
        rows.append([student.id, student.name, mark.score, mark.max_score, flags, *scores])
    return to_csv(rows)


def change_lines(book: Gradebook, even_if_none: bool = True, is_new: bool = False) -> list[Block]:
    """Ask before publishing. Whatever has moved a mark since the last time, it shows here."""
    before = _marks_in(read_if_there(book.run.grades_file) or b"")
    if not before and not is_new:
        lost = "Changed marks cannot be listed, because the last grades.csv is missing or damaged."
        return [*paragraph(lost)] if even_if_none else []
    after, unlisted = _marks_in(as_bytes(grades_csv(book))), ("", "not listed")
    whole = {student.lstrip("0"): student for student in after}  # A spreadsheet drops those.
    before = {
        student if student in after else whole.get(student, student): mark
        for student, mark in before.items()
    }
    changes = [
        f"{who}: {old} -> {new}"
        for student, (who, _) in (before | after).items()
        if (old := before.get(student, unlisted)[1]) != (new := after.get(student, unlisted)[1])
    ]
    heading = line(f"{counted(len(changes), 'mark')} changed{':' if changes else '.'}", "bold")
    return [heading, *paragraphs(changes, ("  ", "")), line()] if changes or even_if_none else []


def _marks_in(data: bytes) -> dict[str, tuple[str, str]]:
    """By id: the student, and their mark, both as a TA reads them."""
    table, found = None, dict[str, tuple[str, str]]()
    with contextlib.suppress(InputError):  # It is about to be written anew.
        table = read_table(data, "grades.csv", {"studentid", "score"}.issubset)
    if table is None:
        return found
    columns = [table.column(heading) for heading in _COLUMNS]
    for row in table.rows:
        student, name, score, _, flags = (unguarded(row[column]) for column in columns)
        number = read_number(score)
        state = "no upload" if number is None else str(marks.tidy(number))
        notes = ", ".join(flag for flag in (Flag.LATE, Flag.HELD) if flag in flags.split())
        who = student if student == name else f"{student} {name}"
        found[student] = who, f"{state} ({notes})" if notes and number is not None else state
    return found
