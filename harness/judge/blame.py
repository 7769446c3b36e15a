"""One fault costs once: finding out which members are themselves at fault (rulings 15 and 16).

The student's own code runs first, and what passes keeps its marks. What failed is tried again with
the reference grafted over the members that are already blamed. A retry can only add marks.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from harness.judge.trial import Trial, groups_of, hold_trial
from harness.model.assignment import Assignment
from harness.model.case import Aspect, Case, CaseRun
from harness.run.runner import AS_SUBMITTED, Grafts, Runner
from harness.run.worker.scene import CHOICE_MADE


class Inquiry:
    def __init__(
        self,
        assignment: Assignment,
        expected: Callable[[], Mapping[Case, CaseRun]],
        runner: Runner,
        absent: Collection[str],
    ) -> None:
        """`absent` subjects have no code to try, and are blamed from the start."""
        self._members = frozenset(assignment.members)
        self._manners = assignment.solution.manners if assignment.solution else ()
        self._expected = expected
        self._runner = runner
        self.runs: dict[Grafts, dict[Case, CaseRun]] = {}
        self.blamed = set(absent)
        self.trials: dict[str, list[Trial]] = {}
        present = [aspect for aspect in assignment.aspects if aspect.subject not in absent]
        for trial in self._try(present, AS_SUBMITTED):
            self.trials.setdefault(trial.aspect.subject, []).append(trial)
        self.failing_as_submitted = self.blamed | set(filter(self._failing, self.trials))
        if self._manners:
            self._settle()
        else:
            self.blamed.update(
                subject
                for subject in self.trials
                if any(not self.blockers(trial) for trial in self._failing(subject))
            )

    def blockers(self, trial: Trial) -> frozenset[str]:
        """Without grafts: the failing members that may be the real cause of a failure."""
        return frozenset() if self._manners else trial.suspects & self.failing_as_submitted

    def is_unsure_of(self, subject: str) -> bool:
        return subject in self.trials and all(trial.unsure for trial in self._failing(subject))

    def repairs(self, sparing: str) -> Grafts:
        return self._grafts(self.blamed - {sparing}) if self._manners else AS_SUBMITTED

    def run(self, groups: Iterable[Sequence[Case]], grafts: Grafts) -> Mapping[Case, CaseRun]:
        runs = self.runs.setdefault(grafts, {})
        self._runner.run(groups, grafts, runs)
        return runs

    def _settle(self) -> None:
        pending = [subject for subject in self.trials if self._failing(subject)]
        while pending:
            undecided = len(pending)
            for subject in list(pending):
                self.trials[subject] = self._retried(subject, self.blamed)
                failing = self._failing(subject)
                if any(trial.suspects.isdisjoint(pending) for trial in failing):
                    self.blamed.add(subject)
                if subject in self.blamed or not failing:
                    pending.remove(subject)
            if len(pending) == undecided:
                culprit = self._culprit_among(pending)
                self.blamed.add(culprit)
                pending.remove(culprit)
        # One that was blamed early may also have been held back by one blamed later.
        for subject in self.trials:
            if subject in self.blamed:
                self.trials[subject] = self._retried(subject, self.blamed)

    def _culprit_among(self, pending: list[str]) -> str:
        """Members that call each other all fail. At least one of them is at fault."""
        suspects = {
            subject: frozenset[str]().union(*(trial.suspects for trial in self._failing(subject)))
            for subject in pending
        }
        in_circle = [
            subject
            for subject in pending
            if any(subject in suspects.get(other, ()) for other in suspects[subject])
        ] or pending
        for subject in sorted(in_circle, key=lambda one: -sum(one in s for s in suspects.values())):
            if any(trial.failed for trial in self._retried(subject, {*self.blamed, *pending})):
                return subject
        return in_circle[0]

    def _retried(self, subject: str, blamed: Collection[str]) -> list[Trial]:
        grafted = self._members.intersection(blamed) - {subject}
        trials = self.trials[subject]
        if not any(trial.suspects & (grafted - trial.grafts.members) for trial in trials):
            return trials
        # An aspect may have passed only because the faulty member never set up its hard state.
        stale = [trial.aspect for trial in trials if trial.touched & grafted]
        retried = self._try_each_manner(stale, grafted)
        if accomplices := self._broken_by(grafted, retried):
            retried = min(retried, self._try_each_manner(stale, grafted | accomplices), key=_losses)
        by_aspect = {trial.aspect: trial for trial in retried}
        return min([by_aspect.get(one.aspect, one) for one in trials], trials, key=_losses)

    def _try_each_manner(self, aspects: list[Aspect], grafted: frozenset[str]) -> list[Trial]:
        best = self._try(aspects, self._grafts(grafted))
        for manner in self._manners[1:]:
            if any(CHOICE_MADE in run.remarks for trial in best for run in trial.failed):
                best = min(best, self._try(aspects, Grafts(grafted, manner)), key=_losses)
        return best

    def _broken_by(self, grafted: frozenset[str], retried: list[Trial]) -> frozenset[str]:
        """Members that were right only because their fault cancelled one that is now repaired."""
        suspects = frozenset[str]().union(*(trial.suspects for trial in retried))
        reliant = [
            trial.aspect
            for subject, trials in self.trials.items()
            if subject in suspects and subject not in self.failing_as_submitted
            for trial in trials
            if trial.touched & grafted
        ]
        trials = self._try(reliant, self._grafts(grafted))
        return frozenset(trial.aspect.subject for trial in trials if trial.failed)

    def _try(self, aspects: list[Aspect], grafts: Grafts) -> list[Trial]:
        runs = self.run((group for aspect in aspects for group in groups_of(aspect)), grafts)
        return [hold_trial(aspect, grafts, self._expected(), runs) for aspect in aspects]

    def _grafts(self, subjects: Collection[str]) -> Grafts:
        members = self._members.intersection(subjects)
        return Grafts(members, self._manners[0]) if members else AS_SUBMITTED

    def _failing(self, subject: str) -> list[Trial]:
        return [trial for trial in self.trials[subject] if trial.failed]


def _losses(trials: list[Trial]) -> int:
    return sum(trial.aspect.weight for trial in trials if trial.failed and not trial.unsure)
