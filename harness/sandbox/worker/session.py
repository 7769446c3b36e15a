"""One submission's time in a worker: requests come in, and a line goes out for each case."""

import contextlib
import gc
import importlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import ModuleType
from typing import Any

from harness.model.cases import IMPORT_CASE, TEST, AbnormalEnd, Case, CaseRun, Seen
from harness.model.dialogue import tidy
from harness.model.hooks import Hooks
from harness.sandbox.protocol import (
    PACKAGE,
    AtRisk,
    DiskTrouble,
    Haste,
    Job,
    Limits,
    Probe,
    Reply,
    Request,
    Setup,
    StandIns,
    encode_reply,
)
from harness.sandbox.worker import looking
from harness.sandbox.worker.case_runners import RUNNERS
from harness.sandbox.worker.code import Engine, Record
from harness.sandbox.worker.members import Members
from harness.sandbox.worker.memory_reserve import MemoryReserve
from harness.sandbox.worker.modules import IMPORTER
from harness.sandbox.worker.probing import file_edited, probing
from harness.sandbox.worker.stand_ins import Reference
from harness.sandbox.worker.suite import Suite
from harness.sandbox.worker.timer import HOOK_CPU_LIMITS, say_last_words_to
from harness.values.kinds.pictures import WITH_PICTURES

BATCH_SECONDS = 0.05
BYTES_PER_CALL = 20  # Reading so much of a data file takes about as long as a call does.
TEST_COST, RESTART_COST, STEPS_PER_CALL = 2_000, 40_000, 1


def import_assignment(setup: Setup) -> None:
    """Before any fork, so that it is done once. An error is met again, and reported, in a case."""
    sys.meta_path.insert(0, IMPORTER)
    IMPORTER.add_package(PACKAGE, setup.modules)
    with contextlib.suppress(Exception):
        _hooks(setup)


def _hooks(setup: Setup) -> Hooks:
    has_hooks = "hooks" in setup.modules
    return Hooks.of(importlib.import_module(f"{PACKAGE}.hooks")) if has_hooks else Hooks()


class Session:
    def __init__(self, setup: Setup, job: Job, output: int) -> None:
        self._setup, self._job, self._output = setup, job, output
        self._import_limits = setup.import_limits._replace(work=job.import_work)
        self._unsent: list[str] = []
        self._send_by = 0.0
        say_last_words_to(output)
        self._engine = Engine(setup, job, self._on_definition, self._announce)
        self._engine.reload = self._load
        self.caller = self._engine.caller
        looking.ENGINES[:] = [self._engine]
        self._reference: Reference | None = None
        self._has_loaded = False
        self._reserve = MemoryReserve(setup.environment.memory_bytes)
        self._haste = Haste()  # That of the request in hand.
        self._own_codes = dict(job.codes)
        self._import_run = CaseRun()
        self._suite = Suite(self._engine) if setup.tests is not None else None
        # The author's other modules may import the student's, so they are imported anew with them.
        names = [name for own in setup.modules for name in (own, f"{PACKAGE}.{own}")]
        self._reimported = [name for name in names if name not in sys.modules]

    def reply(self, message: Reply, at_once: bool = False) -> None:
        """Waking the parent costs more than a small case does, so lines go out in batches."""
        self._unsent.append(encode_reply(message))
        if at_once or self._job.careful or time.monotonic() > self._send_by:
            self._flush()

    def _flush(self) -> None:
        data = "\n".join([*self._unsent, ""]).encode()
        while data:
            data = data[os.write(self._output, data) :]
        self._unsent, self._send_by = [], time.monotonic() + BATCH_SECONDS

    def _announce(self, what: str, is_fatal: bool = False) -> None:
        if self._job.careful:
            self.reply(AtRisk(what, is_fatal))

    def serve(self, request: Request) -> None:
        self._haste = request.groups[0][0][1].haste
        if not self._has_loaded or self._engine.stand_ins != request.stand_ins:
            self._start_afresh(request.stand_ins)
        for probe in request.probes or (None,):
            self._run_groups(request, probe)
        self._flush()

    def _run_groups(self, request: Request, probe: Probe | None) -> None:
        faulted: dict[Case, bool] = {}
        for group in request.groups:
            for case, limits in group:
                if case not in faulted:
                    with file_edited(self._engine, probe):
                        run = self._run(case, limits, request, probe)
                    self.reply(run)
                    self._recover_from(run)
                    if run.has_run_away:
                        return
                    faulted[case] = run.has_failed
                if faulted[case]:
                    break

    def _recover_from(self, run: CaseRun) -> None:
        """The stack or the memory may have run out inside a stand-in, and spoilt what it learnt."""
        has_run_out = any(fault.kind in ("recursion", "memory") for fault in run.faults)
        if has_run_out and self._engine.stand_ins.members:
            self._engine.code.memo.clear()
            self._engine.modules.mark_stale()

    def _start_afresh(self, stand_ins: StandIns) -> None:
        engine = self._engine
        self._has_loaded, engine.stand_ins = True, stand_ins
        engine.code.memo.clear()
        engine.modules.forget_failures()
        engine.modules.left_out = stand_ins.left_out
        codes: Any = self._job.codes
        codes.update(self._own_codes | dict(stand_ins.edited))
        self._begin(Record(self._import_limits))
        with self._counting_work() as work:
            faults = self._load(on_imported=self._note_import)
        self._import_run = self._import_run._replace(work=work[0])
        if faults and self._job.is_reference:
            self._import_run = self._import_run._replace(faults=tuple(faults))

    def _note_import(self) -> None:
        engine = self._engine
        engine.observe(Seen.VALUE, engine.snapshot(engine.members.survey), None)
        # A program need not have a main guard, so what it does when imported is no fault.
        failures = engine.modules.skipped.values()
        free = {
            *engine.interface.programs,
            *engine.modules.notebooks * (not self._job.is_reference),
        }
        engine.record.faults += [fault for fault in failures if fault.file not in free]
        cells = tuple(fault for fault in failures if fault.file in engine.modules.notebooks)
        self._import_run = engine.finish_case()._replace(failed_cells=cells)

    def _load(self, on_imported: Any = None) -> list[AbnormalEnd]:
        """Import the student's files anew. Returns what went wrong in the author's own code."""
        engine, caller, limits = self._engine, self.caller, self._setup.import_limits
        hooks = caller.attempt(partial(_hooks, self._setup), limits)
        engine.hooks = hooks.value or Hooks()
        engine.members = Members(engine.interface, self._job, caller.entered)
        for name in self._reimported:
            sys.modules.pop(name, None)
        keyboard, entered = sys.stdin, dict(caller.entered)
        self._reference = Reference(engine) if engine.stand_ins.members else None
        known = set(engine.modules.skipped)
        caller.attempt(engine.modules.load, limits)
        if any(
            fault.kind == "memory"
            for at, fault in engine.modules.skipped.items()
            if at not in known
        ):
            return self._load(on_imported)  # Without that statement, and what it has piled up.
        if on_imported:
            on_imported()
        # A hook may call the student's code, which is charged nothing for what happens then.
        self._reserve.hold(self._haste.memory)
        caller.meter.start_case(self._haste, HOOK_CPU_LIMITS)
        prepared = caller.attempt(partial(engine.hooks.prepare or id, engine.code), limits)
        models = self._reference.modules.values() if self._reference else ()
        engine.modules.remember_state(models, engine.members.own.values())
        sys.stdin = keyboard
        caller.entered.clear()
        caller.entered.update(entered)
        return [fault for fault in (hooks.fault, prepared.fault) if fault]

    def _on_definition(self, module: ModuleType, name: str) -> None:
        self._engine.members.adopt(module, name)
        for fixed, own in self._job.renamed.get(name, {}).items():
            setattr(getattr(module, name), fixed, _alias_of(own))
        if self._reference:
            self._reference.stand_in(module, name)
        if (idle := self._engine.stand_ins.idle).partition(".")[0] == name:
            self._engine.members.put(idle, lambda *_, **__: None)

    def _begin(self, record: Record) -> None:
        has_run_away = any(
            fault.kind in ("endless", "memory") for fault in self._engine.record.faults
        )
        self.caller.meter.start_case(Haste())
        self.caller.reset()
        self._engine.record = record
        if has_run_away:
            gc.collect()  # What it piled up is held in cycles, and must not count against the next.
        self._reserve.hold(record.limits.haste.memory)
        try:
            self.caller.scratch.provide(self._engine.modules.files)
        except OSError as error:
            self.reply(DiskTrouble(error.errno or 0), at_once=True)
            raise
        self.caller.meter.start_case(record.limits.haste, work=record.limits.work)

    @contextlib.contextmanager
    def _counting_work(self) -> Iterator[list[int]]:
        """Unlike its time, the reference's calls and reading are the same on every run."""
        work = [0]
        if not self._job.counts_work:
            yield work
            return

        def note(*_: object) -> None:
            work[0] += 1

        sys.settrace(note)
        try:
            yield work
        finally:
            sys.settrace(None)
            sizes = {os.path.basename(name): len(data) for name, data in self._setup.files.items()}
            read = sum(sizes.get(name, 0) for name in self.caller.scratch.opened)
            work[0] += read // BYTES_PER_CALL

    def _run(self, case: Case, limits: Limits, request: Request, probe: Probe | None) -> CaseRun:
        if case == IMPORT_CASE:
            return self._import_run
        self._engine.modules.files = self._setup.files_for(case)
        record = Record(limits, request.trace_printing)
        if self._suite and case.kind == TEST:
            return self._run_test(self._suite, case, record, dict(request.leavers), probe)
        if self._suite:
            self._suite.is_intact = False
        cost = self._refresh()
        self.caller.plots.begin_case()
        run = self._attempt(partial(RUNNERS[case.kind], self._engine, case), record, probe)
        return run._replace(steps=run.steps + cost) if probe else run

    def _refresh(self) -> int:
        """Returns what that cost."""
        if self._engine.modules.are_fresh():
            return 0
        self._begin(Record(self._import_limits))
        self._load()
        self._engine.modules.note_case_begins()
        return STEPS_PER_CALL * self._job.import_work

    def _run_test(
        self,
        suite: Suite,
        case: Case,
        record: Record,
        leavers: Mapping[Case, Limits],
        probe: Probe | None,
    ) -> CaseRun:
        """It finds what the tests before it leave behind, and nothing else."""
        due, is_edited = suite.due_before(case, leavers), bool(probe and probe.code)
        cost = TEST_COST
        if not suite.can_go_on_to(due, is_edited):
            cost += self._refresh()
            self._begin(Record(self._import_limits))
            self.caller.plots.begin_case()
            suite.restart()
            cost += RESTART_COST
        for earlier, limits in list(due.items())[len(suite.history) :]:
            self.caller.scratch.keep_for_next_test()
            replay = self._attempt(partial(suite.run, earlier, True), Record(limits), None)
            cost += TEST_COST + replay.steps + STEPS_PER_CALL * limits.work
        self.caller.scratch.keep_for_next_test()
        run = self._attempt(partial(suite.run, case, case in leavers), record, probe)
        suite.is_intact &= not (run.has_run_away or (is_edited and suite.has_traces_of(case)))
        # A search pays for its tries in steps, and pytest's own work takes none.
        return run._replace(steps=run.steps + cost) if probe else run

    def _attempt(self, call: Callable[[], None], record: Record, probe: Probe | None) -> CaseRun:
        self._begin(record)
        limits = record.limits
        WITH_PICTURES[0] = record.trace_printing or self._job.is_reference
        with probing(self._engine, probe), self._counting_work() as work:
            fault = self.caller.attempt(call, limits, record.screen).fault
        if fault and not record.faults:
            is_heard = fault.kind == "crash" and fault.line in (limits.printing or ())
            printed = tidy(record.screen.printed(record.heard_up_to)) if is_heard else ""
            record.faults.append(fault._replace(printed=printed))
        run = self._engine.finish_case()
        # A search pays for its tries in steps, and work inside a package takes none.
        extra = STEPS_PER_CALL * limits.work if probe else 0
        return run._replace(steps=run.steps + extra, work=work[0])


def _alias_of(own: str) -> property:
    return property(lambda self: getattr(self, own), lambda self, to: setattr(self, own, to))
