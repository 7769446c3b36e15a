"""What waits for a person, with alike items together."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from harness.model.flags import Flag
from harness.model.messages import InputError, listed
from harness.model.result import CriterionResult
from harness.model.roster import BONUS, EXTENSION, TOTAL, Adjustment, FinalMark, Slot
from harness.reports.faults import kind_of, repair_of
from harness.runs.gradebook import Gradebook

PARTS = ("section", "group", "marker")


class Scope(NamedTuple):
    """One marker's share of the class: a column of the sheet, and what it says. Blank is all."""

    part: str = ""
    name: str = ""

    def marks(self, book: Gradebook) -> list[FinalMark]:
        if not self.part or not book.sheet:
            return list(book.marks.values())
        listings = book.sheet.listings.items()
        own = {who for who, listing in listings if self.name in listing.named_in(self.part)}
        return [mark for who, mark in book.marks.items() if who in own]


def scopes_in(book: Gradebook) -> list[Scope]:
    listings = book.sheet.listings.values() if book.sheet else ()
    return sorted(
        {Scope(p, name) for p in PARTS for listing in listings for name in listing.named_in(p)}
    )


def scope_for(book: Gradebook, asked: Scope | None, marker: str) -> Scope:
    """In any letter case. If none is asked for, the sheet's marker of that name, or else all."""
    known = {(scope.part, scope.name.casefold()): scope for scope in scopes_in(book)}
    if asked is None:
        return known.get(("marker", marker.casefold()), Scope())
    if found := known.get((asked.part, asked.name.casefold())):
        return found
    names = listed([f'"{scope.name}"' for scope in known.values() if scope.part == asked.part])
    column = f'Grade with a --sheet that has a "{asked.part.title()}" column.'
    advice = f"It has {names}." if names else column
    raise InputError(f'The sheet has no {asked.part} "{asked.name}". {advice}')


@dataclass(frozen=True)
class Item:
    """One thing about one student that can be decided."""

    mark: FinalMark
    name: str  # A criterion, a flag, the total, the bonus or the extension.

    @property
    def slot(self) -> Slot:
        return self.mark.student.id, self.name

    @cached_property
    def criterion(self) -> CriterionResult | None:
        criteria = self.mark.result.criteria if self.mark.result else ()
        return next((criterion for criterion in criteria if criterion.id == self.name), None)

    @property
    def is_manual(self) -> bool:
        return bool(self.criterion and self.criterion.is_manual)

    @property
    def decision(self) -> Adjustment | None:
        return self.mark.adjustments.get(self.name)

    @property
    def why_alone(self) -> str:
        """Why it is about this student only, whoever shares its fault."""
        if self.decision and self.decision.rivals:
            return "two people have decided this differently"
        is_stale = self.decision and self.decision.stale
        return "the upload has changed since this was decided" if is_stale else ""

    @property
    def kind(self) -> str:
        if self.why_alone or not self.criterion:
            return self.why_alone
        guess = "" if self.likeliest is None else f", likeliest mark {self.likeliest}"
        return kind_of(self.criterion) + guess

    @property
    def likeliest(self) -> float | None:
        """The grader's guess at an unsettled mark, until a person gives one."""
        if not (self.criterion and self.criterion.is_unsettled and self.mark.criteria):
            return None
        return None if self.name in self.mark.decided else self.criterion.likeliest

    @property
    def offer(self) -> float | None:
        """What accepting gives."""
        return self.score if self.likeliest is None else self.likeliest

    @property
    def score(self) -> float | None:
        """The mark as it stands. A flag has none, nor has a total that no one has set."""
        if self.name in (TOTAL, BONUS, EXTENSION):
            number = self.decision and self.decision.score
            return number if isinstance(number, int | float) else None
        return self.mark.scores.get(self.name)

    @property
    def is_holding(self) -> bool:
        return self.name in self.mark.holding

    @property
    def url(self) -> str:
        return f"students/{quote(self.mark.entry.key)}.html?item={quote(self.name)}"


def queue_groups(marks: list[FinalMark]) -> list[list[Item]]:
    """What holds a grade back comes first, and students who handed nothing in come last."""
    groups: dict[tuple[bool, bool, str, str], list[Item]] = {}
    for item in (Item(mark, name) for mark in marks for name in mark.open_items):
        key = not item.is_holding, item.name == Flag.MISSING, item.name, item.kind
        groups.setdefault(key, []).append(item)
    return [groups[key] for key in sorted(groups)]


def decided_together(book: Gradebook, chosen: Item) -> list[Item]:
    """The item, and those who still have the decision that was made for its group, if any do."""

    def group_of(item: Item) -> str:
        event = book.decisions.journal.last_by_a_person(item.slot)
        is_sound = item.decision and not item.why_alone and item.slot not in book.decisions.view.bad
        return event.group if event and is_sound else ""

    if not (group := group_of(chosen)):
        return []
    others = (Item(mark, chosen.name) for mark in book.marks.values() if mark is not chosen.mark)
    members = [item for item in others if group_of(item) == group]
    return [chosen, *members] if members else []


def fault_group(book: Gradebook, marks: list[FinalMark], chosen: Item) -> list[Item]:
    """The item, and everyone else with the same repair, fault or flag and no decision on it yet."""
    criterion = chosen.criterion
    if chosen.why_alone or chosen.name == Flag.RIVAL_COPIES or chosen.is_manual:
        return [chosen]
    others = (Item(mark, chosen.name) for mark in marks if mark is not chosen.mark)
    undecided = [
        item for item in others if not item.decision and item.slot not in book.decisions.view.rows
    ]
    if criterion is None and chosen.name not in chosen.mark.flags:
        return [chosen]
    if criterion is None:
        return [chosen, *(item for item in undecided if chosen.name in item.mark.open_items)]
    undecided = [item for item in undecided if item.likeliest == chosen.likeliest]
    if repair := repair_of(chosen.mark, chosen.name):
        return [chosen, *(item for item in undecided if repair_of(item.mark, item.name) == repair)]
    # The same thing can be a doubt in one upload and a fault in another.
    wanted = criterion.status, chosen.kind
    alike = (
        item
        for item in undecided
        if item.criterion and (item.criterion.status, item.kind) == wanted
    )
    return [chosen, *(alike if chosen.kind else ())]
