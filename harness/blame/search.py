"""One fault costs once: the members at fault are the smallest set whose replacement passes.

The student's own code runs first, and what passes keeps its marks. Then each subject that fails is
taken in turn, those that lean on no other first. One that still fails with all else replaced is in
every such set. For any other, an experiment looks for the smallest replacement that explains it.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from harness.blame.attribute_pairs import Match, matched_attributes
from harness.blame.context import BlameContext
from harness.blame.doubts import Doubts
from harness.blame.explanations import Experiment, Explanation, References
from harness.blame.progress import Progress
from harness.blame.record import Blame, Standing
from harness.blame.replacements import Replacement, members_of, references_for
from harness.blame.trials import losses
from harness.cases.aspect_run import AspectRun
from harness.model.cases import Aspect
from harness.model.doubts import Reason
from harness.sandbox.protocol import StandIns

BORROWED_TITLE = "It is right where the checks of `{}` use it."
MAX_CASES_MATCHED = 24


def find_blame(
    context: BlameContext,
    aspects: Sequence[Aspect],
    unwritten: Collection[str],
    demonstrations: tuple[str, ...],
) -> Blame:
    """`unwritten` are at fault without being tried."""
    while True:
        first = context.trials.first_runs(aspects, context.outline.members, demonstrations)
        search = _Search(context, first, unwritten)
        # If a try that was cut short turns out to end, what was made of it no longer holds.
        if not context.trials.confirm(search.settle()):
            return search.record()


class _Search:
    def __init__(
        self, context: BlameContext, first: Sequence[AspectRun], unwritten: Collection[str]
    ) -> None:
        self._context, self._outline, self._attributes = (
            context,
            context.outline,
            context.attributes,
        )
        self._first, self._progress = Progress(first, ()), Progress(first, unwritten)
        self._doubts = Doubts(context, self._progress)
        self._explained: list[tuple[frozenset[str], AspectRun]] = []  # Members, and by what case.
        self._borrowed: list[Aspect] = []
        self._edited: set[str] = set()
        self._retries: set[object] = set()
        self._was_thorough = False  # The wide search for one fault has been made, since the last.
        self._is_tied = False  # Two explain every failure, so nothing that explains less will do.

    def settle(self) -> list[AspectRun]:
        """Returns the failures that are about to be charged."""
        progress = self._progress
        while waiting := [
            subject for subject in progress.unexplained if subject not in progress.unplaced
        ]:
            subject = min(waiting, key=self._dependence)
            if not self._retry(subject):
                self._place(subject)
        for subject in filter(progress.failing, progress.runs):
            # One that was placed early may also have been held back by one placed later.
            self._retry(subject)
        for members, run in self._explained:
            # One with no runs is unwritten, or is marked by a person.
            if members <= progress.runs.keys() and not any(map(progress.failing, members)):
                self._borrow(min(members & run.suspects or members), run)
        failures = [
            run for subject in sorted(progress.at_fault) for run in progress.failing(subject)
        ]
        # If some could not even be tried, a person must look, and confirming would only take time.
        return [] if any(run.is_untried for run in failures) else failures

    def record(self) -> Blame:
        progress, doubts = self._progress, self._doubts.at_the_end()
        standings = dict.fromkeys(progress.at_fault - progress.runs.keys(), Standing.AT_FAULT)
        standings |= dict.fromkeys(progress.unwritten, Standing.AT_FAULT)
        for subject in progress.runs.keys() - progress.unwritten:
            failing = progress.failing(subject)
            is_certain = any(run.aspect not in doubts for run in failing)
            standing = Standing.AT_FAULT if is_certain else Standing.UNSETTLED
            standings[subject] = standing if failing else Standing.CLEARED
        runs = {run.aspect: run for own in progress.runs.values() for run in own}
        replacements = frozenset(progress.replacements())
        return Blame(standings, runs, doubts, tuple(self._borrowed), replacements)

    def _dependence(self, subject: str) -> tuple[bool, int]:
        """First, one that fails without any other that does. Else the one that most others use."""
        failing, unexplained = self._progress.failing, self._progress.unexplained
        if any(run.suspects.isdisjoint(unexplained) for run in failing(subject)):
            return False, 0
        return True, -sum(
            any(subject in run.suspects for run in failing(dependent)) for dependent in unexplained
        )

    def _tried(self, aspects: list[Aspect], also: Collection[str] = ()) -> list[AspectRun]:
        """With the others' faults replaced, and the reference's members for `also`."""
        subject = aspects[0].subject
        known = self._progress.replacements(subject)
        return self._context.tried(known | references_for({*also} - {subject}), aspects)

    def _retry(self, subject: str) -> bool:
        """With the faults that are known replaced. It can only add marks."""
        progress, runs = self._progress, self._progress.runs[subject]
        stand_ins = self._context.stand_ins(progress.replacements(subject), subject)
        is_new = (subject, stand_ins) not in self._retries
        self._retries.add((subject, stand_ins))
        # An aspect may have passed only because the faulty member never set up its hard state.
        stale = [run.aspect for run in runs if run.touched & stand_ins.covered]
        if not (is_new and stale and any(_may_be_helped(run, stand_ins) for run in runs)):
            return False
        retried = self._tried(stale)
        if accomplices := self._accomplices(retried):
            retried = min(retried, self._tried(stale, accomplices), key=losses)
        by_aspect = {run.aspect: run for run in retried}
        merged = [by_aspect.get(run.aspect, run) for run in runs]
        if losses(runs) < losses(merged):
            # What passed keeps its marks. What fails either way is no longer the others' doing.
            is_proven = bool(stand_ins.edited or stand_ins.attributes)
            pairs = zip(runs, merged, strict=True)
            merged = [
                new if is_proven and old.failures and new.failures else old for old, new in pairs
            ]
        progress.runs[subject] = merged
        return True

    def _accomplices(self, retried: Sequence[AspectRun]) -> set[str]:
        """Members that were right only because their fault cancelled one that is now replaced."""
        suspects = frozenset[str]().union(*(run.suspects for run in retried))
        stand_ins = retried[0].stand_ins._replace(guess=0)
        reliant = [
            run.aspect
            for subject, runs in self._first.runs.items()
            if subject in suspects and not self._first.failing(subject)
            for run in runs
            if run.touched & stand_ins.members
        ]
        return {
            run.aspect.subject
            for run in self._context.trials.run(reliant, stand_ins)
            if run.failures
        }

    def _place(self, subject: str) -> None:
        progress, unexplained = self._progress, self._progress.unexplained
        doubts = {run: self._doubts.of_the_grader(run) for run in progress.failing(subject)}
        lost = (
            doubt.members
            for doubt in doubts.values()
            if doubt and doubt.reason is Reason.LOST_STATE
        )
        if any(map(self._edit_instead, sorted(frozenset[str]().union(*lost)))):
            return
        failing = [run for run, doubt in doubts.items() if not doubt]
        failing.sort(key=lambda run: len(run.suspects.intersection(unexplained)))
        if not failing or any(map(self._fails_by_itself, failing)):
            self._charge({subject})
            return
        if self._is_tied:
            progress.unplaced.add(subject)
            return
        if any(map(self._retry, unexplained)):
            return
        found, is_whole, is_exhaustive = self._explanations(failing[0])
        if len(found) == 1 and (
            is_exhaustive or not any(replacement.edit for replacement in found[0].replacements)
        ):
            self._adopt(found[0], failing[0])
        elif not found and is_exhaustive and any(map(self._is_all_that_is_left, failing)):
            self._charge({subject})
        else:
            self._is_tied = is_whole
            progress.hunches.update(found[0].members if is_whole else ())
            rivals = (member for explanation in found for member in explanation.members)
            progress.unplaced.update([subject, *filter(progress.failing, rivals)])

    def _edit_instead(self, member: str) -> bool:
        """The reference's member has lost the student's own attributes. An edit would keep them."""
        progress, failing = self._progress, self._progress.failing(member)
        is_new, self._edited = member not in self._edited, self._edited | {member}
        if not (is_new and failing) or member in members_of(progress.verified):
            return False
        experiment = Experiment(
            self._context, progress, failing[0], [member], References((), False, False)
        )
        for found in experiment.best(self._worth_editing([member], failing[0]), is_thorough=False):
            if found.members == {member} and found.cleared >= {run.aspect for run in failing}:
                progress.verified |= found.replacements
                return True
        return False

    def _charge(self, members: Collection[str]) -> None:
        self._progress.at_fault.update(members)
        self._progress.unplaced.clear()  # With one more fault known, theirs may be plain.
        self._was_thorough = self._is_tied = False

    def _fails_by_itself(self, run: AspectRun) -> bool:
        """Whether it fails with the rest replaced, or known to work on the same terms."""
        subject, members, attributes = run.aspect.subject, self._outline.members, self._attributes
        written = run.suspects.intersection(self._outline.written)
        if any(map(attributes.changes_anything, written)) and attributes.tallies_read_by(subject):
            return False
        faulty = {*self._progress.unexplained, *self._progress.at_fault}
        is_about_printing = subject not in members and run.kind.is_about_printing(run)
        others = run.own_suspects & (faulty if is_about_printing else faulty | written)
        (alone,) = self._tried([run.aspect], others) if others else (run,)
        if not alone.failures or (others and self._doubts.missed_class(alone)):
            return False
        lineage = attributes.lineage(subject.partition(".")[0])

        def is_kin(member: str) -> bool:
            return member.partition(".")[0] in lineage or ("." not in member and subject in members)

        return not any(
            suspect in faulty or (not members[suspect].replaceable and is_kin(suspect))
            for suspect in (run.suspects | alone.suspects) - self._trusted(alone)
            if suspect in members
        )

    def _trusted(self, run: AspectRun) -> frozenset[str]:
        """What is replaced. But on the student's own terms, a repair may be wrong in a new way."""
        members, verified = self._outline.members, members_of(self._progress.verified)
        return run.stand_ins.covered - {
            member for member in verified if not members[member].replaceable
        }

    def _is_all_that_is_left(self, run: AspectRun) -> bool:
        """No repair is found, but all else that ran is right wherever it is looked at."""
        progress, attributes, others = (
            self._progress,
            self._attributes,
            run.suspects - self._trusted(run),
        )
        untried = {member for member in self._outline.written if member not in progress.runs}
        faulty = {*progress.unexplained, *progress.at_fault, *untried}
        if others & faulty or (others and not self._tried([run.aspect], others)[0].failures):
            return False
        right = (attributes.usage(subject) for subject in progress.runs if subject not in faulty)
        shown = (usage.names for usage in right if usage.returns_value)
        unseen = attributes.kept_up_for(run.aspect.subject).difference(*shown)
        return not (unseen and any(map(attributes.changes_anything, run.suspects)))

    def _explanations(self, target: AspectRun) -> tuple[list[Explanation], bool, bool]:
        """The best; whether they explain every failure; and whether the search was complete."""
        progress, repairs = self._progress, self._context.repairs
        suspects = self._suspects_in([target])
        to_edit = self._worth_editing(suspects, target)
        failures = [run for subject in progress.unexplained for run in progress.failing(subject)]
        references = self._references_for(self._suspects_in(failures))
        experiment = Experiment(self._context, progress, target, suspects, references)
        # Far-fetched edits are for finding one fault. On top of another edit, they fit anything.
        is_thorough = not self._was_thorough and not any(
            replacement.edit for replacement in progress.verified
        )
        self._was_thorough = True
        found = experiment.best(to_edit, is_thorough)
        is_whole = bool(found) and experiment.explains_all(found[0])
        return found, is_whole, repairs.can_edit(to_edit) and (is_whole or repairs.budget > 0)

    def _suspects_in(self, runs: Sequence[AspectRun]) -> list[str]:
        ran = {member for run in runs for member in (run.aspect.subject, *run.own_suspects)}
        ran -= members_of(self._progress.verified) | self._attributes.plain
        return [member for member in self._outline.written if member in ran]

    def _worth_editing(self, suspects: list[str], target: AspectRun) -> list[str]:
        progress, members = self._progress, self._outline.members
        is_fatal = any(fault.kind == "killed" for fault in target.failures[0].run.faults)
        if is_fatal or not progress.unwritten.isdisjoint(suspects):
            return []
        if self._context.offer.has_reference or self._attributes.tallies_read_by(
            target.aspect.subject
        ):
            return suspects
        # In the kit, nothing has shown a member to be suspect if it passes on the starter's terms.
        return [
            suspect
            for suspect in suspects
            if progress.failing(suspect) or not members[suspect].replaceable
        ]

    def _references_for(self, suspects: Sequence[str]) -> References:
        if not self._context.offer.has_reference:
            return References((), False, False)
        members, each = self._outline.members, list[Replacement]()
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
        is_unread = member not in self._progress.unwritten and not self._context.repairs.can_edit(
            [member]
        )
        return is_unread or not attributes.isdisjoint(usage.names | usage.stores)

    @cached_property
    def _matched(self) -> Match:
        free = [name for name, member in self._outline.members.items() if not member.replaceable]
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

    def _adopt(self, found: Explanation, target: AspectRun) -> None:
        progress = self._progress
        # A special method that is no member is a helper of all whose checks it spoils.
        members = found.members or frozenset(aspect.subject for aspect in found.cleared)
        progress.verified.update(
            replacement._replace(members=replacement.members or members)
            for replacement in found.replacements
        )
        progress.rivals |= dict.fromkeys(members - progress.at_fault, target.suspects - members)
        self._explained += [
            (replacement.members or members, target) for replacement in found.replacements
        ]
        self._charge(members)

    def _borrow(self, member: str, run: AspectRun) -> None:
        """Its own cases pass, so the one that showed its fault is added to them."""
        own = self._progress.runs[member]
        title = BORROWED_TITLE.format(run.aspect.subject)
        criterion = own[0].aspect.criterion
        aspect = replace(run.aspect, criterion=criterion, subject=member, title=title, weight=1)
        self._borrowed.append(aspect)
        own.append(replace(run, aspect=aspect))


def _may_be_helped(run: AspectRun, stand_ins: StandIns) -> bool:
    edited_now = run.stand_ins.members & stand_ins.covered - stand_ins.members
    added = stand_ins.covered - run.stand_ins.covered | edited_now
    # After a wrong guess, a case fails before it reaches all that it would have used.
    has_guessed = any(failure.run.guesses for failure in run.failures)
    return bool(added if has_guessed else added & run.suspects)
