"""One submission's time in a worker: requests come in, and a line of JSON goes out per case."""

import json
import marshal
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

from harness.run.worker.bench import Bench
from harness.run.worker.faults import Fault, fault_of
from harness.run.worker.library import Library
from harness.run.worker.scene import ENTERED_ON_IMPORT, Observation, Scene

BATCH_SECONDS = 0.05

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def receive(channel: BinaryIO) -> Any:
    """The next length-prefixed message, or None once the parent has gone."""
    size = int.from_bytes(channel.read(4), "big")
    return marshal.loads(channel.read(size)) if size else None


def resolve(reference: tuple[str, str]) -> Callable[..., Any]:
    module, name = reference
    function: Callable[..., Any] = getattr(sys.modules[module], name)
    return function


class Session:
    def __init__(self, setup: dict[str, Any], job: dict[str, Any], output: int) -> None:
        self._setup, self._job, self._output = setup, job, output
        self.bench = Bench(job["codes"], setup["slow"], job["careful"])
        self._unsent: list[str] = []
        self._send_by = 0.0
        self._scene = Scene(self.bench, job["codes"], self._announce, job["fatal"])
        self._grafts: tuple[list[str], str] | None = None
        self._skipped: dict[int, Fault] = {}

    def reply(self, message: Any, at_once: bool = False) -> None:
        """Waking the parent costs more than a small case does, so lines go out in batches.

        After a worker has died, the next one sends every line at once, to show what kills it.
        """
        self._unsent.append(_encode(message))
        if at_once or self._job["careful"] or time.monotonic() > self._send_by:
            self._flush()

    def _flush(self) -> None:
        data = "\n".join([*self._unsent, ""]).encode()
        while data:
            data = data[os.write(self._output, data) :]
        self._unsent, self._send_by = [], time.monotonic() + BATCH_SECONDS

    def _announce(self, what: int | str) -> None:
        """A top-level statement's line, or a member, that is about to run; 0 when it is over."""
        if self._job["careful"]:
            self.reply({"at risk": what})

    def serve(self, request: dict[str, Any]) -> None:
        """Run each group of cases, leaving a group at its first fault."""
        if (self._grafts, self._scene.unwritten) != (request["grafts"], request["unwritten"]):
            self._scene.unwritten = request["unwritten"]
            self._change_grafts(request["grafts"])
        faulted: dict[int, bool] = {}
        for group in request["groups"]:
            for number in group:
                if number not in faulted:
                    case = request["extra_case"] or self._setup["cases"][number]
                    self.reply({"case": number, **self._run(case)})
                    faulted[number] = bool(self._scene.faults)
                if faulted[number]:
                    break
        self._flush()

    def _change_grafts(self, grafts: tuple[list[str], str]) -> None:
        killed: Fault = {"kind": "killed", "message": "", "frames": []}
        lines = [line for line in self._job["fatal"] if isinstance(line, int)]
        self._grafts, self._skipped = grafts, {line: killed | {"statement": line} for line in lines}
        self._scene.grafted = grafts[0]
        self._scene.memo.clear()
        self.bench.meter.ran_away.clear()
        self._load(self._announce)

    def _load(self, on_statement: Callable[[int], None] = lambda _: None) -> None:
        scene, setup = self._scene, self._setup
        self.bench.reset()
        self._provide({})
        library = scene.library = Library(
            self.bench, setup["members"], self._job["set aside"], self._skipped
        )
        code = scene.codes[setup["library"]]
        library.load(code, self._job["import_names"], self._graft, on_statement, setup["patience"])
        scene.memo.setdefault(ENTERED_ON_IMPORT, dict(self.bench.entered))
        self.bench.attempt(partial(resolve(setup["prepare"]), scene))
        library.remember_state()

    def _provide(self, files: dict[str, bytes | None]) -> None:
        try:
            self.bench.scratch.provide(self._setup["files"] | files)
        except OSError as error:
            self.reply({"machine error": error.errno}, at_once=True)
            raise

    def _graft(self, class_name: str) -> None:
        if self._grafts and self._grafts[0]:
            graft = resolve(self._setup["graft"])
            graft(self._scene, class_name, self._job["graft supplies"], self._grafts[1])

    def _run(self, case: tuple[Any, ...]) -> dict[str, Any]:
        scene, bench = self._scene, self.bench
        files, steps = case
        if not scene.library.is_fresh():
            self._load()
        bench.reset()
        self._provide(files)
        scene.start_case()
        scene.names.update(scene.library.members.classes)
        observations: list[Observation | None] = []
        for step in steps:
            observation = self._take(step, observations)
            if scene.faults and observation is None:
                break
            observations.append(observation)
        return {
            "observations": observations,
            "faults": scene.faults,
            "touched": scene.library.members.touched(),
            "remarks": list(scene.remarks),
        }

    def _take(self, step: tuple[Any, ...], observations: list[Any]) -> Observation | None:
        """A step comes with the unwatched ones before it, which share one attempt."""
        scene, bench = self._scene, self.bench
        setup, code, probe, arguments, steps, patience, may_fail = step

        def set_up() -> None:
            for one, budget in setup:
                bench.meter.refill(budget)
                eval(one, scene.names)
                if bench.meter.budget.stopped:
                    return
                observations.append(None)

        if setup and (fault := bench.attempt(set_up).fault):
            scene.faults.append(fault)
            return None
        if code:
            scene.outcome = bench.attempt(partial(eval, code, scene.names), steps, patience)
            if scene.outcome.fault and not may_fail:
                scene.faults.append(scene.outcome.fault)
                return None
        if not probe:
            return None
        # A probe attempts what it knows to be student code. This catches the rest, more cheaply.
        try:
            observation: Observation | None = resolve(probe)(scene, *arguments)
        except BaseException as error:
            scene.faults.append(fault_of(error, bench.files) | {"kind": "unreadable"})
            return None
        return observation
