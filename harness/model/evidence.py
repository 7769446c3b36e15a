"""What a check is given, the `Evidence`, and what it gives back, a `Verdict`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from harness.model.required_interface import RequiredInterface
from harness.model.result import CriterionResult, Finding
from harness.model.rubric import Rubric
from harness.model.source import Source
from harness.model.submission import Submission
from harness.model.tests import OwnTestRuns


class Experiment(Protocol):
    def __call__(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        repaired: bool = False,
        sparing: str = "",
    ) -> Any:
        """What `function(code, *arguments)` returns in the confined worker; None if it failed.

        `repaired` lets the reference stand in for the members at fault, other than `sparing`. No
        text of that answer may reach a student. The kit has no reference, and ignores it.
        """


@dataclass(frozen=True)
class Evidence:
    submission: Submission
    sources: Mapping[str, Source]  # By required name; a missing file is absent.
    interface: RequiredInterface
    rubric: Rubric
    starter: Mapping[str, Source]  # Empty unless it is what students were given, word for word.
    results: Mapping[str, CriterionResult]  # The criteria that cases have judged.
    experiment: Experiment
    at_fault: Sequence[str] = ()  # The members that are wrong, unwritten or missing.
    can_repair: bool = False
    own_tests: OwnTestRuns = field(default_factory=OwnTestRuns)

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(self.interface.members)


@dataclass(frozen=True)
class Verdict:
    """`Verdict()` is a pass. Findings with nothing lost and no doubt are notes."""

    lost: float = 0  # The share of the criterion's marks, or of its deduction, from 0 to 1.
    findings: tuple[Finding, ...] = ()
    doubtful: bool = False  # With nothing lost, the status is `review`.
    at_most: float | None = None  # A cap on the loss, in marks.
    todo: bool = False  # Lost because the work has not been started.
    waits_for: tuple[str, ...] = ()  # Kit only: cannot be judged until these are fixed.


Check = Callable[[Evidence], Verdict]
