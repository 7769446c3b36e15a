"""Running cases on one submission, whatever they do to its workers.

`connection.py` talks to the worker, and `runaways.py` says how long a try may take.
"""

import contextlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice

from harness.model.cases import EXPERIMENT, IMPORT, TEST, UNTRIED, AbnormalEnd, Case, CaseRun
from harness.model.required_interface import RequiredInterface
from harness.model.source import Source, usages_in
from harness.model.tests import position_of
from harness.sandbox.connection import Connection, ReferenceCode, WorkerDiedError
from harness.sandbox.process import Launcher
from harness.sandbox.protocol import AS_SUBMITTED, Haste, Job, Limits, Probe, Request, StandIns
from harness.sandbox.runaways import Runaways

# Past this many dead workers the remaining cases are not tried, so that the batch goes on. Runs
# with replacements have a count of their own. What is left untried is for a person to judge.
MAX_DEATHS = 20
UNHURRIED_DEATH = 3  # One that had all its time counts for this many.

Runs = dict[Case, CaseRun]


def job_for(
    sources: Mapping[str, Source],
    interface: RequiredInterface,
    import_names: Callable[[str], Sequence[str]],
) -> Job:
    # Where two files have a function of one name, it is the module's that is a member.
    ordered = sorted(sources.values(), key=lambda source: source.name in interface.modules)
    return Job(
        {name: source.code for name, source in sources.items()},
        {name: source.text for name, source in sources.items()},
        {name: import_names(name) for name in sources},
        usages_in(ordered),
        [slip.function or "" for source in ordered for slip in source.set_aside],
    )


class Runner:
    def __init__(
        self,
        launcher: Launcher,
        job: Job,
        limits: Callable[[Case], Limits],
        members: Collection[str],
        reference: ReferenceCode = lambda _: {},
        leavers: Iterable[Case] = (),
    ) -> None:
        """`leavers` are the tests that leave something behind when the reference runs them."""
        self._leavers = dict.fromkeys(leavers)
        self._connection = Connection(launcher, job, members, reference)
        self._limits, self._members = limits, members
        self.lines = sum(text.count("\n") for text in job.texts.values())
        self.import_work = job.import_work
        self._deaths = {False: 0, True: 0}  # By whether anything was replaced.
        self._runaways = Runaways()
        self._cut_short: set[tuple[Case, StandIns]] = set()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def start_afresh(self) -> None:
        """The next run is in a new worker, which has seen nothing of the earlier ones."""
        self._connection.close()

    @property
    def guards(self) -> tuple[str, ...]:
        return self._connection.guards

    def run(
        self,
        groups: Iterable[Sequence[Case]],
        stand_ins: StandIns,
        runs: Runs,
        trace_printing: bool = False,
    ) -> None:
        """Add to `runs` the cases of each group, up to its first fault. None is run twice."""
        groups = list(groups)
        while remaining := _still_to_run(groups, runs):
            if self._is_past_trying(first := remaining[0][0], stand_ins):
                runs[first] = self._unanswered(AbnormalEnd(UNTRIED))
                continue
            haste = self._runaways.haste
            request = self._request(remaining, stand_ins, haste, trace_printing)
            case = self._until_runaway(request, runs)
            is_cut_short = case and self._runaways.note(runs[case], self._limited(case, haste))
            # Printing is traced after the marks are settled, so nothing rests on that run.
            if case and is_cut_short and not trace_printing:
                self._cut_short.add((case, stand_ins))
                if self._runaways.is_news(runs[case]):
                    self._run_in_full(case, stand_ins, runs)

    def run_one(
        self, case: Case, stand_ins: StandIns = AS_SUBMITTED, trace_printing: bool = False
    ) -> CaseRun:
        runs: Runs = {}
        self.run([[case]], stand_ins, runs, trace_printing)
        return runs[case]

    def was_cut_short(self, case: Case, stand_ins: StandIns) -> bool:
        return (case, stand_ins) in self._cut_short

    def confirm(self, tries: Sequence[tuple[Case, StandIns, Runs]]) -> bool:
        """Make again, at the full limits, these that were cut short. Returns whether one ended."""
        ends = [(runs[case], self._limits(case)) for case, _, runs in tries]
        if not self._runaways.can_afford(ends):
            # A person must look anyway. One is still worth the time, to show where it is stuck.
            tries = tries[:1] if self._runaways.can_afford(ends[:1]) else []
        for case, stand_ins, runs in tries:
            self._run_in_full(case, stand_ins, runs)
        return not all(runs[case].has_run_away for case, _, runs in tries)

    def probe(
        self, case: Case, stand_ins: StandIns, steps: int, probes: Sequence[Probe]
    ) -> list[CaseRun]:
        """A run for each, on a small budget, until one kills the worker: that is no one's fault."""
        limits = self._limits(case)._replace(steps=steps, extra_steps=0, slow_steps=0)
        runs: list[CaseRun] = []
        # A worker that dies takes its unsent replies with it. A careful one has none.
        for is_retry in (False, True)[: len(probes)]:
            known, left = self._runaways.haste, probes[len(runs) :]
            haste = Haste(clock=is_retry or known.clock, memory=known.memory)
            order = case, limits._replace(haste=haste)
            request = Request(stand_ins, [[order]], False, left, self._leavers_before(case, haste))
            answers = self._connection.ask(request, careful=is_retry or self._has_had_a_death)
            with contextlib.suppress(WorkerDiedError):
                runs.extend(islice(answers, len(left)))
                break
        return runs

    @property
    def _has_had_a_death(self) -> bool:
        return any(self._deaths.values())

    def _is_past_trying(self, case: Case, stand_ins: StandIns) -> bool:
        deaths = self._deaths[_replaces_code(stand_ins)]
        return deaths >= MAX_DEATHS and case.kind not in (IMPORT, EXPERIMENT)

    def _unanswered(self, fault: AbnormalEnd) -> CaseRun:
        """What ran is unknown, so any member may be the cause."""
        return CaseRun(faults=(fault,), touched=dict.fromkeys(self._members, 0))

    def _limited(self, case: Case, haste: Haste) -> Limits:
        return self._limits(case)._replace(haste=haste)

    def _request(
        self,
        groups: Sequence[Sequence[Case]],
        stand_ins: StandIns,
        haste: Haste,
        trace_printing: bool = False,
    ) -> Request:
        orders = [[(case, self._limited(case, haste)) for case in group] for group in groups]
        last = max((group[-1] for group in groups), key=_test_position)
        return Request(stand_ins, orders, trace_printing, (), self._leavers_before(last, haste))

    def _leavers_before(self, case: Case, haste: Haste) -> list[tuple[Case, Limits]]:
        earlier = (test for test in self._leavers if position_of(test) <= _test_position(case))
        return [(test, self._limited(test, haste)) for test in earlier]

    def _run_in_full(self, case: Case, stand_ins: StandIns, runs: Runs) -> None:
        # A stand-in may rehearse the student's own version, which earns nothing by it.
        haste = Haste(self._runaways.haste.functions & stand_ins.members)
        self._cut_short.discard((case, stand_ins))
        del runs[case]
        while case not in runs:
            self._until_runaway(self._request([[case]], stand_ins, haste), runs)
        self._runaways.note(runs[case], self._limits(case))

    def _until_runaway(self, request: Request, runs: Runs) -> Case | None:
        """Add the answers to `runs`. A runaway ends the request, and its case is returned."""
        answers = self._connection.ask(request, careful=self._has_had_a_death)
        for group in request.groups:
            for case, limits in group:
                if case not in runs:
                    try:
                        runs[case] = next(answers)
                    except WorkerDiedError as death:
                        if not self._note_death(death, request.stand_ins, limits):
                            return None
                        runs[case] = self._unanswered(death.fault)
                    if runs[case].has_run_away:
                        self._leavers.pop(case, None)  # It must cost no later test.
                        return case
                    if runs[case].left_state and request.stand_ins == AS_SUBMITTED:
                        self._leavers[case] = None
                if runs[case].has_failed:
                    break
        return None

    def _note_death(self, death: WorkerDiedError, stand_ins: StandIns, limits: Limits) -> bool:
        """Returns whether it was the doing of the case whose answer was awaited."""
        was_careful, was_quick = self._has_had_a_death, limits.haste.clock and death.fault.frames
        self._deaths[_replaces_code(stand_ins)] += 1 if was_quick else UNHURRIED_DEATH
        if death.at_risk and death.at_risk not in self._connection.fatal:
            self._connection.fatal.append(death.at_risk)  # The next worker does without it.
            return False
        if not was_careful:
            # The first worker batches its replies, so its death points at no one case.
            self._runaways.note(self._unanswered(death.fault), limits)
        return was_careful


def _test_position(case: Case) -> int:
    return position_of(case) if case.kind == TEST else -1


def _replaces_code(stand_ins: StandIns) -> bool:
    return bool(stand_ins.members or stand_ins.edited)


def _still_to_run(
    groups: Iterable[Sequence[Case]], runs: Mapping[Case, CaseRun]
) -> list[Sequence[Case]]:
    remaining: list[Sequence[Case]] = []
    for group in groups:
        unrun = []
        for case in group:
            if case not in runs:
                unrun.append(case)
            elif runs[case].has_failed:
                break
        if unrun:
            remaining.append(unrun)
    return remaining
