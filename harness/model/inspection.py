"""Criteria that are judged by reading the code, or by watching it, rather than by cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from harness.model.case import Observation, Probe
from harness.model.result import CriterionResult, Finding
from harness.model.source import Source
from harness.model.submission import Submission


class Experiment(Protocol):
    def __call__(
        self, probe: Probe, *arguments: Any, repaired: bool = False, sparing: str = ""
    ) -> Observation:
        """Run one of the assignment's probes in the confined worker. Empty if it died.

        `repaired` first grafts the reference over the methods at fault, other than `sparing`.
        No text of that observation may reach a student. The kit has no reference, and ignores it.
        """


@dataclass(frozen=True)
class Evidence:
    submission: Submission
    sources: Mapping[str, Source]  # By required name; a missing file is absent.
    thresholds: Mapping[str, float]
    behaviour: Mapping[str, CriterionResult]  # The criteria that cases have judged.
    experiment: Experiment
    at_fault: tuple[str, ...] = ()  # The members that are wrong, unwritten or missing.
    can_repair: bool = False
    course_starter: Source | None = None


@dataclass(frozen=True)
class Verdict:
    """`Verdict()` is a pass. Findings with nothing lost and no doubt are notes."""

    lost: float = 0  # The share of the criterion's marks, or of its deduction, from 0 to 1.
    findings: tuple[Finding, ...] = ()
    doubtful: bool = False  # With nothing lost, the status is `review`.
    at_most: float | None = None  # A cap on the loss, in marks.
    todo: bool = False  # Lost because the work has not been started.
    waits_for: tuple[str, ...] = ()  # Kit only: cannot be judged until these are fixed.


Inspection = Callable[[Evidence], Verdict]
