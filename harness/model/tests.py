"""A course's own tests, and a student's: where they are kept, and what a worker says of one."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from harness.model.cases import CASES_FILE, TEST, Case, CaseRun, Seen
from harness.model.result import Finding

TESTS_FILE = "tests.toml"
TESTS_FOLDER = "tests/"  # Of an assignment, and where a worker says that any test's code is.
OWN_FOLDER = f"{TESTS_FOLDER}own/"  # Likewise, for a student's file of tests.
TESTS_PASS, TESTS_CATCH = "tests.pass", "tests.catch"
LOOSE_PREFIX = "line "  # Of the name of an `assert` that is in no test function.


def case_for(path: str, name: str, position: int) -> Case:
    """`name` is pytest's, after the file's. Tests are run in the order of their positions."""
    return Case.of(name, (position,), TEST, path)


def listing_of(path: str) -> Case:
    """It runs nothing, and looks at a `Listed` for each of the file's tests."""
    return case_for(path, "", -1)


def position_of(case: Case) -> int:
    return int(case.arguments[0])


def is_case_file(file: str) -> bool:
    return file == CASES_FILE or file.startswith(TESTS_FOLDER)


class Listed(NamedTuple):
    name: str
    weight: float | None = None  # These three are from gradescope-utils' decorators.
    is_hidden: bool = False
    scores_itself: bool = False


class Why(StrEnum):
    """How a test failed, unless it was a comparison, which is named by its operator."""

    OTHER = ""
    SKIPPED = "skipped"
    EQUALS_ALL = "equals everything"
    TAMPERED = "tampered"
    UNCOLLECTED = "not collected"
    EXAMPLE = "example"  # Of a doctest. The two values are its expected and actual text.


class Failed(NamedTuple):
    """A test that failed, and not by a crash. Two `Seen.OPERAND`s may follow: expected, got."""

    why: str
    file: str = ""
    line: int = 0
    message: str = ""  # The test's own, if it gives one.
    variables: tuple[tuple[str, str], ...] = ()  # Its parameters and locals, as Python writes them.
    examples: tuple[str, ...] = ()  # Of a doctest, up to the one that failed.


class DirectCall(NamedTuple):
    """One that a test makes of the reference."""

    function: str
    arguments: dict[str, Any]  # Without `self`.
    is_set_up: bool  # It was made by a fixture, or by `setUp`.
    answer: Any


def direct_calls(answer: CaseRun) -> list[DirectCall]:
    noted = (seen.value for seen in answer.observations if seen.kind == Seen.CALL)
    return [DirectCall(*call) for call in noted if type(call) is tuple]


class Later(NamedTuple):
    """What a self-check lacks."""

    marks: float
    has_hidden_inputs: bool = False
    lacks_catching: bool = False


class OwnTest(NamedTuple):
    name: str  # Without its parameters, and known to be in the student's file.
    line: int
    passes: bool
    calls_the_code: bool
    finding: Finding | None = None  # Only of a failure on the student's own code.


class OwnTestRuns(NamedTuple):
    """How a student's file of tests has done."""

    on_own_code: Sequence[OwnTest] = ()
    on_reference: Sequence[OwnTest] = ()
    problem: Finding | None = None  # If the file could not be imported beside their own code.
    # For each faulty version: the functions that it changes, and whether it is caught.
    faults: Sequence[tuple[tuple[str, ...], bool]] = ()
