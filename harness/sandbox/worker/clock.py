"""The time that student code sees: the same at the start of every case, on every machine.

It is in a copy of the `time` module. The worker's own modules have imported the real one.
"""

import datetime
import sys
import time
from collections.abc import Callable
from functools import partial
from math import ceil
from operator import index
from types import ModuleType
from typing import Any

from harness.sandbox.worker.patching import add_to_type

SECOND = 10**9  # All here is in nanoseconds.
START = 1_758_119_720 * SECOND  # Wednesday 2025-09-17 14:35:20 UTC: no two fields are alike.
UPTIME = 1_000 * SECOND
# No two readings are equal. Later ones are further apart, so that a loop that waits soon ends.
_TICKS = ((1_000, 1_000), (10_000, SECOND // 1_000), (sys.maxsize, SECOND // 10))


class Clock:
    def __init__(self) -> None:
        self.elapsed = self._readings = 0
        self.pause: Callable[[int], object] = lambda _: None  # The scheduler passes the time.

    def restart(self) -> None:
        self.elapsed = self._readings = 0

    def read(self, origin: int) -> int:
        self._readings += 1
        self.elapsed += next(tick for most, tick in _TICKS if self._readings <= most)
        return origin + self.elapsed

    def seconds(self, origin: int) -> float:
        return self.read(origin) / SECOND

    def for_timeouts(self) -> float:
        """For the library's own sums, which must keep equal waits in order and disturb none."""
        self.elapsed += 1
        return (UPTIME + self.elapsed) / SECOND

    def sleep(self, seconds: float, /) -> None:
        if (seconds if isinstance(seconds, float) else index(seconds)) < 0:
            raise ValueError("sleep length must be non-negative")
        self.pause(nanoseconds(seconds))


CLOCK = Clock()


def nanoseconds(seconds: float) -> int:
    return ceil(seconds * SECOND)


def pin_clock() -> None:
    pinned = sys.modules["time"] = ModuleType("time")
    names = vars(pinned)
    names.update(vars(time), sleep=CLOCK.sleep)
    origins = {"time": START, "process_time": 0, "thread_time": 0}
    for name, origin in (origins | {"monotonic": UPTIME, "perf_counter": UPTIME}).items():
        names[name] = partial(CLOCK.seconds, origin)
        names[f"{name}_ns"] = partial(CLOCK.read, origin)
    now = names["time"]

    def at(convert: Callable[[float], Any], seconds: float | None = None, /) -> Any:
        return convert(now() if seconds is None else seconds)

    names.update({name: partial(at, names[name]) for name in ("localtime", "gmtime", "ctime")})
    names.update(
        asctime=lambda *when: time.asctime(*when or [time.localtime(now())]),
        strftime=lambda form, *when: time.strftime(form, *when or [time.localtime(now())]),
        clock_gettime=lambda kind: CLOCK.seconds(UPTIME if kind else START),
        clock_gettime_ns=lambda kind: CLOCK.read(UPTIME if kind else START),
    )
    # In the types themselves, so that a date is still a real date.
    add_to_type(datetime.date, today=classmethod(lambda cls: cls.fromtimestamp(now())))
    add_to_type(
        datetime.datetime,
        now=classmethod(lambda cls, tz=None: cls.fromtimestamp(now(), tz)),
        utcnow=classmethod(lambda cls: cls.fromtimestamp(now(), datetime.UTC).replace(tzinfo=None)),
    )
