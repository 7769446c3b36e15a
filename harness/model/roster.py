"""A class as a run knows it, and the marks that follow from results and people's decisions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.model import marks
from harness.model.doubts import unsettled_marks
from harness.model.flags import Flag
from harness.model.lateness import LatePolicy
from harness.model.result import CriterionResult, Result, Student

TOTAL, BONUS, EXTENSION = "total", "bonus", "extension"
WAIVED, ZERO, ACCEPTED, COPY = "waived", "zero", "accepted", "copy "
Slot = tuple[str, str]  # A student's id, and what is decided.


@dataclass(frozen=True)
class Entry:
    REQUIRED_KEYS = ("upload", "flags", "lms", "team", "earned")

    student: Student
    key: str  # The id, made safe to be a file name.
    upload: str = ""  # The digest of their upload; empty if there is none.
    flags: tuple[str, ...] = ()  # What the LMS says.
    lms: str = ""
    team: Student | None = None
    earned: float | None = None
    minutes_late: float | None = None  # None where the LMS does not say how late.
    # For the upload, and then for each rival choice of copies: all but its files' text.
    facts: tuple[Mapping[str, Any], ...] = ()
    added_over: str | None = None  # If it came by `solgrade add`: the digest of what it replaced.
    is_reupload: bool = False
    displaced: "Entry | None" = None  # What `solgrade add --remove` goes back to.
    # The name of the download that it came in, and a digest of the ids there. It tells namesakes.
    origin: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roster:
    REQUIRED_KEYS = ("title", "required_files", "entries", "archive", "sheet_columns", "finished")

    title: str = ""
    required_files: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    archive: tuple[Entry, ...] = ()  # Past solutions, which are only compared.
    sheet_columns: Mapping[str, str] = field(default_factory=dict)
    finished: bool = False
    own_assignment: bool = False  # It was given with --assignment, and is not the default.
    has_sheet: bool = False
    dropped: tuple[Entry, ...] = ()  # Their decisions remain, so their ids are still theirs.


class Value(NamedTuple):
    """What is decided. With reusable comments, `score` and `comment` follow from the rest."""

    score: float | str | None  # A number, a word such as `WAIVED`, or None: a comment alone.
    comment: str = ""
    remarks: tuple[str, ...] = ()  # The ids of the reusable comments.
    start: float | None = None  # The mark that they are taken from, if it is not the full one.
    own_comment: str = ""
    same_as: str = ""  # Of a reusable comment: the id of the one that it was combined with.


@dataclass(frozen=True)
class Adjustment:
    student_id: str
    criterion: str  # A criterion id, `TOTAL`, `BONUS`, `EXTENSION` or a flag.
    score: float | str | None
    comment: str = ""
    stale: bool = False  # The upload has changed since.
    by: str = ""
    rivals: tuple[tuple[str, Value], ...] = ()  # Decisions that disagree, with who made each.


@dataclass(frozen=True)
class FinalMark:
    entry: Entry
    result: Result | None
    adjustments: Mapping[str, Adjustment]
    scores: Mapping[str, float]  # By criterion, adjusted.
    earned: float | None  # Their sum, before lateness.
    score: float | None  # None for a student with no upload and no total set.
    max_score: float
    flags: tuple[str, ...]
    open_items: tuple[str, ...]  # The criteria and flags that wait for a person.
    holding: tuple[str, ...] = ()  # Those of them that keep the grade out of the upload files.
    late_penalty: float = 0
    bonus: float = 0
    minutes_late: float | None = None  # Past any extension.
    late_policy: LatePolicy | None = None

    @property
    def student(self) -> Student:
        return self.entry.student

    @property
    def criteria(self) -> tuple[CriterionResult, ...]:
        """As they were graded. There are none where there was no code."""
        return self.result.criteria if self.result and self.result.files else ()

    @property
    def unsettled(self) -> list[CriterionResult]:
        """Those that neither the grader nor a person has given a mark."""
        return [
            criterion
            for criterion in self.criteria
            if criterion.is_unsettled and criterion.id not in self.decided
        ]

    @property
    def losses(self) -> dict[str, float]:
        """By criterion. What is unsettled is not earned, but neither is it lost."""
        pending = {criterion.id: unsettled_marks(criterion) for criterion in self.unsettled}
        return {
            criterion.id: lost
            for criterion in self.criteria
            if (
                lost := marks.total(
                    [criterion.max_score, -self.scores[criterion.id], -pending.get(criterion.id, 0)]
                )
            )
        }

    @property
    def label(self) -> str:
        """With the id, because two students may have one name."""
        student = self.student
        return student.id if student.id == student.name else f"{student.name} ({student.id})"

    @property
    def is_uploadable(self) -> bool:
        return self.score is not None and Flag.HELD not in self.flags

    @property
    def lost_to_lateness(self) -> bool:
        return bool(self.late_penalty)

    @property
    def decided(self) -> set[str]:
        return {
            name for name, adjustment in self.adjustments.items() if adjustment.score is not None
        }


def copy_chosen(decisions: Mapping[str, Adjustment]) -> int:
    """Which of the rival copies counts. The one that was graded first is 0."""
    score = str(decisions[Flag.RIVAL_COPIES].score) if Flag.RIVAL_COPIES in decisions else ""
    return int(score.removeprefix(COPY)) - 1 if score.startswith(COPY) else 0
