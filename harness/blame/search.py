"""One fault costs once: the members at fault are the smallest set whose replacement passes.

The student's own code runs first, and what passes keeps its marks. Then each subject that fails is
taken in turn, those that lean on no other first. One that still fails with all else replaced is in
every such set. For any other, an experiment looks for the smallest replacement that explains it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from harness.blame.explanations import Experiment, Explanation, Tools
from harness.blame.matching import Match, matched_attributes
from harness.blame.record import Blame, Doubt, Reason, Standing
from harness.blame.replacements import Replacement, references_for, sparing
from harness.blame.trials import losses
from harness.cases.comparing import AspectRun
from harness.model.cases import UNTRIED, Aspect, Seen
from harness.model.outline import Outline

BORROWED_TITLE = "It is right where the checks of `{}` use it."
MAX_CASES_MATCHED = 24


def find_blame(
    outline: Outline,
    tools: Tools,
    aspects: Sequence[Aspect],
    unwritten: Collection[str],
    plain: Collection[str],
    demonstrations: tuple[str, ...],
) -> Blame:
    """`unwritten` are at fault without being tried. `plain` have no code to be at fault in."""
    while True:
        first = tools.trials.first_runs(aspects, outline.members, demonstrations)
        search = _Search(outline, tools, first, unwritten, plain)
        if not tools.trials.confirm(search.settle()):
            return search.record()


class _Search:
    def __init__(
        self,
        outline: Outline,
        tools: Tools,
        first: Sequence[AspectRun],
        unwritten: Collection[str],
        plain: Collection[str],
    ) -> None:
        self._outline, self._tools, self._trials = outline, tools, tools.trials
        self._unwritten, self._plain = frozenset(unwritten), frozenset(plain)
        self._runs: dict[str, list[AspectRun]] = {}
        for run in first:
            self._runs.setdefault(run.aspect.subject, []).append(run)
        self._first = {subject: list(runs) for subject, runs in self._runs.items()}
        self._at_fault = set(unwritten)
        self._verified: set[Replacement] = set()
        self._unplaced: set[str] = set()  # No experiment has explained these, so far.
        self._rivals: dict[str, frozenset[str]] = {}  # Of each that an experiment has placed.
        self._hunches: list[frozenset[str]] = []  # The likeliest of explanations that tied.
        self._explained: list[tuple[frozenset[str], AspectRun]] = []  # Members, and by what case.
        self._borrowed: list[Aspect] = []
        self._retries: set[object] = set()
        self._was_thorough = False  # The wide search for one fault has been made, since the last.

    def settle(self) -> list[AspectRun]:
        """Returns the failures that are about to be charged."""
        while waiting := [one for one in self._unexplained() if one not in self._unplaced]:
            subject = min(waiting, key=self._dependence)
            if not self._retry(subject):
                self._place(subject)
        for subject in filter(self._failing, self._runs):
            # One that was placed early may also have been held back by one placed later.
            self._retry(subject)
        for members, run in self._explained:
            if not any(map(self._failing, members)) and members.isdisjoint(self._unwritten):
                self._borrow(min(members & run.suspects or members), run)
        return [run for one in self._runs if one in self._at_fault for run in self._failing(one)]

    def _unexplained(self) -> list[str]:
        return [one for one in self._runs if one not in self._at_fault and self._failing(one)]

    def _failing(self, subject: str) -> list[AspectRun]:
        return [run for run in self._runs.get(subject, ()) if run.failures]

    def _dependence(self, subject: str) -> tuple[int, int]:
        """First, one that fails without any other that does. Else the one that most others use."""
        unexplained = self._unexplained()
        leaning = min(len(run.suspects.intersection(unexplained)) for run in self._failing(subject))
        users = [any(subject in run.suspects for run in self._failing(one)) for one in unexplained]
        return bool(leaning), -sum(users) * bool(leaning)

    def _chosen(self, subject: str = "") -> set[Replacement]:
        """What is verified, and the reference's for the rest, wherever that can stand in."""
        done = frozenset[str]().union(*(one.members for one in self._verified))
        # Where either of two may be at fault, neither is cleared by replacing the other.
        faulty = self._at_fault if subject in self._unplaced else self._at_fault | self._unplaced
        return sparing(subject, self._verified | references_for(faulty - done))

    def _tried(
        self, subject: str, aspects: Sequence[Aspect], also: Collection[str] = ()
    ) -> list[AspectRun]:
        chosen = self._chosen(subject) | references_for({*also} - {subject})
        stand_ins = self._trials.stand_ins(self._tools.offer, chosen, subject)
        return self._trials.best_guess(aspects, stand_ins)

    def _retry(self, subject: str) -> bool:
        """With the faults that are known replaced. It can only add marks."""
        chosen, runs = self._chosen(subject), self._runs[subject]
        stand_ins = self._trials.stand_ins(self._tools.offer, chosen, subject)
        is_new = (subject, stand_ins) not in self._retries
        self._retries.add((subject, stand_ins))
        if not is_new or not any(_may_be_helped(run, stand_ins.covered) for run in runs):
            return False
        # An aspect may have passed only because the faulty member never set up its hard state.
        stale = [run.aspect for run in runs if run.touched & stand_ins.covered]
        retried = self._tried(subject, stale)
        if accomplices := self._accomplices(retried):
            retried = min(retried, self._tried(subject, stale, accomplices), key=losses)
        by_aspect = {run.aspect: run for run in retried}
        self._runs[subject] = min([by_aspect.get(x.aspect, x) for x in runs], runs, key=losses)
        return True

    def _accomplices(self, retried: Sequence[AspectRun]) -> set[str]:
        """Members that were right only because their fault cancelled one that is now replaced."""
        suspects = frozenset[str]().union(*(run.suspects for run in retried))
        stand_ins = retried[0].stand_ins._replace(guess=0) if retried else None
        reliant = [
            run.aspect
            for subject, runs in self._first.items()
            if subject in suspects and not any(run.failures for run in runs)
            for run in runs
            if stand_ins and run.touched & stand_ins.members
        ]
        runs = self._trials.run(reliant, stand_ins) if stand_ins else []
        return {run.aspect.subject for run in runs if run.failures}

    def _place(self, subject: str) -> None:
        failing = [run for run in self._failing(subject) if not self._outside_doubt(run)]
        failing.sort(key=lambda run: len(run.suspects.intersection(self._unexplained())))
        if not failing or any(map(self._fails_by_itself, failing)):
            self._charge({subject})
            return
        if any(map(self._retry, self._unexplained())):
            return
        found = self._experiment(failing[0])
        if len(found) == 1:
            self._adopt(found[0], failing[0])
        elif not found and any(map(self._is_all_that_is_left, failing)):
            self._charge({subject})
        else:
            self._hunches += [one.members for one in found[:1]]
            rivals = (member for one in found for member in one.members)
            self._unplaced.update([subject, *filter(self._failing, rivals)])

    def _charge(self, members: Collection[str]) -> None:
        self._at_fault.update(members)
        self._was_thorough = False
        self._unplaced.clear()  # With one more fault known, theirs may be plain.

    def _own_code_in(self, run: AspectRun) -> frozenset[str]:
        """The student's other members that ran in a failure as they were written."""
        return run.suspects - run.stand_ins.covered

    def _fails_by_itself(self, run: AspectRun) -> bool:
        """Whether it fails with the rest replaced, or known to work on the same terms."""
        subject, members = run.aspect.subject, self._outline.members
        attributes = self._tools.attributes
        has_keeper = any(map(attributes.changes_anything, run.suspects & {*self._outline.written}))
        if has_keeper and subject in members and attributes.tallies_read_by(subject):
            return False
        suspect = {*self._unexplained(), *self._at_fault}
        others = self._own_code_in(run).intersection(
            suspect if _is_about_printing(run, members) else {*suspect, *self._outline.written}
        )
        (alone,) = self._tried(subject, [run.aspect], others) if others else (run,)
        if not alone.failures or (others and self._lacks_class(alone)):
            return False
        lineage = attributes.lineage(subject.partition(".")[0])
        return not any(
            one in suspect or (not members[one].replaceable and one.partition(".")[0] in lineage)
            for one in (run.suspects | alone.suspects) - alone.stand_ins.covered
            if one in members
        )

    def _is_all_that_is_left(self, run: AspectRun) -> bool:
        """No repair is found, but all else that ran is right wherever it is looked at."""
        subject, attributes = run.aspect.subject, self._tools.attributes
        others = self._own_code_in(run)
        if others & self._at_fault or any(map(self._failing, others)):
            return False
        if others and not self._tried(subject, [run.aspect], others)[0].failures:
            return False
        right = (one for one in self._runs if not self._failing(one) and one not in self._at_fault)
        shown = (use.names for use in map(attributes.usage, right) if use.returns_value)
        unseen = attributes.kept_up_for(subject).difference(*shown)
        return not (unseen and any(map(attributes.changes_anything, run.suspects)))

    def _experiment(self, target: AspectRun) -> list[Explanation]:
        members = self._outline.members
        involved = self._own_code_in(target) | {target.aspect.subject}
        if not involved.isdisjoint(self._unwritten - {*self._outline.provided}):
            return self._on(target, [], [x for x in members if x in involved])
        suspects = [one for one in self._outline.written if one in involved - self._plain]
        if not self._tools.offer.has_reference:
            failing = {*self._unexplained(), *self._at_fault}
            keeps = self._tools.attributes.tallies_read_by(target.aspect.subject)
            suspects = [x for x in suspects if x in failing or keeps or not members[x].replaceable]
        return self._on(target, suspects, suspects)

    def _on(
        self, target: AspectRun, to_edit: Sequence[str], to_replace: Sequence[str]
    ) -> list[Explanation]:
        members, references = self._outline.members, list[Replacement]()
        for member in to_replace if self._tools.offer.has_reference else ():
            if members[member].replaceable:
                references += references_for([member])
            elif "." in member and member not in self._plain and self._matched.names:
                references.append(Replacement(frozenset({member}), None, self._matched.names))
        unexplained = {*self._unexplained(), *self._at_fault.intersection(to_replace)}
        runs = {one: self._runs.get(one, []) for one in (*self._runs, *unexplained)}
        experiment = Experiment(self._tools, target, runs, unexplained, self._chosen())
        is_thorough, self._was_thorough = not self._was_thorough, True
        found = experiment.best(to_edit, references, is_thorough)
        # Enough of the reference passes anything, so it must be known to mean the same by them.
        is_alike = not any(one.attributes for one in references) or self._matched.is_sure
        return found or (experiment.several(references) if is_alike else [])

    @cached_property
    def _matched(self) -> Match:
        free = [name for name, member in self._outline.members.items() if not member.replaceable]
        classes = frozenset(name.partition(".")[0] for name in free if "." in name)
        cases = [run.aspect.cases[-1] for name in free for run in self._first.get(name, ())]
        spread = cases[:: len(cases) // MAX_CASES_MATCHED + 1]
        return matched_attributes(self._trials.runner, spread, classes)

    def _adopt(self, found: Explanation, target: AspectRun) -> None:
        # A special method that is no member is a helper of all whose checks it spoils.
        members = found.members or frozenset(aspect.subject for aspect in found.cleared)
        self._verified |= {
            one._replace(members=one.members or members) for one in found.replacements
        }
        self._explained.append((members, target))
        self._rivals |= dict.fromkeys(members - self._at_fault, target.suspects - members)
        self._charge(members)

    def _borrow(self, member: str, run: AspectRun) -> None:
        aspect = replace(
            run.aspect,
            criterion=self._runs[member][0].aspect.criterion,
            subject=member,
            title=BORROWED_TITLE.format(run.aspect.subject),
            weight=1,
        )
        self._borrowed.append(aspect)
        self._runs[member].append(replace(run, aspect=aspect))

    def _outside_doubt(self, run: AspectRun) -> Doubt | None:
        """A failure that may be the grader's doing."""
        if any(one.kind == UNTRIED for failure in run.failures for one in failure.run.faults):
            return Doubt(Reason.UNTRIED)
        if any(failure.run.refused for failure in run.failures):
            return Doubt(Reason.REFUSED)
        if name := self._lacks_class(run):
            faulty = (self._at_fault | self._unplaced) & {*self._outline.members_of(name)}
            return Doubt(Reason.WAITS, frozenset(faulty))
        replaced = run.touched & run.stand_ins.covered & self._at_fault
        if run.is_doubted:
            return Doubt(Reason.LOST_STATE, frozenset(filter(self._is_sure, replaced)) or replaced)
        # The reference's member knows nothing of a count that the student's should have kept.
        stale = self._tools.attributes.kept_up_for(run.aspect.subject)
        keepers = frozenset(
            one
            for one in replaced & run.stand_ins.members & run.suspects
            if stale & self._tools.attributes.usage(one).stores
            if one.partition(".")[0] in self._outline.attributes and not one.endswith(".__init__")
        )
        return Doubt(Reason.LOST_STATE, keepers) if keepers else None

    def _lacks_class(self, run: AspectRun) -> str:
        """A class of the student's that the subject relies on, and the reference's has replaced."""
        names = sorted(run.stand_ins.members.intersection(self._outline.classes))
        relies_on = partial(self._tools.attributes.relies_on, run.aspect.subject)
        return next(filter(relies_on, names), "")

    def _is_sure(self, member: str) -> bool:
        return member in self._unwritten or not all(x.is_doubted for x in self._failing(member))

    def record(self) -> Blame:
        unplaced = set(self._unexplained())
        # An explanation is only as good as the account of the others that it stood against.
        shaky = {one for one, rivals in self._rivals.items() if rivals & unplaced}
        likeliest = shaky | self._likeliest_among(unplaced)
        doubts = {
            run.aspect: doubt
            for subject in self._runs
            for run in self._failing(subject)
            if (doubt := self._doubt(run, unplaced | shaky, likeliest))
        }
        standings = dict.fromkeys(self._unwritten, Standing.AT_FAULT)
        for subject in self._runs.keys() - self._unwritten:
            failing = self._failing(subject)
            is_certain = any(run.aspect not in doubts for run in failing)
            standing = Standing.AT_FAULT if is_certain else Standing.UNSETTLED
            standings[subject] = standing if failing else Standing.CLEARED
        runs = {run.aspect: run for own in self._runs.values() for run in own}
        return Blame(standings, runs, doubts, tuple(self._borrowed), frozenset(self._chosen()))

    def _doubt(self, run: AspectRun, unplaced: set[str], likeliest: set[str]) -> Doubt | None:
        subject, others = run.aspect.subject, self._own_code_in(run)
        if doubt := self._outside_doubt(run):
            return doubt
        sharing = (one.members for one in self._verified if subject in one.members)
        faulty = {one for one in self._at_fault if self._failing(one) or one in self._unwritten}
        if causes := others.difference(unplaced, *sharing) & faulty:
            return Doubt(Reason.WAITS, causes)
        if subject in unplaced:
            hunches = frozenset[str]().union(*self._hunches) & run.suspects
            written = run.suspects.intersection(self._outline.written)
            keepers = frozenset(filter(self._tools.attributes.changes_anything, written))
            rivals = others & unplaced | hunches or keepers or written
            first = run.suspects & likeliest if subject not in likeliest else frozenset()
            return Doubt(Reason.TANGLED, first or rivals, subject in likeliest)
        if self._trials.cut_short(run):
            return Doubt(Reason.CUT_SHORT, is_likely_own=True)
        return None

    def _likeliest_among(self, unplaced: set[str]) -> set[str]:
        """The fewest that have a part in every failure, each as seldom right as can be."""
        every = [run for runs in self._runs.values() for run in runs]
        left = [run for one in unplaced for run in self._failing(one)]
        left = [run for run in left if not self._own_code_in(run) & self._at_fault]
        hunches, likeliest = frozenset[str]().union(*self._hunches), set[str]()

        def suspicion(member: str) -> tuple[bool, float]:
            failed = sum(member in {run.aspect.subject, *run.suspects} for run in left)
            passed = sum(member in run.touched for run in every if not run.failures)
            return bool(failed) and member in hunches, failed**2 / (1 + failed + passed)

        while left:
            member = max(sorted(unplaced | hunches), key=suspicion)
            likeliest.add(member)
            left = [run for run in left if member not in {run.aspect.subject, *run.suspects}]
        return likeliest


def _may_be_helped(run: AspectRun, covered: frozenset[str]) -> bool:
    added = covered - run.stand_ins.covered
    # After a wrong guess, a case fails before it reaches all that it would have used.
    has_guessed = any(failure.run.guesses for failure in run.failures)
    return bool(added if has_guessed else added & run.suspects)


def _is_about_printing(run: AspectRun, members: Mapping[str, object]) -> bool:
    """A program answers for all that is printed, whichever function prints it."""
    if run.aspect.subject in members:
        return False
    case, got, index = run.failures[0]
    pair = [one for side in (run.answers[case], got) for one in side.observations[index:][:1]]
    if run.aspect.compare or [one.kind for one in pair] != [Seen.TRANSCRIPT] * 2:
        return bool(run.aspect.compare)
    expected, printed = (iter(str(one.snapshot).split()) for one in pair)
    return all(word in printed for word in expected)
