"""Making decisions at the desk, and undoing them, without ever overwriting someone else's."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from harness.desk.forms import Changes, Form, changes_in, remark_in
from harness.desk.live_run import LiveRun
from harness.desk.queue import Item, Scope, fault_group
from harness.model.messages import listed
from harness.model.roster import TOTAL, FinalMark, Slot
from harness.store.files import digest
from harness.store.journal import DESK, REMARKS, UNDO, Event, someone

MAX_NAMED = 200


class ConflictError(Exception):
    """What the TA was looking at is no longer so."""


@dataclass(frozen=True)
class Step:
    number: int
    summary: str
    url: str
    undoing: Sequence[Event]  # These put back what stood, with its upload and its rivals.
    bad_rows: Mapping[Slot, Sequence[list[str]]]  # That the step replaced.
    written: Mapping[Slot, str]


class Desk:
    def __init__(self, run: LiveRun, name: str = "") -> None:
        self.run, self.name, self.scope = run, name or someone(), Scope()
        self.lock = threading.Lock()
        self.history: list[Step] = []
        self.undone = ""  # Said on every page, until the next decision.
        self._step_numbers = count(1)

    @property
    def marks(self) -> list[FinalMark]:
        return self.scope.marks(self.run.book)

    def group_of(self, item: Item) -> list[Item]:
        return fault_group(self.run.book, self.marks, item)

    def seen(self, item: Item) -> str:
        """Sums up what a page shows of one item, to tell later whether it still holds."""
        shown = (self._written((item.mark.student.id, name)) for name in (item.name, TOTAL))
        own = item.criterion
        machine = own and (own.score, own.max_score, own.likeliest)
        remarks = self.seen_remarks(item.name)
        return digest(ascii((item.mark.entry.upload, machine, *shown, remarks)))

    def seen_remarks(self, criterion: str) -> str:
        return digest(ascii(self.run.book.decisions.journal.remarks(criterion)))

    def _written(self, slot: Slot) -> str:
        """What stands. A row that cannot be applied is still someone's edit."""
        journal = self.run.book.decisions.journal
        own = journal.last_by_a_person(slot)
        rivals = [one.id for one in journal.rivals.get(slot, ())]
        value = own and own.new
        return ascii((value, value and own and own.upload, rivals, self._bad_rows(slot)))

    def _bad_rows(self, slot: Slot) -> list[list[str]]:
        view = self.run.book.decisions.view
        return [row.cells for row in view.rows.get(slot, ())] if slot in view.bad else []

    def decide(self, student_id: str, name: str, form: Form) -> None:
        with self.run.writing():
            mark = self.run.book.marks.get(student_id)
            if mark is None or form.get("seen") != self.seen(item := Item(mark, name)):
                raise ConflictError(
                    "This mark was changed meanwhile, in another tab, a spreadsheet or a regrade."
                )
            is_for_group = bool(form.get("group")) and form.get("action") != "clear"
            items = self.group_of(item) if is_for_group else [item]
            if is_for_group and form["group"] != group_token(items):
                raise ConflictError("This group was changed meanwhile.")
            changes = changes_in(form, items, self.run.book)
            # A total that is typed for a group spares those who have one.
            taken = self.run.book.decisions.view.rows
            free = {s: new for s, new in changes.items() if s[0] == student_id or s not in taken}
            self._make(free, item.url)

    def edit_remark(self, criterion: str, form: Form, url: str) -> None:
        with self.run.writing():
            decisions, remark = self.run.book.decisions, form.get("remark", "")
            is_known = remark in decisions.journal.remarks(criterion)
            if not is_known or form.get("seen") != self.seen_remarks(criterion):
                raise ConflictError("These comments were changed meanwhile.")
            is_kept = form.get("action") != "clear"
            value = remark_in(form, criterion, decisions.view.reader) if is_kept else None
            self._make({(REMARKS + criterion, remark): value}, url)

    def _make(self, changes: Changes, url: str) -> None:
        decisions, before = self.run.book.decisions, dict(self.run.book.marks)
        undoing = [one for slot in changes for one in self._putting_back(slot)]
        bad_rows = {slot: rows for slot in changes if (rows := self._bad_rows(slot))}
        events = [decisions.event(slot, value, self.name, DESK) for slot, value in changes.items()]
        self._commit(events, mending=bad_rows)
        written = {slot: self._written(slot) for slot in changes}
        number, summary = next(self._step_numbers), self._in_words(changes, before)
        self.history.append(Step(number, summary, url, undoing, bad_rows, written))
        self.undone = ""

    def _putting_back(self, slot: Slot) -> list[Event]:
        decisions = self.run.book.decisions
        own = decisions.journal.last_by_a_person(slot)
        blank = decisions.event(slot, None, self.name, UNDO)
        back = replace(blank, new=own.new, out_of=own.out_of, upload=own.upload) if own else blank
        return [back, *decisions.journal.rivals.get(slot, ())]

    def undo(self, number: str) -> str:
        """Returns the page of the item that is open again."""
        with self.run.writing():
            if not self.history or str(self.history[-1].number) != number:
                raise ConflictError("That is no longer the latest decision.")
            step = self.history[-1]
            if any(self._written(slot) != then for slot, then in step.written.items()):
                self.history.pop()
                raise ConflictError("That decision has been changed since, so it was not undone.")
            self._commit(step.undoing, put_back=step.bad_rows)
            self.undone = self.history.pop().summary
            return step.url

    def _commit(
        self,
        events: Sequence[Event],
        put_back: Mapping[Slot, Sequence[list[str]]] = {},
        mending: Iterable[Slot] = (),
    ) -> None:
        if not self.run.is_current():
            raise ConflictError("adjustments.csv was saved by another program just now.")
        with self.run.deciding() as decisions:
            for event in events:
                decisions.journal.record(event)
            decisions.save(put_back, mending)

    def _in_words(self, changes: Changes, before: Mapping[str, FinalMark]) -> str:
        """From what now stands, so that it cannot say more than was done."""
        book = self.run.book
        told: dict[str, list[str]] = {}
        for who, name in (slot for slot in changes if slot[0] in book.marks):
            value = book.decisions.journal.value((who, name))
            score = value and value.score
            what = f"set to {score}" if isinstance(score, int | float) else score or "commented on"
            told.setdefault(f"{name} {what if value else 'cleared'}", []).append(who)
        moved = [who for who, mark in book.marks.items() if mark is not before[who]]
        return "; ".join(
            f"{what}, for {listed([book.marks[x].label for x in students], MAX_NAMED) or 'no one'}"
            for what, students in (told or {"a reusable comment changed": moved}).items()
        )


def group_token(items: Sequence[Item]) -> str:
    return digest(ascii([one.slot for one in items]))
