"""Runs that look for the faulty line: traced, or with one function edited."""

import contextlib
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType, ModuleType
from typing import Any

from harness.model.cases import Observation, Seen
from harness.model.required_interface import mangled
from harness.sandbox.protocol import Probe
from harness.sandbox.worker.call_notes import BranchNotes, CallNotes
from harness.sandbox.worker.calls import Screen
from harness.sandbox.worker.code import Engine
from harness.sandbox.worker.faults import stack_from
from harness.sandbox.worker.members import function_in
from harness.sandbox.worker.object_states import StateNotes

MAX_CALLS, MAX_PATH, MAX_VALUE = 200, 300, 400
MAX_FOLLOWED = 150  # Lines after which the variables are read.


@contextlib.contextmanager
def file_edited(engine: Engine, probe: Probe | None) -> Iterator[None]:
    """It goes round the import too. A program is compiled afresh for each run anyway."""
    if not probe or not probe.code or probe.functions:
        yield
        return
    codes: Any = engine.job.codes
    original, codes[probe.file] = codes[probe.file], probe.code
    is_imported, skipped = probe.file in engine.modules.loaded, dict(engine.modules.skipped)
    engine.modules.mark_stale(is_imported)
    try:
        yield
    finally:
        codes[probe.file], engine.modules.skipped = original, skipped
        engine.modules.mark_stale(is_imported)


@contextlib.contextmanager
def probing(engine: Engine, probe: Probe | None) -> Iterator[None]:
    engine.record.enough = probe.looks if probe else 0
    if probe and probe.code and probe.functions:
        function: Any = _function(engine, probe.file, probe.functions[0], probe.code)
        original = function.__code__
        if original.co_freevars == probe.code.co_freevars:
            function.__code__ = probe.code
        try:
            yield
        finally:
            function.__code__ = original
    elif probe and probe.functions:
        tracer = _Tracer(engine, probe)
        sys.settrace(tracer.on_call)
        try:
            yield
        finally:
            sys.settrace(None)
            engine.record.observations.append(Observation(Seen.TRACE, 0, 0, tracer.snapshot()))
    elif probe and probe.notes_branches:
        branches = BranchNotes(engine.job.codes)
        sys.settrace(branches.on_event)
        try:
            yield
        finally:
            sys.settrace(None)
            engine.record.observations.append(Observation(Seen.TRACE, 0, 0, sorted(branches.notes)))
    elif probe and (probe.notes_states or probe.notes_calls):
        noter = StateNotes(engine.is_students) if probe.notes_states else CallNotes(engine)
        sys.setprofile(noter.on_event)
        try:
            yield
        finally:
            sys.setprofile(None)
            engine.record.observations.append(Observation(Seen.TRACE, 0, 0, noter.notes))
    else:
        yield


def _function(engine: Engine, file: str, name: str, code: CodeType) -> Any:
    """The one whose code is to be replaced."""
    class_name, _, own = name.rpartition(".")
    module = engine.modules.loaded.get(file)
    names = vars(getattr(module, class_name, object) if class_name else module or object)
    value = engine.members.own.get(name) or names.get(mangled(own, class_name))
    if isinstance(value, property) and code.co_argcount == 2:
        value = value.fset
    return function_in(value) or (lambda: None)


class _Tracer:
    def __init__(self, engine: Engine, probe: Probe) -> None:
        self._engine, self._probe = engine, probe
        self._calls: deque[tuple[int, set[int]]] = deque(maxlen=MAX_CALLS)
        self._outermost: FrameType | None = None
        # Of the last call: each line of the file that ran, with the traced line that led to it.
        self._path: deque[list[int]] = deque(maxlen=MAX_PATH)
        self._line = self._times = 0
        self._counted: set[FrameType] = set()
        self._values: dict[str, Any] = {}
        # Each line that changed a followed variable, with the new values.
        self._changes: list[list[Any]] = []
        self._as_last_read: dict[FrameType, tuple[int, dict[str, Any]]] = {}
        self._reads = 0
        self._printers: list[list[Any]] = []
        self._screen, self._heard_up_to = engine.record.screen, 0
        self._since_printing: set[int] = set()

    def snapshot(self) -> Any:
        calls = [[looks, sorted(lines)] for looks, lines in self._calls]
        values = [list(variable) for variable in self._values.items()]
        changes = [self._changes, self._reads <= MAX_FOLLOWED]
        return [calls, list(self._path), self._times, values, self._printers, *changes]

    def on_call(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if code.co_filename != self._probe.file or self._engine.code.is_attempting:
            return None
        if code.co_qualname.partition(".<")[0] not in self._probe.functions:
            return self._on_other_line if self._outermost and self._probe.looks else None
        if self._outermost is None:
            self._outermost, self._times, self._values = frame, 0, {}
            looks = len(self._engine.record.observations)
            # Any call since the last look may be the wrong one, so their changes are all kept.
            if not self._calls or self._calls[-1][0] != looks:
                self._changes, self._as_last_read, self._reads = [], {}, 0
            self._calls.append((looks, set()))
            self._path.clear()
            self._printers, self._since_printing = [], set()
            # A program has a screen of its own.
            self._screen = sys.stdout if isinstance(sys.stdout, Screen) else self._screen
            self._heard_up_to = 0 if self._engine.code.is_running_program else self._screen.tell()
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, given: object) -> Any:
        screen = self._screen
        if screen.tell() != self._heard_up_to and len(self._printers) < MAX_PATH:
            text = screen.printed(self._heard_up_to)[:MAX_VALUE]
            self._printers.append([self._line, text, sorted(self._since_printing)])
            self._heard_up_to, self._since_printing = screen.tell(), set()
        if self._probe.followed and event in ("line", "return"):
            self._follow(frame, given)
        if event == "line":
            self._line = frame.f_lineno
            self._calls[-1][1].add(self._line)
            self._since_printing.add(self._line)
            self._path.append([self._line, self._line])
            self._watch(frame)
        elif event == "return" and frame is self._outermost:
            self._outermost = None
        elif event == "return" and frame.f_back:
            self._line = frame.f_back.f_lineno
        return self._on_line

    def _watch(self, frame: FrameType) -> None:
        """Python reports a line again for each part of a statement, and each turn inside it."""
        if _is_part_of_a_line(frame):
            return
        if self._line not in self._probe.statement:
            self._counted.discard(frame)
        elif self._line == self._probe.watched[0] and frame not in self._counted:
            self._counted.add(frame)
            self._times += 1
            self._values = self._read(frame, self._probe.watched[1] * (self._times <= MAX_PATH))

    def _follow(self, frame: FrameType, given: object) -> None:
        """`given` is what the function is giving back, if anything."""
        self._reads += not _is_part_of_a_line(frame)
        if self._reads > MAX_FOLLOWED or _is_part_of_a_line(frame):
            return
        line, before = self._as_last_read.get(frame, (0, {}))
        code, now = frame.f_code, self._read(frame, self._probe.followed)
        self._as_last_read[frame] = frame.f_lineno, now
        depth = sum(outer in self._as_last_read for outer in stack_from(frame)) - 1
        names = now if line else [name for name in code.co_varnames if name in now]
        new = [
            [name, now[name]] for name in names if ascii(before.get(name, ...)) != ascii(now[name])
        ]
        if new or not (line or code.co_name == "<module>"):
            self._changes.append([line, code.co_name, depth, new])
        if given is not None and (answer := self._snapshots({"": given})):
            self._changes.append([line, code.co_name, depth, [*map(list, answer.items())]])

    def _on_other_line(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            self._path.append([frame.f_lineno, self._line])
        return self._on_other_line

    def _read(self, frame: FrameType, names: Iterable[str]) -> dict[str, Any]:
        """From the dictionaries that hold them, so that none of the student's code runs."""
        values, owner = dict[str, Any](), frame.f_code.co_qualname.partition(".")[0]
        for name in names:
            first, *rest = name.split(".")
            with contextlib.suppress(Exception):
                value = frame.f_locals[first]
                for step in rest:
                    value = vars(value)[mangled(step, owner)]
                values[name] = value
        return self._snapshots(values)

    def _snapshots(self, values: dict[str, Any]) -> dict[str, Any]:
        """Of those that are small, and are data."""
        snapshots = {}
        for name, value in values.items():
            with contextlib.suppress(Exception):
                if not callable(value) and not isinstance(
                    value, ModuleType | classmethod | Iterator
                ):
                    snapshots[name] = self._engine.snapshot(value)
        return {name: own for name, own in snapshots.items() if len(ascii(own)) < MAX_VALUE}


def _is_part_of_a_line(frame: FrameType) -> bool:
    """As a comprehension or a lambda is."""
    return frame.f_code.co_name.startswith("<") and frame.f_code.co_name != "<module>"
