"""What waits for a person, with alike items together."""

from dataclasses import dataclass
from urllib.parse import quote

from harness.model.flags import HOLDING, Flag
from harness.model.result import CriterionResult
from harness.model.roster import FinalMark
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
    def url(self) -> str:
        return f"students/{quote(self.mark.entry.key)}.html?item={quote(self.item)}"


def queue_groups(book: Gradebook) -> list[list[Item]]:
    """What holds a grade back comes first, and students who handed nothing in come last."""
    groups: dict[tuple[str, str], list[Item]] = {}
    for mark in book.marks.values():
        for name in mark.open_items:
            item = Item(mark, name)
            groups.setdefault((name, item.kind), []).append(item)
    order = sorted(groups, key=lambda key: (key[0] not in HOLDING, key[0] == Flag.MISSING, key))
    return [groups[key] for key in order]


def fault_group(book: Gradebook, chosen: Item) -> list[Item]:
    """The item, and everyone else with the same fault or flag who has no decision on it yet."""
    kind, others = chosen.kind, []
    for mark in book.marks.values():
        if mark is not chosen.mark and chosen.item not in mark.adjustments:
            item = Item(mark, chosen.item)
            is_alike = item.kind == kind if kind else chosen.item in mark.open_items
            others += [item] * (is_alike and bool(kind or not chosen.criterion))
    return [chosen, *others]
