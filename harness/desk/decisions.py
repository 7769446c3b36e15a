"""Writing decisions to adjustments.csv without ever overwriting someone else's."""

import contextlib
import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from harness.desk.live_run import LiveRun
from harness.desk.queue import Item, fault_group
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import InputError, counted
from harness.model.roster import ACCEPTED, TOTAL, WAIVED, Adjustment
from harness.store.adjustments import BadRowError, RowReader, Slot
from harness.store.files import digest, write_atomically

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
    written: Mapping[Slot, str]


class Desk:
    def __init__(self, run: LiveRun) -> None:
        self.run = run
        self.lock = threading.Lock()
        self.history: list[Step] = []
        self._step_numbers = count(1)

    def seen(self, item: Item) -> str:
        """Sums up what a page shows of one item, to tell later whether it still holds."""
        shown = (self._written((item.mark.student.id, name)) for name in (item.item, TOTAL))
        machine = item.criterion and (item.criterion.score, item.criterion.max_score)
        return digest(ascii((item.mark.entry.upload, machine, *shown)))

    def _written(self, slot: Slot) -> str:
        """What the file says. A row that cannot be applied is still someone's edit."""
        found = self.run.book.adjustments
        rows = found.rows.get(slot, ()) if slot[0] in found.students_with_problems else ()
        return ascii((found.valid.get(slot), [row.cells for row in rows]))

    def decide(self, student_id: str, name: str, form: Mapping[str, str]) -> None:
        with self.run.writing():
            book = self.run.book
            mark = book.marks.get(student_id)
            if mark is None or form.get("seen") != self.seen(item := Item(mark, name)):
                raise ConflictError(
                    "This mark was changed meanwhile, in another tab, a spreadsheet or a regrade."
                )
            is_for_group = bool(form.get("group")) and form.get("action") != "clear"
            items = fault_group(book, item) if is_for_group else [item]
            if is_for_group and form["group"] != str(len(items)):
                raise ConflictError("This group was changed meanwhile.")
            reader, taken = RowReader(book.rubric, ()), book.adjustments.rows
            changes = {
                slot: new
                for slot, new in (_change(one, form, reader) for one in items)
                if slot[0] == student_id or slot not in taken
            }
            before = {slot: book.adjustments.valid.get(slot) for slot in changes}
            self._apply(changes)
            who = mark.student.name if len(changes) == 1 else counted(len(changes), "student")
            summary = f"{_in_words(*next(iter(changes.items())), form)}, for {who}"
            written = {slot: self._written(slot) for slot in changes}
            self.history.append(Step(next(self._step_numbers), summary, item.url, before, written))

    def undo(self, number: str) -> str:
        """Returns the page of the item that is open again."""
        with self.run.writing():
            if not self.history or str(self.history[-1].number) != number:
                raise ConflictError("That is no longer the latest decision.")
            step = self.history[-1]
            if any(self._written(slot) != then for slot, then in step.written.items()):
                self.history.pop()
                raise ConflictError("That decision has been changed since, so it was not undone.")
            self._apply(step.before, reconfirming=False)
            return self.history.pop().url

    def _apply(self, changes: Changes, reconfirming: bool = True) -> None:
        folder, text = self.run.folder, self.run.book.adjustments.with_changes(changes)
        if not self.run.is_current():
            raise ConflictError("adjustments.csv was saved by another program just now.")
        write_atomically(folder.adjustments_file, text, durable=True)
        self.run.refresh(filter(None, changes.values()) if reconfirming else ())
        # A spreadsheet that saves an old copy can drop decisions. This is where to find them.
        with contextlib.suppress(OSError), open(folder.path / LOG_FILE, "a") as log:
            for slot, one in changes.items():
                print(json.dumps([*slot, *([one.score, one.comment] if one else [])]), file=log)


def _change(
    item: Item, form: Mapping[str, str], reader: RowReader
) -> tuple[Slot, Adjustment | None]:
    action, score = form.get("action"), form.get("score", "").strip()
    slot = (item.mark.student.id, item.item)
    comment = form.get("comment", "").strip().replace("\r\n", "\n")
    if action == "clear":
        return slot, None
    if action == "waive" and item.item == Flag.LATE:
        score = WAIVED
    elif action == "accept" or not score:
        score = _as_it_stands(item)
    elif item.item in DECIDABLE:
        slot = (slot[0], TOTAL)
    try:
        return slot, reader.adjustment(slot, score, comment)
    except BadRowError as error:
        raise InputError(str(error)[:1].upper() + str(error)[1:]) from None


def _as_it_stands(item: Item) -> str:
    decided = item.mark.adjustments.get(item.item)
    if decided and decided.score is not None:
        return str(decided.score)
    return ACCEPTED if item.item in DECIDABLE else str(item.score or 0)


def _in_words(slot: Slot, new: Adjustment | None, form: Mapping[str, str]) -> str:
    if new is None:
        return f"{slot[1]} cleared"
    if isinstance(new.score, str):
        return f"{slot[1]} {new.score}"
    is_typed = form.get("action") != "accept" and form.get("score", "").strip()
    return f"{slot[1]} set to {new.score}" if is_typed else f"{slot[1]} accepted"
