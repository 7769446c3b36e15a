"""Bringing a run folder's results up to date with a class's uploads."""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness.assignment.loading import Assignment
from harness.batch.pool import in_pool
from harness.batch.similar_work import prints_of, store_prints
from harness.intake.picking import pick_files
from harness.intake.roll import Enrolment
from harness.intake.uploads import Upload
from harness.judge.grader import Grader, failed_result
from harness.model.flags import FROM_LMS, Flag
from harness.model.result import Repair, Result, Student
from harness.model.roster import Entry
from harness.model.submission import Submission
from harness.similarity.fingerprints import Print
from harness.store.files import Keys, digest, read_if_there, write_atomically
from harness.store.folder import RunFolder, harness_digest, read_note, write_note


class Graded(NamedTuple):
    student_id: str
    result_json: str
    prints: list[Print]
    repairs: dict[str, Repair]


def grade_all(
    assignment: Assignment, submissions: Iterable[Submission], jobs: int
) -> Iterator[Graded]:
    def as_fatal(submission: Submission) -> Graded:
        result = failed_result(submission, assignment.rubric, "the grading process died")
        return Graded(submission.student.id, result.to_json(), [], {})

    return in_pool(partial(_grading, assignment), submissions, jobs, as_fatal)


@contextlib.contextmanager
def _grading(assignment: Assignment) -> Iterator[Callable[[Submission], Graded]]:
    with Grader(assignment) as grader:

        def grade(submission: Submission) -> Graded:
            result = grader.grade(submission)
            prints = prints_of(assignment.outline, submission.contents)
            return Graded(submission.student.id, result.to_json(), prints, dict(result.repairs))

        yield grade


def _digest_of(assignment: Assignment) -> str:
    """Of all that a result depends on, besides its upload."""
    rubric = replace(assignment.rubric, late_policy="", late_deduction=0)
    cases = [aspect.cases for aspect in assignment.aspects]
    parts = (harness_digest(), assignment.folder.files, rubric, assignment.course_starter, cases)
    return digest(ascii(parts))


class Batch:
    def __init__(self, run: RunFolder, assignment: Assignment, advance: Callable[[], None]) -> None:
        self._run, self._assignment, self._advance = run, assignment, advance
        self._stamp = _digest_of(assignment)
        self._keys = Keys()
        self.entries: dict[str, Entry] = {}
        self.results: dict[str, Result] = {}
        self.reused = 0

    def grade(self, roll: Sequence[Enrolment], jobs: int) -> None:
        for folder in (self._run.results, self._run.sources, self._run.cache):
            folder.mkdir(exist_ok=True)
        for graded in grade_all(self._assignment, self._not_yet_graded(roll), jobs):
            entry = self.entries[graded.student_id]
            store_prints(self._run, self._assignment.outline, entry, graded.prints)
            self._run.write_repairs(entry, graded.repairs)
            result = Result.from_dict(json.loads(graded.result_json))
            self._keep(entry, replace(result, repairs=graded.repairs), graded.result_json)

    def keep_archive(self, uploads: Sequence[Upload]) -> Iterator[Entry]:
        for upload in uploads:
            student = Student(f"archive/{upload.student.id}", f"{upload.student.name} (archive)")
            submission = pick_files(student, upload.items, self._assignment.handout)
            if submission.files:
                entry = Entry(student, self._keys.for_id(student.id), submission.digest)
                self._run.write_sources(self._run.archive, entry, submission.contents)
                yield entry

    def _not_yet_graded(self, roll: Sequence[Enrolment]) -> Iterator[Submission]:
        for enrolment in roll:
            student, upload = enrolment.student, enrolment.upload
            entry = Entry(
                student, self._keys.for_id(student.id), flags=tuple(map(str, enrolment.flags))
            )
            if upload is None:
                self.entries[student.id] = entry
                continue
            submission = pick_files(student, upload.items, self._assignment.handout)
            entry = replace(entry, upload=submission.digest, lms=str(upload.lms), team=upload.team)
            self.entries[student.id] = entry
            self._run.write_sources(self._run.sources, entry, submission.contents)
            if not self._reuse(entry):
                yield submission

    def _reuse(self, entry: Entry) -> bool:
        stored = read_if_there(self._run.result_file(entry))
        if not stored or read_note(self._note_file(entry)) != self._note(entry, stored):
            return False
        result = self._run.read_result(entry)
        if Flag.ERROR in result.flags:
            return False  # The cause may have been the machine, and be gone.
        self.reused += 1
        self._keep(entry, result, None)
        return True

    def _keep(self, entry: Entry, result: Result, unsaved: str | None) -> None:
        """What the sheet says is applied afresh, even to a result that is reused."""
        flags = tuple(sorted({*result.flags} - FROM_LMS | {*entry.flags}))
        if (result.student, result.flags) != (entry.student, flags):
            result = replace(result, student=entry.student, flags=flags)
            unsaved = result.to_json()
        if unsaved:
            write_atomically(self._run.result_file(entry), unsaved)
            write_note(self._note_file(entry), self._note(entry, unsaved))
        self.results[entry.student.id] = result
        self.entries[entry.student.id] = replace(entry, earned=result.score)
        self._advance()

    def _note_file(self, entry: Entry) -> Path:
        return self._run.cache / f"{entry.key}.graded"

    def _note(self, entry: Entry, result_json: bytes | str) -> dict[str, str]:
        repairs = digest(read_if_there(self._run.repairs_file(entry)) or b"")
        return {
            "settings": self._stamp,
            "upload": entry.upload,
            "result": digest(result_json),
            "repairs": repairs,
        }
