"""The one folder that student code may write in. It is the working directory."""

import builtins
import contextlib
import errno
import os
import weakref
from collections.abc import Mapping
from typing import Any

MAX_WRITES_PER_CASE = 500
_open = builtins.open


class Scratch:
    def __init__(self) -> None:
        self.path = os.path.realpath(os.getcwd())
        self.opened: list[str] = []  # The names that were opened for reading, or tried.
        self.fallback = ""  # Opened in place of any file that is not there.
        self._writes = 0
        self._present: set[str] = set()
        self._writing: list[Any] = []

    def provide(self, files: Mapping[str, bytes]) -> None:
        """Make sure that these files are there and untouched, and that nothing else is."""
        self.close_files()
        if self._writes:
            self._empty()
        for name in files.keys() - self._present:
            self._writes = 0
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with _open(name, "wb") as file:
                file.write(files[name])
            self._present.add(name)
        self._writes, self.opened, self.fallback = 0, [], ""

    def note_write(self) -> None:
        self._writes += 1
        if self._writes > MAX_WRITES_PER_CASE:
            raise PermissionError("the grader does not let a program change this many files")

    def open(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if isinstance(file, str) and mode.startswith("r") and file not in self._present:
            # As on the student's own Windows or Mac, letter case does not matter.
            file = next((name for name in self._present if name.lower() == file.lower()), file)
            if self.fallback and not os.path.exists(file):
                file = self.fallback
            elif os.name == "nt" and os.path.isdir(file):
                # Windows raises PermissionError here, and verdicts must not depend on the OS.
                raise IsADirectoryError(errno.EISDIR, "Is a directory", file)
        opened = _open(file, mode, *rest, **options)
        if opened.writable():
            self._writing.append(weakref.ref(opened))
        return opened

    def close_files(self) -> None:
        """As Python does at the end of a program, for the files that it left open."""
        while self._writing:
            if file := self._writing.pop()():
                with contextlib.suppress(OSError, ValueError):
                    file.close()

    def _empty(self) -> None:
        os.chdir(self.path)
        for folder, folders, names in os.walk(self.path, topdown=False):
            for remove, entries in ((os.remove, names), (os.rmdir, folders)):
                for entry in entries:
                    self._writes = 0
                    remove(os.path.join(folder, entry))
        self._present.clear()
