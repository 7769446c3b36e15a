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
from harness.sandbox.protocol import Job, Limits, Setup
from harness.sandbox.worker.faults import fault_at, stack_from
from harness.sandbox.worker.timer import CPU_LIMITS, CpuTimer

STEPS_AT_A_TIME = 100_000
# A loop that calls a slow function again and again is not itself slow, but endless.
MAX_SLOW_CALLS = 2
MAX_PRINTED_BEFORE_EXTRA_STEPS = 32_000_000
# After the budget is spent, watch this many steps to see which loop is still turning.
WATCHED_STEPS, WATCHED_SLOW_STEPS = 1_500, 12
# Steps that are dearer than this on average end a long call. Usual ones take a fifth of it.
SECONDS_PER_STEP = 1e-6
# An endless loop that copies a growing list is dear: it takes far longer than its steps say.
DEAR_SECONDS, DEAR_SECONDS_PER_STEP = 0.05, 2e-6
# A function that never ends on one input may be slow but right on the next. So its own cases get
# this much patience, which each runaway uses up and each case that ends gives back.
PATIENT_STEPS, PATIENT_SECONDS = 2_000_000, 1.0
# What a dear call has without patience: in a case of its own, and in another's.
OWN_CASE_SECONDS, OTHER_CASE_SECONDS = 0.05, 0.004
_BUILTINS = vars(builtins)


class Stop(BaseException):
    """Unwinds student code. It is raised at every later step, since `except:` swallows it."""


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.steps, self.extra_steps, self.slow_steps = limits[:3]
        self.seconds = CPU_LIMITS[0] + SECONDS_PER_STEP * sum(limits[:3])
        self.deadline = 0.0
        self.granted = 0
        self.unspent = repeat(None, 0)
        self.slow_calls: list[FrameType] = []
        self.stopped: Fault | None = None
        self.has_expired = False  # The clock has ended it, and not its steps.
        self.stack: dict[FrameType, int] = {}
        self.turning: tuple[int, int] | None = None
        self.watch_left = 0
        self.began = time.process_time()
        self.suspect: tuple[FrameType | None, float, int] = None, 0, 0  # Since when, and what step.

    @property
    def taken(self) -> int:
        return self.granted - length_hint(self.unspent)

    @property
    def taken_beyond_base(self) -> int:
        return max(0, self.taken - self.limits.steps)


class Meter:
    def __init__(self, setup: Setup, job: Job) -> None:
        self._files, self._slow, self._members = job.codes, setup.slow, setup.outline.members
        self.ran_away: dict[CodeType, int] = {}  # With the patience that is left for each.
        # Likewise, but by name, so that an edited function is known too.
        self.dear = dict.fromkeys(job.dear, PATIENT_SECONDS)
        self.timer = CpuTimer(self._expire, self._glance, self.dear, job)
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
        # Whoever pays for this run in steps, as the search does, pays for the time as well.
        seconds = time.process_time() - ended.began if ended.has_expired else 0
        self.spent += max(ended.taken, int(seconds / SECONDS_PER_STEP))
        self.budget, _BUILTINS["__step__"] = outer
        if ended.stopped:
            self.timer.arm()
        return ended.stopped

    def forgive(self, names: Collection[str]) -> None:
        """These functions have run in a case that ended."""
        self.dear.update({name: PATIENT_SECONDS for name in self.dear if name in names})
        self.ran_away.update({x: PATIENT_STEPS for x in self.ran_away if x.co_qualname in names})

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
        is_runaway = any(
            budget.taken_beyond_base >= self.ran_away[frame.f_code] or not self._is_on_trial(frame)
            for frame in answerable
            if frame.f_code in self.ran_away
        )
        if is_runaway or getattr(sys.stdout, "length", 0) > MAX_PRINTED_BEFORE_EXTRA_STEPS:
            return "steps" if budget.steps else ""
        if may_be_slow:
            budget.steps = budget.limits.steps  # What it has used is not taken from its caller.
            return "slow_steps"
        return "steps" if budget.steps else "extra_steps" if budget.extra_steps else ""

    def _is_on_trial(self, call: FrameType) -> bool:
        """Whether this case's marks are the call's own. Another's case is retried without it."""
        names = (frame.f_code.co_qualname for frame in reversed(stack_from(call)))
        member = next((name for name in names if name in self._members), None)
        subjects = self.budget.limits.subjects
        return member in subjects if member else bool(subjects)

    def _expire(self) -> None:
        if not self.budget.stopped:
            self.budget.has_expired = True
            self._start_watching(WATCHED_SLOW_STEPS)

    def _glance(self) -> None:
        """End a call of a dear function once it has been dear for longer than is allowed."""
        budget, now = self.budget, time.process_time()
        own = (one for one in stack_from(sys._getframe()) if one.f_code.co_filename in self._files)
        call = next((frame for frame in own if frame.f_code.co_qualname in self.dear), None)
        earlier, since, taken = budget.suspect
        if not call or call is not earlier:
            budget.suspect = call, now, budget.taken
            return
        allowed = max(OTHER_CASE_SECONDS, SECONDS_PER_STEP / 5 * budget.limits.steps)
        if self._is_on_trial(call):
            allowed = max(OWN_CASE_SECONDS, self.dear[call.f_code.co_qualname])
        if now - since > max(allowed, DEAR_SECONDS_PER_STEP * (budget.taken - taken)):
            self._expire()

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
            self._note_runaway(looping, callers)
            places = [*((caller, caller.f_lineno) for caller in callers), (looping, line)]
            budget.stopped = fault_at("endless", places, self._files)
            self._refuse()

    def _note_runaway(self, looping: FrameType, callers: list[FrameType]) -> None:
        """After its first runaway, a function has the patience for one more like it."""
        budget, name = self.budget, looping.f_code.co_qualname
        slow = [caller for caller in callers if caller.f_code.co_qualname in self._slow]
        slow_steps = budget.limits.slow_steps if slow or name in self._slow else 0
        one_more_try = min(PATIENT_STEPS, budget.limits.extra_steps + slow_steps)
        extra = budget.taken_beyond_base
        for code in {frame.f_code for frame in slow or [looping]}:
            self.ran_away[code] = self.ran_away.get(code, one_more_try + extra) - extra
        seconds = time.process_time() - budget.began
        is_dear = seconds > max(DEAR_SECONDS, DEAR_SECONDS_PER_STEP * budget.taken)
        if name in self.dear:
            self.dear[name] -= seconds * self._is_on_trial(looping)
        elif is_dear and not sys.gettrace():
            self.dear[name] = PATIENT_SECONDS
