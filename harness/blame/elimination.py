"""Showing that a subject is at fault by ruling out all else that ran."""

from collections.abc import Collection

from harness.blame.context import BlameContext
from harness.blame.doubts import Doubts
from harness.blame.progress import Progress
from harness.blame.replacements import members_of
from harness.cases.aspect_run import AspectRun


class Elimination:
    def __init__(self, context: BlameContext, progress: Progress, doubts: Doubts) -> None:
        self._context, self._progress, self._doubts = context, progress, doubts
        self._interface, self._attributes = context.interface, context.attributes

    def fails_by_itself(self, run: AspectRun) -> bool:
        """Whether it fails with the rest replaced, or known to work on the same terms."""
        subject, members, attributes = run.aspect.subject, self._interface.members, self._attributes
        written = run.suspects.intersection(self._interface.written)
        if any(map(attributes.changes_anything, written)) and attributes.tallies_read_by(subject):
            return False
        faulty = {*self._progress.unexplained, *self._progress.at_fault}
        is_about_printing = subject not in members and run.kind.is_about_printing(run)
        others = run.own_suspects & (faulty if is_about_printing else faulty | written)
        alone = self._with_replaced(run, others) if others else run
        if not alone.failures or (others and self._doubts.missed_class(alone)):
            return False
        lineage = attributes.lineage(subject.partition(".")[0])

        def is_kin(member: str) -> bool:
            return member.partition(".")[0] in lineage or ("." not in member and subject in members)

        return not any(
            suspect in faulty or (not members[suspect].replaceable and is_kin(suspect))
            for suspect in (run.suspects | alone.suspects) - self._trusted(alone)
            if suspect in members
        )

    def is_all_that_is_left(self, run: AspectRun) -> bool:
        """No repair is found, but all else that ran is right wherever it is looked at."""
        progress, attributes = self._progress, self._attributes
        others = run.suspects - self._trusted(run)
        untried = {member for member in self._interface.written if member not in progress.runs}
        faulty = {*progress.unexplained, *progress.at_fault, *untried}
        if others & faulty or (others and not self._with_replaced(run, others).failures):
            return False
        right = (attributes.usage(subject) for subject in progress.runs if subject not in faulty)
        shown = (usage.names for usage in right if usage.returns_value)
        unseen = attributes.kept_up_for(run.aspect.subject).difference(*shown)
        return not (unseen and any(map(attributes.changes_anything, run.suspects)))

    def _trusted(self, run: AspectRun) -> frozenset[str]:
        """What is replaced. But on the student's own terms, a repair may be wrong in a new way."""
        members, verified = self._interface.members, members_of(self._progress.verified)
        return run.stand_ins.covered - {
            member for member in verified if not members[member].replaceable
        }

    def _with_replaced(self, run: AspectRun, members: Collection[str]) -> AspectRun:
        replacements = self._progress.replacements(run.aspect.subject, members)
        return self._context.tried(replacements, [run.aspect])[0]
