"""Running cases on one submission, through as many workers as it takes."""

import contextlib
import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any

from harness.model.cases import IMPORT_CASE, Case, CaseRun, Fault
from harness.sandbox.process import Launcher, Process, Replies, WorkerStartError
from harness.sandbox.protocol import (
    AS_SUBMITTED,
    AtRisk,
    DiskTrouble,
    Job,
    Limits,
    NoAnswerError,
    Probe,
    Ready,
    Request,
    Setup,
    StandIns,
    encode_message,
    framed,
)

# Past this many dead workers the remaining cases fail unrun, so that the batch goes on. Retries
# have a count of their own, and restore the marks of whatever was not the cause.
MAX_DEATHS = 14
MAX_NOTICES = 20_000
_MODEL = (
    "messages marks flags result snapshots cases outline lateness rubric source"
    " submission evidence hooks"
)
_WORKER = (
    "faults meter scratch calls members state modules code stand_ins looking probing session"
    " own_tests"
)
# All that a worker can import of the harness, each after what it imports. The last starts it.
SHIPPED = (
    *(f"model.{name}" for name in _MODEL.split()),
    *("sandbox.protocol", "sandbox.importing", "explain.diffs"),
    *(f"sandbox.worker.{name}" for name in _WORKER.split()),
    *("authoring", "sandbox.worker.audit", "sandbox.worker.kernel", "sandbox.worker.boot"),
)


def launcher_for(setup: Setup) -> Launcher:
    return Launcher(framed(marshal.dumps((_worker_code(), encode_message(setup)))), setup.forking)


@cache
def _worker_code() -> list[tuple[str, CodeType]]:
    packages = ("", ".model", ".explain", ".sandbox", ".sandbox.worker")
    modules = [(f"harness{name}", compile("", "", "exec")) for name in packages]
    for name in (f"harness.{name}" for name in SHIPPED):
        spec: Any = find_spec(name)
        # pytest loads a plugin's installed files itself, with a loader that gives out no code.
        gives_code = hasattr(spec.loader, "get_code")
        loader: Any = spec.loader if gives_code else SourceFileLoader(name, spec.origin)
        modules.append((name, loader.get_code(name)))
    return modules


class Runner:
    def __init__(
        self,
        launcher: Launcher,
        job: Job,
        limits: Callable[[Case], Limits],
        members: Iterable[str],
        reference: Callable[[], Mapping[str, CodeType]] = dict,
    ) -> None:
        self._launcher, self._job, self._limits, self._reference = launcher, job, limits, reference
        self._members, self.usages = members, job.usages
        self._worker: tuple[Process, Replies] | None = None
        self._holds_reference = False
        self._deaths = {False: 0, True: 0}  # By whether the worker held the reference.
        self._at_risk = ""
        self._fatal: list[str] = []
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
            orders = [[(case, self._limits(case)) for case in group] for group in remaining]
            try:
                self._request(Request(stand_ins, orders, trace_printing), runs)
            except (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError):
                self._end_worker()
                self._deaths[bool(stand_ins.members)] += 1
                if self._at_risk and self._at_risk not in self._fatal:
                    self._fatal.append(self._at_risk)
                # The first worker batches its replies, so its death points at no one case.
                elif sum(self._deaths.values()) > 1:
                    # What ran is unknown, so any member may be the cause.
                    everything = dict.fromkeys(self._members, 0)
                    case = _still_to_run(groups, runs)[0][0]
                    runs[case] = CaseRun(faults=(Fault("killed"),), touched=everything)
                self._at_risk = ""

    def run_one(
        self, case: Case, stand_ins: StandIns = AS_SUBMITTED, trace_printing: bool = False
    ) -> CaseRun:
        runs: dict[Case, CaseRun] = {}
        self.run([[case]], stand_ins, runs, trace_printing)
        return runs[case]

    def probe(self, case: Case, stand_ins: StandIns, steps: int, probe: Probe) -> CaseRun | None:
        """One run on a small budget. None if it killed the worker, which is no one's fault."""
        limits = self._limits(case)._replace(steps=steps, extra_steps=0, slow_steps=0)
        runs: dict[Case, CaseRun] = {}
        try:
            self._request(Request(stand_ins, [[(case, limits)]], probe=probe), runs)
        except (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError):
            self._end_worker()
        return runs.get(case)

    def _end_worker(self) -> None:
        if self._worker:
            process, self._worker = self._worker[0], None
            process.end()

    def _request(self, request: Request, runs: dict[Case, CaseRun]) -> None:
        first = request.groups[0][0][0]
        is_spared = first == IMPORT_CASE or ":" in first.function
        if self._deaths[bool(request.stand_ins.members)] >= MAX_DEATHS and not is_spared:
            raise NoAnswerError
        process, replies = self._worker_for(request.stand_ins)
        process.send(encode_message(request))
        for group in request.groups:
            for case, _ in group:
                if case not in runs:
                    runs[case] = self._await(replies)
                if _ends_group(runs[case]):
                    break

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

    def _worker_for(self, stand_ins: StandIns) -> tuple[Process, Replies]:
        """Reference code gets a worker of its own, whose text is never trusted to be shown."""
        if self._holds_reference != bool(stand_ins.members):
            self._end_worker()
            self._holds_reference = bool(stand_ins.members)
        if not self._worker:
            process = self._launcher.start()
            self._worker = process, Replies(process)
            job = self._job._replace(
                careful=any(self._deaths.values()),
                fatal=self._fatal,
                reference=self._reference() if self._holds_reference else None,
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


def _ends_group(run: CaseRun) -> bool:
    return bool(run.faults) and not run.excused


def _still_to_run(
    groups: Iterable[Sequence[Case]], runs: Mapping[Case, CaseRun]
) -> list[Sequence[Case]]:
    remaining: list[Sequence[Case]] = []
    for group in groups:
        unrun = []
        for case in group:
            if case not in runs:
                unrun.append(case)
            elif _ends_group(runs[case]):
                break
        if unrun:
            remaining.append(unrun)
    return remaining
