"""A run, as a TA reads it in a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from harness.model.flags import HOLDING, MEANINGS, Flag
from harness.model.messages import clipped, counted
from harness.model.roster import Entry, FinalMark
from harness.store.gradebook import Gradebook
from harness.views import figures
from harness.views.feedback_text import finding_lines
from harness.views.lms_files import LmsFiles
from harness.views.text import Block, harmless, line, panel, paragraph, paragraphs, table

MAX_ROWS, MAX_CAUSES, MAX_DOUBTFUL = 40, 10, 3
_NOTES_WIDTH = 38


def summary_lines(
    book: Gradebook, similarity: Mapping[str, Any], uploads: LmsFiles, warnings: Sequence[str] = ()
) -> list[Block]:
    marks, folder = list(book.marks.values()), book.run.path
    counts, (mean, median) = figures.count(marks), figures.averages(marks)
    lines = _table(marks)
    tally = f"{counts.graded} graded, {counts.flagged} flagged, {counts.missing} missing"
    totals = [
        line(f"{counted(len(marks), 'student')}: {tally}.", "bold"),
        line(f"Mean {mean:g} and median {median:g}, out of {book.rubric.max_score}."),
    ]
    lines += [line(), panel(line(book.roster.title), totals)]
    if pairs := figures.pairs_standing_out(similarity):
        lines += paragraph(f"Similarity: see {counted(pairs, 'pair')} in the report.", "yellow")
    if counts.held:
        held = f"{counted(counts.held, 'grade')} held out of the upload until a person decides."
        lines += [*paragraph(held, "yellow"), *_causes(marks)]
    for case in figures.doubtful_cases(marks, book.rubric)[:MAX_DOUBTFUL]:
        lines += [line(), *paragraph(case.warning, "yellow"), *finding_lines(case.finding)]
    lines += paragraphs([*warnings, *uploads.warnings, *book.notes], ("Note: ", "yellow"))
    lines += [line(), line(str(folder / "report" / "index.html"), lead=("Report:  ", "dim"))]
    lines.append(line(str(folder / "grades.csv"), lead=("Grades:  ", "dim")))
    if counts.open_items:
        quoted = f'"{folder}"' if " " in str(folder) else folder
        waiting = f"solgrade review {quoted}   ({counted(counts.open_items, 'item')})"
        lines.append(line(waiting, lead=("Decide:  ", "dim")))
    if uploads.steps:
        lines += [line(), line("To upload", "bold")]
    for number, step in enumerate(uploads.steps, 1):
        # A path is never wrapped, so that it can be copied.
        lines += [*paragraph(step.text, lead=(f"  {number}. ", "")), line(f"     {step.file}")]
    return lines


def _causes(marks: Sequence[FinalMark]) -> list[Block]:
    lines: list[Block] = []
    if unmarked := sum(Flag.UNMARKED in mark.flags for mark in marks):
        lines += paragraph(f"{unmarked} with criteria that a person marks.", lead=("  ", ""))
    reasons = (Flag.ERROR, Flag.BAD_ADJUSTMENT, Flag.CONFLICT)
    held = [
        one for one in marks if {*HOLDING, Flag.LATE} & {*one.holding} or {*reasons} & {*one.flags}
    ]
    for mark in held[:MAX_CAUSES]:
        notes = mark.result.notes if mark.result else ()
        causes = [one.message for one in notes if one.kind in mark.holding]
        causes += [MEANINGS[one] for one in reasons if one in mark.flags]
        if Flag.LATE in mark.holding:
            causes.append("The work is late, and nothing says by how many days.")
        who = clipped(harmless(mark.student.id), 24)
        lines += paragraph(" ".join(causes), lead=(f"  {who}: ", ""))
    if len(held) > MAX_CAUSES:
        lines.append(line(f"  ... and {len(held) - MAX_CAUSES} more, in the report.", "dim"))
    return lines


def _table(marks: Sequence[FinalMark]) -> list[Block]:
    shown = list(marks) if len(marks) <= MAX_ROWS else list(filter(figures.needs_a_look, marks))
    shown.sort(key=lambda mark: len(marks) > MAX_ROWS and Flag.HELD not in mark.flags)
    lines: list[Block] = [
        table(("Student", "Mark", "Flags; marks lost in"), map(_row, shown[:MAX_ROWS]))
    ]
    if len(marks) > MAX_ROWS:
        more = len(marks) - len(shown[:MAX_ROWS])
        lines.append(line(f"... and {more} more, in grades.csv.", "dim"))
    return lines if shown else []


def _row(mark: FinalMark) -> list[Text]:
    """Every flag is shown, on more lines if need be. Lost criteria take the room that is left."""
    late = f"late (earned {mark.earned})" if mark.lost_to_lateness else Flag.LATE
    flags = " ".join(late if flag == Flag.LATE else flag for flag in mark.flags)
    lost = [c.id for c in mark.criteria if mark.scores[c.id] < c.max_score and not c.is_manual]
    some = _some_of(lost, _NOTES_WIDTH - len(flags))
    notes = line(f"; {some}" if flags and some else some, lead=(flags, "yellow"))
    score = "-" if mark.score is None else str(mark.score)
    return [line(_who(mark.entry)), line(score, "bold"), notes]


def _some_of(names: Sequence[str], room: int) -> str:
    for count in range(len(names), 0, -1):
        text = ", ".join(names[:count]) + (f" +{len(names) - count}" if count < len(names) else "")
        if len(text) <= room:
            return text
    return ""


def _who(entry: Entry) -> str:
    student = entry.student
    return student.id if student.id == student.name else f"{student.id} {student.name}"
