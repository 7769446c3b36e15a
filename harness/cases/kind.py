"""What the engine asks of a kind of case.

A new kind is a file in this folder, named as its `Case.kind`, that ends with `KIND = ...`, and a
runner in `sandbox/worker/case_runners.py`. Nothing else asks which kind a case is.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from harness.assignment.folder import Folder
from harness.model.cases import AbnormalEnd, Aspect, Case, CaseRun, Observation, ProgramRun
from harness.model.hooks import Hooks
from harness.model.mismatch import Mismatch
from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import Source
from harness.source.scripts import CasesFile

if TYPE_CHECKING:
    from harness.cases.aspect_run import AspectRun, Failure


@dataclass(frozen=True)
class Context:
    """What a description may draw on, besides the runs."""

    cases_file: CasesFile
    folder: Folder
    interface: RequiredInterface
    hooks: Hooks
    unavailable: Collection[str]  # Modules that a student does not have.
    sources: Mapping[str, Source]
    places: Mapping[str, tuple[str, int]]  # The `def` of each member.
    failed_cells: Sequence[AbnormalEnd] = ()

    def others_than(self, subject: str) -> frozenset[str]:
        return frozenset(self.interface.members) - {subject}


class Description(NamedTuple):
    findings: Sequence[Finding]
    mismatch: Mismatch | None = None  # The facts behind the first, to guide the search for a line.


class CaseKind(ABC):
    # Each case has its own verdict, and a failure has a position among its looks. Otherwise all
    # of an aspect's cases are run to their ends, and have one verdict.
    is_stepwise = True
    # It is told what was printed on import, so a student's demonstration is never left out for it.
    judges_import_output = False
    # Its failure is the course's own verdict, and stands unless another cause is shown.
    is_a_verdict = False

    @abstractmethod
    def wrong_looks(self, run: "AspectRun", case: Case, got: CaseRun) -> Iterator[int]:
        """The position of each look of `got` that is wrong. A missing answer is never a pass."""

    @abstractmethod
    def describe(
        self, run: "AspectRun", failures: Sequence["Failure"], context: Context
    ) -> Description:
        """The failures hold nothing of the reference's that a student may not see."""

    def passes(self, run: "AspectRun", runs: Mapping[Case, CaseRun]) -> bool:
        """The verdict on some runs of the aspect's cases."""
        return all(run.first_wrong_look(case, got) is None for case, got in runs.items())

    def looks_at(self, run: "AspectRun", failure: "Failure") -> list[Observation | None]:
        """What was due where it failed, and what came."""
        sides = run.answers[failure.case], failure.run
        return [next(iter(side.observations[failure.position :]), None) for side in sides]

    def programs(self, case_run: CaseRun) -> Sequence[ProgramRun]:
        """The files that it ran as a whole. Each such run imports the student's code anew."""
        return ()

    def is_only_form(self, run: "AspectRun") -> bool:
        """Whether a failing aspect has the right answers, and only their look differs."""
        return False

    def shared_symptom(self, run: "AspectRun", case: Case, position: int) -> Hashable:
        """If this wrong look leaves its aspect's sentence true: a key for its like in others."""
        return None

    def is_about_printing(self, run: "AspectRun") -> bool:
        """Whether its failure is the subject's own, whichever function did the printing."""
        return False


def kind_of(aspect: Aspect, answers: Mapping[Case, CaseRun]) -> CaseKind:
    if aspect.is_script:
        # A worker runs all scripts alike. They differ in who compares, and in what they run.
        runs_programs = any(answers[case].programs for case in aspect.cases)
        name = "author_compared" if aspect.compare else "programs" if runs_programs else "calls"
    else:
        name = aspect.cases[0].kind
    kind: CaseKind = importlib.import_module(f"{__package__}.{name}").KIND
    return kind


def groups_of(aspect: Aspect, answers: Mapping[Case, CaseRun]) -> list[Sequence[Case]]:
    """For a worker, which runs each group up to its first fault."""
    is_stepwise = kind_of(aspect, answers).is_stepwise
    return [aspect.cases] if is_stepwise else [[case] for case in aspect.cases]


def programs_of(aspect: Aspect, answers: Mapping[Case, CaseRun]) -> list[ProgramRun]:
    """Each run of a program that the aspect's cases make on the reference."""
    kind = kind_of(aspect, answers)
    return [program for case in aspect.cases for program in kind.programs(answers[case])]
