"""Running a student's file of tests: on their own code, the reference, and each faulty version."""

from collections.abc import Mapping, Sequence
from types import CodeType

from harness.assignment.course_tests import definition_of
from harness.assignment.loader import Assignment
from harness.cases.tests import failed_in, has_passed
from harness.feedback.own_test_notes import own_failure
from harness.grading.faulty_versions import FaultyVersion
from harness.grading.recorded_answers import import_limits, reference_job
from harness.model.cases import Case, CaseRun, Seen
from harness.model.required_interface import module_name
from harness.model.source import Source
from harness.model.tests import (
    LOOSE_PREFIX,
    OWN_FOLDER,
    TESTS_PASS,
    OwnTest,
    OwnTestRuns,
    case_for,
    listing_of,
)
from harness.sandbox.process import Launcher
from harness.sandbox.protocol import Job, Limits
from harness.sandbox.runner import Runner
from harness.source.test_code import compile_tests

MAX_TESTS, MAX_RUNAWAYS = 300, 3


class OwnTestRunner:
    def __init__(self, assignment: Assignment, launcher: Launcher, tests: Source) -> None:
        self._assignment, self._launcher, self._tests = assignment, launcher, tests
        self._path = OWN_FOLDER + tests.name
        modules = set(map(module_name, assignment.interface.files))
        code = compile_tests(tests.tree, tests.text, self._path, modules, is_own=True)
        self._codes: Mapping[str, CodeType] = {self._path: code}

    def runs(self, own: Job, versions: Sequence[FaultyVersion]) -> OwnTestRuns:
        found = OwnTestRuns()
        if TESTS_PASS in self._assignment.rubric.marks:
            listing, runs = self._run_all(own)
            tests = [self._own_test(case, run, is_shown=True) for case, run in runs.items()]
            problem = None if runs else own_failure(self._tests, "", listing, failed_in(listing))
            found = OwnTestRuns(tests, problem=problem)
        if versions:
            _, runs = self._run_all(self._reference({}))
            passing = {case: run for case, run in runs.items() if has_passed(run)}
            tests = [self._own_test(case, run, is_shown=False) for case, run in runs.items()]
            wrong = {test.line for test in tests if not test.passes and test.line}
            faults = [(own.functions, self._catch(own, passing, wrong)) for own in versions]
            found = found._replace(on_reference=tests, faults=faults)
        return found

    def _reference(self, changed: Mapping[str, Source]) -> Job:
        """Without its text, by which a test could tell one version from another."""
        job = reference_job(self._assignment, changed)
        return job._replace(texts=dict.fromkeys(job.texts, "\n"))

    def _runner(self, job: Job, limits: Mapping[Case, Limits]) -> Runner:
        usual, members = import_limits(self._assignment), self._assignment.interface.members
        job = job._replace(tests=self._codes)
        return Runner(self._launcher, job, lambda case: limits.get(case, usual), members)

    def _run_all(self, job: Job) -> tuple[CaseRun, dict[Case, CaseRun]]:
        with self._runner(job, {}) as runner:
            listing = runner.run_one(listing_of(self._path))
            said = [seen.value for seen in listing.observations[:1] if seen.kind == Seen.VALUE]
            rows = said[0][:MAX_TESTS] if said and type(said[0]) is list else []
            names = (row[0] for row in rows if type(row) is tuple and row and type(row[0]) is str)
            runs: dict[Case, CaseRun] = {}
            for position, name in enumerate(filter(None, names)):
                case = case_for(self._path, name, position)
                has_time = sum(run.has_run_away for run in runs.values()) < MAX_RUNAWAYS
                runs[case] = runner.run_one(case) if has_time else CaseRun()
        return listing, runs

    def _catch(
        self, version: FaultyVersion, passing: Mapping[Case, CaseRun], wrong: set[int]
    ) -> bool:
        """A loose `assert` at one of the `wrong` lines may stop the file before a right one."""
        usual = import_limits(self._assignment)
        limits = {
            case: usual._replace(steps=usual.steps + 20 * run.steps, extra_steps=0, slow_steps=0)
            for case, run in passing.items()
        }
        with self._runner(self._reference(version.sources), limits) as runner:
            failures = (run for run in map(runner.run_one, passing) if not has_passed(run))
            return any(wrong.isdisjoint(fault.line for fault in run.faults) for run in failures)

    def _own_test(self, case: Case, run: CaseRun, is_shown: bool) -> OwnTest:
        """A worker that held the reference is trusted for no word that is not in the file."""
        source, name = self._tests, case.function.partition("[")[0]
        number = name.removeprefix(LOOSE_PREFIX)
        function = definition_of(source.tree, name)
        line = function.lineno if function else 0
        if number.isdecimal() and len(number) < 7 and "assert" in source.code_at(int(number)):
            name, line = f"the `assert` at line {number}", int(number)
        else:
            name = f"`{function.name}`" if function else "a test"
            name += ", with some of its parameters," * ("[" in case.function and not is_shown)
        passes = has_passed(run)
        finding = (
            own_failure(source, name, run, failed_in(run)) if is_shown and not passes else None
        )
        return OwnTest(
            name,
            line,
            passes,
            any(seen.kind == Seen.PASSED and seen.snapshot for seen in run.observations),
            finding,
        )
