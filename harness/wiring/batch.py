"""Bringing a run folder's results up to date with a class's uploads."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from harness.intake.picking import pick_files
from harness.intake.roll import Enrolment
from harness.intake.uploads import Upload
from harness.model.flags import FROM_LMS, Flag
from harness.model.result import Result, Student
from harness.model.roster import Entry
from harness.model.submission import Submission
from harness.store.cache import read_note, settings_digest, write_note
from harness.store.files import Keys, digest, read_if_there, write_atomically
from harness.store.folder import RunFolder
from harness.wiring.course import HANDOUT
from harness.wiring.likeness import store_prints
from harness.wiring.pool import grade_all
from harness.wiring.settings import Settings


class Batch:
    def __init__(self, run: RunFolder, settings: Settings, advance: Callable[[], None]) -> None:
        self._run, self._settings, self._advance = run, settings, advance
        self._stamp = settings_digest(settings.rubric, settings.starter)
        self._keys = Keys()
        self.entries: dict[str, Entry] = {}
        self.results: dict[str, Result] = {}
        self.reused = 0

    def grade(self, roll: Sequence[Enrolment], jobs: int) -> None:
        for folder in (self._run.results, self._run.sources, self._run.cache):
            folder.mkdir(exist_ok=True)
        for graded in grade_all(self._settings, self._not_yet_graded(roll), jobs):
            entry = self.entries[graded.student_id]
            store_prints(self._run, entry, graded.prints)
            self._keep(entry, Result.from_dict(json.loads(graded.result_json)), graded.result_json)

    def keep_archive(self, uploads: Sequence[Upload]) -> Iterator[Entry]:
        for upload in uploads:
            student = Student(f"archive/{upload.student.id}", f"{upload.student.name} (archive)")
            submission = pick_files(student, upload.items, HANDOUT)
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
            submission = pick_files(student, upload.items, HANDOUT)
            entry = replace(entry, upload=submission.digest, lms=str(upload.lms), team=upload.team)
            self.entries[student.id] = entry
            self._run.write_sources(self._run.sources, entry, submission.contents)
            if not self._reuse(entry):
                yield submission

    def _reuse(self, entry: Entry) -> bool:
        stored = read_if_there(self._run.result_file(entry))
        if not stored or read_note(self._note_file(entry)) != self._note(entry, stored):
            return False
        result = Result.from_dict(json.loads(stored))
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
        return {"settings": self._stamp, "upload": entry.upload, "result": digest(result_json)}
