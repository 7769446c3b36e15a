"""`sys.stdin`, as student code finds it."""

import io
import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any

from harness.sandbox.worker.meter import Meter

# A pipe says again and again that it has ended, and one reading of it may hear that twice.
MAX_ENDS = 3


class Keyboard(io.StringIO):
    """`answer` gives each line, or None at the end. Lines are echoed, as in a terminal."""

    encoding = "utf-8"

    def __init__(self, answer: Callable[[], str | None], meter: Meter, waits: bool = False) -> None:
        super().__init__()
        self._answer, self._meter = answer, meter
        self._waits = waits  # After the last line nothing comes, not even Ctrl-D.
        self._unread, self._ends = "", 0
        self.reads: list[tuple[int, str | None]] = []  # Where on the screen each line was typed.
        self.waits_at: int | None = None  # Likewise, where it was left asking.
        self.has_asked_past_end = False

    def ask(self) -> str:
        """A line for `input`. A program that asks again after Ctrl-D would wait for ever."""
        if self.has_asked_past_end:
            self._ends = MAX_ENDS
        line = self.readline()
        self.has_asked_past_end = not line
        return line

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        if sys.stdin is not self and isinstance(sys.stdin, Keyboard):
            return sys.stdin.readline(size)  # A module has kept an earlier one.
        line = self._unread or self._next_line()
        end = len(line) if size is None or size < 0 else size
        self._unread = line[end:]
        return line[:end]

    def _next_line(self) -> str:
        line, screen = self._answer(), vars(sys)["__stdout__"]
        if line is None and (self._waits or self._ends >= MAX_ENDS):
            self.waits_at = screen.tell() if self.waits_at is None else self.waits_at
            self._meter.stop("input")
        if line is not None or not self._ends:
            self.reads.append((screen.tell(), line))
        if line is None:
            self._ends += 1
            return ""
        screen.write(line + "\n")
        return line + "\n"

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(iter(self.readline, ""))
        text = ""
        while len(text) < size and (more := self.readline(size - len(text))):
            text += more
        return text

    def fileno(self) -> int:
        return 0

    def reconfigure(self, **_: object) -> None:
        """Programs call this on a real `sys.stdin`."""

    @cached_property
    def buffer(self) -> Any:
        return io.BufferedReader(_TypedBytes(self))


class _TypedBytes(io.RawIOBase):
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        data = self._keyboard.readline(len(buffer) // 4).encode()
        buffer[: len(data)] = data
        return len(data)
