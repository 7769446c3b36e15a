"""A run, as a TA reads it in a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from harness.model.flags import HOLDING, MEANINGS, Flag
from harness.model.lateness import HOW_TO_SET
from harness.model.messages import clipped, counted, listed
from harness.model.result import Status
from harness.model.roster import Entry, FinalMark
from harness.reports import figures
from harness.reports.feedback_text import finding_lines
from harness.reports.lms_files import LmsFiles
from harness.reports.terminal import Block, harmless, line, panel, paragraph, paragraphs, table
from harness.runs.gradebook import Gradebook

MAX_ROWS, MAX_CAUSES, MAX_DOUBTFUL = 40, 10, 3
_NOTES_WIDTH = 38


def summary_lines(
    book: Gradebook, similarity: Mapping[str, Any], uploads: LmsFiles, warnings: Sequence[str] = ()
) -> list[Block]:
    marks, folder = list(book.marks.values()), book.run.path
    counts, (mean, median) = figures.count(marks), figures.averages(marks)
    lines = _table(marks)
    tally = f"{counts.graded} graded, {counts.flagged} flagged, {counts.missing} missing"
    totals = [line(f"{counted(len(marks), 'student')}: {tally}.", "bold")]
    if figures.final_scores(marks):
        but = ", without those held" * bool(counts.held)
        totals.append(
            line(f"Mean {mean:g} and median {median:g}, out of {book.rubric.max_score}{but}.")
        )
    lines += [line(), panel(line(book.roster.title), totals)]
    if pairs := figures.pairs_standing_out(similarity):
        lines += paragraph(f"Similarity: see {counted(pairs, 'pair')} in the report.", "yellow")
    if counts.held:
        held = f"{counted(counts.held, 'grade')} held out of the upload until a person decides."
        lines += [*paragraph(held, "yellow"), *_causes(marks, bool(book.rubric.late.policy))]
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


def _causes(marks: Sequence[FinalMark], has_late_policy: bool) -> list[Block]:
    lines: list[Block] = []
    if unmarked := sum(Flag.UNMARKED in mark.flags for mark in marks):
        lines += paragraph(f"{unmarked} with criteria that a person marks.", lead=("  ", ""))
    late = sum(Flag.LATE in mark.holding and not _is_stale(mark, Flag.LATE) for mark in marks)
    if late and not has_late_policy:
        said = f"{late} late, and no late policy is set. {HOW_TO_SET} Or decide them all at once"
        lines += paragraph(f"{said} in the desk's queue.", lead=("  ", ""))
    held = [(mark, causes) for mark in marks if (causes := _why_held(mark, has_late_policy))]
    for mark, causes in held[:MAX_CAUSES]:
        who = clipped(harmless(mark.student.id), 24)
        lines += paragraph(" ".join(causes), lead=(f"  {who}: ", ""))
    if len(held) > MAX_CAUSES:
        lines.append(line(f"  ... and {len(held) - MAX_CAUSES} more, in the report.", "dim"))
    return lines


def _why_held(mark: FinalMark, has_late_policy: bool) -> list[str]:
    """Apart from what is said once for the whole class."""
    notes = mark.result.notes if mark.result else ()
    causes = [note.text for note in notes if note.kind in HOLDING and note.kind in mark.holding]
    guesses = [
        f"{criterion.id} (earned {criterion.score}, likeliest {criterion.likeliest})"
        for criterion in mark.unsettled
        if criterion.id in mark.holding and criterion.status is not Status.ERROR
    ]
    causes += [f"Unsettled: {listed(guesses, most=3)}."] if guesses else []
    reasons = [
        flag for flag in (Flag.ERROR, Flag.BAD_ADJUSTMENT, Flag.CONFLICT) if flag in mark.flags
    ]
    reasons += [Flag.DRAFT] * (Flag.DRAFT in mark.holding)
    reasons += [Flag.UPLOAD_CHANGED] * any(_is_stale(mark, name) for name in mark.holding)
    causes += [MEANINGS[flag] for flag in reasons]
    if has_late_policy and Flag.LATE in mark.holding and Flag.LATE not in mark.decided:
        causes.append("The work is late, and nothing says by how many days.")
    return causes


def _is_stale(mark: FinalMark, name: str) -> bool:
    return name in mark.decided and mark.adjustments[name].stale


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
    losses = mark.losses
    lost = [
        criterion.id
        for criterion in mark.criteria
        if criterion.id in losses and not criterion.is_manual
    ]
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
