"""journal.jsonl: every decision ever made, and the one truth about what now stands."""

import getpass
import json
import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from harness.model import marks
from harness.model.messages import InputError
from harness.model.records import RecordError, structure, why_damaged
from harness.model.roster import Slot, Value
from harness.model.rubric import Rubric
from harness.runs.files import digest
from harness.runs.remarks import kept_ids

JOURNAL = "journal.jsonl"
# How a decision came to be made.
DESK, CSV, MERGE, UNDO, REWEIGHTED, REMARKED = "desk", "csv", "merge", "undo", "rubric", "comment"
DERIVED = (REWEIGHTED, REMARKED)  # These follow from other decisions, and are no one's own.
REMARKS = "comments on "  # In place of a student's id, before a criterion's: a reusable comment.
_OF_THE_DESK = ("step", "undoes", "group", "bad_rows")


@dataclass(frozen=True)
class Event:
    REQUIRED_KEYS = ("old",)

    student: str
    criterion: str
    new: Value | None  # None removes the decision.
    by: str = ""
    via: str = DESK
    out_of: float | None = None  # What the criterion was worth then.
    upload: str = ""  # The digest of the upload that it is about.
    is_rival: bool = False  # It disagrees with what stands, and waits for a person.
    is_quiet: bool = False  # A rival that agrees, or gives way. It matters only to later merges.
    restores: str = ""  # Of a merged undo: the id of the decision that it went back to.
    step: str = ""  # Shared by the events of one save at the desk.
    undoes: str = ""  # The step that its own reverses.
    group: str = ""  # Shared by the decisions that were made for a group.
    bad_rows: str = ""  # As JSON, the rows of adjustments.csv that it replaced, for an undo.
    # The journal fills these in.
    old: Value | None = None
    at: str = ""
    id: str = ""
    follows: tuple[str, ...] = ()  # The ids of a merged event's forerunners in its own journal.

    @property
    def slot(self) -> Slot:
        return self.student, self.criterion

    @property
    def signature(self) -> str:
        return f"{self.by}, {self.at[:16].replace('T', ' ')}"

    @property
    def marked(self) -> str:
        """The criterion whose marks it is counted in."""
        is_remark = self.student.startswith(REMARKS)
        return self.student.removeprefix(REMARKS) if is_remark else self.criterion


def someone() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "someone"


class Journal:
    def __init__(self, data: bytes, origin: str) -> None:
        self.events: list[Event] = []
        self.history: dict[Slot, list[tuple[int, Event]]] = {}  # With each one's number, from 1.
        self.standing: dict[Slot, Event] = {}
        self.rivals: dict[Slot, list[Event]] = {}
        self.quiet: dict[Slot, list[Event]] = {}
        self._lines = [data]
        for number, line in enumerate(data.splitlines(), 1):
            try:
                self._take(_event(json.loads(line)))
            except (ValueError, RecursionError) as error:
                raise InputError(
                    f'"{origin}" is damaged at line {number}{why_damaged(error)}, so nothing was '
                    "changed. Put back a copy of it, or remove that line from it and from its copy "
                    "in kept/."
                ) from None

    @property
    def data(self) -> bytes:
        return b"".join(self._lines)

    def value(self, slot: Slot) -> Value | None:
        return self.standing[slot].new if slot in self.standing else None

    def remarks(self, criterion: str) -> dict[str, Value]:
        slots = (slot for slot in self.standing if slot[0] == REMARKS + criterion)
        found = {slot[1]: value for slot in slots if (value := self.value(slot))}
        return {
            key: remark for key, remark in found.items() if self.kept(criterion, [key]) == [key]
        }

    def kept(self, criterion: str, remarks: Iterable[str]) -> list[str]:
        """The reusable comments that these count as, now that some are combined."""
        return kept_ids(remarks, lambda key: self.value((REMARKS + criterion, key)))

    def last_by_a_person(self, slot: Slot) -> Event | None:
        """The latest that a person made, of those that stand or stood."""
        events = (event for _, event in reversed(self.history.get(slot, [])) if not event.is_rival)
        return next((event for event in events if event.via not in DERIVED), None)

    def record(self, event: Event, read_from: str = "") -> None:
        """`read_from` is a file's digest. Copies of a run that read one edit give it one id."""
        last, occasion = self.last_by_a_person(event.slot), read_from or uuid.uuid4().hex
        name = digest(ascii((event.slot, event.new, event.upload, last and last.id, occasion)))[:16]
        now = time.strftime("%Y-%m-%dT%H:%M:%S%z")
        event = replace(event, old=self.value(event.slot), at=event.at or now, id=event.id or name)
        self._take(event)
        self._lines.append(json.dumps(_stored(event)).encode() + b"\n")

    def _take(self, event: Event) -> None:
        self.events.append(event)
        self.history.setdefault(event.slot, []).append((len(self.events), event))
        if event.is_rival:
            (self.quiet if event.is_quiet else self.rivals).setdefault(event.slot, []).append(event)
            return
        self.standing[event.slot] = event
        if event.via not in DERIVED:
            self.rivals.pop(event.slot, None)
            self.quiet.pop(event.slot, None)

    def follow_through(self, rubric: Rubric) -> None:
        """Scale what was decided under other weights, and pass on changes to reusable comments."""
        for slot in sorted(self.standing, key=lambda slot: not slot[0].startswith(REMARKS)):
            event, source = self.standing[slot], self.last_by_a_person(slot)
            worth = rubric.worth(event.marked)
            if source and source.new and worth is not None:
                value = self.resolved(event.marked, scaled(source, worth), worth)
                if value != event.new or worth != event.out_of:
                    via = REMARKED if worth == event.out_of else REWEIGHTED
                    self.record(
                        replace(event, new=value, out_of=worth, via=via, at="", id="", follows=())
                    )

    def resolved(self, criterion: str, value: Value, worth: float) -> Value:
        if not value.remarks:
            return value
        kept = self.kept(criterion, value.remarks)
        given = [remark for key in kept if (remark := self.value((REMARKS + criterion, key)))]
        start = worth if value.start is None else value.start
        score = marks.total([start, *(-float(remark.score or 0) for remark in given)])
        comment = "\n".join(
            filter(None, [*(remark.comment for remark in given), value.own_comment])
        )
        return value._replace(score=min(worth, max(0, score)), comment=comment)


def scaled(event: Event, worth: float | None) -> Value:
    def scale(number: Any) -> Any:
        if number is None or isinstance(number, str) or worth is None or worth == event.out_of:
            return number
        return marks.tidy(number * worth / event.out_of if event.out_of else 0)

    assert event.new
    return event.new._replace(score=scale(event.new.score), start=scale(event.new.start))


def _stored(event: Event) -> dict[str, Any]:
    def plain(value: Value | None) -> Any:
        parts = value._asdict().items() if value else ()
        return value and {k: v for k, v in parts if v not in ("", (), None) or k == "score"}

    always = ("at", "by", "via", "student", "criterion", "old", "new", "out_of", "upload", "id")
    stored = {name: getattr(event, name) for name in always}
    optional = ("is_rival", "is_quiet", "follows", "restores", *_OF_THE_DESK)
    stored |= {name: value for name in optional if (value := getattr(event, name))}
    return stored | {"old": plain(event.old), "new": plain(event.new)}


def _event(stored: object) -> Event:
    event = structure(stored, Event)
    if event.bad_rows:
        structure(json.loads(event.bad_rows), tuple[tuple[str, ...], ...])
    scores = (value.score for value in (event.old, event.new) if value)
    if event.student.startswith(REMARKS) and any(isinstance(score, str) for score in scores):
        raise RecordError("a reusable comment's score is not a number")
    return event
