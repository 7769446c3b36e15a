"""A case is a short script of calls. These are its records, in a worker and out of one."""

import marshal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from harness.model.dialogue import Dialogue
from harness.model.result import Finding
from harness.values.kind import Snapshot
from harness.values.snapshots import thaw

CASES_FILE = "cases.py"
MAX_CASES = 10_000  # In one `each`.
CASE_MARK = "solgrade_cases"  # The attribute in which `@case` lists a function's declarations.


class Declaration(NamedTuple):
    """The arguments of one `@case`, not yet checked."""

    criterion: str
    weight: Any
    each: list[Any] | None
    view: Any
    compare: Any
    hidden: Any = False  # True, or the values that are tried besides those of `each`.


# The kinds of case that a worker runs. See `sandbox/worker/case_runners.py` and `cases/`.
SCRIPT, IMPORT, EXPERIMENT, TEST = "script", "imports", "experiment", "tests"


class Case(NamedTuple):
    """One thing for a worker to run: usually a function of cases.py, with its arguments."""

    function: str
    packed_arguments: bytes = b""
    kind: str = SCRIPT
    module: str = ""  # Where the function is, if not in cases.py.

    @classmethod
    def of(
        cls, function: str, arguments: Sequence[Any], kind: str = SCRIPT, module: str = ""
    ) -> "Case":
        # Version 2 shares no objects, so equal arguments give equal bytes.
        return cls(function, marshal.dumps(tuple(arguments), 2), kind, module)

    @property
    def arguments(self) -> tuple[Any, ...]:
        """A fresh copy each time."""
        return tuple(marshal.loads(self.packed_arguments))


# Looks at what the student's files define, and at which of their statements fail on import.
IMPORT_CASE = Case.of("", (), IMPORT)


class Seen(StrEnum):
    VALUE = "value"
    OBJECT = "object"  # A value that is an object of the student's class.
    PRINTED = "printed"
    TRANSCRIPT = "transcript"
    LAST_LINE = "last_line"  # These three are parts of a transcript.
    NUMBERS = "numbers"
    MATCHES = "matching"
    FILE = "file"  # Its name, and the text that a program wrote there or None.
    RAISED = "raised"  # True or False.
    CHANGED = "changed"  # None, or the snapshots before and after.
    PASSED = "passed"  # These four are of a test. See `tests.py`.
    FAILED = "failed"
    OPERAND = "operand"
    CALL = "call"
    TRACE = "trace"  # Last in a traced run, and no part of the case.


class Observation(NamedTuple):
    kind: str
    line: int  # Of cases.py, where it was made.
    case_line: int  # The line of the case's own function that was running then.
    snapshot: Snapshot

    @property
    def value(self) -> Any:
        return thaw(self.snapshot)


UNTRIED = "untried"


class Frame(NamedTuple):
    file: str
    line: int
    function: str


class AbnormalEnd(NamedTuple):
    """A call that did not return.

    The kinds are crash, endless, recursion, memory, exit, input, killed, draw (it asked `random`
    for a range that lacks the case's number), unreadable (no snapshot could be taken of what it
    left), and untried (too many others had been killed).
    """

    kind: str
    message: str = ""
    frames: tuple[Frame, ...] = ()  # The student's own, outermost first.
    line: int = 0  # Of cases.py, or on import, of the top-level statement.
    case_line: int = 0
    file: str = ""  # On import: the file of that statement. In a test: the file of `line`.
    printed: str = ""  # What the case's statement had printed by then, or an exit's words.
    error: str = ""  # Of a crash or a failing exit: the name of the exception's class.
    name: str = ""  # The variable, attribute, import, key or item that was not there; or a status.
    module: str = ""  # Where an import looked for `name`.
    package: str = ""  # One that the grader lacks, if that is the true cause.


class ProgramRun(NamedTuple):
    file: str
    typed: tuple[str, ...]
    # On request: for each line of output, the student's frames that printed it.
    printers: tuple[tuple[Frame, ...], ...] = ()
    dialogue: Dialogue | None = None  # If `run` ran it, and not a hook.


class CaseRun(NamedTuple):
    observations: tuple[Observation, ...] = ()
    faults: tuple[AbnormalEnd, ...] = ()
    # Each member that ran, with the number of observations that were made before it first did.
    touched: Mapping[str, int] = MappingProxyType({})
    doubted: tuple[str, ...] = ()  # Members that may fail only because of a stand-in.
    guesses: int = 0  # In how many ways a stand-in could have guessed at a free choice.
    excused: bool = False  # A hook says that its fault is no one's.
    programs: tuple[ProgramRun, ...] = ()
    steps: int = 0  # The most that were taken between two observations.
    # What was set up: the number of observations so far, and a checksum of the state.
    given: tuple[tuple[int, int], ...] = ()
    timed_out: bool = False  # The clock ended it, and not its steps.
    refused: str = ""  # What the sandbox or this Python would not do, as in "use the network".
    has_cycled: bool = False  # A loop came back to the same state, so no limit would be enough.
    left_state: bool = False  # Of a test: it changed something that a later one could see.
    failed_cells: tuple[AbnormalEnd, ...] = ()  # Of the import: statements of a notebook.
    work: int = 0  # Of the reference, with packages: the calls that it made, theirs included.
    notes: tuple[str, ...] = ()  # From the hooks in the worker, for `explain`.

    @property
    def has_failed(self) -> bool:
        """Whether it ended in a fault that counts. Its aspect's later cases are then not run."""
        return bool(self.faults) and not self.excused

    @property
    def has_run_away(self) -> bool:
        return bool(self.faults) and self.faults[0].kind in ("endless", "memory", "killed")

    def repeats(self, answer: "CaseRun") -> bool:
        is_same = self.observations == answer.observations and not self.faults
        return is_same and (not answer.programs or self.dialogues == answer.dialogues)

    @property
    def dialogues(self) -> list[Dialogue]:
        return [program.dialogue for program in self.programs if program.dialogue]

    def __reduce__(self) -> tuple[Any, ...]:
        return CaseRun, tuple(self._replace(touched=dict(self.touched)))


@dataclass(frozen=True)
class Comparison:
    """One case as the reference ran it and as the student's code did."""

    arguments: tuple[Any, ...]
    expected: list[Any]  # What was looked at, in order.
    got: list[Any]
    fault: AbnormalEnd | None
    crash: Finding | None  # The fault, in a beginner's words.
    printers: Sequence[Sequence[Frame]]  # Who printed each line of the last program's output.


@dataclass(frozen=True, eq=False)
class Aspect:
    """One function of cases.py: a sentence about a criterion, and the cases that try it."""

    criterion: str
    subject: str  # Who is to blame: the criterion, or a provided member.
    name: str
    title: str
    cases: tuple[Case, ...]
    weight: int = 1
    view: Callable[[Any], Any] | None = None
    compare: Callable[[Sequence[Comparison]], Sequence[Finding]] | None = None
    hidden: frozenset[Case] = frozenset()  # Those of its cases that the kit lacks. They come last.

    @property
    def is_hidden(self) -> bool:
        return len(self.hidden) == len(self.cases)

    @property
    def is_script(self) -> bool:
        """Whether its cases call a function of cases.py."""
        return all(case.kind == SCRIPT for case in self.cases[:1])
