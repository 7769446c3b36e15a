"""What someone changed in adjustments.csv: a pure function from the journal and the file to events.

The file's header says how long the journal was when the file was written. So a row that is missing
because a spreadsheet saved an old copy can be told from one that somebody deleted.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from harness.model.flags import Flag
from harness.model.messages import listed
from harness.model.roster import Slot, Value
from harness.runs.adjustments import FILE_NAME, Adjustments
from harness.runs.journal import CSV, REWEIGHTED, Event, Journal


class Edits(NamedTuple):
    events: list[Event]  # The caller adds who made them, and about which upload.
    missed: list[Slot]  # Later decisions, which an old copy of the file lacked.
    notes: list[str]


def edits_in(
    journal: Journal, file: Adjustments, listable: Collection[Slot], written: Collection[Slot]
) -> Edits:
    """Of the `listable` slots, which belong in the file, it was last `written` with some."""
    seen = max([file.revision, *_revisions_shown(journal, file)])
    events, missed = [], []
    # The choice of a copy comes first, because the other decisions are about that copy.
    slots = dict.fromkeys([*file.valid, *listable])
    for slot in sorted(slots, key=lambda slot: slot[1] != Flag.RIVAL_COPIES):
        standing = journal.value(slot)
        typed = _with_its_letters(file.valid.get(slot), standing)
        # Under a name that the rubric lacks, a row may stand for a rival alone.
        is_rivals_row = slot in journal.rivals and not file.reader.knows(slot[1])
        is_same = typed == shown(standing) and not is_rivals_row
        # Nobody can have deleted a row that was never there.
        if is_same or slot in file.bad or not (typed or slot in written):
            continue
        history = journal.history.get(slot, ())
        later = [event for number, event in history if number > seen and not event.is_quiet]
        is_unseen = any(event.via != CSV or event.is_rival for event in later)
        if is_unseen and any(typed in (shown(event.old), shown(event.new)) for event in later):
            missed.append(slot)
        else:
            value = _with_remarks(typed, standing)
            events.append(Event(*slot, value, via=CSV, is_rival=is_unseen, old=standing))
    reweighted = {event.criterion for event in journal.events[seen:] if event.via == REWEIGHTED}
    notes = _surprises([event for event in events if not event.is_rival], reweighted)
    return Edits(events, missed, list(notes))


def shown(value: Value | None) -> Value | None:
    """As much of it as a row of the file holds."""
    return value and Value(value.score, value.comment)


def _revisions_shown(journal: Journal, file: Adjustments) -> Iterable[int]:
    """A file whose header was retyped has still seen the decisions that it holds."""
    for slot, typed in () if file.revision else file.valid.items():
        history = journal.history.get(slot, ())
        first = next(((n, event) for n, event in history if shown(event.new) == typed), None)
        yield from [first[0]] if first and first[1].via != CSV else []


def _with_its_letters(typed: Value | None, was: Value | None) -> Value | None:
    """A plain CSV has "?" for each letter that its code page lacks. That is no edit."""
    if not (typed and was and "?" in typed.comment):
        return typed
    # Each stretch that came back as question marks is put back, wherever it now stands.
    comment = typed.comment
    for stretch in re.findall(r"[^\0-\x7f]+", was.comment):
        letters = (
            f"(?:{re.escape(letter)}|\\?{{1,{1 + (ord(letter) > 0xFFFF)}}})" for letter in stretch
        )
        if stretch not in comment and comment.count("?") > was.comment.count("?"):
            comment = re.sub("".join(letters), stretch, comment, count=1)
    return typed._replace(comment=comment)


def _with_remarks(typed: Value | None, was: Value | None) -> Value | None:
    """An edit to the marker's own words leaves the reusable comments on."""
    if typed and was and was.remarks and typed.score == was.score:
        reused = was.comment.removesuffix(was.own_comment).strip()
        if typed.comment.startswith(reused):
            own = typed.comment.removeprefix(reused).strip()
            return was._replace(comment=typed.comment, own_comment=own)
    return typed


def _surprises(edits: list[Event], reweighted: set[str]) -> Iterator[str]:
    """Edits that may do more than was meant."""
    for said, events in (
        (
            "no longer has these rows, so they are undecided",
            [edit for edit in edits if not edit.new],
        ),
        (
            "was saved from a copy made before a reweighting. Check that these are out of the "
            "new marks",
            [edit for edit in edits if edit.new and edit.criterion in reweighted],
        ),
        (
            "has changed these, so they no longer follow their reusable comments",
            [
                edit
                for edit in edits
                if edit.new and edit.old and edit.old.remarks and not edit.new.remarks
            ],
        ),
    ):
        if names := [f"{' '.join(event.slot)}{_score_in(event)}" for event in events]:
            yield f"{FILE_NAME} {said}: {listed(names, most=20)}."


def _score_in(event: Event) -> str:
    value = event.new or event.old
    if not value or value.score is None:
        return ""
    return f" ({value.score})" if event.new else f" (was {value.score})"
