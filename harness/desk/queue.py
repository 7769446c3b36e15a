"""What waits for a person, with alike items together."""

from dataclasses import dataclass
from urllib.parse import quote

from harness.model.flags import HOLDING, Flag
from harness.model.result import CriterionResult, Status
from harness.model.roster import TOTAL, FinalMark
from harness.store.gradebook import Gradebook
from harness.views.figures import kind_of


@dataclass(frozen=True)
class Item:
    mark: FinalMark
    item: str  # A criterion, a flag, or the total.

    @property
    def criterion(self) -> CriterionResult | None:
        criteria = self.mark.result.criteria if self.mark.result else ()
        return next((one for one in criteria if one.id == self.item), None)

    @property
    def kind(self) -> str:
        if self.item in self.mark.adjustments and self.mark.adjustments[self.item].stale:
            return "the upload has changed since this was decided"
        return kind_of(criterion) if (criterion := self.criterion) else ""

    @property
    def score(self) -> float | None:
        """The mark as it stands. A flag has none."""
        return self.mark.score if self.item == TOTAL else self.mark.scores.get(self.item)

    @property
    def is_holding(self) -> bool:
        """Whether it keeps the grade out of the upload files."""
        criterion = self.criterion
        if criterion is None:
            return self.item in HOLDING
        return criterion.status is Status.ERROR or criterion.is_manual

    @property
    def url(self) -> str:
        return f"students/{quote(self.mark.entry.key)}.html?item={quote(self.item)}"


def queue_groups(book: Gradebook) -> list[list[Item]]:
    """What holds a grade back comes first, and students who handed nothing in come last."""
    groups: dict[tuple[str, str], list[Item]] = {}
    for mark in book.marks.values():
        for name in mark.open_items:
            item = Item(mark, name)
            groups.setdefault((name, item.kind), []).append(item)
    order = sorted(
        groups, key=lambda key: (not groups[key][0].is_holding, key[0] == Flag.MISSING, key)
    )
    return [groups[key] for key in order]


def queue_urls(book: Gradebook) -> list[str]:
    return [item.url for group in queue_groups(book) for item in group]


def fault_group(book: Gradebook, chosen: Item) -> list[Item]:
    """The item, and everyone else with the same fault or flag who has no decision on it yet."""
    undecided = (
        Item(mark, chosen.item)
        for student_id, mark in book.marks.items()
        if mark is not chosen.mark and (student_id, chosen.item) not in book.adjustments.rows
    )
    criterion, kind = chosen.criterion, chosen.kind
    if criterion is None:
        return [chosen, *(one for one in undecided if chosen.item in one.mark.open_items)]
    # The same thing can be a doubt in one upload and a fault in another.
    alike = (
        one
        for one in undecided
        if kind
        and (own := one.criterion)
        and (own.status, kind_of(own)) == (criterion.status, kind)
    )
    return [chosen, *alike]
