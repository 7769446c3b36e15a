"""What each of the desk's pages shows, and where each decision leads."""

from typing import Any

import flask
from flask.typing import ResponseReturnValue

from harness.desk.decisions import Desk
from harness.desk.queue import Item, fault_group, queue_groups, queue_urls
from harness.model.flags import DECIDABLE
from harness.model.roster import TOTAL, FinalMark
from harness.store.adjustments import RowReader
from harness.views import pages

QUEUE = "queue.html"


class Site:
    def __init__(self, desk: Desk, root: str) -> None:
        self.desk, self._run, self._root = desk, desk.run, root

    def queue(self) -> str:
        book = self._run.book
        return pages.render(
            QUEUE,
            title=book.roster.title,
            root="",
            desk=self._context(),
            groups=queue_groups(book),
            uploads=self._run.uploads,
            standing_out=pages.standing_out(self._run.similarity),
        )

    def whole_class(self) -> str:
        return pages.class_page(self._run.book, self._run.similarity, desk=self._context())

    def pair(self, number: int) -> str:
        book, similarity = self._run.book, self._run.similarity
        if not 1 <= number <= len(pages.detailed_pairs(similarity)):
            flask.abort(404)
        return pages.pair_page(book, similarity, number - 1, desk=self._context())

    def student(self, key: str) -> str:
        mark = self._mark(key) or flask.abort(404)
        name = flask.request.args.get("item") or next(iter(mark.open_items), None)
        focus = self._focus(_item(mark, name) or flask.abort(404)) if name else None
        return pages.student_page(self._run.book, mark, desk=self._context(focus))

    def decide(self) -> ResponseReturnValue:
        item = self._posted_item() or flask.abort(404)
        before, after = self._around(item)
        self.desk.decide(item.mark.student.id, item.item, flask.request.form)
        still_open, target = set(queue_urls(self._run.book)), item.url
        if item.item in item.mark.open_items and item.url not in still_open:
            target = next((url for url in (*after, *before) if url in still_open), QUEUE)
        return flask.redirect(self._root + target, 303)

    def undo(self) -> ResponseReturnValue:
        return flask.redirect(self._root + self.desk.undo(flask.request.form.get("step", "")), 303)

    def refusal(self, reason: str) -> str:
        form, item = flask.request.form, self._posted_item()
        return pages.render(
            "refusal.html",
            title=self._run.book.roster.title,
            root=self._root,
            reason=reason,
            was_a_change=flask.request.method == "POST",
            typed={name: form[name] for name in ("score", "comment") if form.get(name)},
            back=item.url if item else QUEUE,
        )

    def _context(self, focus: dict[str, Any] | None = None) -> dict[str, Any]:
        return {
            "waiting": sum(len(mark.open_items) for mark in self._run.book.marks.values()),
            "undo": self.desk.history[-1] if self.desk.history else None,
            "warnings": self._run.warnings(),
            "decidable": DECIDABLE,
            "focus": focus,
        }

    def _mark(self, key: str | None) -> FinalMark | None:
        return next((one for one in self._run.book.marks.values() if one.entry.key == key), None)

    def _posted_item(self) -> Item | None:
        mark = self._mark(flask.request.form.get("student"))
        return _item(mark, flask.request.form.get("item", "")) if mark else None

    def _around(self, item: Item) -> tuple[list[str], list[str]]:
        """The queue's pages before and after an item."""
        urls = queue_urls(self._run.book)
        place = urls.index(item.url) if item.url in urls else -1
        return urls[: max(0, place)], urls[place + 1 :]

    def _focus(self, item: Item) -> dict[str, Any]:
        book, mark, criterion = self._run.book, item.mark, item.criterion
        notes = [n for n in (mark.result.notes if mark.result else ()) if n.kind == item.item]
        placed = [one for one in (criterion.findings if criterion else notes) if one.line]
        before, after = self._around(item)
        low, high = RowReader(book.rubric, ()).range_of(item.item)
        decided, group = mark.adjustments.get(item.item), fault_group(book, item)
        return {
            "item": item.item,
            "criterion": criterion,
            "notes": notes,
            "line": f"{placed[0].file}-{placed[0].line}" if placed else "",
            "seen": self.desk.seen(item),
            "low": low,
            "high": high,
            "score": item.score,
            "comment": decided.comment if decided else "",
            "group_size": len(group),
            "group_name": item.kind or item.item,
            "group_scores": sorted({one.score for one in group if one.score is not None}),
            "previous": before[-1] if before else "",
            "following": after[0] if after else "",
        }


def _item(mark: FinalMark, name: str) -> Item | None:
    known = (*mark.scores, *DECIDABLE, TOTAL, *mark.adjustments)
    return Item(mark, name) if name in known else None
