"""A graded submission, and its JSON form. Every view draws on this and nothing else."""

import json
import marshal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from harness.model import marks
from harness.model.causes import Cause
from harness.model.flags import Flag
from harness.model.records import structure

RESULT_FORMAT = 1
SURE, LIKELY = "sure", "likely"


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    REVIEW = "review"  # A person should look. See `CriterionResult.likeliest`.
    BLOCKED = "blocked"  # Kit only: cannot be judged until another method is fixed.
    ERROR = "error"  # Our bug. It earns nothing, and is unsettled.


@dataclass(frozen=True)
class Student:
    id: str
    name: str


@dataclass(frozen=True)
class Finding:
    """One thing to tell the student. Any text in it may come from the student's code."""

    message: str
    file: str | None = None
    line: int | None = None
    kind: str = ""  # A short phrase, the same for everyone with this fault: "the tail is stale".
    code: str = ""  # The student's own text of `line`.
    calls: tuple[str, ...] = ()  # Python that shows the fault when pasted.
    expected: str = ""
    got: str = ""
    picture: tuple[str, ...] = ()  # Fixed-width lines.
    diff: tuple[str, ...] = ()  # Each starts "- " (expected), "+ " (got), "  " or "@ " (place).
    hint: str = ""
    needs: tuple[str, ...] = ()  # Members to fix first, or `calls` will not show this.
    certainty: str = ""  # That the fault is at `line`: `SURE`, `LIKELY`, or nothing for no claim.
    happened: str = ""  # What that line did in the failing case.
    excerpt: tuple[str, ...] = ()  # The student's lines round it, numbered. It starts with ">".
    history: tuple[str, ...] = ()  # With no claim about a line: how the variables changed.
    other_lines: tuple[int, ...] = ()  # The next likeliest.
    # What a person will do about it. It is left out where no one will look, or once someone has.
    referral: str = ""
    test: tuple[str, ...] = ()  # The lines of a test that failed. That at which it did starts ">".
    cell: tuple[
        int, ...
    ] = ()  # In a notebook: the number of the cell of `line`, and its own there.
    images: tuple[str, ...] = ()  # The expected picture and the student's, as PNG in base 64.
    is_hidden: bool = False  # It is of a hidden case, whose values must not be added to it.
    # For a hint that names a cause: a pattern that a line of the verified repair must have.
    hint_needs: str = ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.message, self.referral)))

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Finding":
        """Its types are not checked: an author's hook may write `expected=5`, and it is no mark."""
        known: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored.items()
            if name in cls.__dataclass_fields__
        }
        return cls(**known)


@dataclass(frozen=True)
class AspectResult:
    """A named part of a criterion: the unit of partial credit."""

    title: str
    status: Status
    score: float
    max_score: float
    # On request, and never stored: each case's findings. None is a case that was not reached.
    cases: tuple[tuple[Finding, ...] | None, ...] = ()


@dataclass(frozen=True)
class Repair:
    """One edit after which all of a criterion's cases pass. For staff: it gives the answer away."""

    file: str
    line: int
    before: tuple[str, ...]
    after: tuple[str, ...]
    pattern: str  # The change with its variables unnamed: the same for everyone who needs it.


class FaultyLine(NamedTuple):
    finding: Finding  # The criterion's first, with its line if one was found.
    repair: Repair | None = None  # The verified edit, if there is one.
    # One edit from the student's own words mends it. Unlike `repair`, no classmate bears on this.
    is_one_edit_away: bool = False


class Basis(NamedTuple):
    """What was found of a criterion, in a form that gives its marks under any weights."""

    # For one that cases judged, each aspect's weight, and whether it is earned or likely to be.
    parts: Sequence[tuple[int, bool, bool]] = ()
    is_likely_broken: bool = False  # Of a rule that cases leave in doubt.
    lost: float = 0  # For any other: the share of its marks, or of its deduction.
    at_most: float | None = None  # A cap on that loss.
    kept_share: float = 0  # For being one edit from right.
    # The criteria whose marks were looked at to find this. Other weights there need a new run.
    rests_on: Sequence[str] = ()
    form_share: float = 0  # Of what is earned: lost for output that differs in form alone.


@dataclass(frozen=True)
class CriterionResult:
    """Findings on a passed criterion are notes, such as "right once `pop` is fixed"."""

    REQUIRED_KEYS = ("findings",)

    id: str
    status: Status
    score: float
    max_score: float
    findings: tuple[Finding, ...] = ()
    aspects: tuple[AspectResult, ...] = ()
    todo: bool = False  # Not written yet.
    waits_for: tuple[str, ...] = ()  # Faulty methods that keep this one from working.
    # Set if the grader cannot settle it. `score` is then what was earned, and this a guess.
    likeliest: float | None = None
    basis: Basis | None = field(default=None, compare=False, repr=False)  # Not in the JSON.

    @property
    def is_unsettled(self) -> bool:
        return self.likeliest is not None

    @property
    def has_doubted_part(self) -> bool:
        return any(aspect.status is Status.REVIEW for aspect in self.aspects)

    @property
    def is_manual(self) -> bool:
        return self.status is Status.REVIEW and [finding.kind for finding in self.findings] == [
            Cause.MANUAL
        ]


@dataclass(frozen=True)
class Result:
    REQUIRED_KEYS = ("flags",)

    student: Student
    criteria: tuple[CriterionResult, ...]
    flags: tuple[str, ...] = ()
    notes: tuple[Finding, ...] = ()  # About the upload as a whole; `kind` is the flag explained.
    files: Mapping[str, str] = field(default_factory=dict)  # Required name: the name uploaded.
    confinement: tuple[str, ...] = ()  # The guards that were active.
    repairs: Mapping[str, Repair] = field(default_factory=dict)  # By criterion. Not in the JSON.

    @property
    def score(self) -> float:
        """The mark earned, before lateness and adjustments."""
        return max(0, marks.total(criterion.score for criterion in self.criteria))

    @property
    def refusals(self) -> tuple[Finding, ...]:
        """The notes that Python refuses a file. They come first, here and in every view."""
        return tuple(
            note for note in self.notes if note.kind in (Cause.REFUSED_FILE, Flag.DOES_NOT_RUN)
        )

    @property
    def max_score(self) -> float:
        return marks.total(criterion.max_score for criterion in self.criteria)

    def criterion(self, criterion_id: str) -> CriterionResult:
        return {criterion.id: criterion for criterion in self.criteria}[criterion_id]

    def with_each_finding(self, change: Callable[[Finding], Finding]) -> "Result":
        criteria = (
            replace(criterion, findings=tuple(map(change, criterion.findings)))
            if criterion.findings
            else criterion
            for criterion in self.criteria
        )
        return replace(self, criteria=tuple(criteria), notes=tuple(map(change, self.notes)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": RESULT_FORMAT,
            "student": {"id": self.student.id, "name": self.student.name},
            "score": self.score,
            "max_score": self.max_score,
            "flags": list(self.flags),
            "criteria": [_criterion_to_dict(criterion) for criterion in self.criteria],
            "notes": [_finding_to_dict(note) for note in self.notes],
            "files": dict(self.files),
            "confinement": list(self.confinement),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict()) + "\n"

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Result":
        """Raises RecordError if it is damaged."""
        try:
            criteria = tuple(map(_shared_criterion, stored["criteria"]))
        except (KeyError, TypeError, ValueError):
            return structure(stored, cls)  # The slow way says where the damage is.
        return replace(structure({**stored, "criteria": []}, cls), criteria=criteria)


def _finding_to_dict(finding: Finding) -> dict[str, Any]:
    always = {"message": finding.message, "file": finding.file, "line": finding.line}
    return always | {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in vars(finding).items()
        if value
    }


def _criterion_to_dict(criterion: CriterionResult) -> dict[str, Any]:
    always = {
        "id": criterion.id,
        "status": criterion.status.value,
        "score": criterion.score,
        "max_score": criterion.max_score,
        "findings": [_finding_to_dict(finding) for finding in criterion.findings],
    }
    optional = {
        "aspects": [
            {"title": a.title, "status": a.status.value, "score": a.score, "max_score": a.max_score}
            for a in criterion.aspects
        ],
        "todo": criterion.todo,
        "waits_for": list(criterion.waits_for),
    }
    unsettled = {"likeliest": criterion.likeliest} if criterion.is_unsettled else {}
    return always | {name: value for name, value in optional.items() if value} | unsettled


def _shared_criterion(stored: Any) -> CriterionResult:
    """Most of a class has the very same criteria, and a large class should read them once."""
    if "todo" in stored:  # As in a finding, an author's judge chose its type.
        stored = stored | {"todo": bool(stored["todo"])}
    if stored["findings"]:
        return structure(stored, CriterionResult)
    return _criterion_in(marshal.dumps(stored, 2))


@lru_cache(maxsize=2048)
def _criterion_in(marshalled: bytes) -> CriterionResult:
    return structure(marshal.loads(marshalled), CriterionResult)
