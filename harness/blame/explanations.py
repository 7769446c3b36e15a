"""Where more than one member may be the cause of a failure: the smallest replacement that is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.blame.context import BlameContext
from harness.blame.probes import LOOK_COST, RUN_COST
from harness.blame.progress import Progress
from harness.blame.repairs import Proposals, cases_of
from harness.blame.replacements import Replacement, members_of
from harness.blame.stand_in_members import References
from harness.cases.aspect_run import AspectRun
from harness.edits.compiling import PlacedEdit
from harness.edits.weights import FAR_FETCHED
from harness.model.cases import Aspect, Case

DECISIVE_ODDS = 3  # Of two that explain as much, one must be this much likelier to be believed.
# On the scale of `Edit.chance`: a member that must be written anew, and the most for a new line,
# since adding a statement can often make up for a wrong one elsewhere.
REWRITE_CHANCE = ADDITION_CHANCE = 0.3
# An edit is likelier where the reference's member does as well, and less so where all checks pass.
BORNE_OUT, UNSEEN = 10, 0.1
LUCKY_SHARE = 0.1  # Of cases, this many may pass only because two faults cancel.
VERIFYING_COST = 40 * (RUN_COST + LOOK_COST)


class Explanation(NamedTuple):
    replacements: frozenset[Replacement]
    cleared: frozenset[Aspect]  # The failing aspects that pass with them.
    chance: float = REWRITE_CHANCE

    @property
    def members(self) -> frozenset[str]:
        return members_of(self.replacements)


class Experiment:
    """On one failing aspect."""

    def __init__(
        self,
        context: BlameContext,
        progress: Progress,
        target: AspectRun,
        suspects: Sequence[str],
        references: References,
    ) -> None:
        self._context, self._target, self._references = context, target, references
        self._runs, self._chosen, self._suspects = progress.runs, progress.replacements(), suspects
        self._verified_members = members_of(progress.verified)
        # One that is known to be at fault may still want a replacement.
        self._unexplained = {*progress.unexplained, *progress.at_fault.intersection(suspects)}
        self._failures = [
            run for subject in sorted(self._unexplained) for run in progress.failing(subject)
        ]
        self._failing = {run.aspect for run in self._failures}
        self._found: dict[frozenset[str], Explanation] = {}  # The best for each suspect.
        self._borne_out: set[frozenset[str]] = set()
        self._sieves: list[tuple[AspectRun, Case]] = cases_of(target, target.failures)

    def best(self, to_edit: Sequence[str], is_thorough: bool) -> list[Explanation]:
        """One explanation, or the several that do as well as each other, or none."""
        repairs = self._context.repairs
        self._try_references()
        if to_edit and self._sieves and repairs.budget > 0:
            self._try_edits(repairs.proposed(to_edit, self._target), 0)
        together = [] if self._whole() else self._references_together()
        if to_edit and self._sieves and (self._whole() or is_thorough) and repairs.budget > 0:
            # The rest is kept for finding several faults one by one.
            spare = repairs.budget // 3
            repairs.budget -= spare
            least = FAR_FETCHED / 3 * bool(together)
            wide = repairs.proposed(to_edit, self._target, True, self._may_be_the_one_fault)
            self._try_edits(wide, least)
            repairs.budget = max(0, repairs.budget) + spare
        return _leading(self._whole() or together or list(self._found.values()))

    def explains_all(self, explanation: Explanation) -> bool:
        return explanation.cleared == self._failing

    def _whole(self) -> list[Explanation]:
        return list(filter(self.explains_all, self._found.values()))

    def _may_be_the_one_fault(self, members: frozenset[str]) -> bool:
        """Whether code that these use ran in every failure, and could still rival the leader."""
        ran = (
            failure.touched | {run.aspect.subject}
            for run in self._failures
            for failure in run.every_failure()
        )
        is_leader = [explanation.members for explanation in _leading(self._whole())] == [members]
        is_everywhere = not members or not any(map(members.isdisjoint, ran))
        return is_everywhere and not is_leader and self._may_matter(members, FAR_FETCHED)

    def _try_references(self) -> None:
        are_alike = self._references.are_alike
        for reference in self._references.each:
            is_candidate = reference.members.issubset(self._suspects) and self._is_proof(reference)
            found = self._verified({reference}) if is_candidate else None
            if found and (are_alike or self.explains_all(found)):
                chance = REWRITE_CHANCE * (1 if are_alike else self._weight(found.members))
                self._found[found.members] = found._replace(chance=chance)
                if are_alike and self.explains_all(found):
                    self._borne_out.add(found.members)

    def _is_proof(self, reference: Replacement) -> bool:
        """The reference's member may pass only because it goes round what another has spoilt."""
        (member,), target = reference.members, self._target
        if self._context.attributes.kept_up_for(member) - {*dict(reference.attributes).values()}:
            return False
        # The reference's function calls the reference's others, and so replaces those too.
        called = target.own_suspects.intersection(target.answers[target.failures[0].case].touched)
        if member == target.aspect.subject and "." not in member and called:
            return False
        # If its own cases pass, the subject must have had the same chance of being replaced.
        is_fair = target.aspect.subject in members_of(self._references.each)
        return member in self._unexplained or is_fair

    def _references_together(self) -> list[Explanation]:
        """Faults that hide each other: all are replaced, and then as few as will do."""
        kept = [
            replacement for replacement in self._references.each if self._references.may_combine
        ]
        if len(kept) < 2 or not self._passes_all(set(kept)):
            return []
        for replacement in sorted(
            kept, key=lambda replacement: not replacement.members.isdisjoint(self._unexplained)
        ):
            if self._passes_all(set(kept) - {replacement}):
                kept.remove(replacement)
        # Members that agree among themselves, and not with the reference, are no set of faults.
        if len(kept) < 2 or not all(
            self._is_proof(replacement) and self._fits({replacement}) for replacement in kept
        ):
            return []
        return [Explanation(frozenset(kept), frozenset(self._failing))]

    def _passes_all(self, replacements: set[Replacement]) -> bool:
        pairs = self._pairs(replacements, everywhere=True)
        return self._passes(replacements) and not any(after.failures for _, after in pairs)

    def _try_edits(self, proposals: Proposals, least: float) -> None:
        repairs, attributes = self._context.repairs, self._context.attributes
        chances = {
            placed: _chance_of(placed)
            for placed, users in proposals.items()
            if placed.edit.chance >= least and users.isdisjoint(self._verified_members)
        }
        edits = (
            placed for placed in chances if self._may_matter(proposals[placed], chances[placed])
        )
        for edit in repairs.sifted(edits, self._sieves):
            members = proposals[edit]
            is_unlikely = chances[edit] <= FAR_FETCHED
            is_repair = not attributes.goes_round(edit, members, is_unlikely)
            if is_repair and repairs.budget > 0 and self._may_matter(members, chances[edit]):
                repairs.budget -= VERIFYING_COST
                found = self._verified({Replacement(members, edit)})
                # Among thousands of far-fetched edits, some help a little by chance.
                if found and (self.explains_all(found) or not is_unlikely):
                    found = found._replace(chance=chances[edit] * self._weight(members))
                    known = self._found.get(members, found)
                    self._found[members] = max(known, found, key=_merit)

    def _weight(self, members: frozenset[str]) -> float:
        is_unseen = bool(members & self._runs.keys()) and members.isdisjoint(self._unexplained)
        return BORNE_OUT if members in self._borne_out else UNSEEN if is_unseen else 1

    def _may_matter(self, members: frozenset[str], chance: float) -> bool:
        chance *= self._weight(members)
        return all(
            chance * (1 if explanation.members == members else DECISIVE_ODDS) > explanation.chance
            for explanation in self._whole()
        )

    def _verified(self, replacements: set[Replacement]) -> Explanation | None:
        if not self._passes(replacements):
            return None
        members, cleared = members_of(replacements), set()
        # One that passes its own cases is blamed only if that explains all of this subject's.
        is_unseen = members.isdisjoint(self._unexplained)
        answerable = members.union([self._target.aspect.subject] * is_unseen)
        for before, after in self._pairs(replacements):
            # What still fails, or fails now, must be another's doing, or it is no repair.
            involved = {after.aspect.subject, *after.suspects} - answerable
            is_its_concern = after.aspect.subject in answerable or not before.failures
            if not after.failures:
                cleared.add(after.aspect)
            elif is_its_concern and involved.isdisjoint(self._unexplained):
                self._sieves += cases_of(before, after.failures) * _is_edit(replacements)
                return None
        found = Explanation(frozenset(replacements), frozenset(cleared & self._failing))
        has_spoilt = any(
            after.failures and not before.failures for before, after in self._pairs(replacements)
        )
        if self.explains_all(found):
            return None if has_spoilt else found
        return found if self._fits(replacements) else None

    def _passes(self, replacements: set[Replacement]) -> bool:
        (after,) = self._tried([self._target.aspect], replacements)
        self._sieves += cases_of(self._target, after.failures) * _is_edit(replacements)
        return not after.failures

    def _fits(self, replacements: set[Replacement]) -> bool:
        """If many cases go wrong sooner, it does not suit the student's way of doing things."""
        sooner = later = tried = 0
        for before, after in self._pairs(replacements):
            for case, was, now in _reached(before, after):
                tried += not members_of(replacements).isdisjoint(before.run_of(case).touched)
                sooner, later = sooner + (now < was), later + (now > was)
        return sooner <= max(later / 2, LUCKY_SHARE * tried)

    def _pairs(
        self, replacements: set[Replacement], everywhere: bool = False
    ) -> Iterator[tuple[AspectRun, AspectRun]]:
        """Each aspect that they can change, without them and with them."""
        members = members_of(replacements)
        for subject in sorted(self._runs, key=lambda name: name not in members):
            is_whole = subject in {*members, self._target.aspect.subject} or not members
            before = [
                run
                for run in self._runs[subject]
                if is_whole or run.touched & members or (everywhere and run.failures)
            ]
            if subject in members or not any(
                subject in replacement.members for replacement in self._chosen
            ):
                after = self._tried([run.aspect for run in before], replacements)
                yield from zip(before, after, strict=True)

    def _tried(self, aspects: list[Aspect], replacements: set[Replacement]) -> list[AspectRun]:
        members = members_of(replacements)
        others = (
            replacement for replacement in self._chosen if replacement.members.isdisjoint(members)
        )
        return self._context.tried({*others, *replacements}, aspects)


def _reached(before: AspectRun, after: AspectRun) -> Iterator[tuple[Case, float, float]]:
    """For each case that ran both times: how far it was right before, and after."""
    was, now = (
        {failure.case: failure.position for failure in run.every_failure()}
        for run in (before, after)
    )
    for case in before.aspect.cases:
        if case in before.runs and case in after.runs:
            yield case, was.get(case, float("inf")), now.get(case, float("inf"))


def _is_edit(replacements: set[Replacement]) -> bool:
    return any(replacement.edit for replacement in replacements)


def _chance_of(placed: PlacedEdit) -> float:
    edit = placed.edit
    is_asked_for = "pass" in map(str.strip, placed.source.lines[edit.line - 2 : edit.line])
    return edit.chance if edit.span or is_asked_for else min(edit.chance, ADDITION_CHANCE)


def _merit(explanation: Explanation) -> tuple[int, float]:
    return len(explanation.cleared), explanation.chance


def _leading(found: Sequence[Explanation]) -> list[Explanation]:
    """Those that clear the most, but for any that is far less likely. The likeliest is first."""
    ranked = sorted(found, key=_merit, reverse=True)
    return [
        explanation
        for explanation in ranked
        if len(explanation.cleared) == len(ranked[0].cleared)
        if explanation.chance * DECISIVE_ODDS > ranked[0].chance
    ]
