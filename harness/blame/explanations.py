"""Where more than one member may be the cause of a failure: the smallest replacement that is."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from harness.blame.attributes import Attributes
from harness.blame.repairs import LOOK_COST, RUN_COST, Proposals, Repairs, cases_of
from harness.blame.replacements import Offer, Replacement
from harness.blame.trials import Trials
from harness.cases.comparing import AspectRun
from harness.model.cases import Aspect, Case

DECISIVE_ODDS = 3  # Of two edits that do as well, one must be this much likelier to be believed.
LIKELY_CHANCE = 0.3
VERIFYING_COST = 40 * (RUN_COST + LOOK_COST)


class Explanation(NamedTuple):
    replacements: frozenset[Replacement]
    cleared: frozenset[Aspect]  # The failing aspects that pass with them.

    @property
    def members(self) -> frozenset[str]:
        return frozenset[str]().union(*(one.members for one in self.replacements))

    @property
    def chance(self) -> float:
        """Of an edit. A whole member of the reference's is a larger change than any."""
        return max((one.edit.edit.chance for one in self.replacements if one.edit), default=0)


class Tools(NamedTuple):
    trials: Trials
    offer: Offer
    repairs: Repairs
    attributes: Attributes


class Experiment:
    """On one failing aspect. `runs` is how every aspect goes with what is `chosen` already."""

    def __init__(
        self,
        tools: Tools,
        target: AspectRun,
        runs: Mapping[str, Sequence[AspectRun]],
        unexplained: Collection[str],
        chosen: Collection[Replacement],
    ) -> None:
        self._tools, self._target, self._runs = tools, target, runs
        self._unexplained, self._chosen = unexplained, chosen
        self._failing = {run.aspect for one in unexplained for run in runs[one] if run.failures}
        self._sieves: list[tuple[AspectRun, Case]] = cases_of(target, target.failures)

    def best(
        self, suspects: Sequence[str], references: Sequence[Replacement], is_thorough: bool
    ) -> list[Explanation]:
        """One explanation, or the several that do as well as each other, or none."""
        repairs = self._tools.repairs
        verified = (self._verified({reference}) for reference in references)
        found = [one for one in verified if one and self._is_proof(one, references)]
        if self._sieves and suspects and repairs.budget > 0:
            # Against a replacement that explains everything, only a likely slip can stand.
            least = LIKELY_CHANCE if self._are_whole(found) else 0
            found += self._edits(repairs.likely(suspects, self._target), least)
            if is_thorough and not self._are_whole(found) and repairs.budget > 0:
                least = LIKELY_CHANCE / 5 if found else 0
                found += self._edits(repairs.unlikely(self._in_every_failure(suspects)), least)
        return _leading(found)

    def _are_whole(self, found: Iterable[Explanation]) -> bool:
        return any(one.cleared == self._failing for one in found)

    def _in_every_failure(self, suspects: Sequence[str]) -> set[str]:
        runs = (run for one in self._unexplained for run in self._runs[one] if run.failures)
        ran = (x.touched | {run.aspect.subject} for run in runs for x in run.every_failure())
        return set(suspects).intersection(*ran)

    def _is_proof(self, found: Explanation, references: Sequence[Replacement]) -> bool:
        """The reference's member may pass only because it goes round what another has spoilt."""
        ((member,), (reference,)) = found.members, found.replacements
        if self._tools.attributes.kept_up_for(member) - {*dict(reference.attributes).values()}:
            return False
        subject = self._target.aspect.subject
        return member in self._unexplained or any(subject in one.members for one in references)

    def _edits(self, users: Proposals, least: float) -> list[Explanation]:
        repairs, best = self._tools.repairs, dict[frozenset[str], Explanation]()

        def is_worth_trying(chance: float, members: frozenset[str]) -> bool:
            whole = {key: one for key, one in best.items() if one.cleared == self._failing}
            is_outdone = any(chance * DECISIVE_ODDS <= one.chance for one in whole.values())
            return chance >= least and members not in whole and not is_outdone

        edits = (one for one in users if is_worth_trying(one.edit.chance, users[one]))
        for edit in repairs.sifted(edits, self._sieves):
            members = users[edit]
            if repairs.budget > 0 and is_worth_trying(edit.edit.chance, members):
                repairs.budget -= VERIFYING_COST
                found = self._verified({Replacement(members, edit)})
                if found and (members not in best or best[members].cleared < found.cleared):
                    best[members] = found
        return list(best.values())

    def several(self, references: Sequence[Replacement]) -> list[Explanation]:
        """Faults that hide each other: all that fit are replaced, and then as few as will do."""
        kept = [one for one in references if not self._spoils({one})]
        if len(kept) < 2 or not self._passes(set(kept)):
            return []
        for one in sorted(kept, key=lambda one: not one.members.isdisjoint(self._unexplained)):
            if self._passes(set(kept) - {one}):
                kept.remove(one)
        found = self._verified(set(kept)) if len(kept) > 1 else None
        return [found] if found and found.members.issubset(self._unexplained) else []

    def _verified(self, replacements: set[Replacement]) -> Explanation | None:
        if not self._passes(replacements) or self._spoils(replacements):
            return None
        members = frozenset[str]().union(*(one.members for one in replacements))
        # One that passes its own cases is blamed only if that explains all of this subject's.
        is_unseen = members.isdisjoint(self._unexplained)
        answerable, cleared = members.union([self._target.aspect.subject] * is_unseen), set()
        for before, after in self._pairs(replacements):
            # What it still fails must be another's doing, or it is no repair.
            is_own = (after.suspects - answerable).isdisjoint(self._unexplained)
            if not after.failures:
                cleared.add(after.aspect)
            elif after.aspect.subject in answerable and before.failures and is_own:
                self._sieves += cases_of(before, after.failures)
                return None
        return Explanation(frozenset(replacements), frozenset(cleared & self._failing))

    def _passes(self, replacements: set[Replacement]) -> bool:
        (after,) = self._tried([self._target.aspect], replacements)
        self._sieves += cases_of(self._target, after.failures) * _is_edit(replacements)
        return not after.failures

    def _spoils(self, replacements: set[Replacement]) -> bool:
        """Whether a case goes wrong sooner. Then it does not fit the student's way of doing it."""
        if not any(one.edit or one.attributes for one in replacements):
            return False
        for before, after in self._pairs(replacements):
            reached = {one.case: one.position for one in before.every_failure()}
            for failure in after.every_failure() if after.failures else ():
                was_run = failure.case in before.runs
                if was_run and failure.position < reached.get(failure.case, failure.position + 1):
                    is_sieve = _is_edit(replacements) and failure.case not in reached
                    self._sieves += cases_of(before, [failure]) * is_sieve
                    return True
        return False

    def _pairs(self, replacements: set[Replacement]) -> Iterator[tuple[AspectRun, AspectRun]]:
        """Each aspect that they can change, without them and with them."""
        members = frozenset[str]().union(*(one.members for one in replacements))
        for subject in sorted(self._runs, key=lambda one: one not in members):
            own = self._runs[subject]
            is_whole = subject in {*members, self._target.aspect.subject} or not members
            before = [run for run in own if is_whole or run.touched & members]
            if subject in members or not any(subject in one.members for one in self._chosen):
                after = self._tried([run.aspect for run in before], replacements)
                yield from zip(before, after, strict=True)

    def _tried(self, aspects: list[Aspect], replacements: set[Replacement]) -> list[AspectRun]:
        if not aspects:
            return []
        trials, offer, *_ = self._tools
        members = frozenset[str]().union(*(one.members for one in replacements))
        others = (one for one in self._chosen if one.members.isdisjoint(members) or one.edit)
        stand_ins = trials.stand_ins(offer, {*others, *replacements}, aspects[0].subject)
        return trials.best_guess(aspects, stand_ins)


def _is_edit(replacements: set[Replacement]) -> bool:
    return any(one.edit for one in replacements)


def _leading(found: Sequence[Explanation]) -> list[Explanation]:
    """Those that clear the most, and of them the smallest changes. The likeliest comes first."""
    most = max((len(one.cleared) for one in found), default=0)
    ranked = sorted((one for one in found if len(one.cleared) == most), key=lambda one: -one.chance)
    return [
        one
        for one in ranked
        if not ranked[0].chance or one.chance * DECISIVE_ODDS > ranked[0].chance
        if one is ranked[0] or one.members != ranked[0].members
    ]
