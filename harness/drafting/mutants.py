"""Mutants of an assignment's reference, and running cases on them in the usual confined workers."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from harness.assignment.loader import Assignment
from harness.cases.aspect_run import AspectRun
from harness.cases.kind import groups_of
from harness.edits.edit import Edit, edited_text
from harness.edits.mutations import mutations_of, stops_for
from harness.edits.vocabulary import opposites_in
from harness.grading.grader import Grader
from harness.grading.recorded_answers import MAX_REFERENCE_STEPS, limits_for
from harness.model.cases import Aspect, Case, CaseRun
from harness.model.required_interface import helpers_of
from harness.model.result import Student
from harness.model.source import usages_in
from harness.model.submission import Submission
from harness.sandbox.protocol import AS_SUBMITTED, Limits, Probe
from harness.sandbox.runner import Runner
from harness.source.read import read_source
from harness.values.literals import is_literal
from harness.values.snapshots import thaw

OTHER_CODE = "the program"
REFERENCE_STEPS = 50_000  # An input on which it takes more is no use for a case.


class Mutant(NamedTuple):
    criterion: str  # The first whose code it changes, or `OTHER_CODE`.
    file: str
    mutation: Edit


class SeenCall(NamedTuple):
    file: str
    function: str
    arguments: dict[str, Any]  # Without `self`.
    last_line: int


def mutants_of(assignment: Assignment) -> list[Mutant]:
    return _changed(assignment, lambda nodes, text: mutations_of(nodes, text, opposites_in(text)))


def coverage_mutants(assignment: Assignment) -> list[Mutant]:
    """One for each simple statement, killed by just those cases that run it."""
    return _changed(assignment, stops_for)


def _changed(
    assignment: Assignment, changes: Callable[[list[ast.AST], str], list[Edit]]
) -> list[Mutant]:
    """Of what students write: the members, their helpers, and the programs."""
    interface, found = assignment.interface, []
    usages = usages_in(assignment.reference.values())
    owners: dict[str, str] = {}
    for member in interface.written:
        for helper in helpers_of(member, usages, interface.members):
            owners.setdefault(helper, member)
    for file, source in assignment.reference.items():
        roots: dict[str, list[ast.AST]] = {}
        for name, function in (
            (scope.name, scope.function) for scope in source.scopes if scope.function
        ):
            is_run = (
                file in interface.programs and name not in interface.members and "test" not in name
            )
            if name in owners or is_run:
                roots.setdefault(owners.get(name, OTHER_CODE), []).append(function)
        if file in interface.programs:
            loose = (
                n for n in source.tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef)
            )
            roots.setdefault(OTHER_CODE, []).extend(loose)
        for criterion, nodes in roots.items():
            found += [
                Mutant(criterion, file, mutation)
                for mutation in changes(nodes, source.text)
                if not source.code_at(mutation.line).startswith("if __name__")
            ]
    return found


class MutantRunner(Grader):
    def _runner(self, mutant: Mutant | None, limits: Callable[[Case], Limits]) -> Runner:
        sources = dict(self.assignment.reference)
        if mutant:
            text = edited_text(sources[mutant.file].text, [mutant.mutation])
            sources[mutant.file] = read_source(mutant.file, text.encode())
        return self.runner_for(Submission(Student("", "")), sources, {}, limits)

    def answers_to(
        self, cases: Iterable[Case], steps: int = REFERENCE_STEPS
    ) -> dict[Case, CaseRun]:
        """The reference's runs of cases that it may fail, as those of an author's may not."""
        runs: dict[Case, CaseRun] = {}
        with self._runner(None, lambda _: Limits(steps, printing=None, raised=None)) as runner:
            runner.run(([case] for case in cases), AS_SUBMITTED, runs)
        return runs

    def calls_in(self, cases: Iterable[Case]) -> list[SeenCall]:
        """Those that the reference's functions are given, with plain values, in these cases."""
        probe = Probe("", notes_calls=True)
        with self._runner(None, lambda _: Limits(MAX_REFERENCE_STEPS, raised=None)) as runner:
            runs = [
                run
                for case in cases
                for run in runner.probe(case, AS_SUBMITTED, MAX_REFERENCE_STEPS, [probe])
            ]
        notes: list[Any] = [note for run in runs for note in run.observations[-1].snapshot]
        calls = (
            SeenCall(note[0], note[1], thaw(note[2]), note[3]) for note in notes if len(note) == 4
        )
        return [call for call in calls if is_literal(call.arguments)]

    def killers(
        self,
        mutant: Mutant,
        aspects: Sequence[Aspect],
        answers: Mapping[Case, CaseRun],
        every: bool = False,
    ) -> list[tuple[Aspect, Case]]:
        """The first case that tells it from the reference or, with `every`, all that do."""

        def limits(case: Case) -> Limits:
            # One change does not make a right answer much slower, and many mutants never end.
            usual = limits_for(self.assignment, answers[case])
            printing = None if every else usual.printing
            return Limits(2_000 + 5 * answers[case].steps, printing=printing, raised=usual.raised)

        found: list[tuple[Aspect, Case]] = []
        runs: dict[Case, CaseRun] = {}
        leeway = self.assignment.leeway
        with self._runner(mutant, limits) as runner:
            for aspect in sorted(aspects, key=lambda aspect: aspect.subject != mutant.criterion):
                parts = (
                    [replace(aspect, cases=(case,)) for case in aspect.cases] if every else [aspect]
                )
                runner.run(
                    (group for part in parts for group in groups_of(part, answers)),
                    AS_SUBMITTED,
                    runs,
                )
                for part in parts:
                    failures = AspectRun(part, AS_SUBMITTED, answers, runs, leeway).failures
                    found += [(aspect, failure.case) for failure in failures[:1]]
                if found and not every:
                    break
        return found
