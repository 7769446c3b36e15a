"""A run folder that others may change at any time, with its derived files kept up to date."""

import contextlib
import json
from collections.abc import Iterable, Iterator

from harness.model.roster import Adjustment
from harness.store.files import read_if_there
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook
from harness.views.lms_files import Uploads
from harness.views.publish import SIMILARITY_FILE, Publisher


class LiveRun:
    def __init__(self, folder: RunFolder, default_rubric: str) -> None:
        self.folder, self._default_rubric = folder, default_rubric
        self.uploads: Uploads | None = None  # None while the derived files are out of date.
        self._publishing_error = ""
        # Set only once a file has been understood, so that a damaged one is never written over.
        self._graded_at: tuple[int, int] | None = None
        self._adjustments_data: bytes | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Take in a regrade, or an edit that was made in a spreadsheet."""
        if not self.is_current() or self.uploads is None:
            with self.writing():
                pass

    def is_current(self) -> bool:
        data = read_if_there(self.folder.adjustments_file)
        return self._graded_at == self._last_graded() and self._adjustments_data == data

    def _last_graded(self) -> tuple[int, int]:
        """Every regrade writes the roster anew, even one that leaves its content the same."""
        status = self.folder.roster_file.stat()
        return status.st_mtime_ns, status.st_ino

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        with self.folder.locked():
            if self._graded_at != (graded_at := self._last_graded()):
                self.book = Gradebook(self.folder, self.folder.read_roster(), self._default_rubric)
                self.similarity = json.loads((self.folder.path / SIMILARITY_FILE).read_bytes())
                self._publisher = Publisher(self.book, self.similarity)
                self._graded_at, self._adjustments_data = graded_at, self.book.adjustments_data
                self.uploads = None
            elif not self.is_current():
                self.refresh()
            try:
                yield
            finally:
                if self.uploads is None:
                    self._publish()

    def refresh(self, reconfirmed: Iterable[Adjustment] = ()) -> None:
        """Read adjustments.csv again. Call it only while `writing`."""
        self.uploads = None
        self.book.refresh(reconfirmed)
        self._adjustments_data = self.book.adjustments_data

    def _publish(self) -> None:
        try:
            self.uploads, self._publishing_error = self._publisher.publish_marks(), ""
        except OSError as error:
            self._publishing_error = (
                f'Decisions are saved, but "{error.filename}" is out of date: {error.strerror}. '
                "Close any program that has it open, and reload this page."
            )

    def warnings(self) -> list[str]:
        home, name = self.folder.path, self.folder.adjustments_file.name
        is_open = any((home / lock).exists() for lock in (f"~${name}", f".~lock.{name}#"))
        note = f"{name} is open in a spreadsheet. Saving it there would drop decisions made here."
        return [
            *filter(None, [self._publishing_error, note if is_open else ""]),
            *self.book.adjustments.problems,
        ]
