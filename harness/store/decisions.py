"""The journal, and adjustments.csv as an editable view of it.

The file's header says how long the journal was when the file was written. So a row that is missing
because a spreadsheet saved an old copy can be told from one that somebody deleted.
"""

import ast
import contextlib
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from harness.intake.tables import to_csv
from harness.model.flags import Flag
from harness.model.messages import InputError, listed
from harness.model.roster import COPY, TOTAL, Adjustment, Roster, Slot, Value
from harness.model.rubric import Rubric
from harness.store import adjustments
from harness.store.adjustments import BLANK_FILE, COLUMNS, Adjustments, read_adjustments
from harness.store.files import as_bytes, digest, read_if_there, write_atomically, write_if_changed
from harness.store.folder import RunFolder
from harness.store.journal import CSV, JOURNAL, REMARKS, REWEIGHTED, Event, Journal, scaled, someone
from harness.store.notes import read_note
from harness.store.twins import KEPT

_DECIDED_ON = "decided-on.json"  # From before the journal: the upload that each row was about.


class Decisions:
    """Making one takes in any edits to the file. Only `save` writes, under the run's lock."""

    def __init__(self, run: RunFolder, roster: Roster, rubric: Rubric) -> None:
        self._run, self._rubric = run, rubric
        self._uploads = {entry.student.id: entry.upload for entry in roster.entries}
        self._last_seen = run.path / KEPT / adjustments.FILE_NAME
        self.notes: list[str] = []
        run.twins.refuse_if_replaced(JOURNAL)
        stored = run.twins.read(JOURNAL) or b""
        self.journal = Journal(stored, str(run.path / JOURNAL))
        self._older = {} if self.journal.events else read_note(run.path / _DECIDED_ON)
        self.file_data = read_if_there(run.adjustments_file)
        found = self._undamaged(self.file_data)
        self._view_data = found or BLANK_FILE.encode()
        self.view = self._read(self._view_data)
        if found:
            self._take_edits()
        elif not self.journal.events:
            self._refuse_if_all_is_lost()

    def _read(self, data: bytes) -> Adjustments:
        return read_adjustments(data, self._rubric, self._uploads)

    def _undamaged(self, data: bytes | None) -> bytes:
        last = read_if_there(self._last_seen) or self._older_file()
        # Whole rows may be deleted from the end. No editor stops in the middle of one.
        rest = last.removeprefix(data) if data and last.startswith(data) else b"\n"
        is_cut = data and rest and not data.endswith(b"\n") and rest[:1] not in b"\r\n"
        if data and data.strip(b"\0\r\n \xef\xbb\xbf") and not is_cut:
            return data
        if last not in (b"", BLANK_FILE.encode()) or self.journal.events:
            self.notes.append(f"{adjustments.FILE_NAME} was missing or cut short, and is restored.")
        return last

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

    def _older_file(self) -> bytes:
        with contextlib.suppress(ValueError, SyntaxError, TypeError):
            rows = ([str(x) for x in ast.literal_eval(one)] for one in self._older)
            rows = ([*row[:2], "" if row[2] == "None" else row[2], *row[3:]] for row in rows)
            return as_bytes(to_csv([COLUMNS, *rows])) if self._older else b""
        return b""

    def _take_edits(self) -> None:
        journal, view, file = self.journal, self.view, digest(self._view_data)
        seen = max([view.revision, *self._revisions_shown()])
        restored, first = [], len(journal.events)
        reweighted = {one.criterion for one in journal.events[seen:] if one.via == REWEIGHTED}
        # The choice of a copy comes first, because the other decisions are about that copy.
        slots = dict.fromkeys([*view.valid, *journal.standing])
        for slot in sorted(slots, key=lambda slot: slot[1] != Flag.RIVAL_COPIES):
            typed, standing = view.valid.get(slot), _shown(journal.value(slot))
            if typed == standing or slot in view.bad or not self._is_in_view(slot):
                continue
            later = [event for number, event in journal.history.get(slot, ()) if number > seen]
            unseen = [one for one in later if one.via != CSV or one.is_rival]
            if unseen and any(typed in (_shown(one.old), _shown(one.new)) for one in later):
                restored.append(slot)
                continue
            upload = self._older.get(ascii([*slot, *typed[:2]])) if typed else None
            event = self.event(slot, self._with_remarks(slot, typed), someone(), CSV)
            journal.record(
                replace(event, upload=upload or event.upload, is_rival=bool(unseen)), file
            )
        self._tell_of([one for one in journal.events[first:] if not one.is_rival], reweighted)
        if restored and self.file_data != read_if_there(self._last_seen):
            names = listed([" ".join(slot) for slot in restored], most=5)
            self.notes.append(
                f"{adjustments.FILE_NAME} was saved from an old copy, which lacked later decisions "
                f"({names}). They stand, and are back in the file. To remove one, open the file "
                "again and delete its row."
            )

    def _with_remarks(self, slot: Slot, typed: Value | None) -> Value | None:
        """An edit to the marker's own words leaves the reusable comments on."""
        was = self.journal.value(slot)
        if typed and was and was.remarks and typed.score == was.score:
            reused = was.comment.removesuffix(was.own_comment).strip()
            if typed.comment.startswith(reused):
                own = typed.comment.removeprefix(reused).strip()
                return was._replace(comment=typed.comment, own_comment=own)
        return typed

    def _tell_of(self, edits: Sequence[Event], reweighted: set[str]) -> None:
        """Edits that may do more than was meant."""
        for said, events in (
            ("no longer has these rows, so they are undecided", [x for x in edits if not x.new]),
            (
                "was saved from a copy made before a reweighting. Check that these are out of the "
                "new marks",
                [x for x in edits if x.new and x.criterion in reweighted],
            ),
            (
                "has changed these, so they no longer follow their reusable comments",
                [x for x in edits if x.new and x.old and x.old.remarks and not x.new.remarks],
            ),
        ):
            if names := [f"{' '.join(one.slot)}{_score_in(one)}" for one in events]:
                self.notes.append(f"{adjustments.FILE_NAME} {said}: {listed(names, most=20)}.")

    def _revisions_shown(self) -> Iterable[int]:
        """A file whose header was retyped has still seen the decisions that it holds."""
        for slot, typed in () if self.view.revision else self.view.valid.items():
            history = self.journal.history.get(slot, ())
            first = next(((n, one) for n, one in history if _shown(one.new) == typed), None)
            yield from [first[0]] if first and first[1].via != CSV else []

    def _is_in_view(self, slot: Slot) -> bool:
        """Decisions about someone or something that the run no longer has wait in the journal."""
        return slot[0] in self._uploads and self.view.reader.knows(slot[1])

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
            self._run.twins.write(JOURNAL, journal.data)
        changes = {
            slot: journal.value(slot)
            for slot in journal.standing
            if not slot[0].startswith(REMARKS) and self._is_in_view(slot)
            if slot in mended
            or (slot not in view.bad and view.valid.get(slot) != _shown(journal.value(slot)))
        }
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
        self._last_seen.parent.mkdir(exist_ok=True)
        write_if_changed(self._last_seen, data)
        if data != self._view_data:
            self.view = self._read(data)
        self.file_data = self._view_data = data

    def by_student(self) -> dict[str, dict[str, Adjustment]]:
        found: dict[str, dict[str, Adjustment]] = {}
        for slot in filter(self._is_in_view, self.journal.history):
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
        for one in journal.rivals.get(slot, ()):
            yield one.signature, scaled(one, worth) if one.new else Value(None)
        for remark in journal.kept(slot[1], value.remarks if value else ()):
            for one in journal.rivals.get((REMARKS + slot[1], remark), ()):
                change = f'"{one.new.comment}" at -{one.new.score}' if one.new else "deleted"
                yield one.signature, Value(None, f"A reusable comment of theirs is {change}.")


def _score_in(event: Event) -> str:
    value = event.new or event.old
    if not value or value.score is None:
        return ""
    return f" ({value.score})" if event.new else f" (was {value.score})"


def _shown(value: Value | None) -> Value | None:
    """As much of it as a row of the file holds."""
    return value and Value(value.score, value.comment)
