"""Merging the journals of a run's copies, with the same outcome in any order.

An opinion is a decision that nobody has replaced while knowing of it. A merge keeps every opinion
of either journal that the other has not replaced. What stands, and what is against it, then follow
from that set alone, and so cannot depend on how it was reached.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from harness.model.roster import Slot
from harness.runs.files import digest
from harness.runs.journal import DERIVED, MERGE, UNDO, Event, Journal, scaled

_UNDECIDED = "undecided"  # In place of an id: how every slot begins.


def merged_events(ours: Journal, theirs: Journal) -> Iterator[Event]:
    """What `ours` must record to hold the opinions of both."""
    for slot in theirs.history:
        (own, known), (other, heard) = _opinions(ours, slot), _opinions(theirs, slot)
        kept = {key: one for key, one in own.items() if key in other or key not in heard}
        kept |= {key: one for key, one in other.items() if key not in known}
        # An older release let one of two equal decisions replace the other, either way round.
        if kept and kept.keys() != own.keys():
            history = (one for _, one in ours.history.get(slot, ()))
            made_here = {one.id for one in history if one.via != MERGE and not one.is_rival}
            before, after = list(own.values()), _ranked(kept.values(), made_here)
            places = {(one.id, one.is_rival, one.is_quiet) for one in after}
            is_added_to = all((one.id, one.is_rival, one.is_quiet) in places for one in before)
            yield from (one for one in after if not is_added_to or one.id not in own)


def _opinions(journal: Journal, slot: Slot) -> tuple[dict[str, Event], set[str]]:
    """By id, each with all that it replaced. Then every id that the journal has heard of."""
    opinions: dict[str, Event] = {}
    known, replaced, stood = set[str](), set[str](), list[Event]()
    for _, event in journal.history.get(slot, ()):
        if event.via in DERIVED:
            continue
        if event.is_rival and event.id in replaced:
            # An undo has brought it back. Copies that saw it settled must not take it for dead.
            again = digest(event.id + stood[-1].id)[:16]
            event = replace(event, id=again, follows=(*event.follows, event.id))
        elif not event.is_rival:
            if event.via != MERGE:
                replaced, restores = set(known), _restored_by(event, stood)
                event = replace(event, follows=tuple(sorted(known)), restores=restores)
            opinions = {}
            stood.append(event)
        opinions[event.id] = event
        known.update((event.id, *event.follows))
    return opinions, known


def _restored_by(event: Event, stood: list[Event]) -> str:
    if event.via != UNDO:
        return ""
    same = (one.restores or one.id for one in reversed(stood) if one.new == event.new)
    return next(same, "" if event.new else _UNDECIDED)


def _ranked(opinions: Collection[Event], made_here: set[str]) -> list[Event]:
    """As they are recorded: the one that stands, and then the rest."""
    firm = [one for one in opinions if not any(_gives_way(one, other) for other in opinions)]
    firm = firm or list(opinions)
    first = min(firm, key=lambda one: (one.id not in made_here, not one.new, one.id))
    return [
        replace(
            one,
            via=MERGE,
            is_rival=one is not first,
            is_quiet=one is not first and (one not in firm or _agree(one, first)),
            step="",
            undoes="",
            bad_rows="",
        )
        for one in sorted(opinions, key=lambda one: (one is not first, one.id))
    ]


def _gives_way(one: Event, other: Event) -> bool:
    """Going back to what the other began with is no opinion against them."""
    if _agree(one, other):
        return False
    clears_unseen = not one.new and one.follows and set(one.follows).isdisjoint(other.follows)
    return bool(clears_unseen) or one.restores in (_UNDECIDED, *other.follows)


def _agree(one: Event, other: Event) -> bool:
    if not one.new or not other.new:
        return one.new == other.new
    worth = min(one.out_of, other.out_of) if one.out_of and other.out_of else None
    return scaled(one, worth) == scaled(other, worth)
