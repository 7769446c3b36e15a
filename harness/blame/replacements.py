"""What can be put in the place of a student's member: the reference's, or an edited one."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from harness.blame.attributes import Attributes
from harness.edits.compiling import PlacedEdit, edited_file
from harness.model.required_interface import RequiredInterface
from harness.sandbox.protocol import StandIns


class Replacement(NamedTuple):
    members: frozenset[str]  # One, or all that use an edited helper.
    edit: PlacedEdit | None = None
    # The student's names for the reference's attributes, where no starter fixes them.
    attributes: tuple[tuple[str, str], ...] = ()
    needs_proof: bool = False  # Only a trial can show that the reference's member suits the rest.


def members_of(replacements: Iterable[Replacement]) -> frozenset[str]:
    return frozenset[str]().union(*(replacement.members for replacement in replacements))


def references_for(members: Iterable[str]) -> set[Replacement]:
    return {Replacement(frozenset({member})) for member in members}


def sparing(subject: str, replacements: Iterable[Replacement]) -> set[Replacement]:
    return {replacement for replacement in replacements if subject not in replacement.members}


_edited_file = lru_cache(maxsize=8)(edited_file)


class Offer:
    """Turns replacements into orders for a worker. The kit has no reference to offer."""

    def __init__(
        self, interface: RequiredInterface, attributes: Attributes, has_reference: bool
    ) -> None:
        self._interface, self._attributes, self.has_reference = interface, attributes, has_reference

    def stand_ins(self, replacements: Collection[Replacement], subject: str) -> StandIns:
        """For a case about `subject`. What cannot stand in there is left out."""
        edits = sorted(
            (replacement.edit for replacement in replacements if replacement.edit),
            key=lambda placed: placed.edit,
        )
        edited = tuple(
            (source.name, code)
            for source in dict.fromkeys(placed.source for placed in edits)
            if (
                code := _edited_file(
                    source, tuple(placed.edit for placed in edits if placed.source is source)
                )
            )
        )
        attributes = max((replacement.attributes for replacement in replacements), default=())
        taken: set[str] = set()
        for replacement in replacements if self.has_reference else ():
            for member in (
                () if replacement.edit else replacement.members & self._interface.members.keys()
            ):
                if replacement.needs_proof or self._interface.members[member].replaceable:
                    taken.add(member)
                elif not attributes and self._can_take_class(member, subject):
                    taken.add(member.partition(".")[0])
        classes = taken.intersection(self._interface.classes)
        taken = classes | {name for name in taken if name.partition(".")[0] not in classes}
        covered = taken.union(
            *map(self._interface.members_of, classes),
            *(replacement.members for replacement in replacements if replacement.edit),
        )
        return StandIns(frozenset(taken), frozenset(covered), edited, attributes)

    def _can_take_class(self, member: str, subject: str) -> bool:
        """A member that needs the reference's own attributes can come only with its whole class."""
        owner = member.partition(".")[0]
        own = subject.partition(".")[0] if subject in self._interface.members else ""
        return "." in member and owner not in self._attributes.lineage(own)
