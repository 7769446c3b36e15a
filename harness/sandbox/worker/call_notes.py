"""What the reference is given in a case, and what it runs. Drafts choose their inputs by these."""

from collections.abc import Collection
from types import FrameType
from typing import Any

from harness.sandbox.worker.code import Engine

MAX_CALLS, MAX_SIZE = 400, 600


class CallNotes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._running: dict[FrameType, list[Any]] = {}
        # For each call: the file, the function, its arguments, and the line at which it ended.
        self.notes: list[list[Any]] = []

    def on_event(self, frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "return" and frame in self._running:
            self._running.pop(frame).append(frame.f_lineno)
        elif event == "call" and code.co_filename in self._engine.job.codes:
            is_recursion = any(caller.f_code is code for caller in self._running)
            if "<" in code.co_qualname or is_recursion or len(self.notes) >= MAX_CALLS:
                return
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            given = {name: frame.f_locals.get(name) for name in names if name != "self"}
            # Reading an iterator would use it up.
            if not any(hasattr(value, "__next__") for value in given.values()):
                snapshot = self._engine.snapshot(given)
                self._running[frame] = note = [code.co_filename, code.co_qualname, snapshot]
                self.notes += [note] * (len(ascii(snapshot)) < MAX_SIZE)


class BranchNotes:
    """Instructions and not lines, so that each half of a condition counts."""

    def __init__(self, files: Collection[str]) -> None:
        self._files = files
        self.notes: set[int] = set()

    def on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "opcode":
            self.notes.add(frame.f_lineno * 100_000 + frame.f_lasti)
        elif event == "call":
            if frame.f_code.co_filename not in self._files:
                return None
            frame.f_trace_opcodes, frame.f_trace_lines = True, False
        return self.on_event
