"""A script that runs a whole program. The student is told what to type, and not given the calls."""

from collections.abc import Sequence
from dataclasses import replace

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.calls import Calls
from harness.cases.kind import Context
from harness.feedback.mismatches import program_calls
from harness.model.cases import CaseRun, ProgramRun, Seen
from harness.model.mismatch import Mismatch


class Programs(Calls):
    def programs(self, case_run: CaseRun) -> Sequence[ProgramRun]:
        return case_run.programs

    def is_about_printing(self, run: AspectRun) -> bool:
        """Every word that was due is there, so what is wrong is the rest of what is printed."""
        case, got, index = run.failures[0]
        pair = [seen for side in (run.answers[case], got) for seen in side.observations[index:][:1]]
        if [seen.kind for seen in pair] != [Seen.TRANSCRIPT] * 2:
            return False
        expected, printed = (iter(str(seen.snapshot).split()) for seen in pair)
        return all(word in printed for word in expected)

    def mismatch(self, run: AspectRun, failure: Failure, context: Context) -> Mismatch | None:
        mismatch = super().mismatch(run, failure, context)
        steps = program_calls(run.answers[failure.case].programs)
        if mismatch is None or not steps:
            return mismatch
        fault, misprint, printers = mismatch.fault, mismatch.misprint, mismatch.comparison.printers
        is_transcript = mismatch.kind == Seen.TRANSCRIPT and misprint is not None
        # A killed worker does not say what it had run.
        is_inside = fault and (failure.run.programs or fault.kind == "killed")
        tried = mismatch.tried._replace(
            is_program=is_transcript or bool(is_inside and mismatch.tried.calls_run),
            script=lambda reveal, texts: steps,
        )
        frames = printers[: misprint.number][-1] if is_transcript and misprint and printers else ()
        return replace(mismatch, tried=tried, printer=frames[-1] if frames else None)


KIND = Programs()
