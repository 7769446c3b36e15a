"""One fault costs once: the members at fault are the smallest set whose replacement passes.

The student's own code runs first, and what passes keeps its marks. Then each subject that fails is
taken in turn, those that lean on no other first:

1. It is run again with the known faults replaced (`retries.py`).
2. If it still fails with all else replaced, it is in every such set (`elimination.py`).
3. Otherwise an experiment looks for the smallest replacement that explains it (`explanations.py`).
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from harness.blame.context import BlameContext
from harness.blame.doubts import Doubts
from harness.blame.elimination import Elimination
from harness.blame.explanations import Experiment, Explanation
from harness.blame.progress import Progress
from harness.blame.record import Blame, Standing
from harness.blame.replacements import members_of
from harness.blame.retries import Retries
from harness.blame.stand_in_members import NO_REFERENCES, ReferenceMembers
from harness.cases.aspect_run import AspectRun
from harness.model.cases import Aspect
from harness.model.doubts import Reason

BORROWED_TITLE = "It is right where the checks of `{}` use it."


def find_blame(
    context: BlameContext,
    aspects: Sequence[Aspect],
    unwritten: Collection[str],
    demonstrations: tuple[str, ...],
) -> Blame:
    """`unwritten` are at fault without being tried."""
    while True:
        first = context.trials.first_runs(aspects, context.interface.members, demonstrations)
        search = _Search(context, first, unwritten)
        # If a try that was cut short turns out to end, what was made of it no longer holds.
        if not context.trials.confirm(search.settle()):
            return search.record()


class _Search:
    def __init__(
        self, context: BlameContext, first: Sequence[AspectRun], unwritten: Collection[str]
    ) -> None:
        self._context, self._interface = context, context.interface
        self._progress, as_submitted = Progress(first, unwritten), Progress(first, ())
        self._doubts = Doubts(context, self._progress)
        self._retries = Retries(context, as_submitted, self._progress)
        self._elimination = Elimination(context, self._progress, self._doubts)
        self._references = ReferenceMembers(context, as_submitted, unwritten)
        self._explained: list[tuple[frozenset[str], AspectRun]] = []  # Members, and by what case.
        self._borrowed: list[Aspect] = []
        self._edited: set[str] = set()
        self._was_thorough = False  # The wide search for one fault has been made, since the last.
        self._is_tied = False  # Two explain every failure, so nothing that explains less will do.

    def settle(self) -> list[AspectRun]:
        """Returns the failures that are about to be charged."""
        progress = self._progress
        while waiting := [
            subject for subject in progress.unexplained if subject not in progress.unplaced
        ]:
            subject = min(waiting, key=self._dependence)
            if not self._retries.retry(subject):
                self._place(subject)
        for subject in filter(progress.failing, progress.runs):
            # One that was placed early may also have been held back by one placed later.
            self._retries.retry(subject)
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

    def _place(self, subject: str) -> None:
        """Charge it, or those that explain its failure, or else leave it unplaced for now."""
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
        if not failing or any(map(self._elimination.fails_by_itself, failing)):
            self._charge({subject})
            return
        if self._is_tied:
            progress.unplaced.add(subject)
            return
        if not any(map(self._retries.retry, unexplained)):
            self._experiment_on(subject, failing)

    def _experiment_on(self, subject: str, failing: Sequence[AspectRun]) -> None:
        progress = self._progress
        found, is_whole, is_exhaustive = self._explanations(failing[0])
        # An edit counts only if its rivals have had their chance.
        if len(found) == 1 and (
            is_exhaustive or not any(replacement.edit for replacement in found[0].replacements)
        ):
            self._adopt(found[0], failing[0])
        elif any(map(self._costs_only_here, failing)) or (
            not found and is_exhaustive and any(map(self._elimination.is_all_that_is_left, failing))
        ):
            self._charge({subject})
        else:
            self._is_tied = is_whole
            progress.hunches.update(found[0].members if is_whole else ())
            rivals = (member for explanation in found for member in explanation.members)
            progress.unplaced.update([subject, *filter(progress.failing, rivals)])

    def _costs_only_here(self, run: AspectRun) -> bool:
        """Whichever member is at fault, it is charged nowhere else."""
        faulty = {*self._progress.unexplained, *self._progress.at_fault}
        return run.kind.is_a_verdict and run.own_suspects.isdisjoint(faulty)

    def _edit_instead(self, member: str) -> bool:
        """The reference's member has lost the student's own attributes. An edit would keep them."""
        progress, failing = self._progress, self._progress.failing(member)
        is_new, self._edited = member not in self._edited, self._edited | {member}
        if not (is_new and failing) or member in members_of(progress.verified):
            return False
        experiment = Experiment(self._context, progress, failing[0], [member], NO_REFERENCES)
        for found in experiment.best(self._worth_editing([member], failing[0]), is_thorough=False):
            if found.members == {member} and found.cleared >= {run.aspect for run in failing}:
                progress.verified |= found.replacements
                return True
        return False

    def _charge(self, members: Collection[str]) -> None:
        self._progress.at_fault.update(members)
        self._progress.unplaced.clear()  # With one more fault known, theirs may be plain.
        self._was_thorough = self._is_tied = False

    def _explanations(self, target: AspectRun) -> tuple[list[Explanation], bool, bool]:
        """The best; whether they explain every failure; and whether the search was complete."""
        progress, repairs = self._progress, self._context.repairs
        suspects = self._suspects_in([target])
        to_edit = self._worth_editing(suspects, target)
        failures = [run for subject in progress.unexplained for run in progress.failing(subject)]
        references = self._references.on_offer(self._suspects_in(failures))
        experiment = Experiment(self._context, progress, target, suspects, references)
        # Far-fetched edits are for finding one fault. On top of another edit, they fit anything.
        is_thorough = not self._was_thorough and not any(
            replacement.edit for replacement in progress.verified
        )
        is_thorough = is_thorough and not self._costs_only_here(target)
        self._was_thorough = True
        found = experiment.best(to_edit, is_thorough)
        is_whole = bool(found) and experiment.explains_all(found[0])
        return found, is_whole, repairs.can_edit(to_edit) and (is_whole or repairs.budget > 0)

    def _suspects_in(self, runs: Sequence[AspectRun]) -> list[str]:
        ran = {member for run in runs for member in (run.aspect.subject, *run.own_suspects)}
        ran -= members_of(self._progress.verified) | self._context.attributes.plain
        return [member for member in self._interface.written if member in ran]

    def _worth_editing(self, suspects: list[str], target: AspectRun) -> list[str]:
        progress, members = self._progress, self._interface.members
        is_fatal = any(fault.kind == "killed" for fault in target.failures[0].run.faults)
        if is_fatal or not progress.unwritten.isdisjoint(suspects):
            return []
        tallies = self._context.attributes.tallies_read_by(target.aspect.subject)
        if self._context.offer.has_reference or tallies:
            return suspects
        # In the kit, nothing has shown a member to be suspect if it passes on the starter's terms.
        return [
            suspect
            for suspect in suspects
            if progress.failing(suspect) or not members[suspect].replaceable
        ]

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
