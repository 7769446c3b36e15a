"""What a failure, or a criterion, leaves open for a person."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from harness.model import marks
from harness.model.causes import Cause
from harness.model.flags import Flag
from harness.model.result import CriterionResult, Finding, Status


class Reason(Enum):
    WAITS = auto()  # It uses a faulty member for which nothing can stand in.
    TANGLED = auto()  # No replacement, or more than one, explains it.
    LOST_STATE = auto()  # A hook says that a stand-in may be the cause.
    UNTRIED = auto()
    CUT_SHORT = auto()
    REFUSED = auto()
    RENAMED = auto()
    BROKEN_CLASS = auto()


class Doubt(NamedTuple):
    """Why a failure is for a person to judge."""

    reason: Reason
    members: frozenset[str] = frozenset()  # The others that may be its cause.
    is_likely_own: bool = False


def flag_for(criterion: CriterionResult) -> Flag | None:
    """Why a criterion waits for a person, if it does. All but `REVIEW` hold the grade."""
    if criterion.is_manual:
        return Flag.UNMARKED
    if criterion.status is Status.ERROR:
        return Flag.ERROR
    if criterion.is_unsettled:
        return Flag.UNSETTLED
    is_doubt = criterion.status is Status.REVIEW or criterion.has_doubted_part
    return Flag.REVIEW if is_doubt else None


def flags_of(notes: Iterable[Finding], criteria: Iterable[CriterionResult]) -> tuple[str, ...]:
    """A result's flags: those that its notes explain, and its criteria's."""
    flags = {note.kind for note in notes} - {Cause.REFUSED_FILE, Cause.FAILED_CELL}
    automatic = (criterion for criterion in criteria if not criterion.is_manual)
    flags.update(filter(None, map(flag_for, automatic)))
    return tuple(sorted(map(str, flags)))


def unsettled_marks(criterion: CriterionResult) -> float:
    """The marks of a criterion that are neither earned nor lost."""
    if not criterion.is_unsettled:
        return 0
    if criterion.status is Status.FAIL:
        doubted = (aspect for aspect in criterion.aspects if aspect.status is Status.REVIEW)
        return marks.total(aspect.max_score for aspect in doubted)
    return marks.total([criterion.max_score, -criterion.score])
