"""What each of the desk's pages shows, and where each decision leads."""

from typing import Any

import flask
from flask.typing import ResponseReturnValue

from harness.desk.decisions import Desk, comments_url, group_token
from harness.desk.forms import rivals_of, shown_fields, ticked
from harness.desk.queue import Item, Scope, decided_together, queue_groups, scopes_in
from harness.desk.remarks_form import rows_of
from harness.marks.lateness import counts_days
from harness.model.flags import DECIDABLE, Flag
from harness.model.roster import BONUS, EXTENSION, TOTAL, FinalMark, Value
from harness.reports import figures, pages
from harness.reports.faults import repair_of
from harness.reports.html_templates import render
from harness.runs.gradebook import Gradebook
from harness.runs.journal import REMARKS, Event, scaled

QUEUE = "queue.html"


class Site:
    def __init__(self, desk: Desk, root: str) -> None:
        self.desk, self._run, self._root = desk, desk.run, root

    def queue(self) -> str:
        self._run.publish()  # This page says that the upload files are ready.
        book, asked = self._run.book, flask.request.args
        scopes = scopes_in(book)
        if "part" in asked:
            chosen = Scope(asked["part"], asked.get("name", ""))
            self.desk.scope = chosen if chosen in scopes else Scope()
        groups = queue_groups(self.desk.marks)
        waiting = sum(len(mark.open_items) for mark in book.marks.values())
        return render(
            QUEUE,
            book,
            desk=self._context(),
            groups=groups,
            all_late=self._all_late(groups),
            scopes=scopes,
            elsewhere=waiting - sum(map(len, groups)),
            uploads=self._run.uploads,
            standing_out=figures.pairs_standing_out(self._run.similarity),
        )

    def _all_late(self, groups: list[list[Item]]) -> dict[str, Any] | None:
        """With no late policy: the form that decides all the late work that no one has touched."""
        late = (item for group in groups for item in group if item.name == Flag.LATE)
        first = next((item for item in late if not item.decision), None)
        if first is None or self._run.book.rubric.late.policy:
            return None
        group = self.desk.group_of(first)
        seen, token = self.desk.seen(first), group_token(group)
        return {"first": first, "count": len(group), "seen": seen, "token": token}

    def whole_class(self) -> str:
        book, similarity = self._run.book, self._run.similarity
        return pages.class_page(book, book.marks.values(), similarity, desk=self._context())

    def pair(self, number: int) -> str:
        book, similarity = self._run.book, self._run.similarity
        if not 1 <= number <= pages.count_similar_pages(similarity):
            flask.abort(404)
        return pages.pair_page(book, similarity, number - 1, desk=self._context())

    def feedback(self, key: str) -> str:
        return pages.feedback_page(self._run.book, self._mark(key) or flask.abort(404))

    def student(self, key: str) -> str:
        mark = self._mark(key) or flask.abort(404)
        name = flask.request.args.get("item") or next(iter(mark.open_items), None)
        focus = self._focus(_item(mark, name) or flask.abort(404)) if name else None
        book = self._run.book
        pairs = pages.pairs_by_student(book, self._run.similarity).get(mark.student.id, [])
        return pages.student_page(book, mark, pairs, desk=self._context(focus))

    def comments(self) -> str:
        book, name = self._run.book, flask.request.args.get("item", "")
        if name not in book.rubric.manual:
            flask.abort(404)
        journal = book.decisions.journal
        given = [(mark, journal.value((who, name))) for who, mark in book.marks.items()]
        kept = [(mark, journal.kept(name, own.remarks)) for mark, own in given if own]
        remarks = [
            {
                "id": key,
                "value": value,
                "students": [mark for mark, own in kept if key in own],
                "rivals": [
                    self._rival(event) for event in journal.rivals.get((REMARKS + name, key), ())
                ],
            }
            for key, value in rows_of(journal, name).items()
        ]
        came_from = self._mark(flask.request.args.get("student"))
        return render(
            "comments.html",
            book,
            desk=self._context(),
            item=name,
            remarks=remarks,
            seen=self.desk.seen_remarks(name),
            back=Item(came_from, name) if came_from else None,
        )

    def edit_comments(self) -> ResponseReturnValue:
        name = flask.request.form.get("item", "")
        self.desk.edit_remarks(name, flask.request.form)
        page = comments_url(name, flask.request.form.get("student", ""))
        return flask.redirect(self._root + page, 303)

    def decide(self) -> ResponseReturnValue:
        item = self._posted_item() or flask.abort(404)
        before, after = self._around(item)
        self.desk.decide(item.mark.student.id, item.name, flask.request.form)
        still_open = {(mark.student.id, n) for mark in self.desk.marks for n in mark.open_items}
        target = item.url
        if item.name in item.mark.open_items and item.slot not in still_open:
            waiting = (other.url for other in (*after, *before) if other.slot in still_open)
            target = next(waiting, QUEUE)
        return flask.redirect(self._root + target, 303)

    def reverse(self, is_redo: bool) -> ResponseReturnValue:
        page = self.desk.reverse(flask.request.form.get("step", ""), is_redo)
        return flask.redirect(self._root + page, 303)

    def refusal(self, reason: str) -> str:
        """The desk's script shows only the reason, on the page that is open."""
        return render("refusal.html", self._run.book, root=self._root, reason=reason)

    def _rival(self, event: Event) -> dict[str, Any]:
        book = self._run.book
        is_remark = event.student.startswith(REMARKS)
        value = scaled(event, book.rubric.worth(event.marked)) if event.new else None
        about = book.decisions.journal.value(event.slot) if is_remark else None
        return {
            "by": event.signature,
            "value": value or Value(None),
            "is_remark": is_remark,
            "about": about.comment if about else "",
        }

    def _context(self, focus: dict[str, Any] | None = None) -> dict[str, Any]:
        undo, redo = self.desk.steps()
        return {
            "waiting": sum(len(mark.open_items) for mark in self.desk.marks),
            "undo": undo,
            "redo": redo,
            "said": self.desk.said or (f"Last saved: {self.desk.in_words(undo)}." if undo else ""),
            "name": self.desk.name,
            "scope": self.desk.scope,
            "manual": self._run.book.rubric.manual,
            "warnings": self._run.warnings(),
            "decidable": DECIDABLE,
            "focus": focus,
        }

    def _mark(self, key: str | None) -> FinalMark | None:
        return next((mark for mark in self._run.book.marks.values() if mark.entry.key == key), None)

    def _posted_item(self) -> Item | None:
        mark = self._mark(flask.request.form.get("student"))
        return _item(mark, flask.request.form.get("item", "")) if mark else None

    def _around(self, item: Item) -> tuple[list[Item], list[Item]]:
        """The items before and after one. A manual one goes through the whole class."""
        order = {queued.slot: queued for group in queue_groups(self.desk.marks) for queued in group}
        if item.name in self._run.book.rubric.manual:
            alike = (Item(mark, item.name) for mark in self.desk.marks if item.name in mark.scores)
            order = {other.slot: other for other in alike} | order
        items = list(order.values())
        place = list(order).index(item.slot) if item.slot in order else -1
        return items[: max(0, place)], items[place + 1 :]

    def _focus(self, item: Item) -> dict[str, Any]:
        book, mark, criterion = self._run.book, item.mark, item.criterion
        notes = [n for n in (mark.result.notes if mark.result else ()) if n.kind == item.name]
        placed = [
            finding for finding in (criterion.findings if criterion else notes) if finding.line
        ]
        before, after = self._around(item)
        view, journal = book.decisions.view, book.decisions.journal
        low, high = view.reader.range_of(TOTAL if item.name in DECIDABLE else item.name)
        group, repair = self.desk.group_of(item), repair_of(mark, item.name)
        return {
            "item": item.name,
            "criterion": criterion,
            "decision": item.decision,
            "notes": notes,
            "problems": view.problems_of.get(mark.student.id, ()),
            "line": f"{placed[0].file}-{placed[0].line}" if placed else "",
            "seen": self.desk.seen(item),
            "low": low,
            "high": high,
            "score": item.score,
            "likeliest": item.likeliest,
            "fields": shown_fields(item, book),
            "is_manual": item.is_manual,
            "remarks": journal.remarks(item.name),
            "ticked": ticked(item, book),
            "rivals": [self._rival(event) for event in rivals_of(item, book)],
            "counts_days": counts_days(book.rubric, mark.adjustments),
            "lacks_policy": item.name == Flag.LATE and not book.rubric.late.policy,
            "status": _status_in_sheet(book, mark) if item.name == Flag.DRAFT else "",
            "copies": pages.copies_of(book, mark) if item.name == Flag.RIVAL_COPIES else (),
            "is_reopened": bool(decided_together(book, item)),
            "group": [member.mark for member in group],
            "group_token": group_token(group),
            "group_name": f"the same repair ({repair})" if repair else item.kind or item.name,
            "group_scores": sorted({member.score for member in group if member.score is not None}),
            "previous": before[-1].url if before else QUEUE,
            "following": after[0].url if after else QUEUE,
        }


def _status_in_sheet(book: Gradebook, mark: FinalMark) -> str:
    """Of a draft, only this says whether it was changed after the deadline."""
    listing = book.sheet and book.sheet.listings.get(mark.student.id)
    return listing.row[book.sheet.columns.get("status")] if book.sheet and listing else ""


def _item(mark: FinalMark, name: str) -> Item | None:
    known = (*mark.scores, *DECIDABLE, TOTAL, BONUS, EXTENSION, *mark.adjustments, *mark.open_items)
    return Item(mark, name) if name in known else None
