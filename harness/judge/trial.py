"""One aspect, run once: did the student's observations match the reference's?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.model.case import Aspect, Case, CaseRun, Comparison, Difference, Fault
from harness.run.runner import Grafts
from harness.run.worker.scene import ANSWER, EXCUSED, UNSURE


@dataclass(frozen=True)
class Trial:
    aspect: Aspect
    grafts: Grafts
    comparisons: tuple[Comparison, ...]
    failed: tuple[CaseRun, ...]  # The runs that show the failure; none if it passed.

    @property
    def suspects(self) -> frozenset[str]:
        """The other members that ran during the failure."""
        return frozenset().union(*(run.touched for run in self.failed)) - {self.aspect.subject}

    @property
    def touched(self) -> frozenset[str]:
        return frozenset().union(*(comparison.got.touched for comparison in self.comparisons))

    @property
    def unsure(self) -> bool:
        """Whether the failure may be the graft's doing."""
        return bool(self.grafts.members) and any(
            UNSURE + member in run.remarks for run in self.failed for member in run.touched
        )


def groups_of(aspect: Aspect) -> list[Sequence[Case]]:
    """A judge sees all its cases. Otherwise the first fault decides, and the rest are not run."""
    return [[case] for case in aspect.cases] if aspect.judge else [aspect.cases]


def hold_trial(
    aspect: Aspect, grafts: Grafts, expected: Mapping[Case, CaseRun], runs: Mapping[Case, CaseRun]
) -> Trial:
    comparisons = tuple(
        Comparison(case, expected[case], runs.get(case, CaseRun())) for case in aspect.cases
    )
    if aspect.judge:
        failed = [comparison.got for comparison in comparisons] if aspect.judge(comparisons) else []
    else:
        difference = first_difference(aspect, comparisons)
        failed = [runs.get(difference.case, CaseRun())] if difference else []
    return Trial(aspect, grafts, comparisons, tuple(failed))


def first_difference(aspect: Aspect, comparisons: Sequence[Comparison]) -> Difference | None:
    for comparison in comparisons:
        run = comparison.got
        if run.observations == comparison.expected.observations and not run.faults:
            continue
        if difference := _difference_in(aspect, comparison):
            return difference
    return None


def _difference_in(aspect: Aspect, comparison: Comparison) -> Difference | None:
    case, run, wanted = comparison.case, comparison.got, comparison.expected.observations
    for step, (expected, got) in enumerate(zip(wanted, run.observations, strict=False)):
        if expected is None or expected == got or EXCUSED in (got := got or {}):
            continue
        ours, theirs = (aspect.view(expected), aspect.view(got)) if aspect.view else (expected, got)
        if keys := tuple(key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)):
            fault = run.faults[0] if run.faults and step == len(run.observations) - 1 else None
            return Difference(aspect.subject, case, step, expected, got, keys, fault)
    if len(run.observations) == len(wanted) and not run.faults:
        return None
    # A missing answer is never a pass. A killed worker does not say how far it got.
    fault = run.faults[0] if run.faults else Fault("killed")
    step = (
        len(wanted) - 1 if fault.kind == "killed" else min(len(run.observations), len(wanted) - 1)
    )
    return Difference(aspect.subject, case, step, wanted[step] or {}, {}, (), fault)


def constant_answer(trials: Sequence[Trial]) -> str | None:
    """The one answer that a method gives to everything, where the right answers vary."""
    comparisons = [comparison for trial in trials for comparison in trial.comparisons]
    if any(comparison.got.faults for comparison in comparisons):
        return None
    given = _answers([comparison.got for comparison in comparisons])
    right = _answers([comparison.expected for comparison in comparisons])
    return given.pop() if len(given) == 1 and len(right) > 1 else None


def _answers(runs: Sequence[CaseRun]) -> set[str]:
    return {
        answer
        for run in runs
        for observation in run.observations
        if observation and ANSWER in observation
        for answer in observation[ANSWER].split("\t")
    }
