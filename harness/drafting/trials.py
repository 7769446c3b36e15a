"""A plan's script, run on the reference and its mutants with inputs that may become cases."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from harness.assignment.loader import Assignment
from harness.batch.pool import in_pool
from harness.drafting.draft_text import Group
from harness.drafting.inputs import Inputs, size_of
from harness.drafting.mutants import REFERENCE_STEPS, MutantRunner, SeenCall
from harness.grading.mutants import Mutant
from harness.model.cases import IMPORT_CASE, AbnormalEnd, Case, CaseRun
from harness.model.source import Source


class Trial:
    """`assignment` has the script as its one case, whose line at `call_index` makes the call."""

    def __init__(self, assignment: Assignment, call_index: int, jobs: int) -> None:
        self.assignment, self._jobs = assignment, jobs
        # Other files' names are kept, so that a program among them may ask for input on import.
        assignment.interface = replace(assignment.interface, programs=assignment.interface.files)
        assignment.answers = {IMPORT_CASE: CaseRun()}
        self._function = assignment.aspects[0].name
        self.call_line = assignment.cases_file.script(self._function).body[0].lineno + call_index

    def runs(self, inputs: Iterable[Inputs], steps: int = REFERENCE_STEPS) -> dict[Case, CaseRun]:
        with MutantRunner(self.assignment) as runner:
            return runner.answers_to(self._cases(inputs), steps)

    def runs_of(self, inputs: Sequence[Inputs], steps: int = REFERENCE_STEPS) -> list[CaseRun]:
        runs = self.runs(inputs, steps)
        return [runs[case] for case in self._cases(inputs)]

    def calls_in(self, inputs: Iterable[Inputs]) -> list[SeenCall]:
        with MutantRunner(self.assignment) as runner:
            return runner.calls_in(self._cases(inputs))

    @contextlib.contextmanager
    def tracing(self) -> Iterator[Callable[[Sequence[Inputs]], list[frozenset[int] | None]]]:
        """Gives a function from some inputs to the instructions that each makes it run."""
        with MutantRunner(self.assignment) as runner:

            def branches(inputs: Sequence[Inputs]) -> list[frozenset[int] | None]:
                cases = self._cases(inputs)
                return list(map(runner.branches_in(cases).get, cases))

            yield branches

    def _cases(self, inputs: Iterable[Inputs]) -> list[Case]:
        return [Case.of(self._function, arguments) for arguments in inputs]

    def answers(self, inputs: list[Inputs]) -> dict[Case, CaseRun]:
        """The sound runs, small to large."""
        return usable_runs(self.runs(sorted(inputs, key=size_of))) if inputs else {}

    def killers(
        self, mutants: list[Mutant], answers: Mapping[Case, CaseRun], every: bool = True
    ) -> dict[Mutant, list[Case]]:
        if not answers:
            return {mutant: [] for mutant in mutants}
        worker = partial(_mutant_tester, self.assignment, answers, every)
        if self.assignment.environment.packages:  # Each process of a pool would import them.
            with worker() as test:
                return dict(map(test, mutants))
        return dict(in_pool(worker, mutants, self._jobs, lambda mutant: (mutant, [])))


@dataclass
class ScriptRunner:
    """Where the parts of a draft try their scripts, and leave notes for the author."""

    reference: Mapping[str, Source]
    assignment_of: Callable[[Sequence[Group]], Assignment]
    jobs: int
    notes: list[str] = field(default_factory=list)

    def trial(
        self,
        names: Sequence[str],
        lines: Sequence[str],
        index: int = 0,
        criterion: str = "main.trial",
    ) -> Trial:
        group = Group(criterion, "trial", "A trial.", names, [(0,) * len(names)], lines)
        return Trial(self.assignment_of([group]), index, self.jobs)

    def is_refusal(self, fault: AbnormalEnd) -> bool:
        """Whether the reference raised on purpose, and not to say that the task ends here."""
        if not fault.frames or fault.error == "AssertionError":
            return False
        text = self.reference[fault.frames[-1].file].code_at(fault.frames[-1].line)
        return "raise" in text.replace(":", " ").split()


def usable_runs(runs: Mapping[Case, CaseRun]) -> dict[Case, CaseRun]:
    """Those that end, and show something."""
    return {case: run for case, run in runs.items() if run.observations and not run.faults}


@contextlib.contextmanager
def _mutant_tester(
    assignment: Assignment, answers: Mapping[Case, CaseRun], every: bool
) -> Iterator[Callable[[Mutant], tuple[Mutant, list[Case]]]]:
    aspects = [replace(assignment.aspects[0], cases=tuple(answers))]
    with MutantRunner(assignment) as runner:
        yield lambda mutant: (
            mutant,
            [case for _, case in runner.killers(mutant, aspects, answers, every)],
        )
