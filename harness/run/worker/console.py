"""The screen and keyboard that student code sees."""

import io
import sys
from collections.abc import Callable, Iterable

MAX_PRINTED = 120_000


class Screen(io.StringIO):
    encoding = "utf-8"

    def reconfigure(self, **_: object) -> None:
        """Programs call this on a real `sys.stdout`."""

    def close(self) -> None:
        """What was printed must outlive the program."""

    def printed(self) -> str:
        self.seek(0)
        return self.read(MAX_PRINTED)


class Keyboard(io.StringIO):
    """Typed lines are echoed, as a terminal would echo them."""

    def __init__(self, lines: Iterable[str], when_out_of_lines: Callable[[], str]) -> None:
        super().__init__()
        self.waiting = list(lines)
        self._when_out_of_lines = when_out_of_lines

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self.waiting.pop(0) if self.waiting else self._when_out_of_lines()
        sys.stdout.write(line + "\n")
        return line + "\n"

    def read(self, size: int | None = -1, /) -> str:
        return self.readline()
