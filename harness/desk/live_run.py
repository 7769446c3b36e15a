"""A run folder that others may change at any time, with its derived files kept up to date."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from harness.reports.lms_files import LmsFiles
from harness.reports.publish import SIMILARITY_FILE, Publisher
from harness.runs.decisions import Decisions
from harness.runs.files import read_if_there
from harness.runs.folder import RunFolder
from harness.runs.gradebook import open_gradebook
from harness.runs.journal import JOURNAL
from harness.runs.recovery import recover

# A request waits out new weights, an export or a merge. It is refused only during a long regrade.
WAIT_SECONDS = 30


class LiveRun:
    def __init__(self, folder: RunFolder, default_rubric: str) -> None:
        self.folder, self._default_rubric = folder, default_rubric
        self.uploads: LmsFiles | None = None  # None while the derived files are out of date.
        self.unwritten = ""  # Which derived file could not be written, and why.
        # Set only once a file has been understood, so that a damaged one is never written over.
        self._graded_at: tuple[int, ...] | None = None
        self._decided_at: tuple[bytes | None, tuple[int, ...]] | None = None
        self._journal = folder.path / JOURNAL
        self._changing = threading.Lock()  # Pages can still be read while files are published.
        self.catch_up()
        self.publish()

    def catch_up(self) -> None:
        """Take in a regrade, or an edit that was made in a spreadsheet."""
        if not self.is_current():
            with self.writing():
                pass

    def is_current(self) -> bool:
        data = read_if_there(self.folder.adjustments_file)
        is_same = self._graded_at == self._written_at(self.folder.roster_file)
        return is_same and self._decided_at == (data, self._written_at(self._journal))

    @staticmethod
    def _written_at(path: Path) -> tuple[int, ...]:
        """Every regrade writes the roster anew, even one that leaves its content the same."""
        status = path.stat() if path.exists() else None
        return (status.st_mtime_ns, status.st_ino, status.st_size) if status else ()

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        with self._changing, self.folder.locked(WAIT_SECONDS):
            if self._graded_at != (graded_at := self._written_at(self.folder.roster_file)):
                self.book = open_gradebook(self.folder, self._default_rubric)
                self.similarity = json.loads((self.folder.path / SIMILARITY_FILE).read_bytes())
                self._publisher = Publisher(self.book, self.similarity)
                self._graded_at = graded_at
                self._note_decisions()
            elif not self.is_current():
                recover(self.folder)
                self.book.refresh()
                self.book.save()
                self._note_decisions()
            yield

    @contextlib.contextmanager
    def deciding(self) -> Iterator[Decisions]:
        """Use it only while `writing`. If saving fails, the files are read again."""
        self._decided_at = None
        self.book.decisions.notes.clear()
        yield self.book.decisions
        self.book.recount()
        self._note_decisions()

    def _note_decisions(self) -> None:
        self._decided_at = self.book.decisions.file_data, self._written_at(self._journal)
        self.uploads = None

    def publish(self, check: Callable[[], None] = lambda: None) -> None:
        """Bring the derived files up to date, unless `check` raises on the way."""
        with self._changing:
            if self.uploads is None:
                with self.folder.locked():
                    if self.is_current():
                        self._publish(check)

    def _publish(self, check: Callable[[], None]) -> None:
        try:
            self.uploads = self._publisher.publish_marks(check=check)
            self.unwritten = ""
        except OSError as error:
            self.unwritten = (
                f'Decisions are saved, but "{error.filename}" is out of date: {error.strerror}. '
                "Close any program that has it open"
            )

    def warnings(self) -> list[str]:
        problems = self.book.decisions.view.problems
        unwritten = [f"{self.unwritten}, and reload this page."] if self.unwritten else []
        return [*unwritten, *self.book.notes, *problems]
