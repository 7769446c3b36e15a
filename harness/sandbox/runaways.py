"""How long one submission's runaways may take.

Once a function has run away, later tries are shortened. A try that was cut short proves nothing,
even at the same line, since a loop may be endless on one input and only slow on the next. So it is
made again at the full limits before it costs a mark, or if there is no time for that, is held for a
person. A loop that came back to the same state is proved endless, and needs neither.

Costs are fixed for each kind of end and not read from a clock, so that load moves no mark.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from harness.model.cases import CaseRun, Frame
from harness.sandbox.protocol import Haste, Limits


class Cost(NamedTuple):
    """Of tries at the full limits."""

    steps: int = 0  # Of those that ran out of steps.
    seconds: float = 0  # Of those that a backstop ended.

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.steps + other.steps, self.seconds + other.seconds)

    def is_within(self, most: "Cost") -> bool:
        return self.steps <= most.steps and self.seconds <= most.seconds


# For finding where the code runs away, and for that with all confirming.
FINDING_ALLOWANCE, ALLOWANCE = Cost(30_000_000, 2), Cost(80_000_000, 3.5)
KILL_COST, CLOCK_COST, MEMORY_COST = Cost(seconds=1.5), Cost(seconds=1.1), Cost(seconds=0.4)


class Runaways:
    def __init__(self) -> None:
        self.haste = Haste()
        self._known: set[Frame] = set()  # The lines that have run away at the full limits.
        self._spent = Cost()

    def note(self, run: CaseRun, limits: Limits) -> bool:
        """Learn from a run. Returns whether it was cut short."""
        if not run.has_run_away:
            return False
        if _was_cut_short(run, limits):
            return True
        self._spent = self._spent.plus(_cost(run, limits))
        self._known.add(_place(run))
        fault, haste = run.faults[0], self.haste
        if fault.kind == "memory":
            self.haste = haste._replace(memory=True)
        elif _ran_out_of_time(run):
            # With no line to show, it was no loop of theirs, and a short clock would save nothing.
            # The time may have gone on filling the memory.
            self.haste = haste._replace(clock=True, memory=True) if fault.frames else haste
        elif limits.extra_steps or limits.slow_steps:
            self.haste = haste._replace(functions=haste.functions | {_place(run).function})
        return False

    def is_news(self, run: CaseRun) -> bool:
        """Whether a run that was cut short may only be slow, and is worth a full try at once."""
        return _place(run) not in self._known and self._spent.is_within(FINDING_ALLOWANCE)

    def can_afford(self, runs: Iterable[tuple[CaseRun, Limits]]) -> bool:
        costs = (_cost(run, limits) for run, limits in runs)
        return reduce(Cost.plus, costs, self._spent).is_within(ALLOWANCE)


def _place(run: CaseRun) -> Frame:
    return next(reversed(run.faults[0].frames), Frame("", 0, ""))


def _ran_out_of_time(run: CaseRun) -> bool:
    return run.timed_out or run.faults[0].kind == "killed"


def _all_steps(limits: Limits) -> int:
    return limits.steps + max(limits.extra_steps, limits.slow_steps)


def _was_cut_short(run: CaseRun, limits: Limits) -> bool:
    if run.has_cycled:
        return False
    if run.faults[0].kind == "memory":
        return limits.haste.memory
    if _ran_out_of_time(run):
        return limits.haste.clock
    return bool(limits.haste.functions) and run.steps < _all_steps(limits)


def _cost(run: CaseRun, limits: Limits) -> Cost:
    """Of a try at the full limits that ends as this one did."""
    if run.has_cycled:
        return Cost()
    if run.faults[0].kind == "memory":
        return MEMORY_COST
    if run.faults[0].kind == "killed":
        return KILL_COST
    return CLOCK_COST if run.timed_out else Cost(steps=_all_steps(limits))
