"""What a probe is given: the student's code, and the case as far as it has run."""

import builtins
import os
import sys
from collections.abc import Callable, Collection, Mapping
from types import CodeType, ModuleType
from typing import Any

from harness.run.worker.bench import Bench, Outcome
from harness.run.worker.faults import Fault
from harness.run.worker.library import Library, is_absent_package

Observation = dict[str, str]
Probe = Callable[..., Observation | None]

ANSWER = "answer"  # The key of what a call gave back. Several answers are joined by tabs.
EXCUSED = "excused"  # An observation with this key counts as right.

# Remarks that a case can make about itself.
CHOICE_MADE = "choice made"  # A graft had to guess at a free choice; another guess may do better.
UNSURE = "unsure of "  # Then a member that needs state of the student's own, which a graft lost.

ENTERED_ON_IMPORT = "entered on import"


class Scene:
    library: Library

    def __init__(
        self,
        bench: Bench,
        codes: Mapping[str, CodeType],
        announce: Callable[[int | str], None],
        fatal: Collection[int | str],
    ) -> None:
        self._announce, self._fatal = announce, fatal
        self._at_risk: list[int | str] = [0]
        self.bench = bench
        self.codes = codes  # The student's files, compiled.
        self.grafted: list[str] = []
        self.unwritten: list[str] = []  # Members that are stubs, missing or set aside.
        self.memo: dict[str, Any] = {}  # For probes; kept until the grafts change.
        self.start_case()

    def start_case(self) -> None:
        self.names: dict[str, Any] = {}  # The script's variables.
        self.outcome = Outcome()  # Of the latest step.
        self.faults: list[Fault] = []
        self.remarks: set[str] = set()
        self.running_program = False

    def own_version(self, member: str) -> Any:
        """The student's own method, for a probe to try; None if it is unwritten or fatal."""
        usable = member not in self.unwritten and member not in self._fatal
        return self.library.members.own.get(member) if usable else None

    def at_risk(self, member: str, call: Callable[[], Any]) -> Any:
        """For a call that no case asks for: if it kills the worker, it is not made again."""
        self._at_risk.append(member)
        self._announce(member)
        try:
            return call()
        finally:
            self._at_risk.pop()
            self._announce(self._at_risk[-1])

    def run_as_program(self, file: str) -> None:
        """Run one of the student's files as `python FILE` would. Call it inside an attempt."""
        program = sys.modules["__main__"] = ModuleType("__main__")
        program.__file__ = os.path.join(self.bench.scratch.path, file)
        sys.argv, self.running_program = [file], True
        vars(builtins).update(__begin__=lambda *_: True, __finish__=_let_failure_through)
        exec(self.codes[file], vars(program))


def _let_failure_through(_line: int, _name: str, failed: bool) -> None:
    if failed and not is_absent_package(sys.exception()):
        raise


def survey(scene: Scene) -> Observation:
    return scene.library.members.survey


def import_faults(scene: Scene) -> Observation:
    scene.bench.entered.update(scene.memo[ENTERED_ON_IMPORT])
    scene.faults += scene.library.skipped.values()
    return {}
