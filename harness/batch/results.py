"""Bringing a run folder's results up to date with a class's uploads."""

import contextlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from harness.assignment.loader import Assignment
from harness.batch.pool import in_pool
from harness.batch.similarity import prints_of, store_prints
from harness.grading.grader import Grader
from harness.marks.criteria import failed_result
from harness.marks.weights import Bases, bases_of, reweighted
from harness.model.flags import FROM_LMS, Flag
from harness.model.messages import InputError, listed
from harness.model.result import Repair, Result, Student
from harness.model.roster import Entry, Roster
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.submission import Submission
from harness.runs.cache import read_note, write_note
from harness.runs.files import Keys, digest, read_if_there, write_atomically
from harness.runs.folder import RunFolder
from harness.runs.uploads import facts_of, keep_upload, kept_upload
from harness.similarity.fingerprints import Fingerprint
from harness.uploads.class_list import Enrolment
from harness.uploads.downloads import submission_of
from harness.uploads.required_files import pick_files
from harness.uploads.upload import Upload
from harness.version import harness_digest

MAX_CLASSMATES, MAX_CLASSMATES_BYTES = 500, 400_000


class Graded(NamedTuple):
    student_id: str
    result_json: str
    prints: list[Fingerprint]
    repairs: dict[str, Repair]
    rivals: tuple[str, ...] = ()  # The JSON for each other choice of copies.
    bases: Sequence[Bases] = ()  # For the result, and then for each rival.


def grade_all(
    assignment: Assignment,
    submissions: Iterable[Submission],
    jobs: int,
    classmates: Sequence[Mapping[str, bytes]] = (),
) -> Iterator[Graded]:
    def as_fatal(submission: Submission) -> Graded:
        result = failed_result(submission, assignment.rubric, "the grading process died")
        return Graded(submission.student.id, result.to_json(), [], {})

    return in_pool(partial(_grading, assignment, classmates), submissions, jobs, as_fatal)


@contextlib.contextmanager
def _grading(
    assignment: Assignment, classmates: Sequence[Mapping[str, bytes]]
) -> Iterator[Callable[[Submission], Graded]]:
    with Grader(assignment, classmates=classmates) as grader:

        def grade(submission: Submission) -> Graded:
            results = [grader.grade(copy) for copy in (submission, *submission.rivals)]
            first, *rivals = (result.to_json() for result in results)
            prints = prints_of(assignment.interface, submission.contents)
            repairs, bases = dict(results[0].repairs), list(map(bases_of, results))
            return Graded(submission.student.id, first, prints, repairs, tuple(rivals), bases)

        yield grade


def _digest_of(assignment: Assignment) -> str:
    """Of all that a result depends on, besides its upload and the weights."""
    rubric = assignment.rubric.unweighted()
    cases = [aspect.cases for aspect in assignment.aspects]
    files = {
        name: digest(data)
        for name, data in assignment.folder.files.items()
        if name != ASSIGNMENT_FILE
    }
    given = rubric, assignment.course_starter, cases, assignment.installed.versions
    return digest(ascii((harness_digest(), files, *given)))


def lost_uploads(
    run: RunFolder, roll: Sequence[Enrolment], names: tuple[str, ...], added: Upload | None
) -> list[str]:
    """They stop a regrade before it begins, but not an `add`, which is how each is put right."""
    kept = [
        (enrolment.student.id, enrolment.upload.kept)
        for enrolment in roll
        if enrolment.upload and enrolment.upload.kept
    ]
    lost = [who for who, entry in kept if not kept_upload(run, entry, names)]
    if lost and (not added or added.student.id in lost):
        raise InputError(lost_note(lost))
    return lost


def lost_note(ids: Sequence[str]) -> str:
    return (
        f"The run's copy of the upload is missing or damaged for {listed(ids, most=20)}. Give "
        "`solgrade grade` a download that holds it, or `solgrade add` each one again."
    )


class Batch:
    def __init__(
        self, run: RunFolder, assignment: Assignment, before: Roster, advance: Callable[[], None]
    ) -> None:
        self._before = {entry.student.id: entry for entry in before.entries}
        self._names = tuple(assignment.handout.names)
        self._run, self._assignment, self._advance = run, assignment, advance
        self._stamp = _digest_of(assignment)
        self._weights = {**assignment.rubric.marks, **assignment.rubric.deductions}
        self._keys = Keys(entry.key for entry in (*before.entries, *before.archive))
        self._known_keys = {
            entry.student.id: entry.key for entry in (*before.entries, *before.archive)
        }
        self.entries: dict[str, Entry] = {}
        self.results: dict[str, Result] = {}
        self.reused = 0

    def grade(self, roll: Sequence[Enrolment], jobs: int, lost: Collection[str]) -> None:
        """The `lost` uploads cannot be run again, so their results stay as they are."""
        for folder in (self._run.results, self._run.sources, self._run.cache):
            folder.mkdir(exist_ok=True)
        waiting = self._not_yet_graded(roll, lost)
        first = list(islice(waiting, 1))
        classmates = list(self._sample_of(roll, lost)) if first else []
        for graded in grade_all(self._assignment, chain(first, waiting), jobs, classmates):
            entry = self.entries[graded.student_id]
            store_prints(self._run, self._assignment.interface, entry, graded.prints)
            self._run.write_repairs(entry, graded.repairs)
            result = replace(
                Result.from_dict(json.loads(graded.result_json)), repairs=graded.repairs
            )
            self._keep(entry, result, graded.bases, [graded.result_json, *graded.rivals])

    def keep_archive(self, uploads: Sequence[Upload]) -> Iterator[Entry]:
        for upload in uploads:
            student = Student(f"archive/{upload.student.id}", f"{upload.student.name} (archive)")
            submission = pick_files(student, upload.items, self._assignment.handout)
            if submission.files:
                entry = Entry(student, self._key_for(student), submission.digest)
                self._run.write_sources(self._run.archive, entry, submission.contents)
                yield entry

    def _sample_of(
        self, roll: Sequence[Enrolment], lost: Collection[str]
    ) -> Iterator[Mapping[str, bytes]]:
        """The same for every process, so that no faulty line depends on how many there are."""
        left = MAX_CLASSMATES_BYTES
        for student, upload, *_ in roll[:: len(roll) // MAX_CLASSMATES + 1]:
            if upload and student.id not in lost and left > 0:
                files = self._submission(student, upload).contents
                left -= sum(map(len, files.values()))
                yield files

    def _key_for(self, student: Student) -> str:
        return self._known_keys.get(student.id) or self._keys.for_id(student.id)

    def _not_yet_graded(
        self, roll: Sequence[Enrolment], lost: Collection[str]
    ) -> Iterator[Submission]:
        for student, upload, flags, minutes in roll:
            entry = Entry(student, self._key_for(student), flags=tuple(map(str, flags)))
            self.entries[student.id] = entry
            if upload is None:
                continue
            if upload.kept and student.id in lost:
                self.entries[student.id] = upload.kept
                self.results[student.id] = self._run.read_result(upload.kept)
                continue
            submission, was = self._submission(student, upload), self._before.get(student.id)
            added_over, displaced = None, None
            if was and upload.is_by_hand:
                added_over, displaced = was.added_over, was.displaced
                if added_over is None:
                    added_over, displaced = was.upload, self._copy_to(self._run.displaced, was)
            self.entries[student.id] = entry = replace(
                entry,
                upload=submission.digest,
                lms=str(upload.lms),
                team=upload.team,
                minutes_late=minutes,
                facts=facts_of(submission),
                added_over=added_over,
                displaced=displaced,
                origin=upload.origin or (upload.kept or was or entry).origin,
                is_reupload=self._keep_previous(was, submission),
            )
            keep_upload(self._run, entry, submission)
            if not self._reuse(entry):
                yield submission

    def _submission(self, student: Student, upload: Upload) -> Submission:
        if not upload.kept:
            return submission_of(replace(upload, student=student), self._assignment.handout)
        kept = kept_upload(self._run, upload.kept, self._names)
        if kept is None:
            raise InputError(lost_note([student.id]))
        return replace(kept, student=student)

    def _copy_to(self, home: RunFolder, was: Entry) -> Entry | None:
        if kept := was.upload and kept_upload(self._run, was, self._names):
            keep_upload(home, was := replace(was, facts=facts_of(kept)), kept)
            return was
        return None

    def _keep_previous(self, was: Entry | None, submission: Submission) -> bool:
        """Whether this is a re-upload. What it replaces is kept, to show what has changed."""
        if was and was.upload and was.upload != submission.digest:
            # Until the new roster is written, a stop must leave the old one true.
            home = self._run.set_aside if self._copy_to(self._run.set_aside, was) else self._run
            old = home.read_sources(home.sources, was, self._names)
            if old != submission.contents:
                self._run.write_sources(self._run.previous, was, old)
        return bool(was and (self._run.previous / was.key).is_dir())

    def _reuse(self, entry: Entry) -> bool:
        stored = read_if_there(self._run.result_file(entry))
        note = read_note(self._run.graded_note(entry))
        weights, bases = note.pop("weights", None), note.pop("bases", None)
        if not stored or note != self._note(entry, stored, weights, bases):
            return False
        result, unsaved = self._run.read_result(entry), []
        if Flag.ERROR in result.flags:
            return False  # The cause may have been the machine, and be gone.
        if weights != self._weights:
            changed = {name for name in weights if weights[name] != self._weights[name]}
            rivals = [self._run.read_result(entry, copy) for copy in range(1, len(bases))]
            every = zip((result, *rivals), bases, strict=True)
            new = [
                reweighted(*result_and_bases, changed, self._assignment.rubric)
                for result_and_bases in every
            ]
            if not new[0] or not all(new):
                return False
            result, unsaved = new[0], [copy.to_json() for copy in new if copy]
        self.reused += 1
        self._keep(entry, result, bases, unsaved)
        return True

    def _keep(
        self, entry: Entry, result: Result, bases: Sequence[Bases], unsaved: list[str]
    ) -> None:
        """`unsaved` is the JSON of the result, and then of each rival, unless they are stored.

        What the sheet says is applied afresh, even to a result that is reused.
        """
        flags = tuple(sorted({*result.flags} - FROM_LMS | {*entry.flags}))
        if (result.student, result.flags) != (entry.student, flags):
            result = replace(result, student=entry.student, flags=flags)
            unsaved = [result.to_json(), *unsaved[1:]]
        for copy, text in enumerate(unsaved):
            write_atomically(self._run.result_file(entry, copy), text)
        if unsaved:
            marked = {"weights": self._weights, "bases": bases}
            note = self._note(entry, unsaved[0], self._weights, bases)
            write_note(self._run.graded_note(entry), note | marked)
        self.results[entry.student.id] = result
        self.entries[entry.student.id] = replace(entry, earned=result.score)
        self._advance()

    def _note(self, entry: Entry, result_json: bytes | str, *marked: object) -> dict[str, str]:
        beside = [self._run.result_file(entry, copy) for copy in range(1, len(entry.facts))]
        beside += [path.with_suffix("") / name for path in beside for name in self._names]
        beside.append(self._run.repairs_file(entry))
        others = digest(b"".join(read_if_there(path) or b"" for path in beside))
        return {
            "settings": self._stamp,
            "upload": entry.upload,
            "result": digest(result_json),
            "beside": others,
            "marked": digest(json.dumps(marked)),
        }
