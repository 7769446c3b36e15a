"""A limit on CPU time, for work that counting steps does not see."""

import faulthandler
import signal
import sys
import time
from collections.abc import Callable, Sized

from harness.sandbox.protocol import Job

# Seconds of CPU between two grants of steps: until the budget is emptied, and until the kill.
CPU_LIMITS = (1.0, 1.5)
# Once a submission has reached a limit, it must not cost seconds in every later case.
SHORT_CPU_LIMITS = (0.2, 0.35)
HASTY_CPU_LIMITS = (0.2, 0.06)
GLANCE_SECONDS, POLL_SECONDS = 0.003, 0.02
_sleep = time.sleep  # Student code gets a `sleep` that returns at once.


class CpuTimer:
    """While anything is in `dear`, it also calls `glance` often on the way to its limit."""

    def __init__(
        self, expire: Callable[[], None], glance: Callable[[], None], dear: Sized, job: Job
    ) -> None:
        self._expire, self._glance, self._dear = expire, glance, dear
        self._short = HASTY_CPU_LIMITS if job.hasty else SHORT_CPU_LIMITS
        self._limits = self._short if job.careful else CPU_LIMITS
        self._left, self._deadline = 0.0, float("inf")
        if sys.platform == "win32":
            import threading

            threading.Thread(target=self._poll, daemon=True).start()
        else:
            signal.signal(signal.SIGVTALRM, lambda *_: self._ring())

    def arm(self) -> None:
        self._left, hard = self._limits
        self._wait()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, hard)

    def _wait(self) -> None:
        seconds = min(self._left, GLANCE_SECONDS) if self._dear else self._left
        self._left -= seconds
        if sys.platform == "win32":
            self._deadline = time.process_time() + seconds
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)

    def _ring(self) -> None:
        if self._left > 0:
            self._wait()
            self._glance()
        else:
            self._limits = self._short
            self._expire()

    def _poll(self) -> None:
        while True:
            _sleep(POLL_SECONDS)
            if time.process_time() > self._deadline:
                self._deadline = float("inf")
                self._ring()


def say_last_words_to(output: int) -> None:
    """This handler is in C, so it tells where even a loop inside the interpreter is stuck."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, output, all_threads=False, chain=True)
