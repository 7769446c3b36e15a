"""Making decisions at the desk, and undoing them, without ever overwriting someone else's."""

import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from harness.desk.forms import Changes, Form, changes_in
from harness.desk.live_run import LiveRun
from harness.desk.queue import Item, Scope, decided_together, fault_group
from harness.desk.remarks_form import remark_changes, rows_of
from harness.desk.save_summary import decisions_in_words, marks_in_words
from harness.model.roster import TOTAL, FinalMark, Slot
from harness.runs.files import digest
from harness.runs.journal import DESK, REMARKS, Event, someone
from harness.runs.undo import Step, new_id, reversal, state_of, steps_of, still_stands


class ConflictError(Exception):
    """What the TA was looking at is no longer so."""


class Desk:
    def __init__(self, run: LiveRun, name: str = "") -> None:
        self.run, self.name, self.scope = run, name or someone(), Scope()
        self.lock = threading.Lock()
        self.said = ""  # What the last save did. It is on every page, until the next.
        self._skipped: set[str] = set()  # Steps that were found to have been changed since.

    @property
    def marks(self) -> list[FinalMark]:
        return self.scope.marks(self.run.book)

    def group_of(self, item: Item) -> list[Item]:
        book = self.run.book
        return decided_together(book, item) or fault_group(book, self.marks, item)

    def seen(self, item: Item) -> str:
        """Sums up what a page shows of one item, to tell later whether it still holds."""
        shown = (self._written((item.mark.student.id, name)) for name in (item.name, TOTAL))
        own = item.criterion
        machine = own and (own.score, own.max_score, own.likeliest)
        remarks = self.seen_remarks(item.name)
        return digest(ascii((item.mark.entry.upload, machine, *shown, remarks)))

    def seen_remarks(self, criterion: str) -> str:
        rows = rows_of(self.run.book.decisions.journal, criterion)
        return digest(ascii([(key, self._written((REMARKS + criterion, key))) for key in rows]))

    def _written(self, slot: Slot) -> str:
        """What stands. A row that cannot be applied is still someone's edit."""
        return ascii((state_of(self.run.book.decisions.journal, slot), self._bad_rows(slot)))

    def _bad_rows(self, slot: Slot) -> list[list[str]]:
        view = self.run.book.decisions.view
        return [row.cells for row in view.rows.get(slot, ())] if slot in view.bad else []

    def decide(self, student_id: str, name: str, form: Form) -> None:
        with self.run.writing():
            mark = self.run.book.marks.get(student_id)
            if mark is None or form.get("seen") != self.seen(item := Item(mark, name)):
                raise ConflictError(
                    "This mark was changed meanwhile, in another tab, a spreadsheet or a regrade."
                    + (_what_stands(mark, name) if mark else "")
                )
            items = self.group_of(item) if form.get("group") else [item]
            if form.get("group") and form["group"] != group_token(items):
                raise ConflictError("This group was changed meanwhile. Look, and tick it again.")
            self._make(changes_in(form, items, self.run.book), is_for_group=len(items) > 1)

    def edit_remarks(self, criterion: str, form: Form) -> None:
        with self.run.writing():
            if form.get("seen") != self.seen_remarks(criterion):
                raise ConflictError("These comments were changed meanwhile.")
            self._make(remark_changes(form, criterion, self.run.book))

    def _make(self, changes: Changes, is_for_group: bool = False) -> None:
        decisions, group = self.run.book.decisions, new_id() if is_for_group else ""
        # Each is made as its turn comes, since a mark is about the copy that was chosen before it.
        events = (
            replace(decisions.event(slot, value, self.name, DESK), group=group)
            for slot, value in changes.items()
        )
        self._commit("Saved", events)

    def steps(self) -> tuple[Step | None, Step | None]:
        """What an undo, and a redo, would reverse."""
        done, undone = steps_of(self.run.book.decisions.journal, self.name, self._skipped)
        return done[-1] if done else None, undone[-1] if undone else None

    def reverse(self, step_id: str, is_redo: bool) -> str:
        """Returns the page that shows what it changed."""
        with self.run.writing():
            step, journal = self.steps()[is_redo], self.run.book.decisions.journal
            if not step or step.id != step_id:
                raise ConflictError("That is no longer the latest decision.")
            had_rows = self._rows_put_back_by(step)
            has_other_rows = any(
                self._bad_rows(slot) != had_rows.get(slot, []) for slot in step.slots
            )
            verb = "Redone" if is_redo else "Undone"
            if has_other_rows or not still_stands(journal, step):
                self._skipped.add(step.id)
                raise ConflictError("That decision has been changed since.")
            what = "" if is_redo else self.in_words(step)
            self._commit(verb, reversal(journal, step, self.name), step.bad_rows, what)
            return self._page_of(step)

    def _rows_put_back_by(self, step: Step) -> dict[Slot, list[list[str]]]:
        events = self.run.book.decisions.journal.events if step.undoes else ()
        return Step(
            "", "", 0, events=[event for event in events if event.step == step.undoes]
        ).bad_rows

    def in_words(self, step: Step) -> str:
        decided = {event.slot: event.new for event in step.events if not event.is_rival}
        return decisions_in_words(decided, self.run.book)

    def _page_of(self, step: Step) -> str:
        marks = self.run.book.marks
        for who, name in step.slots:
            if mark := marks.get(who):
                # A total is typed at the flag that it settles.
                is_at_flag = name == TOTAL and name not in mark.adjustments and mark.open_items
                return Item(mark, mark.open_items[0] if is_at_flag else name).url
        event = step.events[0]
        return comments_url(event.marked) if event.student.startswith(REMARKS) else "queue.html"

    def _commit(
        self,
        verb: str,
        events: Iterable[Event],
        put_back: Mapping[Slot, Sequence[list[str]]] = {},
        what: str = "",
    ) -> None:
        if not self.run.is_current():
            raise ConflictError("adjustments.csv was saved by another program just now.")
        book, step = self.run.book, new_id()
        before, replaced = dict(book.marks), dict[Slot, list[list[str]]]()
        with self.run.deciding() as decisions:
            for event in events:
                rows = replaced[event.slot] = self._bad_rows(event.slot)
                bad_rows = json.dumps(rows) if rows else ""
                decisions.journal.record(replace(event, step=step, bad_rows=bad_rows))
            decisions.save(put_back, [slot for slot, rows in replaced.items() if rows])
        # From what now stands, so that it cannot say more than was done.
        standing = {slot: book.decisions.journal.value(slot) for slot in replaced}
        what = what or decisions_in_words(standing, book)
        self.said = f"{verb}: {what}. {marks_in_words(list(replaced), before, book)}"


def _what_stands(mark: FinalMark, name: str) -> str:
    said = ""
    for decision in filter(None, map(mark.adjustments.get, dict.fromkeys((name, TOTAL)))):
        score = "no mark" if decision.score is None else decision.score
        comment = f', "{decision.comment}"' if decision.comment else ""
        said += f" {decision.criterion} now has {score}{comment} ({decision.by})."
    return said


def comments_url(criterion: str, back_to: str = "") -> str:
    """`back_to` is the key of the student who was being marked."""
    student = f"&student={quote(back_to)}" if back_to else ""
    return f"comments.html?item={quote(criterion)}{student}"


def group_token(items: Sequence[Item]) -> str:
    return digest(ascii([item.slot for item in items]))
