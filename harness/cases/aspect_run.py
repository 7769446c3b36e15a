"""One aspect, run once: its failures, and the members that had a part in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from harness.cases.kind import CaseKind, kind_of
from harness.model.cases import UNTRIED, Aspect, Case, CaseRun
from harness.model.leeway import Leeway
from harness.sandbox.protocol import StandIns

NOT_RUN = CaseRun()


class Failure(NamedTuple):
    case: Case
    run: CaseRun
    position: int  # How many observations were right before it.

    @property
    def touched(self) -> frozenset[str]:
        """The members that had run by then."""
        return frozenset(name for name, first in self.run.touched.items() if first <= self.position)


@dataclass(frozen=True, eq=False)
class AspectRun:
    aspect: Aspect
    stand_ins: StandIns
    answers: Mapping[Case, CaseRun]
    runs: Mapping[Case, CaseRun]
    leeway: Leeway

    @cached_property
    def kind(self) -> CaseKind:
        return kind_of(self.aspect, self.answers)

    def run_of(self, case: Case) -> CaseRun:
        return self.runs.get(case, NOT_RUN)

    def program_of(self, case: Case) -> str:
        """The file that the case runs as a program, if any."""
        return next((program.file for program in self.kind.programs(self.answers[case])), "")

    def first_wrong_look(self, case: Case, got: CaseRun) -> int | None:
        """For any run of the case, such as one of edited code."""
        return next(self.kind.wrong_looks(self, case, got), None)

    @property
    def stepwise_cases(self) -> tuple[Case, ...]:
        """Those that have a verdict of their own."""
        return self.aspect.cases if self.kind.is_stepwise else ()

    def every_failure(self) -> Iterator[Failure]:
        if not self.kind.is_stepwise:
            yield from self.failures
        for case in self.stepwise_cases:
            run = self.run_of(case)
            position = self.first_wrong_look(case, run)
            if position is not None:
                yield Failure(case, run, position)
            if run.has_failed:
                return

    @cached_property
    def failures(self) -> tuple[Failure, ...]:
        """The runs that show the failure: the first, or all that have one verdict."""
        if self.kind.is_stepwise:
            return tuple(islice(self.every_failure(), 1))
        runs = {case: self.run_of(case) for case in self.aspect.cases}
        is_exact = all(run.repeats(self.answers[case]) for case, run in runs.items())
        if is_exact or self.kind.passes(self, runs):
            return ()
        return tuple(Failure(case, run, len(run.observations)) for case, run in runs.items())

    @cached_property
    def suspects(self) -> frozenset[str]:
        """The other members that ran during the failure."""
        touched = (failure.touched for failure in self.failures)
        return frozenset[str]().union(*touched) - {self.aspect.subject}

    @property
    def own_suspects(self) -> frozenset[str]:
        """Those of them that ran as the student wrote them."""
        return self.suspects - self.stand_ins.covered

    @cached_property
    def touched(self) -> frozenset[str]:
        return frozenset[str]().union(*(self.run_of(case).touched for case in self.aspect.cases))

    @property
    def is_untried(self) -> bool:
        return any(
            fault.kind == UNTRIED for failure in self.failures for fault in failure.run.faults
        )

    @property
    def is_doubted(self) -> bool:
        """Whether the worker says that the failure may be a stand-in's doing."""
        return bool(self.stand_ins.members) and any(
            failure.touched.intersection(failure.run.doubted) for failure in self.failures
        )
