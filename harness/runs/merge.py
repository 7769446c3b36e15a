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
        kept = {key: event for key, event in own.items() if key in other or key not in heard}
        kept |= {key: event for key, event in other.items() if key not in known}
        # An older release let one of two equal decisions replace the other, either way round.
        if kept and kept.keys() != own.keys():
            history = (event for _, event in ours.history.get(slot, ()))
            made_here = {event.id for event in history if event.via != MERGE and not event.is_rival}
            before, after = list(own.values()), _ranked(kept.values(), made_here)
            places = {(event.id, event.is_rival, event.is_quiet) for event in after}
            is_added_to = all(
                (event.id, event.is_rival, event.is_quiet) in places for event in before
            )
            yield from (event for event in after if not is_added_to or event.id not in own)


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
    same = (
        earlier.restores or earlier.id for earlier in reversed(stood) if earlier.new == event.new
    )
    return next(same, "" if event.new else _UNDECIDED)


def _ranked(opinions: Collection[Event], made_here: set[str]) -> list[Event]:
    """As they are recorded: the one that stands, and then the rest."""
    firm = [
        opinion for opinion in opinions if not any(_gives_way(opinion, other) for other in opinions)
    ]
    firm = firm or list(opinions)
    first = min(
        firm, key=lambda opinion: (opinion.id not in made_here, not opinion.new, opinion.id)
    )
    return [
        replace(
            opinion,
            via=MERGE,
            is_rival=opinion is not first,
            is_quiet=opinion is not first and (opinion not in firm or _agree(opinion, first)),
            step="",
            undoes="",
            bad_rows="",
        )
        for opinion in sorted(opinions, key=lambda opinion: (opinion is not first, opinion.id))
    ]


def _gives_way(opinion: Event, other: Event) -> bool:
    """Going back to what the other began with is no opinion against them."""
    if _agree(opinion, other):
        return False
    clears_unseen = (
        not opinion.new and opinion.follows and set(opinion.follows).isdisjoint(other.follows)
    )
    return bool(clears_unseen) or opinion.restores in (_UNDECIDED, *other.follows)


def _agree(opinion: Event, other: Event) -> bool:
    if not opinion.new or not other.new:
        return opinion.new == other.new
    worth = min(opinion.out_of, other.out_of) if opinion.out_of and other.out_of else None
    return scaled(opinion, worth) == scaled(other, worth)
