"""A finished run, read from its folder, with everyone's final mark."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from harness.marks.final_marks import final_mark
from harness.model.flags import FROM_LMS, Flag
from harness.model.messages import InputError
from harness.model.result import Result
from harness.model.roster import Adjustment, Entry, FinalMark, Roster, copy_chosen
from harness.model.rubric import Rubric
from harness.model.rubric_reader import parse_rubric
from harness.runs.decisions import Decisions
from harness.runs.folder import OWN_RUBRIC, RUBRIC, SHEET, RunFolder
from harness.runs.migrations.first_journal import upgrade
from harness.runs.recovery import recover
from harness.source.decode import decode_text
from harness.uploads.sheets import Sheet, read_sheet


class Gradebook:
    """Making one only reads. Make it, and `save` it, while the folder is locked."""

    decisions: Decisions
    marks: dict[str, FinalMark]  # By student id, in the roster's order.

    def __init__(
        self,
        run: RunFolder,
        roster: Roster,
        default_rubric: str,
        results: Mapping[str, Result] | None = None,
    ) -> None:
        if not roster.finished:
            raise InputError(
                f'Grading in "{run.path}" has not finished. Run the same `solgrade grade` again.'
            )
        self.run, self.roster = run, roster
        self.rubric = stored_rubric(run, default_rubric)
        self.sheet: Sheet | None = None
        if sheet := stored_sheet(run, roster):
            self.sheet = read_stored_sheet(sheet, run, roster, roster.sheet_columns)
        if results is None:
            results = {e.student.id: run.read_result(e) for e in roster.entries if e.upload}
        self._results = results
        _refuse_other_weights(run, self.rubric, results.values())
        self.marks = {}
        self.refresh()

    def refresh(self) -> None:
        """Read the decisions again."""
        self.decisions = Decisions(self.run, self.roster, self.rubric)
        self.recount()

    def save(self) -> None:
        """Make the journal and adjustments.csv agree. Rows that this adds may hold a grade."""
        self.decisions.save()
        self.recount()

    def recount(self) -> None:
        """A mark that nothing has changed stays the same object, so its pages are left alone."""
        by_student = self.decisions.by_student()
        for entry in self.roster.entries:
            student_id = entry.student.id
            own, known = by_student.get(student_id, {}), self.marks.get(student_id)
            is_bad = student_id in self.decisions.view.problems_of
            was_bad = known and Flag.BAD_ADJUSTMENT in known.flags
            if not known or known.adjustments != own or was_bad != is_bad:
                self.marks[student_id] = self._mark_of(entry, own, is_bad)

    def _mark_of(self, entry: Entry, own: dict[str, Adjustment], is_bad: bool) -> FinalMark:
        result = self._results.get(entry.student.id)
        if result and (copy := copy_chosen(own)):
            choice = own[Flag.RIVAL_COPIES]
            if copy < len(entry.facts) and not choice.stale:
                rival = self.run.read_result(entry, copy)
                flags = (*rival.flags, *FROM_LMS.intersection(result.flags))
                result = replace(rival, student=entry.student, flags=flags)
            else:  # The copies are not those that were chosen among, so the question is open.
                own = own | {Flag.RIVAL_COPIES: replace(choice, score=None)}
        return final_mark(entry, result, own, self.rubric, is_bad)

    @property
    def notes(self) -> list[str]:
        """What a TA should be told of the run's own files and settings."""
        found = [*self.run.notes, *self.decisions.notes, *self.decisions.view.overruled]
        found += self.sheet.table.warnings if self.sheet else []
        found += self.decisions.stranded_notes
        for path in self.run.path.glob("adjustments.*"):
            if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
                found.append(f"{path.name} is not read. Save it over adjustments.csv, as CSV.")
        return list(dict.fromkeys([*found, *self.rubric.late.warnings]))


def open_gradebook(run: RunFolder, default_rubric: str) -> Gradebook:
    """Every step of opening a run to change it, in order. Call it under the lock."""
    roster = run.read_roster()
    recover(run)
    if roster.finished:
        upgrade(run, roster, stored_rubric(run, default_rubric))
    book = Gradebook(run, roster, default_rubric)
    book.save()
    return book


def _refuse_other_weights(run: RunFolder, rubric: Rubric, results: Iterable[Result]) -> None:
    for result in islice(results, 1):  # One run has one rubric.
        if any(
            rubric.marks.get(criterion.id, 0) != criterion.max_score
            for criterion in result.criteria
        ):
            raise InputError(
                f'"{run.path / RUBRIC}" is not the rubric that this class was graded with. To '
                "change weights, run `solgrade grade` again with --rubric."
            )


def stored_rubric(run: RunFolder, default_rubric: str, edited: bool = True) -> Rubric:
    """`default_rubric` serves a run folder that has no copy of its assignment."""
    own, edits = (decode_text(run.backups.read(name) or b"") for name in (OWN_RUBRIC, RUBRIC))
    if not edits.strip():
        raise InputError(
            f'"{run.path / RUBRIC}" is missing or empty, and marks depend on it. Run `solgrade '
            "grade` again with --rubric, or with --forget rubric for the assignment's own."
        )
    return parse_rubric(
        own or default_rubric, edits * edited, str(run.path / RUBRIC), str(run.path / OWN_RUBRIC)
    )


def stored_sheet(run: RunFolder, roster: Roster) -> bytes | None:
    flags = {flag for entry in roster.entries for flag in entry.flags}
    had_one = roster.has_sheet or roster.sheet_columns or flags & (FROM_LMS - {Flag.LATE})
    data = run.backups.read(SHEET)
    if had_one and not data:
        raise InputError(
            f'"{run.path / SHEET}" is missing or empty, and the upload depends on it. Run '
            "`solgrade grade` again with --sheet, or with --forget sheet."
        )
    return data


def read_stored_sheet(
    data: bytes, run: RunFolder, roster: Roster, columns: Mapping[str, str]
) -> Sheet:
    sheet = read_sheet(data, str(run.path / SHEET), columns, roster.title, is_stored=True)
    listed = (entry.student.id for entry in roster.entries if Flag.NOT_IN_SHEET not in entry.flags)
    if lost := next((who for who in listed if who not in sheet.listings and roster.finished), None):
        raise InputError(
            f'"{run.path / SHEET}" has lost the row of {lost}. Run `solgrade grade` again with '
            "--sheet."
        )
    return sheet
