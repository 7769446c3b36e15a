"""Filling the memory is slow, so once it has been filled, little of it is left to fill."""

import contextlib

from harness.model.cases import Fault
from harness.sandbox.protocol import Job

PIECE_BYTES, MAX_PIECES, SPARE_PIECES = 4 << 20, 128, 4


class Ballast:
    def __init__(self, job: Job) -> None:
        self._known = set(job.filling)
        self._pieces: list[object] = []
        self.is_wanted = True
        self.has_misled = False  # A new line ran out of memory, which the ballast may have caused.

    def note(self, fault: Fault | None) -> None:
        if fault and fault.kind == "memory" and fault.frames[-1:] not in self._known:
            if self._pieces:
                self.has_misled = True
            else:
                self._known.add(fault.frames[-1:])

    def take(self) -> None:
        if self._known and self.is_wanted and not self._pieces:
            import mmap

            with contextlib.suppress(MemoryError, OSError):
                for _ in range(MAX_PIECES):
                    self._pieces.append(mmap.mmap(-1, PIECE_BYTES))  # Untouched, so it is quick.
            del self._pieces[-SPARE_PIECES:]

    def drop(self) -> None:
        self._pieces, self.has_misled = [], False
