"""The desk's web application. Every page is under a random token, for one origin on loopback."""

import hmac
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

import flask
from flask.typing import ResponseReturnValue

from harness.desk.decisions import ConflictError, Desk
from harness.desk.queue import Item, fault_group, queue_groups
from harness.model.errors import InputError
from harness.model.flags import DECIDABLE
from harness.model.roster import TOTAL, FinalMark
from harness.views import pages

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64 << 10
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def new_token() -> str:
    return secrets.token_urlsafe(24)


def create_app(desk: Desk, token: str) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.before_request(lambda: _refuse_strangers(token))
    app.after_request(_with_headers)
    site = _Site(desk, f"/{token}/")
    routes: dict[str, Callable[..., ResponseReturnValue]] = {
        "": site.queue,
        "queue.html": site.queue,
        "index.html": site.whole_class,
        "students/<key>.html": site.student,
        "pairs/<int:number>.html": site.pair,
        "style.css": lambda: flask.Response(pages.stylesheet(), mimetype="text/css"),
        "app.js": lambda: flask.Response(pages.asset("app.js"), mimetype="text/javascript"),
    }
    for path, view in routes.items():
        app.add_url_rule(f"/{token}/{path}", f"get {path}", site.in_turn(view))
    for path, view in {"decide": site.decide, "undo": site.undo}.items():
        app.add_url_rule(f"/{token}/{path}", path, site.in_turn(view), methods=["POST"])
    return app


def _refuse_strangers(token: str) -> ResponseReturnValue | None:
    request = flask.request
    port = request.environ["SERVER_PORT"]
    host = request.headers.get("Host")
    # Another Host is DNS rebinding; another Origin is a page elsewhere posting here.
    is_ours = host in (f"{HOST}:{port}", f"localhost:{port}")
    is_ours &= request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    given = request.path.lstrip("/").partition("/")[0].encode("utf-8", "replace")
    if is_ours and hmac.compare_digest(given, token.encode()):
        return None
    text = "Open the whole address that `solgrade review` printed.\n"
    return flask.Response(text, 403, mimetype="text/plain")


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    return response


class _Site:
    def __init__(self, desk: Desk, root: str) -> None:
        self._desk, self._root = desk, root

    def in_turn(self, view: Callable[..., ResponseReturnValue]) -> Callable[..., Any]:
        @wraps(view)
        def served(**arguments: Any) -> ResponseReturnValue:
            with self._desk.lock:
                try:
                    if not flask.request.path.endswith((".css", ".js")):
                        self._desk.catch_up()
                    page = view(**arguments)
                except ConflictError as error:
                    return self._refusal(str(error), 409)
                except InputError as error:
                    return self._refusal(str(error), 400)
                except OSError as error:
                    return self._refusal(f'"{error.filename}": {error.strerror}.', 503)
            return page.encode("utf-8", "backslashreplace") if isinstance(page, str) else page

        return served

    def _refusal(self, reason: str, status: int) -> ResponseReturnValue:
        form, book = flask.request.form, self._desk.book
        mark = next((m for m in book.marks.values() if m.entry.key == form.get("student")), None)
        back = Item(mark, form.get("item", TOTAL)).url if mark else "queue.html"
        typed = " ".join(filter(None, (form.get("score"), form.get("comment"))))
        values = {"reason": reason, "typed": typed, "back": self._root + back}
        return pages.render(
            "refusal.html", title=book.roster.title, root=self._root, **values
        ), status

    def _context(self, focus: dict[str, Any] | None = None) -> dict[str, Any]:
        desk = self._desk
        return {
            "waiting": sum(len(mark.open_items) for mark in desk.book.marks.values()),
            "undo": desk.history[-1] if desk.history else None,
            "warnings": desk.warnings(),
            "decidable": DECIDABLE,
            "focus": focus,
        }

    def queue(self) -> str:
        book = self._desk.book
        values = {"groups": queue_groups(book), "steps": self._desk.uploads.steps, "root": ""}
        return pages.render("queue.html", title=book.roster.title, desk=self._context(), **values)

    def whole_class(self) -> str:
        return pages.class_page(self._desk.book, self._desk.similarity, desk=self._context())

    def pair(self, number: int) -> str:
        if not 1 <= number <= len(pages.detailed_pairs(self._desk.similarity)):
            flask.abort(404)
        return pages.pair_page(
            self._desk.book, self._desk.similarity, number - 1, desk=self._context()
        )

    def student(self, key: str) -> str:
        mark = self._mark(key)
        name = flask.request.args.get("item") or next(iter(mark.open_items), None)
        focus = self._focus(self._item(mark, name)) if name else None
        return pages.student_page(self._desk.book, mark, desk=self._context(focus))

    def _mark(self, key: str | None) -> FinalMark:
        marks = self._desk.book.marks.values()
        return next((mark for mark in marks if mark.entry.key == key), None) or flask.abort(404)

    def _item(self, mark: FinalMark, name: str | None) -> Item:
        if name is None or name not in (*mark.scores, *DECIDABLE, TOTAL, *mark.adjustments):
            flask.abort(404)
        return Item(mark, name)

    def _around(self, item: Item) -> tuple[list[str], list[str]]:
        """The queue's pages before and after an item."""
        urls = [one.url for group in queue_groups(self._desk.book) for one in group]
        place = urls.index(item.url) if item.url in urls else -1
        return urls[: max(0, place)], urls[place + 1 :]

    def _focus(self, item: Item) -> dict[str, Any]:
        mark, criterion = item.mark, item.criterion
        notes = [n for n in (mark.result.notes if mark.result else ()) if n.kind == item.item]
        placed = [one for one in (criterion.findings if criterion else notes) if one.line]
        before, after = self._around(item)
        low, high = self._desk.reader().range_of(item.item)
        decided = mark.adjustments.get(item.item)
        return {
            "item": item.item,
            "criterion": criterion,
            "notes": notes,
            "line": f"{placed[0].file}-{placed[0].line}" if placed else "",
            "seen": self._desk.seen(item),
            "low": low,
            "high": high,
            "score": mark.score if item.item == TOTAL else mark.scores.get(item.item),
            "comment": decided.comment if decided else "",
            "group_size": len(fault_group(self._desk.book, item)),
            "group_name": item.kind or item.item,
            "previous": before[-1] if before else "",
            "following": after[0] if after else "",
        }

    def decide(self) -> ResponseReturnValue:
        form = flask.request.form
        item = self._item(self._mark(form.get("student")), form.get("item"))
        before, after = self._around(item)
        self._desk.decide(item.mark.student.id, item.item, form)
        target = item.url
        if item.item in item.mark.open_items:
            still_open = {one.url for group in queue_groups(self._desk.book) for one in group}
            target = next((url for url in (*after, *before) if url in still_open), "queue.html")
        return flask.redirect(self._root + target, 303)

    def undo(self) -> ResponseReturnValue:
        return flask.redirect(self._root + self._desk.undo(flask.request.form.get("step", "")), 303)
