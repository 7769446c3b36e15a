"""Running cases on one submission, through as many workers as it takes."""

import contextlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import CodeType

from harness.model.cases import CASES_FILE, EXPERIMENT, IMPORT, UNTRIED, Case, CaseRun, Fault, Frame
from harness.model.outline import Outline
from harness.model.source import Source, usages_in
from harness.sandbox.process import Launcher, Process, Replies, WorkerStartError
from harness.sandbox.protocol import (
    AS_SUBMITTED,
    AtRisk,
    DiskTrouble,
    Haste,
    Job,
    Limits,
    NoAnswerError,
    Probe,
    Ready,
    Request,
    StandIns,
    encode_message,
)
from harness.sandbox.runaways import Runaways
from harness.sandbox.worker.faults import MAX_FRAMES

# Past this many dead workers the remaining cases are not tried, so that the batch goes on. Runs
# with replacements have a count of their own. What is left untried is for a person to judge.
MAX_DEATHS = 20
UNHURRIED_DEATH = 3  # One that had all its time counts for this many.
MAX_NOTICES = 20_000
_DEATH = (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError)


def job_for(
    sources: Mapping[str, Source], outline: Outline, import_names: Callable[[str], Sequence[str]]
) -> Job:
    # Where two files have a function of one name, it is the module's that is a member.
    ordered = sorted(sources.values(), key=lambda source: source.name in outline.modules)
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
        members: Iterable[str],
        reference: Callable[[Mapping[str, str]], Mapping[str, CodeType]] = lambda _: {},
    ) -> None:
        self._launcher, self._job, self._limits, self._reference = launcher, job, limits, reference
        self._members = members
        self.lines = sum(text.count("\n") for text in job.texts.values())
        self._worker: tuple[Process, Replies] | None = None
        # If the worker holds the reference: the attributes that it was fitted to.
        self._fitted_to: tuple[tuple[str, str], ...] | None = None
        self._deaths = {False: 0, True: 0}  # By whether anything was replaced.
        self._at_risk = ""
        self._fatal: list[str] = []
        self._runaways = Runaways()
        self._cut_short: set[tuple[Case, StandIns]] = set()
        self.guards: tuple[str, ...] = ()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._end_worker()

    def run(
        self,
        groups: Iterable[Sequence[Case]],
        stand_ins: StandIns,
        runs: dict[Case, CaseRun],
        trace_printing: bool = False,
    ) -> None:
        """Add to `runs` the cases of each group, up to its first fault. None is run twice."""
        groups = list(groups)
        while remaining := _still_to_run(groups, runs):
            haste = self._runaways.haste
            case = self._run_until_runaway(remaining, stand_ins, runs, haste, trace_printing)
            if not case or not self._runaways.note(runs[case], self._limited(case, haste)):
                continue
            if trace_printing:
                continue  # That comes after the marks are settled.
            if self._runaways.is_news(runs[case]):
                self._run_in_full(case, stand_ins, runs)
            else:
                self._cut_short.add((case, stand_ins))

    def was_cut_short(self, case: Case, stand_ins: StandIns) -> bool:
        return (case, stand_ins) in self._cut_short

    def confirm(self, tries: Sequence[tuple[Case, StandIns, dict[Case, CaseRun]]]) -> bool:
        """Make again, at the full limits, those that were cut short. Returns whether one ended."""
        tries = [attempt for attempt in tries if self.was_cut_short(*attempt[:2])]
        # If they cannot all be confirmed a person must look, and then none is worth the time.
        if not self._runaways.can_afford(
            (runs[case], self._limits(case)) for case, _, runs in tries
        ):
            return False
        for case, stand_ins, runs in tries:
            self._run_in_full(case, stand_ins, runs)
        return not all(runs[case].has_run_away for case, _, runs in tries)

    def _limited(self, case: Case, haste: Haste) -> Limits:
        return self._limits(case)._replace(haste=haste)

    def _run_in_full(self, case: Case, stand_ins: StandIns, runs: dict[Case, CaseRun]) -> None:
        # A stand-in may rehearse the student's own version, which earns nothing by it.
        haste = Haste(self._runaways.haste.functions & stand_ins.members)
        self._cut_short.discard((case, stand_ins))
        del runs[case]
        while case not in runs:
            self._run_until_runaway([[case]], stand_ins, runs, haste, may_give_up=False)
        self._runaways.note(runs[case], self._limits(case))

    def _run_until_runaway(
        self,
        groups: Sequence[Sequence[Case]],
        stand_ins: StandIns,
        runs: dict[Case, CaseRun],
        haste: Haste,
        trace_printing: bool = False,
        may_give_up: bool = True,
    ) -> Case | None:
        """One request. Returns the case that ran away, if one did."""
        case, is_replaced = groups[0][0], bool(stand_ins.members or stand_ins.edited)
        # What ran in a dead worker is unknown, so any member may be the cause.
        unknown = CaseRun(faults=(Fault(UNTRIED),), touched=dict.fromkeys(self._members, 0))
        is_spared = case.kind in (IMPORT, EXPERIMENT) or not may_give_up
        if not is_spared and self._deaths[is_replaced] >= MAX_DEATHS:
            runs[case] = unknown
            return None
        orders = [[(case, self._limited(case, haste)) for case in group] for group in groups]
        try:
            return self._request(Request(stand_ins, orders, trace_printing), runs)
        except _DEATH as end:
            fault = self._killed_at(getattr(end, "stack", ()))
        self._end_worker()
        death, at_risk = unknown._replace(faults=(fault,)), self._at_risk
        was_careful, self._at_risk = any(self._deaths.values()), ""
        self._deaths[is_replaced] += 1 if haste.clock and fault.frames else UNHURRIED_DEATH
        if at_risk and at_risk not in self._fatal:
            self._fatal.append(at_risk)
        elif was_careful:
            case = _still_to_run(groups, runs)[0][0]
            runs[case] = death
            return case
        else:
            # The first worker batches its replies, so its death points at no one case.
            self._runaways.note(death, self._limited(case, haste))
        return None

    def _killed_at(self, stack: Sequence[tuple[str, int]]) -> Fault:
        in_case = [line for file, line in stack if file == CASES_FILE] or [0]
        return Fault("killed", frames=self._frames(stack), line=in_case[0], case_line=in_case[-1])

    def _frames(self, stack: Sequence[tuple[str, int]]) -> tuple[Frame, ...]:
        own = [(file, line) for file, line in dict.fromkeys(stack) if file in self._job.codes]
        return tuple(
            Frame(file, line, _function_at(self._job.codes[file], line))
            for file, line in reversed(own[:MAX_FRAMES])
        )

    def run_one(
        self, case: Case, stand_ins: StandIns = AS_SUBMITTED, trace_printing: bool = False
    ) -> CaseRun:
        runs: dict[Case, CaseRun] = {}
        self.run([[case]], stand_ins, runs, trace_printing)
        return runs[case]

    def probe(
        self, case: Case, stand_ins: StandIns, steps: int, probes: Sequence[Probe]
    ) -> list[CaseRun]:
        """A run for each, on a small budget, until one kills the worker: that is no one's fault."""
        limits = self._limits(case)._replace(steps=steps, extra_steps=0, slow_steps=0)
        runs: list[CaseRun] = []
        # A worker that dies takes its unsent replies with it. A careful one has none.
        for careful in (False, True)[: len(probes)]:
            try:
                left = probes[len(runs) :]
                known = self._runaways.haste
                haste = Haste(clock=careful or known.clock, memory=known.memory)
                orders = [[(case, limits._replace(haste=haste))]]
                replies = self._send(Request(stand_ins, orders, probes=left), careful)
                for _ in left:
                    runs.append(self._await(replies))
                break
            except _DEATH:
                self._end_worker()
        return runs

    def _end_worker(self) -> None:
        if self._worker:
            process, self._worker = self._worker[0], None
            process.end()

    def _send(self, request: Request, careful: bool = False) -> Replies:
        process, replies = self._worker_for(request.stand_ins, careful)
        process.send(encode_message(request))
        return replies

    def _request(self, request: Request, runs: dict[Case, CaseRun]) -> Case | None:
        replies = self._send(request)
        for group in request.groups:
            for case, _ in group:
                if case not in runs:
                    runs[case] = self._await(replies)
                    if runs[case].has_run_away:
                        return case
                if runs[case].has_failed:
                    break
        return None

    def _await(self, replies: Replies) -> CaseRun:
        for _ in range(MAX_NOTICES):
            reply = replies.next()
            if isinstance(reply, CaseRun):
                return reply
            if not isinstance(reply, AtRisk):
                if isinstance(reply, DiskTrouble):
                    # Student code could say this too, so it counts only if it is so for us.
                    self._end_worker()
                    self._launcher.check_scratch()
                break
            file, _colon, line = reply.what.partition(":")
            is_statement = file in self._job.codes and line.isdecimal() and len(line) < 9
            self._at_risk = reply.what if is_statement or reply.what in self._members else ""
        raise NoAnswerError

    def _worker_for(self, stand_ins: StandIns, careful: bool) -> tuple[Process, Replies]:
        """Reference code gets a worker of its own, whose text is never trusted to be shown."""
        fitted_to = stand_ins.attributes if stand_ins.members else None
        if self._fitted_to != fitted_to:
            self._end_worker()
            self._fitted_to = fitted_to
        if not self._worker:
            process = self._launcher.start()
            self._worker = process, Replies(process, self._launcher.answers)
            job = self._job._replace(
                careful=careful or any(self._deaths.values()),
                fatal=self._fatal,
                reference=None if fitted_to is None else self._reference(dict(fitted_to)),
            )
            with contextlib.suppress(OSError):
                process.send(encode_message(job))
            ready = None
            with contextlib.suppress(NoAnswerError):
                ready = self._worker[1].next()
            if not isinstance(ready, Ready):
                raise WorkerStartError("a worker ended before it was given any code")
            self.guards = ready.guards
        return self._worker


def _function_at(code: CodeType, line: int) -> str:
    inner = (
        _function_at(constant, line) for constant in code.co_consts if type(constant) is CodeType
    )
    is_here = any(line == own for _, _, own in code.co_lines())
    return next(filter(None, inner), code.co_qualname * is_here)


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
