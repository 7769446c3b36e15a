"""One fault costs once: finding out which members are themselves at fault (rulings 15 and 16).

The student's own code runs first, and what passes keeps its marks. What failed is tried again with
the reference standing in for the members that are already blamed. A retry can only add marks.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from harness.cases.comparing import AspectRun, groups_of
from harness.judge.charging import sound_until
from harness.judge.diagnosis import certainly_at_fault, order_of_fixing
from harness.model.cases import UNTRIED, Aspect, Case, CaseRun, Seen
from harness.model.outline import Outline, Usage, usage_with_helpers
from harness.model.rubric import RUNS
from harness.sandbox.protocol import AS_SUBMITTED, StandIns
from harness.sandbox.runner import Runner

LOST_STATE, SHARED_STATE, UNSEEN_FAULT = "lost state", "shared state", "unseen fault"
OWN_STATE = "own state"


class Doubt(NamedTuple):
    """Why a failure is for a person to judge, and the members that may be its cause."""

    reason: str
    members: frozenset[str]


class Blame:
    def __init__(
        self,
        outline: Outline,
        answers: Mapping[Case, CaseRun],
        tolerance: float,
        runner: Runner,
        has_reference: bool,
        class_variables: Collection[str],
    ) -> None:
        self._outline, self._answers, self._tolerance = outline, answers, tolerance
        self._runner, self._has_reference = runner, has_reference
        self._class_variables = class_variables
        usage = partial(usage_with_helpers, usages=runner.usages, members=outline.members)
        self._usage = cache(usage)
        self.runs: dict[StandIns, dict[Case, CaseRun]] = {AS_SUBMITTED: {}}
        self.blamed: set[str] = set()
        self.by_subject: dict[str, list[AspectRun]] = {}
        self._doubts: dict[Aspect, Doubt] = {}
        self._left_out: dict[str, tuple[str, ...]] = {}  # By subject.
        self.waits: dict[str, frozenset[str]] = {}  # Without a reference: what to fix first.

    def settle(
        self, aspects: Sequence[Aspect], known: Collection[str], demonstrations: tuple[str, ...]
    ) -> None:
        """`known` are at fault without being tried: they are unwritten, or changed."""
        self.blamed.update(known)
        for run in self._first_runs(aspects, demonstrations):
            self.by_subject.setdefault(run.aspect.subject, []).append(run)
        pending = [subject for subject in self.by_subject if self._failing(subject)]
        self._failing_as_submitted = self.blamed | set(pending)
        if self._has_reference:
            self._retry(pending)
        else:
            self._blame_without_retries(pending)

    def blockers(self, run: AspectRun) -> frozenset[str]:
        """Without a reference: the failing members that may be the real cause of a failure."""
        return frozenset() if self._has_reference else run.suspects & self._failing_as_submitted

    def doubt_about(self, run: AspectRun) -> Doubt | None:
        if not run.failures:
            return None
        if any(one.kind == UNTRIED for failure in run.failures for one in failure.run.faults):
            return Doubt(UNTRIED, frozenset())
        if run.is_doubted:
            replaced = run.touched & self._covered(run.stand_ins) & self.blamed
            causes = frozenset(one for one in replaced if not self._lacks_state_too(one))
            return Doubt(LOST_STATE, causes or replaced)
        if immovable := run.suspects & self._immovable(run.aspect.subject, self.blamed):
            return Doubt(SHARED_STATE, immovable)
        if suppliers := self._suppliers_of(run):
            return Doubt(SHARED_STATE, suppliers)
        if keepers := self._keepers_for(run):
            return Doubt(OWN_STATE, keepers)
        return self._doubts.get(run.aspect)

    def _suppliers_of(self, run: AspectRun) -> frozenset[str]:
        """Faulty members whose class cannot be replaced without attributes the subject reads."""
        members, subject = self._outline.members, run.aspect.subject
        if subject not in members:
            return frozenset()
        read = self._usage_of_class(subject).names - self._outline.fixed
        return frozenset(
            one
            for one in run.suspects & self.blamed
            if one in members and not members[one].replaceable
            if read & self._usage_of_class(one).stores
        )

    def _keepers_for(self, run: AspectRun) -> frozenset[str]:
        """Those that may have left an attribute of the student's own stale for the subject."""
        outline, subject = self._outline, run.aspect.subject
        owner = subject.partition(".")[0]
        if subject not in outline.written or owner not in outline.attributes:
            return frozenset()
        changes = {one: self._usage(one).stores for one in outline.members}
        # What is given a value in only one place is set up there, and is not being kept up.
        places = Counter(chain(self._class_variables, *changes.values()))
        kept_up = {name for name in self._usage(subject).names - outline.fixed if places[name] > 1}
        return frozenset(
            one
            for one in run.suspects.intersection(outline.written)
            if not one.endswith(".__init__")
            if kept_up and changes[one] & (kept_up | outline.fixed)
        )

    def _usage_of_class(self, member: str) -> Usage:
        """What all of the member's class mentions. For a plain function, what it does itself."""
        owner = member.partition(".")[0]
        own = [self._usage(one) for one in self._runner.usages if one.partition(".")[0] == owner]
        return Usage(
            frozenset[str]().union(*(one.names for one in own)),
            frozenset[str]().union(*(one.stores for one in own)),
        )

    def _lacks_state_too(self, member: str) -> bool:
        runs = self._failing(member) if member in self.by_subject else []
        return bool(runs) and all(run.is_doubted for run in runs)

    def is_at_fault(self, subject: str) -> bool:
        runs = self._failing(subject) if subject in self.by_subject else []
        return subject in self.blamed and not (runs and all(map(self.doubt_about, runs)))

    def stood_in_for(self, run: AspectRun) -> frozenset[str]:
        return frozenset(filter(self.is_at_fault, run.touched & self._covered(run.stand_ins)))

    def repairs(self, sparing: str) -> StandIns:
        return self._stand_ins(self.blamed, sparing) if self._has_reference else AS_SUBMITTED

    def _first_runs(
        self, aspects: Sequence[Aspect], demonstrations: tuple[str, ...]
    ) -> list[AspectRun]:
        """A student's own top-level calls may print, or leave a counter as no case expects it."""
        runs, without = self._try(aspects, AS_SUBMITTED), StandIns(left_out=demonstrations)
        own = [run for run in runs if run.aspect.subject in self._outline.members]
        # A `compare` is told what was printed on import, and decides for itself.
        programs = [run for run in runs if run not in own and run.aspect.subject != RUNS]
        for group in (own, [run for run in programs if not run.aspect.compare]):
            failing = [run.aspect for run in group if run.failures]
            if demonstrations and not all(run.failures for run in self._try(failing, without)):
                retried = self._try([run.aspect for run in group], without)
                if self._losses(retried) < self._losses(group):
                    self._left_out |= {run.aspect.subject: demonstrations for run in group}
                    runs = [*retried, *(run for run in runs if run not in group)]
        return runs

    def _blame_without_retries(self, pending: list[str]) -> None:
        self.blamed.update(
            one for one in pending if not all(map(self.blockers, self._failing(one)))
        )
        blockers = {
            one: frozenset[str]().union(*map(self.blockers, self._failing(one))) for one in pending
        }

        def innocence(member: str) -> tuple[bool, bool, int]:
            """The likeliest culprit calls none of the others, and fails on a sound state."""
            named = self._usage(member).names
            calls = any(one.rpartition(".")[2] in named for one in blockers[member])
            is_sound = any(map(_was_set_up, self._failing(member)))
            return calls or member not in self._outline.members, not is_sound, len(blockers[member])

        likeliest = sorted(pending, key=innocence)
        self.waits = order_of_fixing(blockers, self.blamed, likeliest)

    def does_nothing(self, member: str) -> bool:
        """Whether it leaves every object, and the screen, as an unwritten one would."""

        def deeds(run: CaseRun) -> list[object]:
            return [*(one for one in run.observations if one.kind != Seen.VALUE), bool(run.faults)]

        for run in self._failing(member):
            case, got, _ = run.failures[0]
            if not got.faults and deeds(got) != deeds(run.answers[case]):
                break
        else:
            return False
        idle = run.stand_ins._replace(idle=member)
        if deeds(self._runner.run_one(case, idle)) != deeds(got):
            return False
        own = self.by_subject[member]
        others = self._try([one.aspect for one in own], idle)
        compared = [
            (ours.answers[case], ours.run_of(case), theirs.run_of(case))
            for ours, theirs in zip(own, others, strict=True)
            for case in ours.aspect.cases
        ]
        answers = [
            (repr(due.snapshot), repr(given.snapshot))
            for runs in compared
            for due, given, unwritten in zip(*(one.observations for one in runs), strict=False)
            if given != unwritten
        ]
        # Working out answers is doing something, unless it has only one and that is not enough.
        is_varied = len({given for _, given in answers}) > 1
        if is_varied or (answers and all(due == given for due, given in answers)):
            return False
        return all(deeds(ours) == deeds(unwritten) for _, ours, unwritten in compared)

    def _retry(self, pending: list[str]) -> None:
        while pending:
            undecided = len(pending)
            for subject in list(pending):
                self.by_subject[subject] = self._retried(subject, self.blamed)
                immovable = self._immovable(subject, self.blamed)
                unexplained = [r for r in self._failing(subject) if not r.suspects & immovable]
                if any(run.suspects.isdisjoint(pending) for run in unexplained):
                    self.blamed.add(subject)
                if subject in self.blamed or not unexplained:
                    pending.remove(subject)
            if len(pending) == undecided:
                settled = self._diagnose(pending) or {self._culprit_among(pending)}
                pending = [subject for subject in pending if subject not in settled]
        for subject in self.by_subject:
            # One that was blamed early may also have been held back by one blamed later.
            if self._failing(subject):
                self.by_subject[subject] = self._retried(subject, self.blamed)
                self._look_for_unseen_fault(subject)

    def _diagnose(self, pending: list[str]) -> set[str]:
        """Members that share attributes of the student's own cannot be stood in for one by one."""
        tangled: set[str] = set()
        for subject in pending:
            peers = self._immovable(subject, pending)
            for run in self._failing(subject):
                tangled |= {subject, *run.suspects & peers} if run.suspects & peers else set()
        failing = [run for subject in sorted(tangled) for run in self._failing(subject)]
        failures = [
            ({run.aspect.subject} | failure.touched) & tangled
            for run in failing
            if not run.suspects & self._immovable(run.aspect.subject, self.blamed)
            for failure in run.failures
        ]
        every = (run for runs in self.by_subject.values() for run in runs)
        certain = certainly_at_fault(failures, [run.touched for run in every if not run.failures])
        self.blamed |= certain
        for run in failing:
            if run.aspect.subject not in certain:
                self._doubts[run.aspect] = Doubt(SHARED_STATE, run.suspects & tangled)
        return tangled

    def _culprit_among(self, pending: list[str]) -> str:
        """Members that call each other all fail. At least one of them is at fault."""
        suspects = {
            subject: frozenset[str]().union(*(run.suspects for run in self._failing(subject)))
            for subject in pending
        }
        in_circle = [
            subject
            for subject in pending
            if any(subject in suspects.get(other, ()) for other in suspects[subject])
        ] or pending
        likeliest = sorted(in_circle, key=lambda one: -sum(one in s for s in suspects.values()))
        failing_alone = (
            subject
            for subject in likeliest
            if any(run.failures for run in self._retried(subject, {*self.blamed, *pending}))
        )
        culprit = next(failing_alone, in_circle[0])
        self.blamed.add(culprit)
        return culprit

    def _look_for_unseen_fault(self, subject: str) -> None:
        """A member may pass its own cases, and still go wrong when it sets up another's."""
        failing = [run for run in self._failing(subject) if not self.doubt_about(run)]
        if subject not in self._outline.members:
            # A program answers for all that is printed, whichever function prints it.
            failing = [run for run in failing if not (run.aspect.compare or _prints_more(run))]
        others = frozenset[str]().union(*(run.suspects for run in failing)) - self.blamed
        # One that passes only with a stand-in for this one is no excuse for it.
        others -= {
            other
            for other, runs in self.by_subject.items()
            if any(subject in run.stand_ins.members for run in runs)
        }
        others = others.intersection(self._outline.written) - self._immovable(subject, others)
        if others:
            stand_ins = self._stand_ins(self.blamed | others, subject)
            suspected = [run for run in failing if run.suspects & others]
            retried = self._try([run.aspect for run in suspected], stand_ins)
            for before, after in zip(suspected, retried, strict=True):
                if not after.failures:
                    self._doubts[after.aspect] = Doubt(UNSEEN_FAULT, before.suspects & others)

    def _retried(self, subject: str, blamed: Collection[str]) -> list[AspectRun]:
        stand_ins, runs = self._stand_ins(blamed, subject), self.by_subject[subject]
        covered = self._covered(stand_ins)
        if not any(self._may_be_helped(run, covered) for run in runs):
            return runs
        # An aspect may have passed only because the faulty member never set up its hard state.
        stale = [run.aspect for run in runs if run.touched & covered]
        retried = self._try_each_guess(stale, stand_ins)
        if accomplices := self._broken_by(stand_ins, retried):
            wider = self._stand_ins({*blamed, *accomplices}, subject)
            retried = min(retried, self._try_each_guess(stale, wider), key=self._losses)
        by_aspect = {run.aspect: run for run in retried}
        return min([by_aspect.get(one.aspect, one) for one in runs], runs, key=self._losses)

    def _may_be_helped(self, run: AspectRun, covered: frozenset[str]) -> bool:
        added = covered - self._covered(run.stand_ins)
        # After a wrong guess, a case fails before it reaches all that it would have used.
        has_guessed = any(failure.run.guesses for failure in run.failures)
        return bool(added if has_guessed else added & run.suspects)

    def _try_each_guess(self, aspects: list[Aspect], stand_ins: StandIns) -> list[AspectRun]:
        best, guess = self._try(aspects, stand_ins), 1
        while any(guess < failure.run.guesses <= 10 for run in best for failure in run.failures):
            best = min(best, self._try(aspects, stand_ins._replace(guess=guess)), key=self._losses)
            guess += 1
        return best

    def _broken_by(self, stand_ins: StandIns, retried: list[AspectRun]) -> frozenset[str]:
        """Members that were right only because their fault cancelled one that is now repaired."""
        suspects = frozenset[str]().union(*(run.suspects for run in retried))
        reliant = [
            run.aspect
            for subject, runs in self.by_subject.items()
            if subject in suspects and subject not in self._failing_as_submitted
            for run in runs
            if run.touched & stand_ins.members
        ]
        runs = self._try(reliant, stand_ins)
        return frozenset(run.aspect.subject for run in runs if run.failures)

    def _try(self, aspects: Sequence[Aspect], stand_ins: StandIns) -> list[AspectRun]:
        runs = self.runs.setdefault(stand_ins, {})
        self._runner.run((group for one in aspects for group in groups_of(one)), stand_ins, runs)
        return [AspectRun(one, stand_ins, self._answers, runs, self._tolerance) for one in aspects]

    def _stand_ins(self, faulty: Iterable[str], subject: str) -> StandIns:
        """A member that cannot be replaced by itself takes its whole class with it."""
        members = self._outline.members
        names = {one for one in faulty if one in members and one != subject}
        names -= self._immovable(subject, names)
        classes = {one.partition(".")[0] for one in names if not members[one].replaceable}
        names = {one for one in names if one.partition(".")[0] not in classes}
        return StandIns(frozenset(names | classes), 0, self._left_out.get(subject, ()))

    def _immovable(self, subject: str, among: Iterable[str]) -> frozenset[str]:
        """Those for which nothing can stand in while `subject` is tried."""
        members = self._outline.members
        own_class = subject.partition(".")[0] if subject in members else ""
        return frozenset(
            one
            for one in among
            if one in members and one != subject and not members[one].replaceable
            if one.partition(".")[0] in (own_class, one)
        )

    def _covered(self, stand_ins: StandIns) -> frozenset[str]:
        classes = stand_ins.members.intersection(self._outline.classes)
        return stand_ins.members.union(*map(self._outline.members_of, classes))

    def _failing(self, subject: str) -> list[AspectRun]:
        return [run for run in self.by_subject[subject] if run.failures]

    @staticmethod
    def _losses(runs: list[AspectRun]) -> tuple[int, int]:
        """The weight that fails for certain, and then all that fails."""
        failed = [run for run in runs if run.failures]
        certain = sum(run.aspect.weight for run in failed if not run.is_doubted)
        return certain, sum(run.aspect.weight for run in failed)


def _was_set_up(run: AspectRun) -> bool:
    case, got, index = run.failures[0]
    answer = run.answers[case]
    return any(at <= index for at, _ in answer.given) and index < sound_until(answer, got)


def _prints_more(run: AspectRun) -> bool:
    """Whether a program prints all that it should, with other text among it."""
    case, got, index = run.failures[0]
    pair = [one for side in (run.answers[case], got) for one in side.observations[index:][:1]]
    if [one.kind for one in pair] != [Seen.TRANSCRIPT] * 2:
        return False
    expected, printed = (iter(str(one.snapshot).split()) for one in pair)
    return all(word in printed for word in expected)
