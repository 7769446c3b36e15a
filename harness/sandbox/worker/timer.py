"""A limit on CPU time, for work that counting steps does not see."""

import _thread
import faulthandler
import os
import signal
import sys
import time
from collections.abc import Callable
from time import process_time

# In a try that is shortened, these take the place of `Environment.cpu_seconds`.
SHORT_CPU_LIMITS, HOOK_CPU_LIMITS = (0.025, 0.06), (0.12, 0.2)
RINGS, POLL_SECONDS = 10, 0.02
_sleep = time.sleep  # Student code gets a `sleep` that returns at once.
_OUTPUTS: list[int] = []


class CpuTimer:
    def __init__(self, expire: Callable[[], None], limits: tuple[float, float]) -> None:
        self._expire = expire
        self.limits = limits
        self._deadline = float("inf")
        if sys.platform == "win32":
            _thread.start_new_thread(self._poll, ())  # `threading` would list it for a student.
        else:
            signal.signal(signal.SIGVTALRM, lambda *_: self._ring())

    def arm(self) -> None:
        self._deadline = process_time() + self.limits[0]
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, self.limits[0] / RINGS)
            signal.setitimer(signal.ITIMER_PROF, self.limits[1])
        for output in _OUTPUTS:
            os.write(output, b" ")  # On Windows silence is what kills, and this is still stepping.

    def _ring(self) -> None:
        # The clock decides. The timer rings late, and leaves out the time spent in the kernel.
        if process_time() >= self._deadline:
            self._deadline = float("inf")
            self._expire()
        elif sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, self.limits[0] / RINGS)

    def _poll(self) -> None:
        while True:
            _sleep(POLL_SECONDS)
            self._ring()


def say_last_words_to(output: int) -> None:
    """This handler is in C, so it tells where even a loop inside the interpreter is stuck."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, output, all_threads=False, chain=True)
    else:
        _OUTPUTS.append(output)
