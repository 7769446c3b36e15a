"""Scripts with a `compare`: the author's function is given all the runs, and has the last word."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.kind import Context, Description
from harness.cases.programs import Programs
from harness.feedback.dialogues import program_calls
from harness.feedback.diffs import misprint_behind
from harness.model.cases import Case, CaseRun, Seen
from harness.model.mismatch import FAULT, Mismatch


class AuthorCompared(Programs):
    is_stepwise = False
    judges_import_output = True

    def passes(self, run: AspectRun, runs: Mapping[Case, CaseRun]) -> bool:
        assert run.aspect.compare
        comparisons = [self.comparison(case, run.answers[case], got) for case, got in runs.items()]
        return not run.aspect.compare(comparisons)

    def is_only_form(self, run: AspectRun) -> bool:
        return False

    def is_about_printing(self, run: AspectRun) -> bool:
        return True

    def describe(
        self, run: AspectRun, failures: Sequence[Failure], context: Context
    ) -> Description:
        aspect, innocent = run.aspect, context.others_than(run.aspect.subject)
        assert aspect.compare
        comparisons = [
            self.comparison(case, run.answers[case], got, innocent, context.sources)
            for case, got, _ in failures
        ]
        programs = [program for case, _, _ in failures for program in run.answers[case].programs]
        calls = program_calls(programs[:1])
        found = [replace(own, calls=own.calls or calls) for own in aspect.compare(comparisons)]
        first = comparisons[0]
        # Only the author knows which look is wrong, so the facts are of the first run as a whole.
        mismatch = Mismatch(
            aspect.subject,
            aspect.name,
            first,
            0,
            FAULT if first.fault else Seen.VALUE,
            first.expected,
            first.got,
            fault=first.fault,
            misprint=misprint_behind(found[0].diff) if found else None,
        )
        return Description(found, mismatch)


KIND = AuthorCompared()
