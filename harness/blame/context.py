"""What a search works with, for one upload."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from harness.blame.attributes import Attributes
from harness.blame.repairs import Repairs
from harness.blame.replacements import Offer, Replacement
from harness.blame.trials import Trials
from harness.cases.aspect_run import AspectRun
from harness.model.cases import Aspect
from harness.model.required_interface import RequiredInterface
from harness.model.source import Source
from harness.sandbox.protocol import StandIns


class BlameContext(NamedTuple):
    interface: RequiredInterface
    trials: Trials
    offer: Offer
    repairs: Repairs
    attributes: Attributes

    @classmethod
    def of(
        cls,
        interface: RequiredInterface,
        sources: Mapping[str, Source],
        trials: Trials,
        functions: Mapping[str, str],
        has_reference: bool,
    ) -> Self:
        attributes = Attributes(interface, sources, functions)
        repairs = Repairs(interface, sources, functions, trials.runner)
        if not has_reference and all(member.replaceable for member in interface.members.values()):
            # Edits then only save a student from waiting for a fault that is already named.
            repairs.budget //= 8
        return cls(
            interface, trials, Offer(interface, attributes, has_reference), repairs, attributes
        )

    def stand_ins(self, replacements: Collection[Replacement], subject: str) -> StandIns:
        left_out = self.trials.left_out.get(subject, ())
        return self.offer.stand_ins(replacements, subject)._replace(left_out=left_out)

    def tried(
        self, replacements: Collection[Replacement], aspects: list[Aspect]
    ) -> list[AspectRun]:
        """The one question: how do these aspects of one subject go with these replacements?"""
        if not aspects:
            return []
        return self.trials.best_guess(aspects, self.stand_ins(replacements, aspects[0].subject))
