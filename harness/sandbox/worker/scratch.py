"""The one folder that student code may write in. It is the working directory."""

import builtins
import contextlib
import errno
import os
import signal
import stat
import sys
import time
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from harness.sandbox.worker.readable import is_inside
from harness.sandbox.worker.refusals import WRITE_A_LARGE_FILE, Refusals
from harness.values.kinds.text import SCRATCH_PATHS

_open = builtins.open
_OWN_SOURCE = sys._getframe().f_code.co_filename.rpartition("sandbox")[0]


class Scratch:
    def __init__(self, refusals: Refusals, max_writes: int) -> None:
        self._max_writes = max_writes  # In one case.
        self.path, self.refusals = os.path.realpath(os.getcwd()), refusals
        self.may_read: Callable[[str], bool] = lambda _: False  # For a path outside it.
        self.opened: list[str] = []  # The names that were opened for reading, or tried.
        self.fallback = ""  # Opened in place of any file that is not there.
        self.made = time.time_ns()
        self.stamp: Callable[[], int] = int  # Gives the time of a change.
        self.stamps: dict[str, int] = {}  # By path, oldest first: the changes that this case made.
        # Whatever has a file open. Windows will not remove that file until it is closed.
        self.handles: weakref.WeakSet[Any] = weakref.WeakSet()
        self._is_providing = False
        self._writes = 0
        self._present: set[str] = set()
        self._writing: list[Any] = []
        self._is_kept = False
        SCRATCH_PATHS[:] = [self.path, repr(self.path)[1:-1], self.path.replace(os.sep, "/")]
        os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), self.path))
        if sys.platform != "win32":
            signal.signal(signal.SIGXFSZ, lambda *_: refusals.note(WRITE_A_LARGE_FILE))

    @property
    def writes(self) -> int:
        """Since it was last emptied."""
        return self._writes

    def keep_once(self) -> None:
        """What the modules have just made, such as an open database, is there for the next case."""
        self._is_kept = True

    def keep_for_next_test(self) -> None:
        self._is_kept, self._writes = True, min(self._writes, 1)

    def provide(self, files: Mapping[str, bytes]) -> None:
        """Make sure that these files are there and untouched, and that nothing else is."""
        self.stamps.clear()
        if self._is_kept:
            self._is_kept, self.opened = False, []
            return
        self._is_providing = True  # How much there is to do must not show on the clock.
        self.close_files()
        if self._writes or not self._present <= files.keys():
            self._empty()
        for name in files.keys() - self._present:
            self._writes = 0
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with _open(name, "wb") as file:
                file.write(files[name])
            self._present.add(name)
        self._writes, self.opened, self.fallback = 0, [], ""
        self._is_providing = False

    def check(self, path: Any, writing: bool, as_file: bool = False) -> None:
        """Raises unless the path may be used. `as_file` is for `open`, which takes no folder."""
        if path is None or isinstance(path, int):
            return
        name = os.fsdecode(path)
        # Links cannot be made and the working directory stays inside, so a bare name is safe.
        if os.path.basename(name) != name or name == "..":
            real = os.path.realpath(name)
            if not is_inside(real, self.path) and (writing or not self.may_read(real)):
                if name.endswith(".py") and (name.startswith(_OWN_SOURCE) or _is_for_traceback()):
                    raise PermissionError(name)  # A traceback asks for this, and does without.
                if number := _plain_error(real, writing, as_file):
                    raise OSError(number, os.strerror(number), name)
                self.refusals.refuse(f"{'write' if writing else 'read'} outside its own folder")
        self._writes += writing
        if writing and self._writes > self._max_writes:
            self.refusals.refuse("change this many files")
        if writing and not self._is_providing:
            self.stamps.pop(whole := os.path.abspath(name), None)
            self.stamps[whole] = self.stamp()

    def chmod(self, path: Any, mode: int, **options: Any) -> None:
        """The kernel cannot allow this for one folder only. Copying a file needs no more."""
        self.check(path, writing=True)
        if stat.S_IMODE(os.stat(path, **options).st_mode) != stat.S_IMODE(mode):
            self.refusals.note("change who may use a file")

    def move(self, rename: Callable[..., None], src: Any, dst: Any, **options: Any) -> None:
        """Landlock before Linux 5.19 lets nothing move between folders."""
        try:
            rename(src, dst, **options)
        except OSError as error:
            if error.errno != errno.EXDEV or options or not os.path.isfile(src):
                raise
            with _open(src, "rb") as old, _open(dst, "wb") as new:
                new.write(old.read())
            os.remove(src)

    def open(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if isinstance(file, str) and mode.startswith("r") and file not in self._present:
            # As on the student's own Windows or Mac, letter case does not matter.
            file = next((name for name in self._present if name.lower() == file.lower()), file)
            if file.startswith("/content/") and os.path.basename(file) in self._present:
                file = os.path.basename(file)  # Where Colab has it.
            if self.fallback and not os.path.exists(file):
                file = self.fallback
            elif os.name == "nt" and os.path.isdir(file):
                # Windows raises PermissionError here, and verdicts must not depend on the OS.
                raise IsADirectoryError(errno.EISDIR, "Is a directory", file)
        opened = _open(file, mode, *rest, **options)
        self.handles.add(opened)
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
        while self.handles:
            with contextlib.suppress(Exception):
                self.handles.pop().close()
        os.chdir(self.path)
        for folder, folders, names in os.walk(self.path, topdown=False):
            for remove, entries in ((os.remove, names), (os.rmdir, folders)):
                for entry in entries:
                    self._writes = 0
                    remove(os.path.join(folder, entry))
        self._present.clear()


def _plain_error(path: str, writing: bool, as_file: bool) -> int:
    """How this would fail with no sandbox, in which case nothing has been refused."""
    if as_file and os.path.isdir(path):
        return errno.EISDIR
    return 0 if os.path.exists(os.path.dirname(path) if writing else path) else errno.ENOENT


def _is_for_traceback() -> bool:
    frame: Any = sys._getframe()
    while frame and frame.f_globals.get("__name__") != "traceback":
        frame = frame.f_back
    return bool(frame)
