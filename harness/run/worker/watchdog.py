"""A limit on CPU time, for work that counting steps does not see."""

import signal
import sys
import time
from collections.abc import Callable

# Cases take milliseconds. Seconds of CPU until the budget is emptied, and until the kill.
LIMITS = (1.0, 2.0)
# Once a submission has needed the watchdog, it must not cost seconds in every later case.
SHORT_LIMITS = (0.2, 0.35)
POLL_SECONDS = 0.05

_sleep = time.sleep  # Student code gets a `sleep` that returns at once.


class Watchdog:
    def __init__(self, expire: Callable[[], None], impatient: bool) -> None:
        self._expire = expire
        self._limits = SHORT_LIMITS if impatient else LIMITS
        self._deadline = float("inf")
        if sys.platform == "win32":
            import threading

            threading.Thread(target=self._poll, daemon=True).start()
        else:
            signal.signal(signal.SIGVTALRM, lambda *_: self._bark())

    def arm(self) -> None:
        soft, hard = self._limits
        if sys.platform == "win32":
            self._deadline = time.process_time() + soft
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, soft)
            # SIGPROF has no handler, so it ends even a loop inside the interpreter's C code.
            signal.setitimer(signal.ITIMER_PROF, hard)

    def _bark(self) -> None:
        self._limits = SHORT_LIMITS
        self._expire()

    def _poll(self) -> None:
        while True:
            _sleep(POLL_SECONDS)
            if time.process_time() > self._deadline:
                self._deadline = float("inf")
                self._bark()
