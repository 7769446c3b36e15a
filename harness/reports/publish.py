"""Writing every derived file of a run folder. Pages whose inputs are unchanged are left alone."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence, ValuesView
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from harness.model.flags import Flag
from harness.model.roster import FinalMark
from harness.reports import pages
from harness.reports.grades_file import grades_csv
from harness.reports.html_templates import asset, stylesheet
from harness.reports.lms_files import LmsFiles, lms_files
from harness.runs.cache import read_note, write_note
from harness.runs.files import as_bytes, digest, keep_only, write_atomically, write_if_changed
from harness.runs.gradebook import Gradebook
from harness.version import harness_digest

SIMILARITY_FILE = "similarity.json"

DoAll = Callable[[Sequence[Callable[[], None]]], None]


class _Page(NamedTuple):
    path: Path
    render: Callable[[], str]
    group: str  # Pages that are made from the same inputs.
    stamp: str

    def write(self) -> None:
        write_atomically(self.path, self.render())


class _InterruptibleMarks(ValuesView[FinalMark]):
    """Whatever goes through the whole class can be stopped by `check`, at any student."""

    def __init__(self, marks: Mapping[str, FinalMark], check: Callable[[], None]) -> None:
        super().__init__(marks)
        self._check = check

    def __iter__(self) -> Iterator[FinalMark]:
        for mark in super().__iter__():
            self._check()
            yield mark


def _in_turn(jobs: Sequence[Callable[[], None]]) -> None:
    for job in jobs:
        job()


class Publisher:
    def __init__(
        self, book: Gradebook, similarity: Mapping[str, Any], afresh: bool = False
    ) -> None:
        self._book, self._similarity = book, similarity
        root = book.run.path
        self._feedback, self._report = root / "feedback", root / "report"
        self._students, self._pairs = self._report / "students", self._report / "pairs"
        self._note_file = book.run.pages_note
        self._made_from: dict[str, Any] = {} if afresh else read_note(self._note_file)
        self._pairs_of = pages.pairs_by_student(book, similarity)
        self._published: dict[str, FinalMark] = {}

    def publish_all(self, do_all: DoAll = _in_turn) -> LmsFiles:
        """`do_all` may share out the writing of pages."""
        book = self._book
        for folder in (self._feedback, self._students, self._pairs, book.run.cache):
            folder.mkdir(parents=True, exist_ok=True)
        names = {f"{entry.key}.html" for entry in book.roster.entries}
        keep_only(self._feedback, names)
        keep_only(self._students, names)
        write_if_changed(self._report / "style.css", stylesheet())
        write_if_changed(self._report / "app.js", asset("app.js"))
        write_if_changed(book.run.path / SIMILARITY_FILE, json.dumps(self._similarity) + "\n")
        self._note_file.unlink(missing_ok=True)
        self._write(self._stale_pairs(), do_all)
        return self.publish_marks(do_all)

    def publish_marks(
        self, do_all: DoAll = _in_turn, check: Callable[[], None] = lambda: None
    ) -> LmsFiles:
        """All that a decision can change. `check` may raise, to leave the rest for a later call."""
        book = self._book

        def page_of(mark: FinalMark) -> bytes:
            check()
            return self._page_of(mark)

        # Until the pages are written, the note about them must not vouch for any.
        self._note_file.unlink(missing_ok=True)
        changed = [mark for who, mark in book.marks.items() if self._published.get(who) is not mark]
        self._write([page for mark in changed for page in self._stale_pages(mark)], do_all)
        self._published = dict(book.marks)
        check()
        write_if_changed(book.run.grades_file, grades_csv(book))
        check()
        uploads = lms_files(book, page_of)
        folder = book.run.path / "upload"
        keep_only(folder, uploads.files)
        for name, content in uploads.files.items():
            folder.mkdir(exist_ok=True)
            write_if_changed(folder / name, content)
        page = pages.class_page(book, _InterruptibleMarks(book.marks, check), self._similarity)
        write_if_changed(self._report / "index.html", page)
        write_note(self._note_file, dict(sorted(self._made_from.items())))
        return uploads

    def _stale_pages(self, mark: FinalMark) -> list[_Page]:
        book, name = self._book, f"{mark.entry.key}.html"
        result = digest(book.run.result_file(mark.entry).read_bytes()) if mark.result else ""
        pairs = self._pairs_of.get(mark.student.id, [])
        renderers = {
            self._feedback / name: partial(pages.feedback_page, book, mark),
            self._students / name: partial(pages.student_page, book, mark, pairs),
        }
        inputs = (mark.entry, mark.adjustments, mark.flags, mark.scores, mark.late_penalty)
        is_under_policy = Flag.LATE in mark.flags and bool(book.rubric.late.policy)
        totals = mark.score, mark.max_score, mark.holding, is_under_policy
        return self._stale(mark.entry.key, (inputs, totals, result, pairs), renderers)

    def _stale_pairs(self) -> list[_Page]:
        book, roster = self._book, self._book.roster
        renderers = {
            self._pairs / f"{index + 1}.html": partial(
                pages.pair_page, book, self._similarity, index
            )
            for index in range(pages.count_similar_pages(self._similarity))
        }
        keep_only(self._pairs, {path.name for path in renderers})
        inputs = [
            (entry.student, entry.key, entry.upload, entry.team)
            for entry in (*roster.entries, *roster.archive)
        ]
        return self._stale("/pairs", inputs, renderers)

    def _stale(
        self, group: str, inputs: object, renderers: Mapping[Path, Callable[[], str]]
    ) -> list[_Page]:
        stamp = digest(harness_digest() + ascii((self._book.roster.title, inputs)))
        if self._made_from.get(group) == [stamp, *map(_size_of, renderers)]:
            return []
        self._made_from.pop(group, None)
        return [_Page(path, render, group, stamp) for path, render in renderers.items()]

    def _write(self, stale: Sequence[_Page], do_all: DoAll) -> None:
        do_all([page.write for page in stale])
        for page in stale:  # With its size, so that one which is cut short is written again.
            self._made_from.setdefault(page.group, [page.stamp]).append(_size_of(page.path))

    def _page_of(self, mark: FinalMark) -> bytes:
        if self._book.marks.get(mark.student.id) is mark:
            return (self._feedback / f"{mark.entry.key}.html").read_bytes()
        return as_bytes(pages.feedback_page(self._book, mark))


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else -1
