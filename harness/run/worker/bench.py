"""Calls into student code: counted, captured, and never able to end the worker."""

import builtins
import os
import random
import sys
import time
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, NoReturn

from harness.run.worker.console import Keyboard, Screen
from harness.run.worker.faults import Fault, fault_of
from harness.run.worker.meter import Meter
from harness.run.worker.scratch import Scratch

DEFAULT_STEPS = 20_000
PROBE_STEPS = 200_000  # For student code that a probe runs by the way, such as a property.
# A student's own run has 1,000 frames; the worker's frames must not come out of those.
RECURSION_LIMIT = 1_040

_real_system = os.system


class Outcome(NamedTuple):
    value: Any = None
    fault: Fault | None = None
    screen: Screen | None = None

    @property
    def printed(self) -> str:
        return self.screen.printed() if self.screen else ""


class Bench:
    def __init__(self, files: Collection[str], slow: Collection[str], impatient: bool) -> None:
        self.files = files
        self.meter = Meter(files, slow, impatient)
        self.scratch = Scratch()
        self.entered: dict[str, None] = {}  # Instrumented functions write their names here.
        self._no_keys = Keyboard((), lambda: self.meter.stop("input"))
        vars(builtins).update(
            __entered__=self.entered,
            open=self.scratch.open,
            input=_input,
            exit=sys.exit,
            quit=sys.exit,
            breakpoint=_input,
        )
        vars(os).update(_exit=self._leave, abort=self._leave, system=_system)
        vars(time).update(sleep=lambda _: None)
        sys.setrecursionlimit(RECURSION_LIMIT)

    def reset(self) -> None:
        """Start a case with nothing left over from the one before."""
        self.entered.clear()
        self.meter.begin(PROBE_STEPS, 0)
        self.meter.watchdog.arm()
        random.seed(0)
        sys.stdin = self._no_keys
        sys.stdout = sys.stderr = Screen()

    def attempt(
        self, action: Callable[[], Any], steps: int = DEFAULT_STEPS, patience: int = 0
    ) -> Outcome:
        outer_screen, outer_budget = sys.stdout, self.meter.begin(steps, patience)
        screen = sys.stdout = Screen()
        value = fault = None
        try:
            value = action()
        except BaseException as error:
            fault = self.meter.budget.stopped or fault_of(error, self.files)
        sys.stdout = outer_screen
        return Outcome(value, self.meter.end(outer_budget) or fault, screen)

    def _leave(self, *_: object) -> NoReturn:
        self.meter.stop("exit")


def _system(command: str) -> int:
    """Clearing the screen is harmless. Anything else is for the guards to refuse."""
    return 0 if command in ("cls", "clear") else _real_system(command)


def _input(prompt: object = "", /) -> str:
    sys.stdout.write(str(prompt))
    return sys.stdin.readline().removesuffix("\n")
