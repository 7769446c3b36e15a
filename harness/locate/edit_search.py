"""Verify: try small edits on a failing criterion. One after which all its cases pass is proof."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from harness.blame.probes import LINE_COST, RUN_COST, cost_of, probe_for, steps_for
from harness.cases.aspect_run import AspectRun, Failure
from harness.edits.compiling import PlacedEdit
from harness.edits.weights import COMMON
from harness.model.cases import Case, CaseRun
from harness.sandbox.protocol import Probe
from harness.sandbox.runner import Runner

IMPORTED_LINE_COST = 18
RIVALS_BUDGET, PROMISING, BATCH = 85_000, 20, 12
DOUBTFUL_SHARE = 2  # Times as much goes on rivals to an edit that may only go round the fault.
FIRST_LEEWAY, LATER_LEEWAY = 3, 25  # Times the steps that the case is known to need.


class OutOfStepsError(Exception):
    pass


class _Trial(NamedTuple):
    run: AspectRun
    cases: tuple[Case, ...]  # One, or all that have one verdict.
    was_passing: bool


def is_plain_slip(attempt: PlacedEdit) -> bool:
    """Rarer edits, and added statements, more often work by luck or by making up for the fault."""
    edit = attempt.edit
    return edit.span == 1 and not edit.could_be_earlier and edit.chance >= COMMON


class EditSearch:
    def __init__(self, runner: Runner, runs: Sequence[AspectRun], budget: int) -> None:
        self._runner, self.budget = runner, budget
        self._import_cost = RUN_COST + IMPORTED_LINE_COST * runner.lines
        self._stand_ins = runs[0].stand_ins
        self.verified: list[PlacedEdit] = []
        self.helpful: list[PlacedEdit] = []  # These mend the failure that is shown, but not all.
        self.has_lost_a_worker = False  # Or its memory. Either is too slow to risk again.
        self._tried: set[object] = set()
        trials = [trial for run in runs for trial in _trials_of(run)]
        self._trials = sorted(trials, key=lambda trial: (trial.was_passing, _steps_of(trial)))
        self._has_program = any(trial.run.program_of(trial.cases[0]) for trial in trials)

    def run(self, attempts: Iterable[PlacedEdit], first: AspectRun, failure: Failure) -> None:
        """Once one is verified, a little more goes on looking for a rival at another line."""
        # Waking a worker costs more than a small case does, so such a case takes edits in batches.
        answer = first.answers[failure.case]
        is_small = answer.steps < RUN_COST and first.kind.is_stepwise
        is_small = is_small and not (answer.work or self._runner.import_work)
        waiting = filter(self._is_open, filter(self._is_new, attempts))
        with contextlib.suppress(OutOfStepsError):
            while self.budget > 0 and (batch := [*islice(waiting, BATCH if is_small else 1)]):
                compiled = [(attempt, *self._compiled(attempt)) for attempt in batch]
                looks = self._first_looks(
                    [probe for _, probe, _ in compiled if probe], first, failure
                )
                for attempt, probe, cost in compiled:
                    look = next(looks) if probe else None
                    if self.budget > 0 and self._is_open(attempt):
                        self.budget -= cost
                        if probe and self._mends(first, failure, probe, look):
                            self._try_on_all(attempt, probe, first)

    def _is_new(self, attempt: PlacedEdit) -> bool:
        is_new = attempt.edit[1:4] not in self._tried
        self._tried.add(attempt.edit[1:4])
        return is_new

    def _is_open(self, attempt: PlacedEdit) -> bool:
        return all(attempt.edit.at != verified.edit.at for verified in self.verified)

    def _first_looks(
        self, probes: list[Probe], first: AspectRun, failure: Failure
    ) -> Iterator[CaseRun | None]:
        """For each: the case that is shown, up to where it failed. None if the worker died."""
        if not first.kind.is_stepwise:
            return repeat(None)
        case, own, position = failure
        is_small = own.faults and first.answers[case].steps < RUN_COST
        steps = steps_for(first, case, LATER_LEEWAY if is_small else FIRST_LEEWAY)
        probes = [probe._replace(looks=position + 1) for probe in probes]
        return chain(self._runner.probe(case, first.stand_ins, steps, probes), repeat(None))

    def _mends(
        self, first: AspectRun, failure: Failure, probe: Probe, look: CaseRun | None
    ) -> bool:
        if not first.kind.is_stepwise:
            return True  # Only all of its cases together can tell.
        got = self._paid_for(first, look, probe)
        position = first.first_wrong_look(failure.case, got)
        return position is None or position > failure.position

    def _try_on_all(self, attempt: PlacedEdit, probe: Probe, first: AspectRun) -> None:
        if trial := self._first_to_fail(probe):
            self.helpful += [attempt] * (not trial.was_passing and first.kind.is_stepwise)
            return
        self.verified.append(attempt)
        spare = RIVALS_BUDGET * (1 if is_plain_slip(attempt) else DOUBTFUL_SHARE)
        self.budget = min(self.budget, spare)

    def mends_all(self, attempt: PlacedEdit) -> bool:
        if self.budget <= 0:
            raise OutOfStepsError
        probe, cost = self._compiled(attempt)
        self.budget -= cost
        return probe is not None and self._first_to_fail(probe) is None

    def _first_to_fail(self, probe: Probe) -> _Trial | None:
        seen: dict[tuple[Case, object], CaseRun] = {}
        for index, trial in enumerate(self._trials):
            if not self._passes(trial, probe, seen):
                # What turns one edit away is the likeliest to turn the next away.
                self._trials.insert(0, self._trials.pop(index))
                return trial
        return None

    def breaks_nothing(self, attempt: PlacedEdit) -> bool:
        (probe, cost), seen = self._compiled(attempt), dict[tuple[Case, object], CaseRun]()
        self.budget -= cost
        passing = (trial for trial in self._trials if trial.was_passing)
        try:
            return bool(probe and all(self._passes(trial, probe, seen) for trial in passing))
        except OutOfStepsError:
            return False

    def _passes(
        self, trial: _Trial, probe: Probe, seen: dict[tuple[Case, object], CaseRun]
    ) -> bool:
        run = trial.run
        for case in trial.cases:
            if (case, run.stand_ins) not in seen:
                # An edit that has come this far may be right, and merely as slow as its author.
                leeway = LATER_LEEWAY * (1 if len(seen) < PROMISING else LATER_LEEWAY)
                leeway = FIRST_LEEWAY if run.program_of(case) else leeway
                seen[case, run.stand_ins] = self.probe(run, case, probe, leeway)
        return run.kind.passes(run, {case: seen[case, run.stand_ins] for case in trial.cases})

    def probe(self, run: AspectRun, case: Case, probe: Probe, leeway: int) -> CaseRun:
        runs = self._runner.probe(case, run.stand_ins, steps_for(run, case, leeway), [probe])
        return self._paid_for(run, runs[0] if runs else None, probe)

    def _paid_for(self, run: AspectRun, got: CaseRun | None, probe: Probe) -> CaseRun:
        if got is None or any(fault.kind == "memory" for fault in got.faults):
            self.budget, self.has_lost_a_worker = 0, True
            raise OutOfStepsError
        is_endless = any(fault.kind in ("endless", "recursion") for fault in got.faults)
        self.budget -= cost_of(got) + RUN_COST * is_endless
        self.budget -= self._import_cost * bool(run.kind.programs(got) or not probe.functions)
        return got

    def _compiled(self, attempt: PlacedEdit) -> tuple[Probe | None, int]:
        """With what that costs."""
        return probe_for(attempt, self._stand_ins, self._has_program), LINE_COST * attempt.size


def _trials_of(run: AspectRun) -> list[_Trial]:
    if not run.kind.is_stepwise:
        return [_Trial(run, run.aspect.cases, not run.failures)]
    failing = {failure.case for failure in run.every_failure()}
    return [
        _Trial(run, (case,), case in run.runs and case not in failing) for case in run.aspect.cases
    ]


def _steps_of(trial: _Trial) -> int:
    return sum(trial.run.answers[case].steps for case in trial.cases)
