"""Which of the reference's members can be tried in the place of a student's."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from harness.blame.attribute_pairs import Match, matched_attributes
from harness.blame.context import BlameContext
from harness.blame.progress import Progress
from harness.blame.replacements import Replacement

MAX_CASES_MATCHED = 24


class References(NamedTuple):
    """The reference's members that are on offer for those who ran in any failure."""

    each: Sequence[Replacement]
    # The student keeps the same data, and no more. Otherwise one counts only if it explains all.
    are_alike: bool
    may_combine: bool


NO_REFERENCES = References((), are_alike=False, may_combine=False)


class ReferenceMembers:
    def __init__(self, context: BlameContext, first: Progress, unwritten: Collection[str]) -> None:
        """`first` has the runs of the code as it was submitted."""
        self._context, self._first, self._unwritten = context, first, unwritten
        self._interface, self._attributes = context.interface, context.attributes

    def on_offer(self, suspects: Sequence[str]) -> References:
        if not self._context.offer.has_reference:
            return NO_REFERENCES
        members, each = self._interface.members, list[Replacement]()
        is_free = any("." in suspect and not members[suspect].replaceable for suspect in suspects)
        match = self._matched if is_free else Match((), True, frozenset())
        for member in suspects:
            own = frozenset({member})
            if members[member].replaceable:
                each.append(Replacement(own))
            elif "." not in member:
                each.append(Replacement(own, needs_proof=True))
            elif match.names and not (match.leftover and self._may_use(member, match.leftover)):
                each.append(Replacement(own, None, match.names, needs_proof=True))
        are_alike = not match.leftover and all(
            "." in suspect or members[suspect].replaceable for suspect in suspects
        )
        # Enough of the reference passes anything, so it must be known to mean the same by them.
        return References(each, are_alike, are_alike and match.is_sure)

    def _may_use(self, member: str, attributes: frozenset[str]) -> bool:
        usage = self._attributes.usage(member)
        can_read = member in self._unwritten or self._context.repairs.can_edit([member])
        return not can_read or not attributes.isdisjoint(usage.names | usage.stores)

    @cached_property
    def _matched(self) -> Match:
        free = [name for name, member in self._interface.members.items() if not member.replaceable]
        classes = frozenset(name.partition(".")[0] for name in free if "." in name)
        runs = [run for name in free for run in self._first.runs.get(name, ())]
        # One that runs away would only do so again.
        cases = [
            run.aspect.cases[-1]
            for run in runs
            if not any(failure.run.has_run_away for failure in run.failures)
        ]
        spread = cases[:: len(cases) // MAX_CASES_MATCHED + 1]
        return matched_attributes(
            self._context.trials.runner, spread, classes, self._attributes.written_in(classes)
        )
