"""The runs of one upload's cases, as submitted and with stand-ins."""

from collections.abc import Collection, Mapping, Sequence

from harness.cases.aspect_run import AspectRun
from harness.cases.kind import groups_of
from harness.model.cases import IMPORT_CASE, Aspect, Case, CaseRun
from harness.model.leeway import Leeway
from harness.model.rubric import RUNS
from harness.sandbox.protocol import AS_SUBMITTED, StandIns
from harness.sandbox.runner import Runner

MAX_GUESSES = 10


class Trials:
    """No case is run twice in the same way."""

    def __init__(
        self, runner: Runner, answers: Mapping[Case, CaseRun], leeway: Leeway, imported: CaseRun
    ) -> None:
        self.runner, self.answers, self._leeway = runner, answers, leeway
        self._runs: dict[StandIns, dict[Case, CaseRun]] = {AS_SUBMITTED: {IMPORT_CASE: imported}}
        self.left_out: dict[str, tuple[str, ...]] = {}  # Top-level statements, by subject.

    @property
    def as_submitted(self) -> Mapping[Case, CaseRun]:
        return self._runs[AS_SUBMITTED]

    def run(self, aspects: Sequence[Aspect], stand_ins: StandIns) -> list[AspectRun]:
        runs = self._runs.setdefault(stand_ins, {})
        self.runner.run(
            (group for aspect in aspects for group in groups_of(aspect, self.answers)),
            stand_ins,
            runs,
        )
        return [
            AspectRun(aspect, stand_ins, self.answers, runs, self._leeway) for aspect in aspects
        ]

    def first_runs(
        self, aspects: Sequence[Aspect], members: Collection[str], demonstrations: tuple[str, ...]
    ) -> list[AspectRun]:
        """A student's own top-level calls may print, or leave a counter as no case expects it."""
        runs, without = self.run(aspects, AS_SUBMITTED), StandIns(left_out=demonstrations)
        own = [run for run in runs if run.aspect.subject in members]
        programs = [run for run in runs if run not in own and run.aspect.subject != RUNS]
        self.left_out = {}
        for group in (own, [run for run in programs if not run.kind.judges_import_output]):
            failing = [run.aspect for run in group if run.failures]
            if demonstrations and not all(run.failures for run in self.run(failing, without)):
                retried = self.run([run.aspect for run in group], without)
                if losses(retried) < losses(group):
                    self.left_out |= {run.aspect.subject: demonstrations for run in group}
                    runs = [*retried, *(run for run in runs if run not in group)]
        return runs

    def best_guess(self, aspects: Sequence[Aspect], stand_ins: StandIns) -> list[AspectRun]:
        """Where a stand-in cannot tell the student's free choice, it makes each in turn."""
        best, guess = self.run(aspects, stand_ins), 1
        while any(
            guess < failure.run.guesses <= MAX_GUESSES for run in best for failure in run.failures
        ):
            best = min(best, self.run(aspects, stand_ins._replace(guess=guess)), key=losses)
            guess += 1
        return best

    def cut_short(self, run: AspectRun) -> list[Case]:
        cases = [failure.case for failure in run.every_failure()]
        return [case for case in cases if self.runner.was_cut_short(case, run.stand_ins)]

    def confirm(self, runs: Sequence[AspectRun]) -> bool:
        """Give the failures that were cut short their full limits. Returns whether one ended."""
        tries = dict.fromkeys((case, run.stand_ins) for run in runs for case in self.cut_short(run))
        return self.runner.confirm([(*trial, self._runs[trial[1]]) for trial in tries])


def losses(runs: Sequence[AspectRun]) -> tuple[int, int]:
    """The weight that fails for certain, and then all that fails."""
    failed = [run for run in runs if run.failures]
    certain = sum(run.aspect.weight for run in failed if not run.is_doubted)
    return certain, sum(run.aspect.weight for run in failed)
