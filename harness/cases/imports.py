"""Importing the student's files. What they define is free here: only a failing statement counts."""

from collections.abc import Iterator, Sequence

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.kind import CaseKind, Context, Description
from harness.feedback.faults import import_findings
from harness.model.cases import IMPORT_CASE, Aspect, Case, CaseRun
from harness.model.rubric import RUNS

IMPORTS = Aspect(RUNS, RUNS, "", "The files can be imported.", (IMPORT_CASE,))


class Imports(CaseKind):
    def wrong_looks(self, run: AspectRun, case: Case, got: CaseRun) -> Iterator[int]:
        if got.has_failed or len(got.observations) != len(run.answers[case].observations):
            yield len(got.observations)

    def describe(
        self, run: AspectRun, failures: Sequence[Failure], context: Context
    ) -> Description:
        return Description(import_findings(failures[0].run.faults, context.sources))


KIND = Imports()
