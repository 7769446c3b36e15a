"""The one folder that student code may write in. It is the working directory."""

import builtins
import errno
import os
from collections.abc import Mapping
from typing import Any

MAX_WRITES_PER_CASE = 50

_open = builtins.open


class Scratch:
    def __init__(self) -> None:
        self.path = os.path.realpath(os.getcwd())
        self.opened: list[str] = []  # The names that were opened for reading, or tried.
        self.writes = 0
        self.stand_in: str | None = None  # Opened in place of any file that is not there.
        self._present: set[str] = set()

    def provide(self, files: Mapping[str, bytes | None]) -> None:
        """Make sure that these files are there and untouched. None stands for a folder."""
        if self.writes:
            self._empty()
        for name, content in files.items():
            self.writes = 0
            if name in self._present:
                continue
            self._present.add(name)
            if content is None:
                os.mkdir(name)
            else:
                with _open(name, "wb") as file:
                    file.write(content)
        self.writes, self.opened, self.stand_in = 0, [], None

    def note_write(self) -> None:
        self.writes += 1
        if self.writes > MAX_WRITES_PER_CASE:
            raise PermissionError("the grader does not let a program change this many files")

    def open(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if isinstance(file, str) and mode.startswith("r"):
            # As on the student's own Windows or Mac, letter case does not matter.
            file = next((name for name in self._present if name.lower() == file.lower()), file)
            if self.stand_in and file not in self._present and not self.writes:
                file = self.stand_in
            elif os.name == "nt" and os.path.isdir(file):
                # Windows raises PermissionError here, and verdicts must not depend on the OS.
                raise IsADirectoryError(errno.EISDIR, "Is a directory", file)
        return _open(file, mode, *rest, **options)

    def _empty(self) -> None:
        os.chdir(self.path)
        for folder, folders, names in os.walk(self.path, topdown=False):
            for remove, entries in ((os.remove, names), (os.rmdir, folders)):
                for entry in entries:
                    self.writes = 0
                    remove(os.path.join(folder, entry))
        self._present.clear()
