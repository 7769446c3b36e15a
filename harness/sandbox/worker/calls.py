"""Calls into student code: counted, given a screen and a keyboard, and unable to end the worker."""

import builtins
import io
import os
import random
import re
import sys
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple, NoReturn

from harness.model.cases import AbnormalEnd
from harness.sandbox.protocol import Job, Limits, Setup
from harness.sandbox.worker.annotations import annotation
from harness.sandbox.worker.clock import CLOCK
from harness.sandbox.worker.draws import Draws
from harness.sandbox.worker.faults import END_OF_INPUT, exit_facts, fault_of
from harness.sandbox.worker.keyboard import Keyboard
from harness.sandbox.worker.library import Library
from harness.sandbox.worker.meter import Meter
from harness.sandbox.worker.newer_names import newer_feature_in
from harness.sandbox.worker.plots import Plots
from harness.sandbox.worker.refusals import Refusals
from harness.sandbox.worker.scratch import Scratch
from harness.values.kinds.text import MAX_TEXT, without_addresses

MAX_KEPT_OUTPUT = 500_000  # So that a flood ends by its steps, and not by filling the memory.
_REAL_WRAPPER, _write, _real_seed = io.TextIOWrapper, io.StringIO.write, random.Random.seed
_SYS, _os_write, _os_read = vars(sys), os.write, os.read
_TERMINAL_COMMANDS = re.compile(r"\s*(?:(?:cls|clear|color|title|chcp|mode|pause|tput)\b[^;&|]*)?")


class Screen(io.StringIO):
    encoding = "utf-8"
    _dropped = 0

    def write(self, text: str, /) -> int:
        if self.tell() < MAX_KEPT_OUTPUT:
            return _write(self, text)
        self._dropped += len(text)
        return len(text)

    @property
    def length(self) -> int:
        return self.tell() + self._dropped

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **_: object) -> None:
        """Programs call this on a real `sys.stdout`."""

    def close(self) -> None:
        """What was printed must outlive the program."""

    @cached_property
    def buffer(self) -> Any:
        return _Bytes(self)

    def detach(self) -> Any:
        return self.buffer

    def printed(self, start: int = 0) -> str:
        self.seek(start)
        text = self.read(MAX_TEXT)
        self.seek(0, io.SEEK_END)
        return without_addresses(text)


class _ErrorScreen(Screen):
    def fileno(self) -> int:
        return 2


class _Bytes(io.RawIOBase):
    """`sys.stdout.buffer`. A program may wrap it anew, to choose an encoding."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._screen.fileno()

    def write(self, data: Any, /) -> int:
        self._screen.write(bytes(data).decode("utf-8", "replace").replace("\r\n", "\n"))
        return len(data)

    def close(self) -> None:
        """A wrapper closes it when the wrapper is thrown away."""


class _Rewrapped(io.TextIOWrapper):
    def __new__(cls, buffer: Any, *arguments: Any, **keywords: Any) -> Any:
        """A new wrapper round the screen is the screen, so that all output stays in order."""
        return (
            buffer._screen
            if isinstance(buffer, _Bytes)
            else _REAL_WRAPPER(buffer, *arguments, **keywords)
        )


class ImportScreen(Screen):
    """A module may keep this one, as `from sys import stdout` does, and write to it later."""

    is_over = False

    def write(self, text: str, /) -> int:
        screen = _SYS["__stdout__"]
        is_stale = self.is_over and screen is not self
        return int(screen.write(text)) if is_stale else super().write(text)


class Outcome(NamedTuple):
    value: Any
    fault: AbnormalEnd | None
    screen: Screen

    @property
    def printed(self) -> str:
        return self.screen.printed()


class Caller:
    def __init__(self, setup: Setup, job: Job) -> None:
        self.files, self._environment = job.codes, setup.environment
        self.meter = Meter(setup, job)
        self.refusals = Refusals()
        self.scratch = Scratch(self.refusals, setup.environment.writes_per_case)
        self.library = Library(job, self.meter, self.scratch, setup)
        self.entered: dict[str, None] = {}  # Instrumented functions write their names here.
        self.input_may_end = False  # Whether `input` raises EOFError, as a program may expect.
        vars(builtins).update(
            __entered__=self.entered,
            __annotation__=annotation,
            open=partial(_open, self.scratch.open),
            input=self._input,
            exit=sys.exit,
            quit=sys.exit,
            breakpoint=self._input,
        )
        vars(os).update(_exit=self._leave, abort=self._leave, system=_system)
        vars(os).update(get_terminal_size=lambda *_: os.terminal_size((80, 24)))
        vars(os).update(write=_write_bytes, read=_read_bytes)
        vars(io).update(TextIOWrapper=_Rewrapped, open=partial(_open, io.open))
        vars(os).update(
            {name: partial(self.scratch.move, vars(os)[name]) for name in ("rename", "replace")}
        )
        if sys.platform == "linux":
            vars(os).update(chmod=self.scratch.chmod)
        random.Random.seed = _seed  # type: ignore[method-assign, assignment]
        vars(random).update(seed=partial(_seed, vars(random)["_inst"]))
        self.plots = Plots(lambda: self.is_running_program)
        self.is_running_program = False
        self.draws = Draws(self.meter, self.refusals)
        sys.setrecursionlimit(self._environment.recursion_depth)

    def reset(self) -> None:
        """Start a case with nothing left over from the one before."""
        self.entered.clear()
        self.refusals.in_case = ""
        self.library.begin_case()
        random.seed(0)
        if numpys := sys.modules.get("numpy.random"):
            numpys.seed(0)
        sys.stdin = _SYS["__stdin__"] = Keyboard(lambda: None, self.meter)
        sys.stdout = sys.stderr = _SYS["__stdout__"] = _ErrorScreen()

    def attempt(
        self, action: Callable[[], Any], limits: Limits, screen: Screen | None = None
    ) -> Outcome:
        outer_screens, outer_budget = (sys.stdout, sys.__stdout__), self.meter.begin(limits)
        screen = sys.stdout = _SYS["__stdout__"] = screen or Screen()
        value = fault = None
        try:
            value = action()
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.meter.timer.arm()  # Freeing it all is slow, and a kill then has no line.
            fault = self.meter.budget.stopped or self.fault_of(error)
        sys.stdout, _SYS["__stdout__"] = outer_screens
        fault = self.meter.end(outer_budget) or fault
        if CLOCK.is_hurried or (CLOCK.is_watched and fault and fault.kind == "endless"):
            self.refusals.note("read the clock so often")
        return Outcome(value, fault, screen)

    def fault_of(self, error: BaseException) -> AbnormalEnd:
        """Also takes note if the error is the doing of the sandbox, or of this Python."""
        fault = fault_of(error, self.files)
        self.refusals.note_error(error)
        self.refusals.note(newer_feature_in(error, fault.message))
        self.library.note_absence(error)
        if type(error) is FileNotFoundError and os.path.basename(str(error.filename)) in self.files:
            self.refusals.note("open its own code as a file")
        return self.library.with_true_cause(fault, error)

    def _input(self, prompt: object = "", /) -> str:
        sys.stdout.write(str(prompt))
        line = sys.stdin.ask() if isinstance(sys.stdin, Keyboard) else sys.stdin.readline()
        if not line and self.input_may_end:
            raise EOFError(END_OF_INPUT)
        return line.removesuffix("\n") if line else self.meter.stop("input")

    def _leave(self, status: object = 1) -> NoReturn:
        self.meter.stop("exit", **exit_facts(status))


def _open(usual: Callable[..., Any], file: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
    """Descriptors 0 and 1 are the keyboard and the screen. The real ones lead nowhere."""
    if type(file) is not int or file not in (0, 1):
        return usual(file, mode, *rest, **named)
    stream = _SYS["__stdout__"] if file else _keyboard()
    return stream.buffer if "b" in mode else stream


def _write_bytes(descriptor: int, data: Any, /) -> Any:
    return _SYS["__stdout__"].buffer.write(data) if descriptor == 1 else _os_write(descriptor, data)


def _read_bytes(descriptor: int, size: int, /) -> Any:
    return _keyboard().buffer.read1(size) if descriptor == 0 else _os_read(descriptor, size)


def _keyboard() -> Any:
    return sys.stdin if isinstance(sys.stdin, Keyboard) else sys.__stdin__


def _system(command: str, run: Callable[[str], int] = os.system) -> int:
    """What only dresses a terminal does nothing. Anything else is for the guards to refuse."""
    return 0 if _TERMINAL_COMMANDS.fullmatch(command.lower()) else run(command)


def _seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
    """A seed from the system would make marks vary, so such a generator draws from the case's."""
    own = vars(generator)
    if a is None:
        own.update(random=random.random, getrandbits=random.getrandbits, gauss_next=None)
    else:
        own.pop("random", None)
        own.pop("getrandbits", None)
        _real_seed(generator, a, version)
