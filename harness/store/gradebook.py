"""A finished run, read from its folder, with everyone's final mark."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from harness.intake.sheets import Sheet, read_sheet
from harness.model.flags import Flag
from harness.model.messages import InputError
from harness.model.result import Result
from harness.model.roster import Adjustment, FinalMark, Roster
from harness.model.rubric import ASSIGNMENT_FILE, Rubric, parse_rubric
from harness.source.decode import decode_text
from harness.store.adjustments import Adjustments, read_adjustments
from harness.store.files import read_if_there, write_atomically
from harness.store.finals import final_mark
from harness.store.folder import RunFolder, read_note

_DECIDED_ON = "decided-on.json"


class Gradebook:
    """Construct it, and call `refresh`, only while the folder is claimed."""

    adjustments: Adjustments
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
        if sheet := read_if_there(run.sheet_file):
            self.sheet = read_sheet(sheet, str(run.sheet_file), roster.sheet_columns, roster.title)
        if results is None:
            results = {e.student.id: run.read_result(e) for e in roster.entries if e.upload}
        self._results = results
        _refuse_other_weights(run, self.rubric, results.values())
        self.marks = {}
        self.refresh()

    def refresh(self, reconfirmed: Iterable[Adjustment] = ()) -> None:
        """Read adjustments.csv again."""
        self.adjustments_data = read_if_there(self.run.adjustments_file)
        ids = [entry.student.id for entry in self.roster.entries]
        self.adjustments = read_adjustments(self.adjustments_data, self.rubric, ids)
        decided_on = note_decisions(self.run, self.roster, self.adjustments, reconfirmed)
        uploads = {entry.student.id: entry.upload for entry in self.roster.entries}
        by_student: dict[str, dict[str, Adjustment]] = {}
        for (student_id, criterion), adjustment in self.adjustments.valid.items():
            stale = decided_on[adjustment.identity] != uploads[student_id]
            by_student.setdefault(student_id, {})[criterion] = replace(adjustment, stale=stale)
        for entry in self.roster.entries:
            student_id = entry.student.id
            own, known = by_student.get(student_id, {}), self.marks.get(student_id)
            has_bad_row = student_id in self.adjustments.students_with_problems
            if (
                not known
                or known.adjustments != own
                or has_bad_row
                or Flag.BAD_ADJUSTMENT in known.flags
            ):
                result = self._results.get(student_id)
                self.marks[student_id] = final_mark(entry, result, own, self.rubric, has_bad_row)


def _refuse_other_weights(run: RunFolder, rubric: Rubric, results: Iterable[Result]) -> None:
    for result in islice(results, 1):  # One run has one rubric.
        if any(rubric.marks.get(one.id, 0) != one.max_score for one in result.criteria):
            raise InputError(
                f'"{run.rubric_file}" is not the rubric that this class was graded with. To change '
                "weights, run `solgrade grade` again with --rubric."
            )


def stored_rubric(run: RunFolder, default_rubric: str) -> Rubric:
    """`default_rubric` serves a run folder that has no copy of its assignment."""
    copy = run.assignment / ASSIGNMENT_FILE
    own, edited = (decode_text(read_if_there(file) or b"") for file in (copy, run.rubric_file))
    return parse_rubric(own or default_rubric, edited, str(run.rubric_file), str(copy))


def note_decisions(
    run: RunFolder, roster: Roster, adjustments: Adjustments, reconfirmed: Iterable[Adjustment] = ()
) -> dict[str, str]:
    """Remember which upload each decision was about, so that a later change can be flagged.

    A row that is new, or edited, is about the upload that the roster holds now.
    """
    path = run.path / _DECIDED_ON
    before = read_note(path)
    uploads = {entry.student.id: entry.upload for entry in roster.entries}
    after = {one.identity: uploads[one.student_id] for one in adjustments.valid.values()} | before
    after |= {one.identity: uploads[one.student_id] for one in reconfirmed}
    if after != before:
        write_atomically(path, json.dumps(after, indent=0, sort_keys=True), durable=True)
    return after
