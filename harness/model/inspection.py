"""Criteria that are judged by reading the code, or by watching it, rather than by cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from harness.model.result import CriterionResult, Finding
from harness.model.source import Source
from harness.model.submission import Submission


class Experiment(Protocol):
    def __call__(self, probe: str, *arguments: Any, repaired: bool = False) -> Any:
        """Call one of the assignment's probes in the confined worker; return its JSON answer.

        The answer is None if the worker died. Student code can forge it, so check its shape.
        `repaired` first grafts the reference over the methods at fault: no text in that answer
        may reach a student, and the kit, which has no reference, answers None.
        """


@dataclass(frozen=True)
class Evidence:
    submission: Submission
    sources: Mapping[str, Source]  # By required name; a missing file is absent.
    thresholds: Mapping[str, float]
    behaviour: Mapping[str, CriterionResult]  # The criteria that cases have judged.
    experiment: Experiment
    course_starter: Source | None = None


@dataclass(frozen=True)
class Verdict:
    """`Verdict()` is a pass. Findings with nothing lost and no doubt are notes."""

    lost: float = 0  # The share of the criterion's marks, or of its deduction, from 0 to 1.
    findings: tuple[Finding, ...] = ()
    doubtful: bool = False  # With nothing lost, the status is `review`.
    at_most: float | None = None  # A cap on the loss, in marks.
    todo: bool = False  # Lost because the work has not been started.


Inspection = Callable[[Evidence], Verdict]
