"""One upload's way, from its files to its result. Start reading at `Grader._grade_reading`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

from harness.assignment.loader import Assignment
from harness.blame.diagnosis import diagnose
from harness.blame.missing_members import find_members
from harness.blame.trials import Trials
from harness.cases.kind import programs_of
from harness.checks.evidence import evidence_of
from harness.checks.verdicts import run_checks
from harness.feedback.faults import idle_cell_notes
from harness.feedback.result import worded_result
from harness.grading.faulty_versions import faulty_versions
from harness.grading.other_work import may_be_other_work, without_other_work
from harness.grading.own_test_runs import OwnTestRunner
from harness.grading.recorded_answers import answers_of, import_limits, launcher_of, limits_by_case
from harness.locate.locator import find_faulty_lines
from harness.locate.other_answers import OtherAnswers
from harness.marks.criteria import empty_result, failed_result, mark_criteria
from harness.marks.holding import reasons_to_hold
from harness.marks.scorer import score_cases
from harness.marks.weights import resting_on
from harness.model.cases import IMPORT_CASE, Case
from harness.model.grader_errors import cause_of
from harness.model.result import Result
from harness.model.source import Source
from harness.model.submission import Submission
from harness.model.tests import TESTS_CATCH, OwnTestRuns
from harness.sandbox.process import CAN_FORK
from harness.sandbox.protocol import Job, Limits, by_observed_text
from harness.sandbox.runner import Runner, job_for
from harness.source.read import read_source
from harness.source.uploaded_code import UploadedCode, fit_to_interface, readings_of


class Grader:
    """Holds what all submissions share. Use it from one thread, and close it.

    Making one runs the reference if that has not been done, and so refuses a wrong assignment.
    """

    def __init__(
        self,
        assignment: Assignment,
        forking: bool = CAN_FORK,
        locating: bool = True,
        classmates: Sequence[Mapping[str, bytes]] = (),
    ) -> None:
        """The files of `classmates` help to find faulty lines, and never bear on a mark."""
        reference = assignment.reference if assignment.has_reference else {}
        self._other_answers = OtherAnswers(reference, classmates)
        self._locating = locating
        self.assignment, self.rubric = assignment, assignment.rubric
        self._launcher = launcher_of(assignment, forking)
        try:
            assignment.answers = assignment.answers or answers_of(assignment, self._launcher)
            is_catching = TESTS_CATCH in self.rubric.marks
            self._faulty = faulty_versions(assignment, self._launcher) if is_catching else []
        except BaseException:
            self.close()
            raise
        self._answers = assignment.answers
        self._leavers = [case for case, answer in self._answers.items() if answer.left_state]
        self._launcher.answers = by_observed_text(self._answers.values())
        self._limits = limits_by_case(assignment, self._answers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._launcher.close()

    def grade(self, submission: Submission, with_cases: bool = False) -> Result:
        """`with_cases` also keeps the outcome of every single case."""
        if not submission.files:
            return empty_result(submission, self.rubric)
        readings = readings_of(submission, self.assignment.starters_with_gaps)
        results = (self._attempt(submission, reading, with_cases) for reading in readings)
        # Where damage can be undone in several ways, the student meant the one that works.
        best = max(results, key=lambda result: result.score)
        again = partial(self.grade, with_cases=with_cases)
        result = without_other_work(best, submission, self.assignment, again)
        # Marks went into choosing what to grade.
        if result.criteria and (len(readings) > 1 or may_be_other_work(submission)):
            first, *rest = result.criteria
            result = replace(result, criteria=(resting_on(first, self.rubric.criterion_ids), *rest))
        return result

    def _attempt(
        self, submission: Submission, reading: Sequence[Source], with_cases: bool
    ) -> Result:
        try:
            return self._grade_reading(submission, reading, with_cases)
        except OSError:
            raise  # A full disk is not a verdict on this submission, and must not be stored as one.
        except Exception as error:
            return failed_result(submission, self.rubric, cause_of(error))

    def _grade_reading(
        self, submission: Submission, reading: Sequence[Source], with_cases: bool
    ) -> Result:
        assignment, interface, rubric = self.assignment, self.assignment.interface, self.rubric
        # source: the code as the student meant it.
        code = fit_to_interface(submission, reading, interface, rubric.options.allowed_imports)
        own_tests = self._own_tests(code)
        # sandbox: a confined worker imports it.
        with self.runner_for(submission, code.sources, code.aliases) as runner:
            imported = runner.run_one(IMPORT_CASE)
            # blame: what is written, how its cases go, and which members are at fault.
            members = find_members(interface, code, imported, self._programs)
            trials = Trials(runner, self._answers, assignment.leeway, imported)
            diagnosis = diagnose(assignment, code, members, trials)
            # marks: what the cases earn. It comes this early because a check may read it.
            by_cases, failing = score_cases(assignment, code, diagnosis, with_cases)
            # checks: rules, style, own tests, and the author's judges.
            evidence = evidence_of(assignment, code, diagnosis, by_cases, own_tests)
            verdicts = run_checks(evidence, assignment.hooks.judges)
            # locate: the faulty line of each criterion that failed.
            wanted = failing if self._locating else {}
            lines = find_faulty_lines(
                assignment, code.sources, diagnosis, wanted, self._other_answers
            )
        # marks: every criterion's, and whether a person must look.
        criteria = mark_criteria(rubric, by_cases, verdicts, lines)
        notes = [*verdicts.notes, *reasons_to_hold(assignment, code, criteria)]
        # feedback: the result, in words.
        notes += idle_cell_notes(imported.failed_cells, code.sources, criteria)
        result = worded_result(interface, code, criteria, lines, notes, self._programs_by_criterion)
        return replace(result, confinement=runner.guards)

    def runner_for(
        self,
        submission: Submission,
        sources: Mapping[str, Source],
        aliases: Mapping[str, Mapping[str, str]],
        limits: Callable[[Case], Limits] | None = None,
    ) -> Runner:
        usual = import_limits(self.assignment)
        return Runner(
            self._launcher,
            self._job(submission, sources)._replace(renamed=aliases),
            limits or (lambda case: self._limits.get(case, usual)),
            self.assignment.interface.members,
            self.assignment.stand_in_code,
            self._leavers,
        )

    def _job(self, submission: Submission, sources: Mapping[str, Source]) -> Job:
        interface = self.assignment.interface
        every = {name: sources.get(name) or read_source(name, b"") for name in interface.files}
        helpers = {name: own for name, own in sources.items() if name != self.rubric.options.tests}
        job = job_for(every | helpers, interface, submission.import_names)
        return job._replace(import_work=self._answers[IMPORT_CASE].work)

    def _own_tests(self, code: UploadedCode) -> OwnTestRuns:
        tests = code.sources.get(self.rubric.options.tests)
        if not tests or not self.assignment.needs_pytest:
            return OwnTestRuns()
        own = self._job(code.submission, code.sources)
        return OwnTestRunner(self.assignment, self._launcher, tests).runs(own, self._faulty)

    @cached_property
    def _programs(self) -> dict[str, list[str]]:
        """For each subject whose every aspect runs a program: those programs."""
        run_by: dict[str, list[list[str]]] = {}
        for aspect in self.assignment.aspects:
            files = [program.file for program in programs_of(aspect, self._answers)]
            run_by.setdefault(aspect.subject, []).append(files)
        return {name: sorted(set().union(*files)) for name, files in run_by.items() if all(files)}

    @cached_property
    def _programs_by_criterion(self) -> dict[str, list[str]]:
        aspects = self.assignment.aspects
        return {aspect.criterion: self._programs.get(aspect.subject, []) for aspect in aspects}


def checked(assignment: Assignment) -> Assignment:
    """The assignment with its reference's answers. A wrong one is refused."""
    if not assignment.answers:
        assignment.answers = answers_of(assignment)
    return assignment
