"""Writing every derived file of a run folder. Pages whose inputs are unchanged are left alone."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from harness.model.roster import FinalMark
from harness.store.cache import harness_digest, read_note, write_note
from harness.store.files import digest, keep_only, write_atomically, write_if_changed
from harness.store.gradebook import Gradebook
from harness.store.spreadsheets import to_csv
from harness.views import pages
from harness.views.lms_files import Uploads, lms_files

SIMILARITY_FILE = "similarity.json"


class Publisher:
    def __init__(
        self, book: Gradebook, similarity: Mapping[str, Any], afresh: bool = False
    ) -> None:
        self._book, self._similarity = book, similarity
        root = book.run.path
        self._feedback, self._report = root / "feedback", root / "report"
        self._students, self._pairs = self._report / "students", self._report / "pairs"
        self._note_file = book.run.cache / "pages.note"
        self._made_from: dict[str, Any] = {} if afresh else read_note(self._note_file)
        self._published: dict[str, FinalMark] = {}

    def publish_all(self) -> Uploads:
        book = self._book
        for folder in (self._feedback, self._students, self._pairs, book.run.cache):
            folder.mkdir(parents=True, exist_ok=True)
        names = {f"{entry.key}.html" for entry in book.roster.entries}
        keep_only(self._feedback, names)
        keep_only(self._students, names)
        write_if_changed(self._report / "style.css", pages.stylesheet())
        write_if_changed(self._report / "app.js", pages.asset("app.js"))
        write_if_changed(book.run.path / SIMILARITY_FILE, json.dumps(self._similarity) + "\n")
        self._publish_pairs()
        return self.publish_marks()

    def publish_marks(self) -> Uploads:
        """All that a decision can change."""
        book = self._book
        # Until the pages are written, the note about them must not vouch for any.
        self._note_file.unlink(missing_ok=True)
        for student_id, mark in book.marks.items():
            if self._published.get(student_id) is not mark:
                self._publish_student(mark)
                self._published[student_id] = mark
        write_if_changed(book.run.path / "grades.csv", to_csv(_grade_rows(book)))
        uploads = lms_files(book, self._page_of)
        folder = book.run.path / "upload"
        keep_only(folder, uploads.files)
        for name, content in uploads.files.items():
            folder.mkdir(exist_ok=True)
            write_if_changed(folder / name, content)
        write_if_changed(self._report / "index.html", pages.class_page(book, self._similarity))
        write_note(self._note_file, dict(sorted(self._made_from.items())))
        return uploads

    def _publish_student(self, mark: FinalMark) -> None:
        name = f"{mark.entry.key}.html"
        result = mark.result and self._book.run.result_file(mark.entry).read_bytes()
        inputs = (mark.entry, mark.adjustments, mark.flags, mark.score, mark.max_score)
        paths = (self._feedback / name, self._students / name)
        if not self._is_current(mark.entry.key, (inputs, digest(result or b"")), paths):
            write_atomically(paths[0], pages.feedback_page(self._book, mark))
            write_atomically(paths[1], pages.student_page(self._book, mark))
            self._made_from[mark.entry.key] = self._stamp((inputs, digest(result or b"")))

    def _publish_pairs(self) -> None:
        roster, pairs = self._book.roster, pages.detailed_pairs(self._similarity)
        paths = [self._pairs / f"{index + 1}.html" for index in range(len(pairs))]
        keep_only(self._pairs, {path.name for path in paths})
        inputs = [
            (one.student, one.key, one.upload, one.team)
            for one in (*roster.entries, *roster.archive)
        ]
        if not self._is_current("/pairs", inputs, paths):
            self._note_file.unlink(missing_ok=True)
            for index, path in enumerate(paths):
                write_atomically(path, pages.pair_page(self._book, self._similarity, index))
            self._made_from["/pairs"] = self._stamp(inputs)

    def _is_current(self, name: str, inputs: object, paths: Iterable[Path]) -> bool:
        return self._made_from.get(name) == self._stamp(inputs) and all(p.exists() for p in paths)

    def _stamp(self, inputs: object) -> str:
        return digest(harness_digest() + ascii(inputs))

    def _page_of(self, mark: FinalMark) -> bytes:
        if self._book.marks.get(mark.student.id) is mark:
            return (self._feedback / f"{mark.entry.key}.html").read_bytes()
        return pages.feedback_page(self._book, mark).encode("utf-8", "backslashreplace")


def _grade_rows(book: Gradebook) -> Iterable[list[object]]:
    criteria = book.rubric.criterion_ids
    yield ["student_id", "name", "score", "max_score", "flags", *criteria]
    for mark in book.marks.values():
        student, flags = mark.student, " ".join(mark.flags)
        yield [
            student.id,
            student.name,
            mark.score,
            mark.max_score,
            flags,
            *map(mark.scores.get, criteria),
        ]
