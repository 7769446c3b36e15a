"""A case is a short script of calls. An aspect is a named group of cases."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from harness.model.result import Finding

Observation = Mapping[str, str]
Probe = Callable[..., Any]


@dataclass(frozen=True)
class Step:
    """Some Python to run, then a probe that looks at what it did. Either may be left out."""

    code: str = ""
    probe: Probe | None = None
    arguments: tuple[Any, ...] = ()
    budget: int = 20_000
    patience: int = 0  # Further steps, granted only inside the functions that may be slow.
    may_fail: bool = False  # The probe judges a fault, instead of it ending the case.


@dataclass(frozen=True, eq=False)
class Case:
    steps: tuple[Step, ...]
    files: Mapping[str, bytes | None] = field(default_factory=dict)  # None makes a folder.


@dataclass(frozen=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True)
class Fault:
    """A call that did not return.

    The kinds are crash, endless, recursion, memory, exit, input, killed, and unreadable (a probe
    could not make sense of the student's objects).
    """

    kind: str
    message: str = ""
    frames: tuple[Frame, ...] = ()  # The student's own, outermost first.
    statement: int | None = None  # On import: the first line of the statement at fault.

    def place(self, innocent: Collection[str]) -> Frame | None:
        """The deepest frame outside the functions that are judged on their own."""
        suspect = [frame for frame in self.frames if frame.function not in innocent]
        return suspect[-1] if suspect else None


@dataclass(frozen=True)
class CaseRun:
    """What came back. There is one observation for each step that was completed."""

    observations: tuple[Observation | None, ...] = ()
    faults: tuple[Fault, ...] = ()
    touched: frozenset[str] = frozenset()  # The assignment's members that ran.
    remarks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Comparison:
    case: Case
    expected: CaseRun
    got: CaseRun


@dataclass(frozen=True)
class Difference:
    """The first step of a case at which the student's run left the reference's."""

    subject: str
    case: Case
    step: int
    expected: Observation
    got: Observation  # Empty if the step did not return.
    keys: tuple[str, ...]  # Those that differ in the aspect's view.
    fault: Fault | None


@dataclass(frozen=True, eq=False)
class Aspect:
    criterion: str
    title: str
    cases: tuple[Case, ...]
    weight: int = 1
    member: str = ""  # Who is to blame for a failure, where that is not the criterion.
    view: Callable[[Observation], Observation] | None = None  # The part of it that is judged.
    # Replaces the search for a first difference. No findings is a pass.
    judge: Callable[[Sequence[Comparison]], Sequence[Finding]] | None = None
    runs_program: bool = False
    closer_look: Case | None = None  # A costlier form of the one case, run only to explain it.

    @property
    def subject(self) -> str:
        return self.member or self.criterion
