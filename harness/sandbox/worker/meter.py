"""The step budget. Instrumented code calls `__step__()` at each loop turn and each call."""

import builtins
import sys
from collections.abc import Iterator
from itertools import chain, islice, repeat
from operator import length_hint
from types import FrameType
from typing import Any, NoReturn

from harness.model.cases import AbnormalEnd
from harness.sandbox.protocol import Haste, Job, Limits, Setup
from harness.sandbox.worker.cycles import CycleFinder
from harness.sandbox.worker.faults import fault_at, stack_from
from harness.sandbox.worker.timer import SHORT_CPU_LIMITS, CpuTimer, Stopwatch

STEPS_AT_A_TIME = 100_000
# A quarter of the way through a grant of this many or more, a cycle is looked for.
STEPS_WORTH_SAVING = 6_000
# A loop that calls a slow function again and again is not itself slow, but endless.
MAX_SLOW_CALLS = 2
MAX_PRINTED_BEFORE_EXTRA_STEPS = 32_000_000
# After the budget is spent, watch this many steps to see which loop is still turning.
WATCHED_STEPS, WATCHED_SLOW_STEPS = 1_500, 12
# Steps that are dearer than this on average end a long call. Usual ones take a fifth of it.
SECONDS_PER_STEP = 1e-6
SECONDS_PER_CALL = 1e-5  # That the reference makes in a package: some ten times what one takes.
_BUILTINS = vars(builtins)


class Stop(BaseException):
    """Unwinds student code. It is raised at every later step, since `except:` swallows it."""


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.steps, self.extra_steps, self.slow_steps = limits[:3]
        self.deadline = 0.0  # On its stopwatch.
        self.granted = 0
        self.unspent = repeat(None, 0)
        self.slow_calls: list[FrameType] = []
        self.stopped: AbnormalEnd | None = None
        self.has_expired = False  # The clock has ended it, and not its steps.
        self.cycle_finder: CycleFinder | None = None
        self.has_cycled = False
        self.stack: dict[FrameType, int] = {}
        self.turning: tuple[int, int] | None = None
        self.watch_left = 0
        self.stopwatch = Stopwatch()

    @property
    def cost(self) -> int:
        """In steps. Whoever pays for a run in those, as a search does, pays for its time too."""
        if self.has_cycled:
            return max(self.granted, self.limits.steps)  # As if it had not been found out.
        seconds = self.stopwatch.seconds() if self.has_expired else 0
        return max(self.granted - length_hint(self.unspent), int(seconds / SECONDS_PER_STEP))


class Meter:
    def __init__(self, setup: Setup, job: Job) -> None:
        self._files, self._slow = job.codes, setup.slow
        self._modules = {"__main__", *chain.from_iterable(job.import_names.values())}
        self._cpu_seconds = setup.environment.cpu_seconds
        self.timer = CpuTimer(self._expire, self._cpu_seconds)
        self._has_packages, self._is_reference = bool(setup.environment.packages), job.is_reference
        self._haste = Haste()
        self.spent = 0  # By the budgets of this case that have ended.
        self.timed_out = self.has_cycled = False  # Of the latest budget that was stopped.
        self.budget = Budget(Limits(0))
        self._grant(STEPS_AT_A_TIME)

    def start_case(
        self, haste: Haste, short: tuple[float, float] = SHORT_CPU_LIMITS, work: int = 0
    ) -> None:
        self._haste, self.spent = haste, 0
        self.timed_out = self.has_cycled = False
        first, last = (seconds + SECONDS_PER_CALL * work for seconds in self._cpu_seconds)
        # Work inside a package takes no steps, so even right code needs a real share of its time.
        short = (first / 4, last / 4) if self._has_packages else short
        self.timer.limits = short if haste.clock else (first, last)
        if self._has_packages and self._is_reference:  # So that a student has twice its time.
            self.timer.limits = first / 2, last / 2
        self.timer.arm()

    def begin(self, limits: Limits) -> tuple[Budget, Any]:
        """Start a budget, and return the enclosing one."""
        outer = self.budget, _BUILTINS["__step__"]
        self.budget = Budget(limits)
        self._grant_from("steps")
        return outer

    def end(self, outer: tuple[Budget, Any]) -> AbnormalEnd | None:
        """Go back to the enclosing budget, and say what stopped this one."""
        ended = self.budget
        self.spent += ended.cost
        self.budget, _BUILTINS["__step__"] = outer
        if ended.stopped:
            self.timed_out, self.has_cycled = ended.has_expired, ended.has_cycled
            self.timer.arm()
        return ended.stopped

    def stop(self, kind: str, **facts: Any) -> NoReturn:
        if not self.budget.stopped:
            places = [(frame, frame.f_lineno) for frame in stack_from(sys._getframe())]
            self.budget.stopped = fault_at(kind, places, self._files)._replace(**facts)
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
        self.budget.unspent = unspent = repeat(None, steps)
        # All in C until the steps run out: a Python function would cost three times as much.
        stages: list[Iterator[object]] = [unspent, iter(self._run_out, Stop)]
        if steps >= STEPS_WORTH_SAVING:
            stages[:0] = islice(unspent, steps // 4), iter(self._look_for_cycle, Stop)
        _BUILTINS["__step__"] = chain(*stages).__next__

    def _look_for_cycle(self) -> type[Stop] | None:
        """One step. It returns `Stop` to hand the steps back, if no proof is to be had."""
        budget, frame = self.budget, sys._getframe(1)
        finder = budget.cycle_finder or CycleFinder(frame, self._files, self._modules)
        if finder.has_given_up:
            budget.cycle_finder = None
            return Stop
        budget.cycle_finder, budget.has_cycled = finder, finder.has_cycled(frame)
        if budget.has_cycled:
            self.stop("endless")
        return next(budget.unspent)

    def _run_out(self) -> None:
        budget, now = self.budget, self.budget.stopwatch.seconds()
        steps = budget.limits.steps if self._haste.clock else sum(budget.limits[:3])
        seconds = self.timer.limits[0] + SECONDS_PER_STEP * steps
        budget.deadline = budget.deadline or now + seconds
        allowance = self._next_allowance(stack_from(sys._getframe(1)))
        if allowance and now < budget.deadline:
            self.timer.arm()
            self._grant_from(allowance)
        else:
            budget.has_expired = bool(allowance)
            self._start_watching(min(WATCHED_STEPS, budget.limits.steps // 8))

    def _next_allowance(self, stack: list[FrameType]) -> str:
        budget = self.budget
        slow = [frame for frame in stack if frame.f_code.co_qualname in self._slow]
        if slow and slow[0] not in budget.slow_calls:
            budget.slow_calls.append(slow[0])
        may_be_slow = bool(slow and budget.slow_steps) and len(budget.slow_calls) <= MAX_SLOW_CALLS
        # A slow function keeps its allowance even where its caller has failed to end.
        answerable = stack[stack.index(slow[0]) :] if may_be_slow else stack
        is_hurried = any(frame.f_code.co_qualname in self._haste.functions for frame in answerable)
        if is_hurried or getattr(sys.stdout, "length", 0) > MAX_PRINTED_BEFORE_EXTRA_STEPS:
            return "steps" if budget.steps else ""
        if may_be_slow:
            budget.steps = budget.limits.steps  # What it has used is not taken from its caller.
            return "slow_steps"
        return "steps" if budget.steps else "extra_steps" if budget.extra_steps else ""

    def _expire(self) -> None:
        if not self.budget.stopped:
            self.budget.has_expired = True
            self._start_watching(WATCHED_SLOW_STEPS)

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
            places = [*((caller, caller.f_lineno) for caller in callers), (looping, line)]
            budget.stopped = fault_at("endless", places, self._files)
            self._refuse()
