"""One run of assignment3.py, as its three criteria read it."""

from dataclasses import replace
from typing import Any

from harness.model.case import Case, CaseRun
from harness.model.result import Finding
from harness.solitaire.feedback.faults import fault_finding
from harness.solitaire.handout import LIBRARY, PROGRAM


class ProgramRun:
    def __init__(self, case: Case, run: CaseRun) -> None:
        self._observation = (run.observations and run.observations[0]) or {}
        self.typed: tuple[str, ...] = case.steps[0].arguments[0]
        self.fault = run.faults[0] if run.faults else None
        self.moves = self["moves"].split()

    def __getitem__(self, key: str) -> str:
        return self._observation.get(key, "")

    def number(self, key: str) -> int:
        return _whole_number(self[key]) or 0

    def finding(
        self,
        message: str,
        kind: str,
        at: str = "last call",
        output_line: int = 0,
        misprinted: bool = False,
        **parts: Any,
    ) -> Finding:
        """Placed at the line that printed `output_line`, or else at the line observed as `at`.

        A board is placed at the call of displayTable, unless its own text is `misprinted`.
        """
        printers = self["printers"].split()[:output_line]
        place = printers[-1].split("|")[0 if misprinted else -1] if printers else "?"
        file, _, line = (self[at] if place == "?" else place).partition(":")
        file = file if file == LIBRARY else PROGRAM
        return Finding(message, file, _whole_number(line), kind, calls=self._calls(), **parts)

    def fault_finding(self) -> Finding:
        assert self.fault
        finding = fault_finding(self.fault, "The program")
        return replace(finding, file=finding.file or PROGRAM, calls=self._calls())

    def _calls(self) -> tuple[str, ...]:
        return (f"# Run {PROGRAM} and type: {', then '.join(self.typed)}",)


def _whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 9 else None
