"""Writing the derived files between requests. For a large class, it is too slow to wait for."""

import contextlib
import threading

from harness.desk.decisions import Desk
from harness.model.messages import InputError

IDLE_SECONDS = 0.2


class _RequestWaitsError(Exception):
    """The request goes first. When it ends, it asks for the files again."""


class IdlePublisher:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        """Call it with the desk's lock held."""
        if self._timer:
            self._timer.cancel()
        if self._desk.run.uploads is None:
            self._timer = threading.Timer(IDLE_SECONDS, self._publish)
            self._timer.daemon = True
            self._timer.start()

    def _publish(self) -> None:
        # The next request meets the same trouble, and has a page to tell of it.
        with contextlib.suppress(InputError, OSError, _RequestWaitsError):
            with self._desk.lock:
                self._desk.run.catch_up()
            self._desk.run.publish(self._give_way)

    def _give_way(self) -> None:
        if self._desk.lock.locked():
            raise _RequestWaitsError

    def finish(self) -> None:
        """Let a decision that is under way reach the upload files, and begin no other."""
        self._desk.lock.acquire()
        if self._timer:
            self._timer.cancel()
        if self._desk.run.uploads is None:
            self._desk.run.catch_up()
            self._desk.run.publish()
            if self._desk.run.unwritten:
                raise InputError(f"{self._desk.run.unwritten}, and run `solgrade export`.")
