"""Edits that might be the replacement: proposed for each suspect, and sifted on failing cases."""

import ast
import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from harness.blame.probes import LINE_COST, cost_of, probe_for, steps_for
from harness.blame.symptoms import symptom_of
from harness.cases.aspect_run import AspectRun, Failure
from harness.edits.alterations import Editor
from harness.edits.compiling import PlacedEdit, edited_function
from harness.edits.edit import Edit, blocks_in
from harness.edits.omissions import Omissions
from harness.edits.phrases import Phrases
from harness.edits.symptom import Symptom
from harness.edits.vocabulary import Vocabulary
from harness.model.cases import Case
from harness.model.required_interface import RequiredInterface, helpers_of, usage_with_helpers
from harness.model.source import Scope, Source, usages_in
from harness.sandbox.protocol import Probe
from harness.sandbox.runner import Runner
from harness.source.scripts import bound_names

BUDGET = 9_000_000  # In steps, for one upload: some 7,000 edits of a small class.
HEAVY_WORK = 20_000  # Such a case is not given edits in batches, which would overspend.
BATCH, LEEWAY, MAX_SIEVES = 32, 25, 12

_Users = frozenset[str]  # The members that use the code which an edit changes.
Proposals = dict[PlacedEdit, _Users]  # The likeliest first.


class Repairs:
    def __init__(
        self,
        interface: RequiredInterface,
        sources: Mapping[str, Source],
        functions: Mapping[str, str],
        runner: Runner,
    ) -> None:
        """`functions` has each member's name in the student's text."""
        self._interface, self._sources, self._runner = interface, sources, runner
        self._functions = {member: functions.get(member, member) for member in interface.members}
        self._usages = usages_in(sources.values())  # A helper may be in a file of its own.
        self.budget = BUDGET

    def can_edit(self, suspects: Collection[str]) -> bool:
        """If one cannot be tried, a repair of another proves nothing."""
        written = {name for source in self._sources.values() for name in source.functions}
        # A special method may be a dataclass's.
        names = {self._functions[suspect] for suspect in suspects if not suspect.endswith("__")}
        return names <= written and all(
            edited_function(PlacedEdit(Edit(0, node.lineno, 0, (), node.lineno), scope, source))
            for source in self._sources.values()
            for scope in source.scopes
            for _, node in self._code_of(suspects, source, scope)
            if scope.function
        )

    def proposed(
        self,
        suspects: Collection[str],
        run: AspectRun,
        is_wide: bool = False,
        is_wanted: Callable[[_Users], bool] = lambda _: True,
    ) -> Proposals:
        """The usual slips, or the wide net."""
        proposer = partial(_edits_in, symptom=symptom_of(run, run.failures[0]), is_wide=is_wide)
        every, found = tuple(self._sources.values()), dict[object, tuple[PlacedEdit, _Users]]()
        for source, scope in ((file, scope) for file in every for scope in file.scopes):
            for users, node in self._code_of(suspects, source, scope):
                if not is_wanted(users):
                    continue
                edits = []
                with contextlib.suppress(RecursionError):  # An expression of hundreds of terms.
                    edits = sorted(proposer(source, Vocabulary(every, scope), node), reverse=True)
                for edit in edits:
                    found.setdefault((source, *edit[1:4]), (PlacedEdit(edit, scope, source), users))
        return dict(sorted(found.values(), key=lambda pair: -pair[0].edit.chance))

    def _code_of(
        self, suspects: Collection[str], source: Source, scope: Scope
    ) -> Iterator[tuple[_Users, Any]]:
        """The function, or the assignments outside any, that the suspects rely on."""
        members, functions = self._interface.members, self._functions
        if scope.function:
            users = self._users_of(scope, source)
            # Python calls a special method unasked, so then any suspect may be its user.
            is_unasked = scope.name.endswith("__")
            if not users.isdisjoint(suspects) or (is_unasked and not users):
                yield users, scope.function
            return
        for node in scope.find(ast.Assign, ast.AnnAssign):
            names, constructor = bound_names(node), f"{scope.class_name}.__init__"
            readers = frozenset(
                member
                for member in self._interface.written
                if names & usage_with_helpers(functions[member], source.usages, members).names
            )
            is_start = constructor in members and not min(names, default="").isupper()
            readers = frozenset({constructor}) if is_start else readers
            if node.col_offset <= 4 and not readers.isdisjoint(suspects):
                yield readers, node

    def _users_of(self, scope: Scope, source: Source) -> _Users:
        functions, usages = self._functions, self._usages | source.usages
        if own := frozenset(member for member, name in functions.items() if name == scope.name):
            return own
        is_constructor = scope.name.endswith("init__")
        if is_constructor and f"{scope.class_name}.__init__" in functions:
            return frozenset({f"{scope.class_name}.__init__"})
        makes = is_constructor and scope.class_name not in self._interface.classes
        names = {member: functions[member] for member in self._interface.written}
        return frozenset(
            member
            for member, name in names.items()
            if scope.name in helpers_of(name, usages, functions.values())
            or (
                makes
                and scope.class_name in usage_with_helpers(name, usages, functions.values()).names
            )
        )

    def sifted(
        self, edits: Iterator[PlacedEdit], sieves: list[tuple[AspectRun, Case]]
    ) -> Iterator[PlacedEdit]:
        """Those with which each of these cases passes. The caller may add cases as it goes."""
        work = max((run.answers[case].work for run, case in sieves), default=0)
        size = 1 if work + self._runner.import_work > HEAVY_WORK else BATCH
        while self.budget > 0 and (batch := list(islice(edits, size))):
            self.budget -= LINE_COST * sum(edit.size for edit in batch)
            left = {edit: probe for edit in batch if (probe := self._probe(edit, sieves))}
            done = 0
            while left:
                for run, case in sieves[done:MAX_SIEVES]:
                    left = self._passing(left, run, case)
                done = len(sieves)
                if left:
                    survivor = next(iter(left))
                    del left[survivor]
                    yield survivor

    def _passing(
        self, probes: dict[PlacedEdit, Probe], run: AspectRun, case: Case
    ) -> dict[PlacedEdit, Probe]:
        steps = steps_for(run, case, LEEWAY)
        tries = self._runner.probe(case, run.stand_ins, steps, list(probes.values()))
        self.budget -= sum(map(cost_of, tries))
        self.budget -= BUDGET // 4 * (len(tries) < len(probes))  # One has killed a worker.
        return {
            placed: probes[placed]
            for placed, got in zip(probes, tries, strict=False)
            if run.first_wrong_look(case, got) is None
        }

    def _probe(self, placed: PlacedEdit, sieves: Sequence[tuple[AspectRun, Case]]) -> Probe | None:
        run, case = sieves[0]
        probe = probe_for(placed, run.stand_ins, is_program=bool(run.program_of(case)))
        if probe and not probe.functions:
            self.budget -= LINE_COST * len(placed.source.lines)  # The file is run anew.
        return probe


def _edits_in(
    source: Source, words: Vocabulary, node: Any, symptom: Symptom, is_wide: bool
) -> Iterator[Edit]:
    phrases = Phrases(source, words)
    editor = Editor(phrases, symptom, is_wide)
    if not words.scope.function:
        yield from editor.edits_of([node], 0)
        return
    omissions = Omissions(phrases, symptom, is_wide)
    for owner, block in blocks_in(node):
        for index in range(len(block)):
            yield from editor.edits_of(block, index)
        yield from omissions.edits_of(owner, block)


def cases_of(run: AspectRun, failures: Sequence[Failure]) -> list[tuple[AspectRun, Case]]:
    return [(run, failure.case) for failure in failures if run.kind.is_stepwise]
