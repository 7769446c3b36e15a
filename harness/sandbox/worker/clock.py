"""The time that student code sees: the same at the start of every case, on every machine.

It is in a copy of the `time` module. The worker's own modules have imported the real one.
"""

import contextlib
import datetime
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from math import ceil
from operator import index
from types import ModuleType
from typing import Any

from harness.sandbox.worker.built_in_types import add_to_type
from harness.sandbox.worker.scratch import Scratch

SECOND = 10**9  # All here is in nanoseconds.
UPTIME = 1_000 * SECOND
# No two readings are equal. At first they are about as far apart as in a real loop. Later ones are
# further apart, so that a loop that waits soon ends.
_TRUE_READINGS, _READINGS_OF_A_LOOP, _MICROSECOND = 50_000, 100, 1_000
_TICKS = ((_TRUE_READINGS, _MICROSECOND), (60_000, SECOND // 1_000), (sys.maxsize, SECOND // 10))
_FILE_TIMES = ("st_atime", "st_mtime", "st_ctime", "st_birthtime")
_FILE_CLOCK_LAG = 3 * SECOND  # A file system's clock is coarser than the machine's.


class Clock:
    def __init__(self) -> None:
        self.start = 0  # Since 1970, as each case begins.
        self.elapsed = self._readings = 0
        self.pause: Callable[[int], object] = lambda _: None  # The scheduler passes the time.

    def restart(self) -> None:
        self.elapsed = self._readings = 0

    @property
    def is_hurried(self) -> bool:
        """Whether it now runs fast, so that code may miss a deadline that it would have met."""
        return self._readings > _TRUE_READINGS

    @property
    def is_watched(self) -> bool:
        """Whether a loop may be waiting for it."""
        return self._readings > _READINGS_OF_A_LOOP

    def stamp(self) -> int:
        self.elapsed += _MICROSECOND
        return self.start + self.elapsed

    def read(self, origin: int) -> int:
        self._readings += 1
        for most, tick in _TICKS:
            if self._readings <= most:
                self.elapsed += tick
                break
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


def pin_clock(start_second: int) -> None:
    start = CLOCK.start = start_second * SECOND
    pinned = sys.modules["time"] = ModuleType("time")
    names = vars(pinned)
    names.update(vars(time), sleep=CLOCK.sleep)
    origins = {"time": start, "process_time": 0, "thread_time": 0}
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
        clock_gettime=lambda kind: CLOCK.seconds(UPTIME if kind else start),
        clock_gettime_ns=lambda kind: CLOCK.read(UPTIME if kind else start),
    )
    # In the types themselves, so that a date is still a real date.
    add_to_type(datetime.date, today=classmethod(lambda cls: cls.fromtimestamp(now())))
    add_to_type(
        datetime.datetime,
        now=classmethod(lambda cls, tz=None: cls.fromtimestamp(now(), tz)),
        utcnow=classmethod(lambda cls: cls.fromtimestamp(now(), datetime.UTC).replace(tzinfo=None)),
    )


def pin_file_times(scratch: Scratch) -> None:
    """A file's times are those of the clock when it was last opened for writing, or else moved.

    That is not quite what a machine gives, so a case that reads one and fails is for a person.
    """
    result: Any = os.stat_result
    scratch.stamp = CLOCK.stamp

    def pinned(real: int, status: os.stat_result) -> int:
        if not scratch.made - _FILE_CLOCK_LAG < real < time.time_ns() + _FILE_CLOCK_LAG:
            return real  # The program has set it, or the file is the library's.
        # Copying reads them, and so does importing.
        if not sys._getframe(2).f_code.co_filename.endswith(("shutil.py", "_external>")):
            scratch.refusals.note("rely on the times of files")
        for path, stamp in reversed(scratch.stamps.items()):
            with contextlib.suppress(OSError):
                if os.path.samestat(os.stat(path), status):
                    return stamp
        return CLOCK.start - SECOND

    def pin(name: str) -> None:
        real = getattr(result, f"{name}_ns").__get__
        setattr(result, f"{name}_ns", property(lambda status: pinned(real(status), status)))
        setattr(result, name, property(lambda status: pinned(real(status), status) / SECOND))

    def item(status: Any, place: Any) -> Any:
        is_time = type(place) is int and 7 <= place < 10  # As in `os.stat(name)[stat.ST_MTIME]`.
        return int(getattr(status, _FILE_TIMES[place - 7])) if is_time else tuple(status)[place]

    for name in _FILE_TIMES:
        if hasattr(result, f"{name}_ns"):
            pin(name)
    result.__getitem__ = item
