"""What the search ends with."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from harness.blame.replacements import Replacement
from harness.cases.aspect_run import AspectRun
from harness.model.cases import Aspect
from harness.model.doubts import Doubt


class Standing(Enum):
    AT_FAULT = auto()
    CLEARED = auto()
    UNSETTLED = auto()


@dataclass(frozen=True)
class Blame:
    standings: Mapping[str, Standing]  # Of every subject, and of each member that is unwritten.
    # For each aspect, the run that counts: with the others' faults replaced, if that does better.
    runs: Mapping[Aspect, AspectRun]
    doubts: Mapping[Aspect, Doubt]
    # For a member whose fault shows only in another's case: that case, as an aspect of its own.
    borrowed: tuple[Aspect, ...]
    replacements: frozenset[Replacement]

    def is_at_fault(self, subject: str) -> bool:
        return self.standings.get(subject) is Standing.AT_FAULT

    def is_cleared(self, subject: str) -> bool:
        return self.standings.get(subject, Standing.CLEARED) is Standing.CLEARED

    def stood_in_for(self, run: AspectRun) -> frozenset[str]:
        return frozenset(filter(self.is_at_fault, run.touched & run.stand_ins.covered))
