"""A class as a run knows it, and the marks that follow from results and people's decisions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from harness.model.flags import Flag
from harness.model.result import Result, Student

TOTAL = "total"
WAIVED, ACCEPTED = "waived", "accepted"


@dataclass(frozen=True)
class Entry:
    student: Student
    key: str  # The id, made safe to be a file name.
    upload: str = ""  # The digest of their upload; empty if there is none.
    flags: tuple[str, ...] = ()  # What the LMS says.
    lms: str = ""
    team: Student | None = None
    earned: float | None = None  # Kept here so that a regrade can say whose marks changed.


@dataclass(frozen=True)
class Roster:
    title: str = ""
    required_files: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    archive: tuple[Entry, ...] = ()  # Past solutions, which are only compared.
    sheet_columns: Mapping[str, str] = field(default_factory=dict)
    finished: bool = False
    own_assignment: bool = False  # It was given with --assignment, and is not the default.


@dataclass(frozen=True)
class Adjustment:
    student_id: str
    criterion: str  # A criterion id, `TOTAL`, or a flag.
    score: float | str | None  # A mark, `WAIVED`, `ACCEPTED`, or None for a comment alone.
    comment: str = ""
    stale: bool = False  # The upload has changed since.

    @property
    def identity(self) -> str:
        return ascii([self.student_id, self.criterion, self.score, self.comment])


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

    @property
    def student(self) -> Student:
        return self.entry.student

    @property
    def is_uploadable(self) -> bool:
        return self.score is not None and Flag.HELD not in self.flags

    @property
    def lost_to_lateness(self) -> bool:
        return Flag.LATE in self.flags and TOTAL not in self.decided and self.score != self.earned

    @property
    def decided(self) -> set[str]:
        return {name for name, one in self.adjustments.items() if one.score is not None}
