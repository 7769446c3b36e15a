"""Running cases on the reference and its mutants, in the usual confined workers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from harness.cases.aspect_run import AspectRun
from harness.cases.kind import groups_of
from harness.grading.grader import Grader
from harness.grading.mutants import Mutant
from harness.grading.recorded_answers import (
    MAX_REFERENCE_STEPS,
    MAX_REFERENCE_WORK,
    limits_for,
    reference_job,
)
from harness.model.cases import Aspect, Case, CaseRun, Seen
from harness.model.result import Student
from harness.model.submission import Submission
from harness.model.tests import Listed, listing_of
from harness.sandbox.protocol import AS_SUBMITTED, Limits, Probe
from harness.sandbox.runner import Runner
from harness.values.literals import is_literal
from harness.values.snapshots import thaw

REFERENCE_STEPS = 50_000  # An input on which it takes more is no use for a case.


class SeenCall(NamedTuple):
    file: str
    function: str
    arguments: dict[str, Any]  # Without `self`.
    last_line: int


class MutantRunner(Grader):
    @property
    def _usual_work(self) -> int:
        """For a case whose own is not known yet."""
        return MAX_REFERENCE_WORK // 10 * bool(self.assignment.environment.packages)

    def _runner(self, mutant: Mutant | None, limits: Callable[[Case], Limits]) -> Runner:
        sources = self.assignment.reference | (mutant.applied_to(self.assignment) if mutant else {})
        return self.runner_for(Submission(Student("", "")), sources, {}, limits)

    def answers_to(
        self, cases: Iterable[Case], steps: int = REFERENCE_STEPS
    ) -> dict[Case, CaseRun]:
        """The reference's runs of cases that it may fail, as those of an author's may not."""
        runs: dict[Case, CaseRun] = {}
        limits = Limits(steps, printing=None, raised=None, work=self._usual_work)
        with self._runner(None, lambda _: limits) as runner:
            runner.run(([case] for case in cases), AS_SUBMITTED, runs)
        return runs

    def tests_in(self, path: str) -> tuple[list[Listed], CaseRun]:
        """Those that pytest collects, and the run that says why if there are none."""
        run = self.answers_to([listing_of(path)], MAX_REFERENCE_STEPS)[listing_of(path)]
        rows = [seen.value for seen in run.observations if seen.kind == Seen.VALUE]
        return [Listed(*row) for said in rows for row in said], run

    def answers_of_tests(self, cases: Iterable[Case]) -> dict[Case, CaseRun]:
        """With the calls that each makes."""
        job, runs = (
            reference_job(self.assignment)._replace(is_reference=True),
            dict[Case, CaseRun](),
        )
        limits = Limits(MAX_REFERENCE_STEPS, work=MAX_REFERENCE_WORK * bool(self._usual_work))
        with Runner(self._launcher, job, lambda _: limits, ()) as runner:
            runner.run(([case] for case in cases), AS_SUBMITTED, runs)
        return runs

    def branches_in(self, cases: Iterable[Case]) -> dict[Case, frozenset[int]]:
        """The instructions that the reference runs in each, with -1 if it raises."""
        probe, found = Probe("", notes_branches=True), {}
        with self._runner(None, lambda _: Limits(REFERENCE_STEPS, raised=None)) as runner:
            for case in cases:
                for run in runner.probe(case, AS_SUBMITTED, REFERENCE_STEPS, [probe]):
                    if not run.has_run_away:
                        marks = [-1] * bool(run.faults)
                        found[case] = frozenset([*run.observations[-1].snapshot, *marks])
        return found

    def calls_in(self, cases: Iterable[Case]) -> list[SeenCall]:
        """Those that the reference's functions are given, with plain values, in these cases."""
        probe = Probe("", notes_calls=True)
        with self._runner(None, lambda _: Limits(MAX_REFERENCE_STEPS, raised=None)) as runner:
            runs = [
                run
                for case in cases
                for run in runner.probe(case, AS_SUBMITTED, MAX_REFERENCE_STEPS, [probe])
            ]
        notes: list[Any] = [note for run in runs for note in run.observations[-1].snapshot]
        calls = (
            SeenCall(note[0], note[1], thaw(note[2]), note[3]) for note in notes if len(note) == 4
        )
        return [call for call in calls if is_literal(call.arguments)]

    def killers(
        self,
        mutant: Mutant,
        aspects: Sequence[Aspect],
        answers: Mapping[Case, CaseRun],
        every: bool = False,
    ) -> list[tuple[Aspect, Case]]:
        """The first case that tells it from the reference or, with `every`, all that do."""

        def limits(case: Case) -> Limits:
            # One change does not make a right answer much slower, and many mutants never end.
            usual = limits_for(self.assignment, answers[case])
            printing = None if every else usual.printing
            steps = 2_000 + 5 * answers[case].steps
            return usual._replace(steps=steps, extra_steps=0, slow_steps=0, printing=printing)

        found: list[tuple[Aspect, Case]] = []
        runs: dict[Case, CaseRun] = {}
        leeway = self.assignment.leeway
        with self._runner(mutant, limits) as runner:
            for aspect in sorted(aspects, key=lambda aspect: aspect.subject != mutant.criterion):
                parts = (
                    [replace(aspect, cases=(case,)) for case in aspect.cases] if every else [aspect]
                )
                runner.run(
                    (group for part in parts for group in groups_of(part, answers)),
                    AS_SUBMITTED,
                    runs,
                )
                for part in parts:
                    failures = AspectRun(part, AS_SUBMITTED, answers, runs, leeway).failures
                    found += [(aspect, failure.case) for failure in failures[:1]]
                if found and not every:
                    break
        return found
