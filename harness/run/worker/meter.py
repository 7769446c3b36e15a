"""The step budget. Instrumented code calls `__step__()` at each loop turn and each call."""

import builtins
import sys
from collections.abc import Collection
from itertools import chain, repeat
from types import CodeType, FrameType
from typing import Any, NoReturn

from harness.run.worker.faults import Fault, fault_at, stack_from
from harness.run.worker.watchdog import Watchdog

EXTENSION_STEPS = 100_000
# A loop that calls a slow function again and again is not itself slow, but endless.
MAX_SLOW_CALLS = 2
# After the budget is spent, watch this many steps to see which loop is still turning.
WATCHED_STEPS = 1_500
WATCHED_SLOW_STEPS = 12

_BUILTINS = vars(builtins)


class Stop(BaseException):
    """Unwinds student code. It is raised at every later step, since `except:` swallows it."""


class Budget:
    __slots__ = ("patience", "slow_calls", "stack", "stopped", "turning", "watch_left")

    def __init__(self, patience: int) -> None:
        self.patience = patience
        self.slow_calls: list[FrameType] = []
        self.stopped: Fault | None = None
        self.stack: dict[FrameType, int] = {}
        self.turning: tuple[int, int] | None = None
        self.watch_left = 0


class Meter:
    def __init__(self, files: Collection[str], slow: Collection[str], impatient: bool) -> None:
        self._files = files
        self._slow = slow
        self.ran_away: set[CodeType] = set()  # These get no more patience.
        self.watchdog = Watchdog(self._expire, impatient)
        self.budget = Budget(0)
        self.refill(EXTENSION_STEPS)

    def begin(self, steps: int, patience: int) -> tuple[Budget, Any]:
        """Start a budget. `patience` is further steps, for the functions that may be slow."""
        outer = self.budget, _BUILTINS["__step__"]
        self.budget = Budget(patience)
        self.refill(steps)
        return outer

    def end(self, outer: tuple[Budget, Any]) -> Fault | None:
        """Go back to the enclosing budget, and say what stopped this one."""
        stopped = self.budget.stopped
        self.budget, _BUILTINS["__step__"] = outer
        if stopped:
            self.watchdog.arm()
        return stopped

    def refill(self, steps: int) -> None:
        if not self.budget.stopped:
            # All in C until the steps run out: a Python function would cost three times as much.
            _BUILTINS["__step__"] = chain(repeat(None, steps), iter(self._spent, Stop)).__next__

    def stop(self, kind: str, message: str = "") -> NoReturn:
        if not self.budget.stopped:
            places = [(frame, frame.f_lineno) for frame in stack_from(sys._getframe())]
            self.budget.stopped = fault_at(kind, places, self._files, message)
        self._refuse()

    def _refuse(self) -> NoReturn:
        _BUILTINS["__step__"] = self._refuse
        raise Stop

    def _spent(self) -> None:
        stack = stack_from(sys._getframe(1))
        if self._deserves_more(stack):
            granted = min(EXTENSION_STEPS, self.budget.patience)
            self.budget.patience -= granted
            self.watchdog.arm()
            self.refill(granted)
        else:
            self._start_watching(WATCHED_STEPS)

    def _deserves_more(self, stack: list[FrameType]) -> bool:
        slow = [frame for frame in stack if frame.f_code.co_qualname in self._slow]
        if not slow or any(frame.f_code in self.ran_away for frame in stack):
            return False
        if slow[0] not in self.budget.slow_calls:
            self.budget.slow_calls.append(slow[0])
        return self.budget.patience > 0 and len(self.budget.slow_calls) <= MAX_SLOW_CALLS

    def _expire(self) -> None:
        if not self.budget.stopped:
            self._start_watching(WATCHED_SLOW_STEPS)

    def _start_watching(self, steps: int) -> None:
        self.budget.watch_left = steps
        _BUILTINS["__step__"] = self._watch

    def _watch(self) -> None:
        """The endless loop is the outermost one that still turns; those around it stand still."""
        budget, frame = self.budget, sys._getframe(1)
        if not budget.stack:
            budget.stack = {caller: depth for depth, caller in enumerate(stack_from(frame))}
        if frame in budget.stack:
            place = budget.stack[frame], frame.f_lineno
            budget.turning = min(budget.turning or place, place)
        budget.watch_left -= 1
        if budget.watch_left <= 0:
            depth, line = budget.turning or (0, 0)
            *callers, looping = list(budget.stack)[: depth + 1]
            slow = [caller for caller in callers if caller.f_code.co_qualname in self._slow]
            self.ran_away.update(frame.f_code for frame in slow or [looping])
            places = [*((caller, caller.f_lineno) for caller in callers), (looping, line)]
            budget.stopped = fault_at("endless", places, self._files)
            self._refuse()
