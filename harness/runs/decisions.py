"""The journal, and adjustments.csv as an editable view of it."""

import contextlib
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.model.flags import Flag
from harness.model.messages import InputError, listed
from harness.model.roster import COPY, TOTAL, Adjustment, Roster, Slot, Value
from harness.model.rubric import Rubric
from harness.runs import adjustments
from harness.runs.adjustments import BLANK_FILE, Adjustments, is_damaged, read_adjustments
from harness.runs.files import as_bytes, digest, read_if_there, write_atomically, write_if_changed
from harness.runs.folder import RunFolder
from harness.runs.journal import CSV, JOURNAL, MERGE, REMARKS, Event, Journal, scaled, someone
from harness.runs.spreadsheet_edits import edits_in, shown


class Earlier(NamedTuple):
    """What was decided before the run had a journal."""

    file: bytes
    uploads: Mapping[tuple[Slot, Value], str]  # That each row was about.


class Decisions:
    """As they stand with the file's edits. Only `save` writes, under the run's lock."""

    def __init__(
        self, run: RunFolder, roster: Roster, rubric: Rubric, earlier: Earlier | None = None
    ) -> None:
        self._run, self._rubric = run, rubric
        self._uploads = {entry.student.id: entry.upload for entry in roster.entries}
        self.notes: list[str] = []
        run.backups.refuse_if_replaced(JOURNAL)
        self.journal = Journal(run.backups.read(JOURNAL) or b"", str(run.path / JOURNAL))
        found = self.file_data = read_if_there(run.adjustments_file)
        last = read_if_there(run.last_adjustments_file) or (earlier.file if earlier else b"")
        if is_damaged(found, last):
            found = last
            self.notes += [adjustments.RESTORED] * bool(last or self.journal.events)
        self._view_data = found or BLANK_FILE.encode()
        self.view = self._read(self._view_data)
        self.notes += self.view.table.warnings if found != last else []
        self._written = set(self.view.rows) if found == last else self._slots_in(last)
        if found:
            self._take_edits(earlier.uploads if earlier else {}, is_changed=self.file_data != last)
        elif not self.journal.events:
            self._refuse_if_all_is_lost()
        self.journal.follow_through(rubric)

    def _read(self, data: bytes) -> Adjustments:
        return read_adjustments(data, self._rubric, self._uploads)

    def _slots_in(self, last: bytes) -> set[Slot]:
        with contextlib.suppress(InputError):
            return set(self._read(last).rows)
        return set(self.journal.standing)

    def _refuse_if_all_is_lost(self) -> None:
        grades = read_if_there(self._run.grades_file) or b""
        rows = csv.DictReader(io.StringIO(grades.decode("utf-8-sig", "replace")))
        with contextlib.suppress(csv.Error):
            if any(Flag.ADJUSTED in (row.get("flags") or "").split() for row in rows):
                raise InputError(
                    f'"{self._run.path}" had decisions, but {JOURNAL}, {adjustments.FILE_NAME} and '
                    "their copies are all gone. Put either back from a backup. To go on without "
                    "those decisions, delete grades.csv and run solgrade again."
                )

    def _take_edits(self, uploads: Mapping[tuple[Slot, Value], str], is_changed: bool) -> None:
        edits = edits_in(self.journal, self.view, self._listable(), self._written)
        for edit in edits.events:
            event = self.event(edit.slot, edit.new, someone(), CSV)
            upload = (edit.new and uploads.get((edit.slot, edit.new))) or event.upload
            event = replace(event, upload=upload, is_rival=edit.is_rival)
            self.journal.record(event, digest(self._view_data))
        self.notes += edits.notes
        if edits.missed and is_changed:
            names = listed([" ".join(slot) for slot in edits.missed], most=5)
            self.notes.append(
                f"{adjustments.FILE_NAME} was saved from an old copy, which lacked later decisions "
                f"({names}). They stand, and are back in the file. To remove one, open the file "
                "again and delete its row."
            )

    def _applies(self, slot: Slot) -> bool:
        return slot[0] in self._uploads and self.view.reader.knows(slot[1])

    def _listable(self) -> list[Slot]:
        """Those of someone whom the run lacks wait in the journal.

        One about a criterion that it lacks is a bad row, which holds the grade until it is renamed
        or deleted.
        """
        return [
            slot
            for slot in self.journal.standing
            if slot[0] in self._uploads
            if self._applies(slot) or slot in self._written or self._is_merged(slot)
        ]

    def _is_merged(self, slot: Slot) -> bool:
        last = self.journal.last_by_a_person(slot)
        return bool(last and last.via == MERGE) or slot in self.journal.rivals

    def _stranded(self, slot: Slot) -> list[Event]:
        """Of a criterion that the rubric lacks: what stands, and what is against it."""
        events = [self.journal.standing[slot], *self.journal.rivals.get(slot, ())]
        return [] if self._applies(slot) else [event for event in events if event.new]

    @property
    def stranded_notes(self) -> list[str]:
        def told(event: Event) -> str:
            score = event.new and event.new.score
            what = "a comment" if score is None else f"{score} of {event.out_of}"
            return f"{' '.join(event.slot)} ({what}, by {event.by})"

        names = [told(event) for slot in self._listable() for event in self._stranded(slot)]
        return [
            "These decisions are about criteria that the rubric no longer has, so their grades are "
            f"held: {listed(names, most=20)}. In {adjustments.FILE_NAME}, give each row the new "
            "name and a mark out of its worth, or delete it."
        ] * bool(names)

    def event(self, slot: Slot, value: Value | None, by: str, via: str) -> Event:
        made = Event(*slot, value, by, via, upload=self._upload_for(slot))
        return replace(made, out_of=self._rubric.worth(made.marked))

    def _upload_for(self, slot: Slot) -> str:
        """A mark is about one of the rival copies."""
        student, name = slot
        upload = self._uploads.get(student, "")
        choice = self.journal.value((student, Flag.RIVAL_COPIES))
        copy = str(choice and choice.score)
        is_mark = name in (TOTAL, *self._rubric.criterion_ids)
        is_other_copy = copy.startswith(COPY) and copy != f"{COPY}1"
        return f"{upload} {copy}" if is_mark and is_other_copy else upload

    def reweigh(self, rubric: Rubric) -> None:
        self._rubric = rubric
        self.journal.follow_through(rubric)

    def save(
        self, put_back: Mapping[Slot, Sequence[list[str]]] = {}, mending: Iterable[Slot] = ()
    ) -> None:
        """`mending` are bad rows that decisions replace; `put_back`, the same on undoing."""
        journal, view, mended = self.journal, self.view, set(mending)
        journal.follow_through(self._rubric)
        if journal.events:
            self._run.backups.write(JOURNAL, journal.data)
        changes = {}
        for slot in self._listable():
            value = journal.value(slot)
            if self._applies(slot):
                is_behind = slot not in view.bad and view.valid.get(slot) != shown(value)
            else:
                value = next((event.new for event in self._stranded(slot)), None)
                is_new = journal.history[slot][-1][0] > view.revision and self._is_merged(slot)
                is_behind = is_new or bool(value) != (slot in view.rows)
            if is_behind or slot in mended:
                changes[slot] = value
        data = self._view_data
        if changes or put_back:
            data = as_bytes(view.with_changes(changes, len(journal.events), put_back))
        try:
            if data != self.file_data:
                write_atomically(self._run.adjustments_file, data, durable=True)
        except PermissionError:
            self.notes.append(
                f"{adjustments.FILE_NAME} is locked, perhaps by a spreadsheet, so it lacks the "
                "latest decisions. They are saved, and will be written there once it is closed."
            )
            return
        self._run.last_adjustments_file.parent.mkdir(exist_ok=True)
        write_if_changed(self._run.last_adjustments_file, data)
        if data != self._view_data:
            self.view = self._read(data)
        self.file_data = self._view_data = data
        self._written = set(self.view.rows)

    def by_student(self) -> dict[str, dict[str, Adjustment]]:
        found: dict[str, dict[str, Adjustment]] = {}
        for slot in filter(self._applies, self.journal.history):
            event, worth = self.journal.standing.get(slot), self._rubric.worth(slot[1])
            rivals = tuple(self._rivals_of(slot, worth))
            if event and (event.new or rivals):
                score, comment, *_ = event.new or Value(None)
                is_of_work = slot[1] not in adjustments.ABOUT_THE_STUDENT
                stale = is_of_work and event.upload != self._upload_for(slot)
                made = Adjustment(*slot, score, comment, stale, event.signature, rivals)
                found.setdefault(slot[0], {})[slot[1]] = made
        return found

    def _rivals_of(self, slot: Slot, worth: float | None) -> Iterator[tuple[str, Value]]:
        """Also those of the reusable comments that it has."""
        value, journal = self.journal.value(slot), self.journal
        for rival in journal.rivals.get(slot, ()):
            yield rival.signature, scaled(rival, worth) if rival.new else Value(None)
        for remark in journal.kept(slot[1], value.remarks if value else ()):
            for rival in journal.rivals.get((REMARKS + slot[1], remark), ()):
                change = f'"{rival.new.comment}" at -{rival.new.score}' if rival.new else "deleted"
                yield rival.signature, Value(None, f"A reusable comment of theirs is {change}.")
