"""This room's way in: an upload's cases are run, and each failure is traced to its cause."""

from dataclasses import dataclass

from harness.assignment.loader import Assignment
from harness.blame.context import BlameContext
from harness.blame.missing_members import WrittenMembers, demonstrations_in
from harness.blame.record import Blame
from harness.blame.replacements import sparing
from harness.blame.search import find_blame
from harness.blame.trials import Trials
from harness.cases.imports import IMPORTS
from harness.cases.reporter import Reporter
from harness.model.cases import Aspect
from harness.sandbox.protocol import StandIns
from harness.source.provided_code import changed_members
from harness.source.uploaded_code import UploadedCode


@dataclass(frozen=True)
class Diagnosis:
    aspects: tuple[Aspect, ...]  # The assignment's, and that the files can be imported.
    members: WrittenMembers
    blame: Blame
    context: BlameContext
    reporter: Reporter  # Makes the findings of any of its failures.

    @property
    def trials(self) -> Trials:
        return self.context.trials

    def with_faults_replaced(self, but: str) -> StandIns:
        return self.context.stand_ins(sparing(but, self.blame.replacements), but)


def diagnose(
    assignment: Assignment, code: UploadedCode, members: WrittenMembers, trials: Trials
) -> Diagnosis:
    interface, sources = assignment.interface, code.sources
    aspects = (*assignment.aspects, IMPORTS)
    # No case can clear a provided member that was changed, if none is about it.
    changed = changed_members(interface, assignment.exact_starter, sources).keys()
    unwritten = {*members.absent, *(changed - {aspect.subject for aspect in aspects})}
    to_run = [aspect for aspect in aspects if aspect.subject not in members.absent]
    has_reference = assignment.has_reference
    context = BlameContext.of(interface, sources, trials, members.functions, has_reference)
    blame = find_blame(context, to_run, unwritten, demonstrations_in(interface, sources))
    reporter = Reporter(
        assignment, sources, members.places, trials.runner, trials.as_submitted, blame.stood_in_for
    )
    return Diagnosis(aspects, members, blame, context, reporter)
