"""The step budget. Instrumented code calls `__step__()` at each loop turn and each call."""

import builtins
import sys
import time
from collections.abc import Collection
from itertools import chain, repeat
from operator import length_hint
from types import CodeType, FrameType
from typing import Any, NoReturn

from harness.model.cases import Fault
from harness.sandbox.protocol import Job, Limits
from harness.sandbox.worker.faults import fault_at, stack_from
from harness.sandbox.worker.timer import CPU_LIMITS, CpuTimer

STEPS_AT_A_TIME = 100_000
# A loop that calls a slow function again and again is not itself slow, but endless.
MAX_SLOW_CALLS = 2
MAX_PRINTED_BEFORE_EXTRA_STEPS = 2_000_000
# After the budget is spent, watch this many steps to see which loop is still turning.
WATCHED_STEPS, WATCHED_SLOW_STEPS = 1_500, 12
# Steps that are dearer than this on average end a long call. Usual ones take a fifth of it.
SECONDS_PER_STEP = 1e-6
# An endless loop that copies a growing list is dear: it takes far longer than its steps say.
DEAR_SECONDS, DEAR_SECONDS_PER_STEP = 0.05, 3e-6
# A function that has held one is ended sooner, once a call of it has taken few steps a
# glance for as long as the case's whole budget should take.
FEW_STEPS, STEPS_A_GLANCE = 1_500, 25_000
_BUILTINS = vars(builtins)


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
        self.began = time.process_time()
        self.dear_call: FrameType | None = None
        self.dear_glances = self.taken_at_glance = 0

    @property
    def taken(self) -> int:
        return self.granted - length_hint(self.unspent)


class Meter:
    def __init__(self, job: Job, slow: Collection[str]) -> None:
        self._files, self._slow = job.codes, slow
        self.ran_away: set[CodeType] = set()  # These get no extra steps.
        self.dear = set(job.dear)  # By name, so that an edited function is known too.
        self.timer = CpuTimer(self.expire, self._glance, self.dear, job)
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
        self.spent += ended.taken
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

    def expire(self) -> None:
        """A backstop has been reached."""
        if not self.budget.stopped:
            self._start_watching(WATCHED_SLOW_STEPS)

    def _glance(self) -> None:
        budget, stack = self.budget, stack_from(sys._getframe())
        stack = [frame for frame in stack if frame.f_code.co_filename in self._files]
        call = next((frame for frame in stack if frame.f_code.co_qualname in self.dear), None)
        is_stuck = (
            call and call is budget.dear_call and budget.taken - budget.taken_at_glance < FEW_STEPS
        )
        budget.dear_glances = budget.dear_glances + 1 if is_stuck else 0
        budget.dear_call, budget.taken_at_glance = call, budget.taken
        if budget.dear_glances > budget.limits.steps // STEPS_A_GLANCE:
            self.expire()

    def _start_watching(self, steps: int) -> None:
        self.budget.watch_left = min(steps, self.budget.watch_left or steps)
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
            seconds = time.process_time() - budget.began
            is_dear = seconds > max(DEAR_SECONDS, DEAR_SECONDS_PER_STEP * budget.taken)
            if is_dear and not sys.gettrace():
                self.dear.add(looping.f_code.co_qualname)
            places = [*((caller, caller.f_lineno) for caller in callers), (looping, line)]
            budget.stopped = fault_at("endless", places, self._files)
            self._refuse()
