"""One aspect, run once: did the student's observations match the reference's?"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from harness.feedback.faults import fault_finding
from harness.model.cases import UNTRIED, Aspect, Case, CaseRun, Comparison, Observation, Seen
from harness.sandbox.protocol import StandIns
from harness.values.equality import same
from harness.values.kinds.descriptions import NOTHING

_NOT_RUN = CaseRun()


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
    tolerance: float

    def run_of(self, case: Case) -> CaseRun:
        return self.runs.get(case, _NOT_RUN)

    def every_failure(self) -> Iterator[Failure]:
        for case in self.aspect.cases:
            run = self.run_of(case)
            position = first_mismatch(self.aspect, self.answers[case], run, self.tolerance)
            if position is not None:
                yield Failure(case, run, position)
            if run.has_failed:
                return

    @cached_property
    def failures(self) -> tuple[Failure, ...]:
        """The runs that show the failure: the first, or all that a `compare` was given."""
        aspect = self.aspect
        if not aspect.compare:
            first = next(self.every_failure(), None)
            return (first,) if first else ()
        runs = {case: self.run_of(case) for case in aspect.cases}
        if all(_is_identical(self.answers[case], run) for case, run in runs.items()):
            return ()
        comparisons = [comparison_of(case, self.answers[case], run) for case, run in runs.items()]
        if not aspect.compare(comparisons):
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


def groups_of(aspect: Aspect) -> list[Sequence[Case]]:
    """A `compare` sees all its cases. Otherwise none is run after the first fault."""
    return [[case] for case in aspect.cases] if aspect.compare else [aspect.cases]


def _is_identical(answer: CaseRun, run: CaseRun) -> bool:
    return run.observations == answer.observations and not run.faults


def first_mismatch(aspect: Aspect, answer: CaseRun, run: CaseRun, tolerance: float) -> int | None:
    return next(mismatches(aspect, answer, run, tolerance), None)


def mismatches(aspect: Aspect, answer: CaseRun, run: CaseRun, tolerance: float) -> Iterator[int]:
    if _is_identical(answer, run):
        return
    pairs = zip(answer.observations, run.observations, strict=False)
    for index, (ours, theirs) in enumerate(pairs):
        is_free = ours.kind == theirs.kind == Seen.PRINTED and not ours.snapshot
        if ours != theirs and not is_free and not same(*viewed(aspect, ours, theirs), tolerance):
            yield index
    counts = len(answer.observations), len(run.observations)
    if run.faults:
        yield from () if run.excused else counts[1:]
    elif counts[0] != counts[1] or run is _NOT_RUN:  # A missing answer is never a pass.
        yield min(counts)


def viewed(aspect: Aspect, ours: Observation | None, theirs: Observation | None) -> tuple[Any, Any]:
    """The two values that are compared."""
    whole, parts = _whole_and_viewed(aspect, ours, theirs)
    return whole if parts[1] is ... else parts


def is_disowned(aspect: Aspect, ours: Observation, theirs: Observation) -> bool:
    """Whether the aspect's view says, by giving `...`, that the fault is another aspect's."""
    return _whole_and_viewed(aspect, ours, theirs)[1][1] is ...


def _whole_and_viewed(
    aspect: Aspect, ours: Observation | None, theirs: Observation | None
) -> tuple[tuple[Any, Any], tuple[Any, Any]]:
    expected, got = (seen.value if seen else NOTHING for seen in (ours, theirs))
    if ours and theirs and ours.kind != Seen.RAISED:
        if ours.kind == Seen.CHANGED and type(got) is tuple and len(got) == 2:
            expected, got = got
        # A view is written for right answers, and this may be far from one.
        with contextlib.suppress(Exception):
            if aspect.view:
                return (expected, got), (aspect.view(expected), aspect.view(got))
    return (expected, got), (expected, got)


def comparison_of(
    case: Case, answer: CaseRun, run: CaseRun, innocent: frozenset[str] = frozenset()
) -> Comparison:
    fault = run.faults[0] if run.faults else None
    what = "The program" if answer.programs else "It"
    return Comparison(
        case.arguments,
        [seen.value for seen in answer.observations],
        [seen.value for seen in run.observations],
        fault,
        fault and fault_finding(fault, what, innocent),
        run.programs[-1].printers if run.programs else (),
    )
