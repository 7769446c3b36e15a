"""Running cases on one submission, through as many workers as it takes."""

import contextlib
import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any

from harness.model.cases import IMPORT_CASE, UNTRIED, Case, CaseRun, Fault, Frame
from harness.model.outline import Outline
from harness.model.source import Source, usages_in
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
from harness.sandbox.worker.faults import MAX_FRAMES

# Past this many dead workers the remaining cases are not tried, so that the batch goes on. Retries
# have a count of their own, and what they leave untried is for a person to judge.
MAX_DEATHS = 20
UNHURRIED_DEATH = 3  # One that had all its time counts for this many.
MAX_NOTICES = 20_000
_DEATH = (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError)
_MODEL = (
    "messages marks flags result snapshots cases outline lateness rubric source"
    " submission evidence hooks"
)
_WORKER = (
    "faults timer meter ballast scratch calls members state modules undoing code stand_ins"
    " looking probing session own_tests"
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
        self.lines = sum(text.count("\n") for text in job.texts.values())
        self._worker: tuple[Process, Replies] | None = None
        self._holds_reference = False
        self._deaths = {False: 0, True: 0}  # By whether the worker held the reference.
        self._at_risk = ""
        self._fatal: list[str] = []
        self._costly: dict[str, set[tuple[Frame, ...]]] = {"killed": set(), "memory": set()}
        self._dear: set[str] = set()
        self._is_hasty = False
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

        def limits(case: Case) -> Limits:
            # Tracing comes after the marks are settled, so a runaway then needs no patience.
            usual = self._limits(case)
            return usual._replace(subjects=frozenset()) if trace_printing else usual

        groups = list(groups)
        while remaining := _still_to_run(groups, runs):
            case, fault = remaining[0][0], Fault(UNTRIED)
            is_spared = case == IMPORT_CASE or ":" in case.function
            if is_spared or self._deaths[bool(stand_ins.members)] < MAX_DEATHS:
                orders = [[(one, limits(one)) for one in group] for group in remaining]
                try:
                    self._request(Request(stand_ins, orders, trace_printing), runs)
                    continue
                except _DEATH as end:
                    fault = Fault("killed", frames=self._frames(getattr(end, "stack", ())))
                if not self._is_death_in_case(fault, bool(stand_ins.members)):
                    continue
                case = _still_to_run(groups, runs)[0][0]
            # What ran is unknown, so any member may be the cause.
            runs[case] = CaseRun(faults=(fault,), touched=dict.fromkeys(self._members, 0))

    def _is_death_in_case(self, fault: Fault, held_reference: bool) -> bool:
        """Take note of a worker's death. If it proves nothing of the case, that is run again."""
        self._end_worker()
        at_risk, self._at_risk = self._at_risk, ""
        if self._is_hasty and fault.frames[-1:] not in self._costly["killed"]:
            self._is_hasty = False
            return False
        is_first = not any(self._deaths.values())
        self._deaths[held_reference] += 1 if self._is_hasty else UNHURRIED_DEATH
        self._is_hasty = bool(fault.frames)
        is_new = bool(at_risk) and at_risk not in self._fatal
        self._fatal += [at_risk] * is_new
        self._note(fault)
        # The first worker batches its replies, so its death points at no one case.
        return not is_new and not is_first

    def _note(self, fault: Fault) -> None:
        if fault.kind in self._costly and fault.frames:
            self._costly[fault.kind].add(fault.frames[-1:])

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
        limits = Limits(steps, printing=self._limits(case).printing)
        runs: list[CaseRun] = []
        # A worker that dies takes its unsent replies with it. A careful one has none.
        for careful in (False, True)[: len(probes)]:
            try:
                left = probes[len(runs) :]
                replies = self._send(Request(stand_ins, [[(case, limits)]], probes=left), careful)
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

    def _request(self, request: Request, runs: dict[Case, CaseRun]) -> None:
        replies = self._send(request)
        for group in request.groups:
            for case, _ in group:
                if case not in runs:
                    runs[case] = self._await(replies)
                    self._dear.update(runs[case].dear)
                    for fault in runs[case].faults:
                        self._note(fault)
                if runs[case].has_failed:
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

    def _worker_for(self, stand_ins: StandIns, careful: bool) -> tuple[Process, Replies]:
        """Reference code gets a worker of its own, whose text is never trusted to be shown."""
        if self._holds_reference != bool(stand_ins.members):
            self._end_worker()
            self._holds_reference = bool(stand_ins.members)
        if not self._worker:
            process = self._launcher.start()
            self._worker = process, Replies(process)
            job = self._job._replace(
                careful=careful or any(self._deaths.values()),
                hasty=careful or self._is_hasty,
                filling=self._costly["memory"],
                dear=self._dear,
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


def _function_at(code: CodeType, line: int) -> str:
    inner = (_function_at(one, line) for one in code.co_consts if type(one) is CodeType)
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
