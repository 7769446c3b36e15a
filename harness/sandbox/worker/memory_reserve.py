"""Filling the memory is slow, so a shortened try is left little of it to fill."""

import contextlib

PIECE_BYTES, SPARE_PIECES = 4 << 20, 4


class MemoryReserve:
    def __init__(self, memory_bytes: int) -> None:
        self._max_pieces = memory_bytes // PIECE_BYTES
        self._pieces: list[object] = []

    def hold(self, is_wanted: bool) -> None:
        if not is_wanted:
            self._pieces = []
        elif not self._pieces:
            import mmap

            with contextlib.suppress(MemoryError, OSError):
                for _ in range(self._max_pieces):
                    self._pieces.append(mmap.mmap(-1, PIECE_BYTES))  # Untouched, so it is quick.
            del self._pieces[-SPARE_PIECES:]
