"""How long one submission's runaways may take.

Once a function has run away, later tries are shortened. A try that was cut short proves nothing:
it is made again at the full limits before it costs a mark, for as long as the allowance lasts.
Costs are fixed for each kind of end and not read from a clock, so that load moves no mark.
"""

from collections.abc import Iterable

from harness.model.cases import CaseRun
from harness.sandbox.protocol import Haste, Limits

# In seconds, roughly: for finding where the code runs away, and for that with all confirming.
FINDING_ALLOWANCE, ALLOWANCE = 4.5, 12
CLOCK_COST, MEMORY_COST, STEP_COST = 1.5, 0.5, 1.5e-7


class Runaways:
    def __init__(self) -> None:
        self.haste = Haste()
        self._known: set[str] = set()  # The functions that have run away at the full limits.
        self._spent = 0.0

    def note(self, run: CaseRun, limits: Limits) -> bool:
        """Learn from a run. Returns whether it was cut short."""
        if not run.has_run_away:
            return False
        if _was_cut_short(run, limits):
            return True
        self._spent += _cost(run, limits)
        self._known.add(_place(run))
        fault, haste = run.faults[0], self.haste
        if fault.kind == "memory":
            self.haste = haste._replace(memory=True)
        elif _ran_out_of_time(run):
            # With no line to show, it was no loop of theirs, and a short clock would save nothing.
            # The time may have gone on filling the memory.
            self.haste = haste._replace(clock=True, memory=True) if fault.frames else haste
        elif limits.extra_steps or limits.slow_steps:
            self.haste = haste._replace(functions=haste.functions | {_place(run)})
        return False

    def is_news(self, run: CaseRun) -> bool:
        """Whether a run that was cut short may only be slow, and is worth a full try at once."""
        return _place(run) not in self._known and self._spent < FINDING_ALLOWANCE

    def can_afford(self, runs: Iterable[tuple[CaseRun, Limits]]) -> bool:
        return self._spent + sum(_cost(run, limits) for run, limits in runs) <= ALLOWANCE


def _place(run: CaseRun) -> str:
    return next((frame.function for frame in reversed(run.faults[0].frames)), "")


def _ran_out_of_time(run: CaseRun) -> bool:
    return run.timed_out or run.faults[0].kind == "killed"


def _all_steps(limits: Limits) -> int:
    return limits.steps + max(limits.extra_steps, limits.slow_steps)


def _was_cut_short(run: CaseRun, limits: Limits) -> bool:
    if run.faults[0].kind == "memory":
        return limits.haste.memory
    if _ran_out_of_time(run):
        return limits.haste.clock
    return bool(limits.haste.functions) and run.steps < _all_steps(limits)


def _cost(run: CaseRun, limits: Limits) -> float:
    """Of a try at the full limits that ends as this one did."""
    if run.faults[0].kind == "memory":
        return MEMORY_COST
    return CLOCK_COST if _ran_out_of_time(run) else STEP_COST * _all_steps(limits)
