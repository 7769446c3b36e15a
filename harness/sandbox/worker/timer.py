"""A limit on CPU time, for work that counting steps does not see."""

import _thread
import faulthandler
import os
import signal
import sys
import time
from collections.abc import Callable
from time import process_time

if sys.platform == "linux":
    import resource

# In a try that is shortened, these take the place of `Environment.cpu_seconds`.
SHORT_CPU_LIMITS, HOOK_CPU_LIMITS = (0.025, 0.06), (0.12, 0.2)
RINGS, POLL_SECONDS = 10, 0.02
# The most that the kernel is thought to need. In a virtual machine it has taken half of this.
PAGING_SECONDS_PER_MEGABYTE = 0.015
_sleep = time.sleep  # Student code gets a `sleep` that returns at once.
_OUTPUTS: list[int] = []


class Stopwatch:
    """Seconds of CPU, without those that the kernel may have spent on supplying memory.

    Those vary tenfold from one run to the next. If they counted, chance would decide whether code
    that fills the memory is ended by that or by the clock, and so what the student is told.
    """

    def __init__(self) -> None:
        self._total, self._in_kernel, _ = _usage()

    def seconds(self) -> float:
        total, in_kernel, megabytes = _usage()
        paging = min(in_kernel - self._in_kernel, PAGING_SECONDS_PER_MEGABYTE * megabytes)
        return total - self._total - paging


def _usage() -> tuple[float, float, float]:
    """All the seconds so far, those in the kernel, and the most megabytes that were in use."""
    if sys.platform != "linux":
        return process_time(), 0, 0
    used = resource.getrusage(resource.RUSAGE_SELF)
    return used.ru_utime + used.ru_stime, used.ru_stime, used.ru_maxrss / 1024


class CpuTimer:
    """At the first limit it calls `expire`. At the second, inside C code, the worker is killed."""

    def __init__(self, expire: Callable[[], None], limits: tuple[float, float]) -> None:
        self._expire = expire
        self.limits = limits
        self._stopwatch: Stopwatch | None = None
        if sys.platform == "win32":
            _thread.start_new_thread(self._poll, ())  # `threading` would list it for a student.
        else:
            signal.signal(signal.SIGPROF, lambda *_: self._ring())

    def arm(self) -> None:
        self._stopwatch = Stopwatch()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self.limits[0] / RINGS)
            signal.setitimer(signal.ITIMER_VIRTUAL, self.limits[1])  # It counts no kernel time.
        for output in _OUTPUTS:
            os.write(output, b" ")  # On Windows silence is what kills, and this is still stepping.

    def _ring(self) -> None:
        if self._stopwatch and self._stopwatch.seconds() >= self.limits[0]:
            self._stopwatch = None
            self._expire()
        elif sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self.limits[0] / RINGS)

    def _poll(self) -> None:
        while True:
            _sleep(POLL_SECONDS)
            self._ring()


def say_last_words_to(output: int) -> None:
    """This handler is in C, so it tells where even a loop inside the interpreter is stuck."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGVTALRM, output, all_threads=False, chain=True)
    else:
        _OUTPUTS.append(output)
