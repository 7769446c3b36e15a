"""Where more than one member may be the cause of a failure: the smallest replacement that is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.blame.progress import Progress
from harness.blame.repairs import LOOK_COST, RUN_COST, Proposals, cases_of
from harness.blame.replacements import Replacement, members_of
from harness.blame.tools import Tools
from harness.cases.comparing import AspectRun
from harness.edits.combinations import UNLIKELY_CHANCE
from harness.edits.compiling import PlacedEdit
from harness.model.cases import Aspect, Case

DECISIVE_ODDS = 3  # Of two that explain as much, one must be this much likelier to be believed.
# On the scale of `Edit.chance`: a member that must be written anew, and the most for a new line,
# since adding a statement can often make up for a wrong one elsewhere.
REWRITE_CHANCE = ADDITION_CHANCE = 0.3
# An edit is likelier where the reference's member does as well, and less so where all checks pass.
BORNE_OUT, UNSEEN = 10, 0.3
VERIFYING_COST = 40 * (RUN_COST + LOOK_COST)


class Explanation(NamedTuple):
    replacements: frozenset[Replacement]
    cleared: frozenset[Aspect]  # The failing aspects that pass with them.
    chance: float = REWRITE_CHANCE

    @property
    def members(self) -> frozenset[str]:
        return members_of(self.replacements)


class Experiment:
    """On one failing aspect, with the reference's members that are on offer for its suspects."""

    def __init__(
        self,
        tools: Tools,
        progress: Progress,
        target: AspectRun,
        suspects: Sequence[str],
        references: Sequence[Replacement],
    ) -> None:
        self._tools, self._target, self._references = tools, target, references
        self._runs, self._chosen = progress.runs, progress.replacements()
        self._verified_members = members_of(progress.verified)
        # One that is known to be at fault may still want a replacement.
        self._unexplained = {*progress.unexplained, *progress.at_fault.intersection(suspects)}
        self._failures = [run for one in self._unexplained for run in progress.failing(one)]
        self._failing = {run.aspect for run in self._failures}
        self._found: dict[frozenset[str], Explanation] = {}  # The best for each suspect.
        self._borne_out: set[frozenset[str]] = set()
        self._sieves: list[tuple[AspectRun, Case]] = cases_of(target, target.failures)

    def best(self, suspects: Sequence[str], is_thorough: bool) -> list[Explanation]:
        """One explanation, or the several that do as well as each other, or none."""
        for reference in self._references:
            if (found := self._verified({reference})) and self._is_proof(reference):
                is_alike = self._is_one_for_one(reference)
                chance = REWRITE_CHANCE * (1 if is_alike else self._weight(found.members))
                self._found[found.members] = found._replace(chance=chance)
                if is_alike and found.cleared == self._failing:
                    self._borne_out.add(found.members)
        repairs = self._tools.repairs
        if self._sieves and suspects and repairs.budget > 0:
            self._try(repairs.likely(suspects, self._target), 0)
            leading = _leading(self._whole())
            rivals = self._in_every_failure(suspects)
            rivals -= leading[0].members if len(leading) == 1 else set()
            rivals = {x for x in rivals if self._may_matter(frozenset({x}), UNLIKELY_CHANCE)}
            if rivals and (leading or is_thorough) and repairs.budget > 0:
                # Where one fault of several is found, a single one that explains all is unlikely.
                least = UNLIKELY_CHANCE / 3 if self._found and not leading else 0
                self._try(repairs.unlikely(rivals), least)
        return _leading(list(self._found.values()))

    def _is_one_for_one(self, reference: Replacement) -> bool:
        """A student with more attributes than the reference may mean something else by the rest."""
        used = self._tools.attributes.of_class(min(reference.members).partition(".")[0]).sets
        return not reference.attributes or used <= {*dict(reference.attributes).values()}

    def _whole(self) -> list[Explanation]:
        return [one for one in self._found.values() if one.cleared == self._failing]

    def _in_every_failure(self, suspects: Sequence[str]) -> set[str]:
        runs = self._failures
        ran = (x.touched | {run.aspect.subject} for run in runs for x in run.every_failure())
        return set(suspects).intersection(*ran)

    def _is_proof(self, reference: Replacement) -> bool:
        """The reference's member may pass only because it goes round what another has spoilt."""
        (member,) = reference.members
        if self._tools.attributes.kept_up_for(member) - {*dict(reference.attributes).values()}:
            return False
        # The reference's function calls the reference's others, and so replaces those too.
        target = self._target
        called = target.own_suspects.intersection(target.answers[target.failures[0].case].touched)
        if member == target.aspect.subject and "." not in member and called:
            return False
        # If its own cases pass, the subject must have had the same chance of being replaced.
        is_fair = self._target.aspect.subject in members_of(self._references)
        return member in self._unexplained or is_fair

    def _try(self, proposals: Proposals, least: float) -> None:
        repairs = self._tools.repairs
        chances = {
            one: _chance_of(one)
            for one, users in proposals.items()
            if one.edit.chance >= least and users.isdisjoint(self._verified_members)
        }
        edits = (one for one in chances if self._may_matter(proposals[one], chances[one]))
        for edit in repairs.sifted(edits, self._sieves):
            members = proposals[edit]
            is_repair = not self._tools.attributes.goes_round(edit, members)
            if is_repair and repairs.budget > 0 and self._may_matter(members, chances[edit]):
                repairs.budget -= VERIFYING_COST
                if found := self._verified({Replacement(members, edit)}):
                    found = found._replace(chance=chances[edit] * self._weight(members))
                    known = self._found.get(members, found)
                    self._found[members] = max(known, found, key=_merit)

    def _weight(self, members: frozenset[str]) -> float:
        is_unseen = bool(members) and members.isdisjoint(self._unexplained)
        return BORNE_OUT if members in self._borne_out else UNSEEN if is_unseen else 1

    def _may_matter(self, members: frozenset[str], chance: float) -> bool:
        chance *= self._weight(members)
        return all(
            chance * (1 if one.members == members else DECISIVE_ODDS) > one.chance
            for one in self._whole()
        )

    def several(self) -> list[Explanation]:
        """Faults that hide each other: all that fit are replaced, and then as few as will do."""
        kept = [one for one in self._references if not self._spoils({one})]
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
        members = members_of(replacements)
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
        members = members_of(replacements)
        for subject in sorted(self._runs, key=lambda one: one not in members):
            own = self._runs[subject]
            is_whole = subject in {*members, self._target.aspect.subject} or not members
            before = [run for run in own if is_whole or run.touched & members]
            if subject in members or not any(subject in one.members for one in self._chosen):
                after = self._tried([run.aspect for run in before], replacements)
                yield from zip(before, after, strict=True)

    def _tried(self, aspects: list[Aspect], replacements: set[Replacement]) -> list[AspectRun]:
        members = members_of(replacements)
        others = (one for one in self._chosen if one.members.isdisjoint(members))
        return self._tools.tried({*others, *replacements}, aspects)


def _is_edit(replacements: set[Replacement]) -> bool:
    return any(one.edit for one in replacements)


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
        one
        for one in ranked
        if len(one.cleared) == len(ranked[0].cleared)
        if one.chance * DECISIVE_ODDS > ranked[0].chance
    ]
