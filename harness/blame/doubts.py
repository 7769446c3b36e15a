"""The failures that no one is charged for, and why."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from harness.blame.context import BlameContext
from harness.blame.progress import Progress
from harness.cases.aspect_run import AspectRun
from harness.model.cases import Aspect
from harness.model.doubts import Doubt, Reason


class Doubts:
    def __init__(self, context: BlameContext, progress: Progress) -> None:
        self._interface, self._attributes = context.interface, context.attributes
        self._trials, self._progress = context.trials, progress

    def of_the_grader(self, run: AspectRun) -> Doubt | None:
        """A failure that may be the grader's own doing, or a stand-in's."""
        progress = self._progress
        if run.is_untried:
            return Doubt(Reason.UNTRIED)
        if any(failure.run.refused for failure in run.failures):
            return Doubt(Reason.REFUSED)
        if name := self.missed_class(run):
            faulty = frozenset(progress.at_fault | progress.unplaced)
            return Doubt(Reason.WAITS, faulty.intersection(self._interface.members_of(name)))
        replaced = run.touched & run.stand_ins.covered & progress.at_fault
        if run.is_doubted:
            return Doubt(Reason.LOST_STATE, frozenset(filter(self._is_sure, replaced)) or replaced)
        # The reference's member knows nothing of a count that the student's should have kept.
        stale = self._attributes.kept_up_for(run.aspect.subject)
        keepers = frozenset(
            member
            for member in replaced & run.stand_ins.members & run.suspects
            if member.partition(".")[0] in self._interface.attributes
            and not member.endswith(".__init__")
            if stale & self._attributes.usage(member).stores
        )
        return Doubt(Reason.LOST_STATE, keepers) if keepers else None

    def missed_class(self, run: AspectRun) -> str:
        """A class of the student's that the subject relies on, and the reference's has replaced."""
        names = sorted(run.stand_ins.members.intersection(self._interface.classes))
        return next(filter(partial(self._attributes.relies_on, run.aspect.subject), names), "")

    def _is_sure(self, member: str) -> bool:
        failing = self._progress.failing(member)
        return member in self._progress.unwritten or not all(run.is_doubted for run in failing)

    def at_the_end(self) -> dict[Aspect, Doubt]:
        progress = self._progress
        unplaced = set(progress.unexplained)
        # An explanation is only as good as the account of the others that it stood against.
        shaky = {member for member, rivals in progress.rivals.items() if rivals & unplaced}
        shaky.update(progress.rivals if self._may_suit_a_faulty_reader() else ())
        likeliest = shaky | self._likeliest_among(unplaced) if unplaced else shaky
        return {
            run.aspect: doubt
            for subject in progress.runs
            for run in progress.failing(subject)
            if (doubt := self.of_the_grader(run) or self._of(run, unplaced | shaky, likeliest))
        }

    def _may_suit_a_faulty_reader(self) -> bool:
        """Whether several that change an object were edited, and one reader saw every failure."""
        progress, usage = self._progress, self._attributes.usage
        edited = [replacement.members for replacement in progress.verified if replacement.edit]
        if sum(any(usage(member).stores for member in members) for members in edited) < 2:
            return False
        runs = progress.first_failures
        involved = set(self._interface.written).intersection(
            *(
                failure.touched | {run.aspect.subject}
                for run in runs
                for failure in run.every_failure()
            )
        )
        return not all(usage(member).stores for member in involved - progress.at_fault)

    def _of(self, run: AspectRun, unplaced: set[str], likeliest: set[str]) -> Doubt | None:
        progress, subject = self._progress, run.aspect.subject
        sharing = (
            replacement.members
            for replacement in progress.verified
            if subject in replacement.members
        )
        faulty = {
            member for member in progress.at_fault if progress.failing(member)
        } | progress.unwritten
        if causes := run.own_suspects.difference(unplaced, *sharing) & faulty:
            return Doubt(Reason.WAITS, causes)
        if subject in unplaced:
            written = run.suspects.intersection(self._interface.written)
            keepers = frozenset(filter(self._attributes.changes_anything, written))
            rivals = run.own_suspects & unplaced | run.suspects & progress.hunches
            first = run.suspects & likeliest if subject not in likeliest else frozenset()
            return Doubt(
                Reason.TANGLED, first or rivals or keepers or written, subject in likeliest
            )
        return Doubt(Reason.CUT_SHORT, is_likely_own=True) if self._trials.cut_short(run) else None

    def _likeliest_among(self, unplaced: set[str]) -> set[str]:
        """The fewest that have a part in every failure, each as seldom right as can be."""
        progress, likeliest = self._progress, set[str]()
        every = [run for runs in progress.runs.values() for run in runs]
        passed = Counter(member for run in every for member in _in_passing_cases(run))
        left = [
            failure.touched | {run.aspect.subject}
            for subject in sorted(unplaced)
            for run in progress.failing(subject)
            if run.own_suspects.isdisjoint(progress.at_fault)
            for failure in run.every_failure()
        ]
        candidates = sorted(unplaced | progress.hunches)

        def suspicion(member: str) -> tuple[bool, float]:
            failed = sum(member in involved for involved in left)
            share = failed / (1 + failed + passed[member])
            return bool(failed) and member in progress.hunches, share**2 * failed**0.5

        while left:
            member = max(candidates, key=suspicion)
            likeliest.add(member)
            left = [involved for involved in left if member not in involved]
        return likeliest


def _in_passing_cases(run: AspectRun) -> Iterator[str]:
    failed = {failure.case for failure in run.every_failure()}
    for case in run.aspect.cases:
        yield from () if case in failed else run.run_of(case).touched
