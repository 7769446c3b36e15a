"""Running a subject's cases again, with the faults that are known replaced."""

from collections.abc import Sequence

from harness.blame.context import BlameContext
from harness.blame.progress import Progress
from harness.blame.trials import losses
from harness.cases.aspect_run import AspectRun
from harness.sandbox.protocol import StandIns


class Retries:
    def __init__(self, context: BlameContext, first: Progress, progress: Progress) -> None:
        """`first` has the runs of the code as it was submitted."""
        self._context, self._first, self._progress = context, first, progress
        self._made: set[tuple[str, StandIns]] = set()

    def retry(self, subject: str) -> bool:
        """It can only add marks. Returns whether there was anything new to try."""
        progress, runs = self._progress, self._progress.runs[subject]
        stand_ins = self._context.stand_ins(progress.replacements(subject), subject)
        is_new = (subject, stand_ins) not in self._made
        self._made.add((subject, stand_ins))
        # An aspect may have passed only because the faulty member never set up its hard state.
        stale = [run.aspect for run in runs if run.touched & stand_ins.covered]
        if not (is_new and stale and any(_may_be_helped(run, stand_ins) for run in runs)):
            return False
        retried = self._context.tried(progress.replacements(subject), stale)
        if accomplices := self._accomplices(retried):
            without_them = self._context.tried(progress.replacements(subject, accomplices), stale)
            retried = min(retried, without_them, key=losses)
        by_aspect = {run.aspect: run for run in retried}
        merged = [by_aspect.get(run.aspect, run) for run in runs]
        if losses(runs) < losses(merged):
            # What passed keeps its marks. What fails either way is no longer the others' doing.
            is_proven = bool(stand_ins.edited or stand_ins.attributes)
            pairs = zip(runs, merged, strict=True)
            merged = [
                new if is_proven and old.failures and new.failures else old for old, new in pairs
            ]
        progress.runs[subject] = merged
        return True

    def _accomplices(self, retried: Sequence[AspectRun]) -> set[str]:
        """Members that were right only because their fault cancelled one that is now replaced."""
        suspects = frozenset[str]().union(*(run.suspects for run in retried))
        stand_ins = retried[0].stand_ins._replace(guess=0)
        reliant = [
            run.aspect
            for subject, runs in self._first.runs.items()
            if subject in suspects and not self._first.failing(subject)
            for run in runs
            if run.touched & stand_ins.members
        ]
        return {
            run.aspect.subject
            for run in self._context.trials.run(reliant, stand_ins)
            if run.failures
        }


def _may_be_helped(run: AspectRun, stand_ins: StandIns) -> bool:
    edited_now = run.stand_ins.members & stand_ins.covered - stand_ins.members
    added = stand_ins.covered - run.stand_ins.covered | edited_now
    # After a wrong guess, a case fails before it reaches all that it would have used.
    has_guessed = any(failure.run.guesses for failure in run.failures)
    return bool(added if has_guessed else added & run.suspects)
