"""A limit on CPU time, for work that counting steps does not see."""

import faulthandler
import signal
import sys
import time
from collections.abc import Callable, Sized

from harness.sandbox.protocol import Job

# Seconds of CPU between two grants of steps: until the budget is emptied, and until the kill.
CPU_LIMITS = (1.0, 1.5)
HASTY_KILL_SECONDS = 0.06
RING_SECONDS, GLANCE_SECONDS, POLL_SECONDS = 0.05, 0.003, 0.02
_sleep = time.sleep  # Student code gets a `sleep` that returns at once.


class CpuTimer:
    """While anything is in `dear`, it also calls `glance` often on the way to its limit."""

    def __init__(
        self, expire: Callable[[], None], glance: Callable[[], None], dear: Sized, job: Job
    ) -> None:
        self._expire, self._glance, self._dear = expire, glance, dear
        self._kill_after = HASTY_KILL_SECONDS if job.hasty else CPU_LIMITS[1]
        self._limit = self._next_ring = float("inf")
        if sys.platform == "win32":
            import threading

            threading.Thread(target=self._poll, daemon=True).start()
        else:
            signal.signal(signal.SIGVTALRM, lambda *_: self._ring())

    def arm(self) -> None:
        self._limit = time.process_time() + CPU_LIMITS[0]
        self._ring_soon()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self._kill_after)

    def _ring_soon(self) -> None:
        seconds = GLANCE_SECONDS if self._dear else RING_SECONDS
        if sys.platform == "win32":
            self._next_ring = time.process_time() + seconds
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)

    def _ring(self) -> None:
        # The clock decides. The timer rings late, and leaves out the time spent in the kernel.
        if time.process_time() >= self._limit:
            self._expire()
            return
        self._ring_soon()
        if self._dear:
            self._glance()

    def _poll(self) -> None:
        while True:
            _sleep(POLL_SECONDS)
            if time.process_time() > self._next_ring:
                self._next_ring = float("inf")
                self._ring()


def say_last_words_to(output: int) -> None:
    """This handler is in C, so it tells where even a loop inside the interpreter is stuck."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, output, all_threads=False, chain=True)
