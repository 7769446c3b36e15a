"""Saves at the desk, read back from the journal, so that undo and redo outlast a restart.

The events of one save share a `step`. An undo is a step that reverses another, and a redo is a
step that reverses an undo.
"""

import json
import uuid
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from harness.model.roster import Slot
from harness.runs.journal import DESK, UNDO, Event, Journal


@dataclass
class Step:
    id: str
    undoes: str
    first: int  # The numbers of its first and last events in the journal.
    last: int = 0
    events: list[Event] = field(default_factory=list)

    @property
    def slots(self) -> list[Slot]:
        return list(dict.fromkeys(event.slot for event in self.events))

    @property
    def bad_rows(self) -> dict[Slot, list[list[str]]]:
        """The rows of adjustments.csv that could not be applied, and that it replaced."""
        return {event.slot: json.loads(event.bad_rows) for event in self.events if event.bad_rows}


def new_id() -> str:
    return uuid.uuid4().hex[:12]


def steps_of(
    journal: Journal, name: str, skipped: Collection[str] = ()
) -> tuple[list[Step], list[Step]]:
    """What one person can undo, and the undos that they can take back. The latest are last."""
    steps: dict[str, Step] = {}
    for number, event in enumerate(journal.events, 1):
        is_own = event.by == name and event.via in (DESK, UNDO)
        if event.step and is_own and event.step not in steps:
            steps[event.step] = Step(event.step, event.undoes, number)
        step = steps.get(event.step)
        if step and number in (step.first, step.last + 1) and (is_own or event.is_rival):
            step.events.append(event)
            step.last = number
    done: dict[str, Step] = {}
    undone: dict[str, Step] = {}
    for step in steps.values():
        if not step.undoes:
            done[step.id], undone = step, {}
        elif done.pop(step.undoes, None):
            undone[step.id] = step
        elif undone.pop(step.undoes, None):
            done[step.id] = step
    return (
        [step for step in done.values() if step.id not in skipped],
        [step for step in undone.values() if step.id not in skipped],
    )


def still_stands(journal: Journal, step: Step) -> bool:
    """Whether all that it decided is as it left it."""
    then = _up_to(journal, step, step.last)
    return all(state_of(journal, slot) == state_of(then, slot) for slot in step.slots)


def state_of(journal: Journal, slot: Slot) -> object:
    own = journal.last_by_a_person(slot)
    decided = (own.new, own.upload) if own and own.new else None
    # An undo must not take away the decision of someone who has since agreed.
    agreeing = (event for event in journal.quiet.get(slot, ()) if event.new)
    return decided, [event.id for event in (*journal.rivals.get(slot, ()), *agreeing)]


def reversal(journal: Journal, step: Step, name: str) -> list[Event]:
    """The events that put back what stood before it, with its upload and its rivals."""
    before, events = _up_to(journal, step, step.first - 1), []
    for slot in step.slots:
        was = before.last_by_a_person(slot)
        back = Event(*slot, None, name, UNDO)
        if was and was.new:
            back = replace(back, new=was.new, out_of=was.out_of, upload=was.upload, group=was.group)
        events += [back, *before.rivals.get(slot, ()), *before.quiet.get(slot, ())]
    return [replace(event, undoes=step.id, bad_rows="") for event in events]


def _up_to(journal: Journal, step: Step, last: int) -> Journal:
    """What the journal then held about the step's slots."""
    earlier = Journal(b"", "")
    for slot in step.slots:
        for number, event in journal.history[slot]:
            if number <= last:
                earlier.record(event)
    return earlier
