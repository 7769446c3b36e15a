"""The step budget. Instrumented code calls `__step__()` at each loop turn and each call."""

import builtins
import faulthandler
import signal
import sys
import time
from collections.abc import Callable, Collection
from itertools import chain, repeat
from operator import length_hint
from types import CodeType, FrameType
from typing import Any, NoReturn

from harness.model.cases import Fault
from harness.sandbox.protocol import Job, Limits
from harness.sandbox.worker.faults import fault_at, stack_from

STEPS_AT_A_TIME = 100_000
# A loop that calls a slow function again and again is not itself slow, but endless.
MAX_SLOW_CALLS = 2
MAX_PRINTED_BEFORE_EXTRA_STEPS = 2_000_000
# After the budget is spent, watch this many steps to see which loop is still turning.
WATCHED_STEPS, WATCHED_SLOW_STEPS = 1_500, 12
# Seconds of CPU between two grants of steps: until the budget is emptied, and until the kill.
CPU_LIMITS = (1.0, 1.5)
# Once a submission has reached a limit, it must not cost seconds in every later case.
SHORT_CPU_LIMITS = (0.2, 0.35)
HASTY_CPU_LIMITS = (0.2, 0.06)
# Steps that are dearer than this on average end a long call. Usual ones take a fifth of it.
SECONDS_PER_STEP = 1e-6
POLL_SECONDS = 0.05
_BUILTINS = vars(builtins)
_sleep = time.sleep  # Student code gets a `sleep` that returns at once.


class Stop(BaseException):
    """Unwinds student code. It is raised at every later step, since `except:` swallows it."""


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.steps, self.extra_steps, self.slow_steps, _ = limits
        self.seconds = CPU_LIMITS[0] + SECONDS_PER_STEP * sum(limits[:3])
        self.deadline = 0.0
        self.granted = 0
        self.unspent = repeat(None, 0)
        self.slow_calls: list[FrameType] = []
        self.stopped: Fault | None = None
        self.stack: dict[FrameType, int] = {}
        self.turning: tuple[int, int] | None = None
        self.watch_left = 0


class Meter:
    def __init__(self, job: Job, slow: Collection[str]) -> None:
        self._files, self._slow = job.codes, slow
        self.ran_away: set[CodeType] = set()  # These get no extra steps.
        self.timer = CpuTimer(self._expire, job)
        self.spent = 0  # By the budgets that have ended.
        self.budget = Budget(Limits(0))
        self._grant(STEPS_AT_A_TIME)

    def begin(self, limits: Limits) -> tuple[Budget, Any]:
        """Start a budget, and return the enclosing one."""
        outer = self.budget, _BUILTINS["__step__"]
        self.budget = Budget(limits)
        self._grant_from("steps")
        return outer

    def end(self, outer: tuple[Budget, Any]) -> Fault | None:
        """Go back to the enclosing budget, and say what stopped this one."""
        ended = self.budget
        self.spent += ended.granted - length_hint(ended.unspent)
        self.budget, _BUILTINS["__step__"] = outer
        if ended.stopped:
            self.timer.arm()
        return ended.stopped

    def stop(self, kind: str) -> NoReturn:
        if not self.budget.stopped:
            places = [(frame, frame.f_lineno) for frame in stack_from(sys._getframe())]
            self.budget.stopped = fault_at(kind, places, self._files)
        self._refuse()

    def _refuse(self) -> NoReturn:
        _BUILTINS["__step__"] = self._refuse
        raise Stop

    def _grant_from(self, allowance: str) -> None:
        steps = min(STEPS_AT_A_TIME, vars(self.budget)[allowance])
        vars(self.budget)[allowance] -= steps
        self._grant(steps)

    def _grant(self, steps: int) -> None:
        self.budget.granted += steps
        self.budget.unspent = repeat(None, steps)
        # All in C until the steps run out: a Python function would cost three times as much.
        _BUILTINS["__step__"] = chain(self.budget.unspent, iter(self._run_out, Stop)).__next__

    def _run_out(self) -> None:
        budget, now = self.budget, time.process_time()
        budget.deadline = budget.deadline or now + budget.seconds
        allowance = self._next_allowance(stack_from(sys._getframe(1)))
        if allowance and now < budget.deadline:
            self.timer.arm()
            self._grant_from(allowance)
        else:
            self._start_watching(min(WATCHED_STEPS, budget.limits.steps // 8))

    def _next_allowance(self, stack: list[FrameType]) -> str:
        budget = self.budget
        slow = [frame for frame in stack if frame.f_code.co_qualname in self._slow]
        if slow and slow[0] not in budget.slow_calls:
            budget.slow_calls.append(slow[0])
        may_be_slow = bool(slow and budget.slow_steps) and len(budget.slow_calls) <= MAX_SLOW_CALLS
        # A slow function keeps its allowance even where its caller has failed to end.
        answerable = stack[stack.index(slow[0]) :] if may_be_slow else stack
        is_runaway = any(frame.f_code in self.ran_away for frame in answerable)
        if is_runaway or getattr(sys.stdout, "tell", int)() > MAX_PRINTED_BEFORE_EXTRA_STEPS:
            return "steps" if budget.steps else ""
        if may_be_slow:
            budget.steps = budget.limits.steps  # What it has used is not taken from its caller.
            return "slow_steps"
        return "steps" if budget.steps else "extra_steps" if budget.extra_steps else ""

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
            # With no loop turning, it is recursion that branches too often.
            depth, line = budget.turning or (len(budget.stack) - 1, frame.f_lineno)
            *callers, looping = list(budget.stack)[: depth + 1]
            slow = [caller for caller in callers if caller.f_code.co_qualname in self._slow]
            self.ran_away.update(frame.f_code for frame in slow or [looping])
            places = [*((caller, caller.f_lineno) for caller in callers), (looping, line)]
            budget.stopped = fault_at("endless", places, self._files)
            self._refuse()


class CpuTimer:
    """A limit on CPU time, for work that counting steps does not see."""

    def __init__(self, expire: Callable[[], None], job: Job) -> None:
        self._expire = expire
        self._short = HASTY_CPU_LIMITS if job.hasty else SHORT_CPU_LIMITS
        self._limits = self._short if job.careful else CPU_LIMITS
        self._deadline = float("inf")
        if sys.platform == "win32":
            import threading

            threading.Thread(target=self._poll, daemon=True).start()
        else:
            signal.signal(signal.SIGVTALRM, lambda *_: self._ring())

    def arm(self) -> None:
        soft, hard = self._limits
        if sys.platform == "win32":
            self._deadline = time.process_time() + soft
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, soft)
            signal.setitimer(signal.ITIMER_PROF, hard)

    def _ring(self) -> None:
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
