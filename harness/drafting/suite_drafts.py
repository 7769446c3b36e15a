"""A draft from a course's own tests, with cases for the mutants that they miss."""

import ast
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.assignment.course_tests import OFF, Entry, definition_of
from harness.assignment.declarations import MAX_WEIGHT
from harness.assignment.folder import Folder
from harness.assignment.hiding import HIDDEN_TESTS
from harness.assignment.interface import sources_in
from harness.assignment.loader import Assignment, assignment_in
from harness.cases.tests import has_passed, why_it_fails
from harness.drafting.draft_text import Group, cases_text, rubric_text
from harness.drafting.drafts import Drafter
from harness.drafting.free_passes import idle_mutants
from harness.drafting.hidden_inputs import with_hidden_inputs
from harness.drafting.like_the_examples import Tested
from harness.drafting.mutants import MutantRunner
from harness.drafting.needed_packages import packages_needed
from harness.drafting.samples import Sample
from harness.drafting.suite_criteria import criteria_of
from harness.drafting.suite_files import SuiteFiles
from harness.drafting.validation import missed_among
from harness.grading.grader import checked
from harness.grading.mutants import Mutant, mutants_of
from harness.model import marks
from harness.model.cases import CASES_FILE, IMPORT_CASE, Case, CaseRun
from harness.model.messages import InputError, listed
from harness.model.required_interface import module_name
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.source import is_stub
from harness.model.tests import TESTS_FILE, TESTS_FOLDER, Listed, case_for, direct_calls
from harness.source.provided_code import is_rewritten
from harness.source.scripts import bound_names, free_names

_HEAD = """\
# The criterion that each test is about. They are run in this order, and "off" leaves one out. For
# more, write { criterion = "name", weight = 2, hidden = true, title = "What students read." }
"""
MAX_WORK = 10_000_000  # Calls inside packages, for all the mutants. Drafting takes a few such runs.
_MISSED = "It is right for more inputs like those of the tests."
_NO_CASES = "# The tests are in tests/. You can add cases of your own here.\n"


class SuiteDrafter:
    size = 0

    def __init__(
        self, folder: Folder, suite: SuiteFiles, title: str, samples: Sequence[Sample], jobs: int
    ) -> None:
        self._plain, self._title, self._samples, self._jobs = folder, title, samples, jobs
        self._folder = replace(folder, files={**folder.files, **suite.files})
        self._modules, self._reference = suite.modules, sources_in(folder, "reference")
        self._packages = packages_needed(self._folder)
        self.notes: list[str] = []
        self._tests: dict[Case, Listed] = {}
        self._left_out: dict[Case, str] = {}  # Each with the reason.
        self._criteria: dict[Case, str] = {}

    def draft(self, _: object) -> Folder:
        runs = self._passing_runs()
        texts = {case: self._text_of(case) for case in runs}
        found = criteria_of(runs, texts, self._members(), self._names())
        self._criteria = {case: criterion for case, criterion in found.items() if criterion}
        self._left_out |= {case: "uses none of the code" for case in found if not found[case]}
        self._note_left_out()
        if not self._criteria:
            raise InputError(" ".join(["No test can be used.", *self.notes]))
        return self._with_drafted_cases(checked(self._assignment()), runs).folder

    def _passing_runs(self) -> dict[Case, CaseRun]:
        trial = Group("main.trial", "trial", "A trial.", [], [], ["look(0)"])
        bare = self._assignment([trial], cases_text([trial], (), {}))
        bare.answers = {IMPORT_CASE: CaseRun()}
        with MutantRunner(bare) as runner:
            for path in self._modules:
                tests, run = runner.tests_in(path)
                if not tests:
                    why = (
                        why_it_fails(run) if not run.observations or run.faults else "has no tests"
                    )
                    self.notes.append(
                        f"{path.removeprefix(TESTS_FOLDER)} {why}, so it is left out."
                    )
                for test in tests:
                    self._tests[case_for(path, test.name, len(self._tests))] = test
            self._leave_out_by_decorators()
            while True:  # One may have passed only after another that is now left out.
                runs = runner.answers_of_tests(c for c in self._tests if c not in self._left_out)
                failed = {
                    case: why_it_fails(run) for case, run in runs.items() if not has_passed(run)
                }
                if not failed:
                    return runs
                self._left_out |= failed

    def _leave_out_by_decorators(self) -> None:
        for case, test in self._tests.items():
            if test.scores_itself:
                self._left_out[case] = "works out its own partial credit"
            elif self._is_weighted and not test.weight:
                self._left_out[case] = "has no @weight above 0"

    @property
    def _is_weighted(self) -> bool:
        return any(test.weight for test in self._tests.values())

    def _is_hidden(self, case: Case) -> bool:
        return self._tests[case].is_hidden or case.module.startswith(HIDDEN_TESTS)

    def _members(self) -> list[str]:
        """The reference's functions, but for those that the starter has finished."""
        starter = sources_in(self._folder, "starter")
        given = {name: own for source in starter.values() for name, own in source.functions.items()}
        return [
            name
            for source in self._reference.values()
            for name, function in source.functions.items()
            if name not in given or is_stub(given[name]) or is_rewritten(function, given[name])
        ]

    def _names(self) -> set[str]:
        statements = (node for source in self._reference.values() for node in source.tree.body)
        own = (
            node
            for node in statements
            if not isinstance(node, ast.Import | ast.ImportFrom | ast.If)
        )
        return {*map(module_name, self._reference), *(n for node in own for n in bound_names(node))}

    def _text_of(self, case: Case) -> str:
        function = definition_of(self._folder.tree(case.module), case.function)
        if not function:
            return self._folder.text(case.module)
        statements = self._folder.tree(case.module).body
        values = (node for node in statements if isinstance(node, ast.Assign))
        used = [node for node in values if bound_names(node) & free_names(function)]
        return "\n".join(map(ast.unparse, (function, *used)))

    def _note_left_out(self) -> None:
        by_reason: dict[str, list[str]] = {}
        for case, why in self._left_out.items():
            by_reason.setdefault(why, []).append(case.function.rpartition("::")[2])
        for why, names in by_reason.items():
            self.notes.append(
                f"Left out: {listed(names, 40)}. {'Each' if names[1:] else 'It'} {why}."
            )

    def _with_drafted_cases(self, tested: Assignment, runs: Mapping[Case, CaseRun]) -> Assignment:
        mutants = _slips_of(tested)
        if len(mutants) * sum(run.work for run in (tested.answers or {}).values()) > MAX_WORK:
            self.notes.append("The tests are slow, so it is left to `validate` to find their gaps.")
            return tested
        missed = missed_among(mutants, tested, self._jobs)
        # Drafted inputs are like these, and go in the kit.
        shown = (case for case in self._criteria if not self._is_hidden(case))
        seen = [call for case in shown for call in direct_calls(runs[case])]
        untested = {call.function for call in seen}.intersection(self._members())
        untested -= {*self._criteria.values()}
        if not (missed or untested or self._samples):
            return tested
        try:
            with MutantRunner(tested) as runner:
                branches = frozenset[int]().union(*runner.branches_in(self._criteria).values())
            given = Tested(seen, branches)
            drafter = Drafter(
                self._plain, self._title, self._samples, self._jobs, given, self._packages
            )
            groups = drafter.steady_groups_for(
                {*untested, *(mutant.criterion for mutant in missed)}
            )
            groups = self._telling(groups, drafter, untested)
            if groups:
                groups = with_hidden_inputs(
                    groups, checked(self._assignment(groups, drafter.cases_text(groups)))
                )
                whole = checked(self._assignment(groups, drafter.cases_text(groups)))
        except InputError as error:
            self.notes.append(f"No case was drafted beside the tests. {error}")
            return tested
        self._note_missed(mutants, missed, groups)
        if groups and self._is_weighted and not self._samples:
            rows = drafter.cases_text(groups).split("\n")
            return checked(
                self._assignment((), "\n".join(f"# {row}".strip() for row in rows) + "\n")
            )
        return whole if groups else tested

    def _telling(self, groups: list[Group], drafter: Drafter, untested: set[str]) -> list[Group]:
        """Only the inputs that catch what no test does. A member with no test keeps an aspect."""
        if not groups:
            return []
        whole = checked(self._assignment(groups, drafter.cases_text(groups)))
        answers, drafted = (
            whole.answers or {},
            [aspect for aspect in whole.aspects if aspect.is_script],
        )
        tests = [aspect for aspect in whole.aspects if not aspect.is_script]
        kept: set[Case] = set()
        with MutantRunner(whole) as runner:
            for mutant in missed_among(_slips_of(whole), whole, self._jobs, tests):
                own = [aspect for aspect in drafted if aspect.subject == mutant.criterion]
                killers = [case for _, case in runner.killers(mutant, own, answers, every=True)]
                kept.update(killers[:1] if kept.isdisjoint(killers) else ())
        found: list[Group] = []
        for group, aspect in zip(groups, drafted, strict=True):
            inputs = [case.arguments for case in aspect.cases if case in kept]
            is_first = all(other.criterion != group.criterion for other in found)
            if group.helper:
                found.append(group)
            elif is_first and group.criterion in untested:
                some = [own for own in group.inputs if own not in inputs]
                found.append(
                    group._replace(inputs=[*some[:: len(some) // 3 + 1], *inputs], weight=1)
                )
            elif inputs:
                title = _MISSED if group.label == "usual" else group.title
                found.append(group._replace(inputs=inputs, weight=1, title=title))
        return found

    def _note_missed(
        self, mutants: Sequence[Mutant], missed: Sequence[Mutant], groups: Sequence[Group]
    ) -> None:
        if missed:
            note = f"The tests miss {len(missed)} of the model answer's {len(mutants)} mutants."
            if groups:
                note += " cases.py has cases for such slips. Check that the handout asks for them."
            if groups and self._is_weighted:
                note += " They are commented out, since the tests have their own weights."
            self.notes.append(note)

    def _assignment(self, groups: Sequence[Group] = (), cases: str = _NO_CASES) -> Assignment:
        worth = dict.fromkeys(self._in_order(), 0.0)
        for case, criterion in self._criteria.items():
            worth[criterion] = marks.total(
                [worth[criterion], marks.tidy(self._tests[case].weight or 0)]
            )
        texts = {
            CASES_FILE: cases,
            ASSIGNMENT_FILE: rubric_text(
                self._title, groups, tested=worth, packages=self._packages
            ),
            TESTS_FILE: self._entries_text(),
        }
        files = {**self._folder.files, **{name: text.encode() for name, text in texts.items()}}
        return assignment_in(replace(self._folder, files=files))

    def _in_order(self) -> list[str]:
        members = self._members()
        used = dict.fromkeys(self._criteria.values())
        return [
            *(name for name in members if name in used),
            *(name for name in used if name not in members),
        ]

    def _entries_text(self) -> str:
        lines, path = [_HEAD], ""
        for case, test in self._tests.items() if self._criteria else ():
            if case.module != path:
                path = case.module
                lines.append(f"\n[{json.dumps(path.removeprefix(TESTS_FOLDER))}]\n")
            entry = Entry(
                self._criteria.get(case, OFF), self._weight_of(case), self._is_hidden(case)
            )
            given = [
                f"{key} = {json.dumps(value)}"
                for key, value in entry._asdict().items()
                if value != Entry._field_defaults.get(key)
            ]
            value = f"{{ {', '.join(given)} }}" if given[1:] else json.dumps(entry.criterion)
            why = (
                f"   # It {' '.join(self._left_out[case].split())}."
                if case in self._left_out
                else ""
            )
            lines.append(f"{json.dumps(test.name, ensure_ascii=False)} = {value}{why}\n")
        return "".join(lines)

    def _weight_of(self, case: Case) -> int:
        """A whole number, in the same ratio to the others of its criterion as its @weight."""
        if case not in self._criteria or not self._is_weighted:
            return 1
        peers = [
            own for own, criterion in self._criteria.items() if criterion == self._criteria[case]
        ]
        hundredths = {own: max(1, round(100 * (self._tests[own].weight or 0))) for own in peers}
        unit = max(math.gcd(*hundredths.values()), max(hundredths.values()) / MAX_WEIGHT)
        return max(1, round(hundredths[case] / unit))


def _slips_of(assignment: Assignment) -> list[Mutant]:
    return [*mutants_of(assignment), *idle_mutants(assignment)]
