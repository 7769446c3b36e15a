"""Writing decisions to adjustments.csv without ever overwriting someone else's."""

import contextlib
import json
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from harness.desk.queue import Item, fault_group
from harness.model.errors import InputError
from harness.model.flags import DECIDABLE, Flag
from harness.model.phrases import counted
from harness.model.roster import ACCEPTED, TOTAL, WAIVED, Adjustment
from harness.store.adjustments import BadRowError, RowReader, Slot
from harness.store.files import digest, read_if_there, write_atomically
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook
from harness.views.publish import SIMILARITY_FILE, Publisher

Changes = Mapping[Slot, Adjustment | None]
LOG_FILE = "desk-log.jsonl"


class ConflictError(Exception):
    """What the TA was looking at is no longer so."""


@dataclass(frozen=True)
class Step:
    number: int
    summary: str
    url: str
    before: Changes
    after: Changes


class Desk:
    def __init__(self, run: RunFolder, default_rubric: str) -> None:
        self._run, self._default_rubric = run, default_rubric
        self.lock = threading.RLock()
        self.history: list[Step] = []
        self.publishing_error = ""
        self._steps_taken = 0
        self._loaded_roster: bytes | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Take in a regrade, or an edit that was made in a spreadsheet."""
        if not self._is_current():
            with self._writing():
                pass

    def _is_current(self) -> bool:
        return (
            self._loaded_roster is not None
            and self._loaded_roster == read_if_there(self._run.roster_file)
            and self.book.adjustments_data == read_if_there(self._run.adjustments_file)
        )

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        with self._run.locked():
            if self._loaded_roster != (stored := read_if_there(self._run.roster_file)):
                self.book = Gradebook(self._run, self._run.read_roster(), self._default_rubric)
                self.similarity = json.loads((self._run.path / SIMILARITY_FILE).read_bytes())
                self._publisher = Publisher(self.book, self.similarity)
                self._loaded_roster = stored
            elif not self._is_current():
                self.book.refresh()
            try:
                yield
            finally:
                self._publish()

    def _publish(self) -> None:
        try:
            self.uploads, self.publishing_error = self._publisher.publish_marks(), ""
        except OSError as error:
            self.publishing_error = (
                f'Decisions are saved, but "{error.filename}" is out of date: {error.strerror}. '
                "Close any program that has it open, and run `solgrade export`."
            )

    def seen(self, item: Item) -> str:
        """Sums up what a page shows of one item, to tell later whether it still holds."""
        shown = (item.mark.adjustments.get(name) for name in (item.item, TOTAL))
        machine = item.criterion and (item.criterion.score, item.criterion.max_score)
        return digest(ascii((item.mark.entry.upload, machine, *shown)))

    def reader(self) -> RowReader:
        return RowReader(self.book.rubric, ())

    def decide(self, student_id: str, name: str, form: Mapping[str, str]) -> None:
        with self._writing():
            mark = self.book.marks.get(student_id)
            if mark is None or form.get("seen") != self.seen(item := Item(mark, name)):
                raise ConflictError(
                    "This mark was changed meanwhile, in another tab, a spreadsheet or a regrade."
                )
            items = fault_group(self.book, item) if form.get("group") else [item]
            changes = dict(self._change(one, form) for one in items)
            valid = self.book.adjustments.valid
            changes = {s: new for s, new in changes.items() if s[0] == student_id or s not in valid}
            before = {slot: valid.get(slot) for slot in changes}
            self._apply(changes)
            self._steps_taken += 1
            who = mark.student.name if len(changes) == 1 else counted(len(changes), "student")
            self.history.append(
                Step(self._steps_taken, f"{name}, {who}", item.url, before, changes)
            )

    def _change(self, item: Item, form: Mapping[str, str]) -> tuple[Slot, Adjustment | None]:
        action, score = form.get("action"), form.get("score", "").strip()
        slot, comment = (item.mark.student.id, item.item), form.get("comment", "").strip()
        if action == "clear":
            return slot, None
        if action == "waive" and item.item == Flag.LATE:
            score = WAIVED
        elif action == "accept" or not score:
            score = _as_it_stands(item)
        elif item.item in DECIDABLE:
            slot = (slot[0], TOTAL)
        try:
            return slot, self.reader().adjustment(slot, score, comment)
        except BadRowError as error:
            raise InputError(str(error)[:1].upper() + str(error)[1:]) from None

    def undo(self, number: str) -> str:
        """Returns the page of the item that is open again."""
        with self._writing():
            if not self.history or str(self.history[-1].number) != number:
                raise ConflictError("That is no longer the latest decision.")
            step = self.history[-1]
            if any(
                self.book.adjustments.valid.get(slot) != one for slot, one in step.after.items()
            ):
                self.history.pop()
                raise ConflictError("That decision has been changed since, so it was not undone.")
            self._apply(step.before, reconfirming=False)
            return self.history.pop().url

    def _apply(self, changes: Changes, reconfirming: bool = True) -> None:
        text = self.book.adjustments.with_changes(changes)
        if not self._is_current():
            raise ConflictError("adjustments.csv was saved by another program just now.")
        write_atomically(self._run.adjustments_file, text, durable=True)
        self.book.refresh(filter(None, changes.values()) if reconfirming else ())
        # A spreadsheet that saves an old copy can drop decisions. This is where to find them.
        with contextlib.suppress(OSError), open(self._run.path / LOG_FILE, "a") as log:
            for slot, one in changes.items():
                print(json.dumps([*slot, *([one.score, one.comment] if one else [])]), file=log)

    def warnings(self) -> list[str]:
        name = self._run.adjustments_file.name
        is_open = any((self._run.path / lock).exists() for lock in (f"~${name}", f".~lock.{name}#"))
        note = f"{name} is open in a spreadsheet. Saving it there would drop decisions made here."
        return [
            *filter(None, [self.publishing_error, note * is_open]),
            *self.book.adjustments.problems,
        ]


def _as_it_stands(item: Item) -> str:
    decided = item.mark.adjustments.get(item.item)
    if decided and decided.score is not None:
        return str(decided.score)
    if item.item in DECIDABLE:
        return ACCEPTED
    return str(item.mark.scores.get(item.item, item.mark.score or 0))
