"""Grading one submission, from its files to its result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

from harness.assignment.loading import Assignment
from harness.blame.context import BlameContext
from harness.blame.replacements import sparing as spared
from harness.blame.search import find_blame
from harness.blame.trials import Trials
from harness.checks.tampering import find_tampering
from harness.feedback.reporter import Reporter, quoted
from harness.grading.class_mismatches import (
    Unsound,
    find_broken_classes,
    find_renaming,
    find_unread,
)
from harness.grading.judged_criteria import cause_of, concluded, failed_result, not_submitted
from harness.grading.missing_decorators import with_decorators
from harness.grading.missing_members import (
    Presence,
    as_unread,
    demonstrations_in,
    find_members,
    why_no_program,
)
from harness.grading.other_work import may_be_other_work, without_other_work
from harness.grading.recorded_answers import answers_of, import_limits, launcher_of, limits_by_case
from harness.grading.refused_files import refusal_notes, without_impossible_output
from harness.locate.locator import Locator, point_at_lines
from harness.marks.scorer import Scorer
from harness.marks.weights import resting_on
from harness.model.cases import EXPERIMENT, IMPORT_CASE, Aspect, Case, CaseRun
from harness.model.doubts import flag_for
from harness.model.evidence import Evidence
from harness.model.flags import Flag
from harness.model.result import REFUSED_FILE, CriterionResult, Finding, Repair, Result
from harness.model.rubric import RUNS
from harness.model.source import Source
from harness.model.submission import Submission
from harness.sandbox.process import CAN_FORK
from harness.sandbox.protocol import AS_SUBMITTED, PACKAGE, Limits
from harness.sandbox.runner import Runner, job_for
from harness.source.misplaced_code import with_code_in_place
from harness.source.provided_code import changed_members
from harness.source.read import read_source

_IMPORTS = Aspect(RUNS, RUNS, "", "The files can be imported.", (IMPORT_CASE,), view=lambda _: None)


class Grader:
    """Holds what all submissions share. Use it from one thread, and close it.

    Making one runs the reference if that has not been done, and so refuses a wrong assignment.
    """

    def __init__(
        self, assignment: Assignment, forking: bool = CAN_FORK, locating: bool = True
    ) -> None:
        self._locating = locating
        self.assignment, self.rubric = assignment, assignment.rubric
        self._launcher = launcher_of(assignment, forking)
        try:
            assignment.answers = assignment.answers or answers_of(assignment, self._launcher)
        except BaseException:
            self.close()
            raise
        self._answers = assignment.answers
        self._limits = limits_by_case(assignment, self._answers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._launcher.close()

    def grade(self, submission: Submission, with_cases: bool = False) -> Result:
        """`with_cases` also keeps the outcome of every single case."""
        readings = [read_source(name, file.data) for name, file in submission.files.items()]
        ways = max((len(source.other_readings) for source in readings), default=0) + 1
        chosen = (
            [[source, *source.other_readings][: way + 1][-1] for source in readings]
            for way in range(ways)
        )
        results = (
            self._graded(submission, self._as_meant(submission, reading), with_cases)
            for reading in chosen
        )
        # Where damage can be undone in several ways, the student meant the one that works.
        best = max(results, key=lambda result: result.score)
        again = partial(self.grade, with_cases=with_cases)
        result = without_other_work(best, submission, self.assignment, again)
        # Marks went into choosing what to grade.
        if result.criteria and (ways > 1 or may_be_other_work(submission)):
            first, *rest = result.criteria
            result = replace(result, criteria=(resting_on(first, self.rubric.criterion_ids), *rest))
        return result

    def _as_meant(self, submission: Submission, sources: list[Source]) -> dict[str, Source]:
        outline = self.assignment.outline
        importable = {name for file in outline.files for name in submission.import_names(file)}
        importable.update(outline.given_modules, self.rubric.options.allowed_imports)
        return with_code_in_place({source.name: source for source in sources}, outline, importable)

    def _graded(
        self, submission: Submission, sources: Mapping[str, Source], with_cases: bool
    ) -> Result:
        notes = [*submission.problems, *find_tampering(sources.values())]
        guards: tuple[str, ...] = ()
        repairs: dict[str, Repair] = {}
        try:
            if sources:
                sources, undecorated = with_decorators(self.assignment.outline, sources)
                aliases, renaming = find_renaming(self.assignment.outline, sources)
                broken = find_broken_classes(self.assignment.outline, sources)
                notes += [*renaming, *broken.values()]
                doubts = Unsound(bool(renaming), frozenset(broken), undecorated)
                with self.runner_for(submission, sources, aliases) as runner:
                    criteria, repairs = self._judge(submission, sources, runner, doubts, with_cases)
                guards = runner.guards
                notes += find_unread(self.assignment.outline, sources, criteria)
                criteria = without_impossible_output(criteria, self._programs_run, sources)
                notes[:0] = refusal_notes(sources, criteria)
            else:
                criteria = [not_submitted(name, self.rubric) for name in self.rubric.criterion_ids]
        except OSError:
            raise  # A full disk is not a verdict on this submission, and must not be stored as one.
        except Exception as error:
            return failed_result(submission, self.rubric, cause_of(error))
        for name in self.assignment.outline.files:
            if sources and name not in sources and not submission.is_unreadable:
                notes.append(Finding(f"There is no {name}.", kind=Flag.MISSING_FILE))
        flags = {note.kind for note in notes} - {REFUSED_FILE}
        flags.update(
            flag
            for criterion in criteria
            if not criterion.is_manual and (flag := flag_for(criterion))
        )
        return Result(
            submission.student,
            tuple(
                replace(criterion, findings=quoted(criterion.findings, sources))
                if criterion.findings
                else criterion
                for criterion in criteria
            ),
            tuple(sorted(map(str, flags))),
            quoted(notes, sources),
            {name: file.uploaded_as for name, file in submission.files.items()},
            guards,
            repairs,
        )

    def runner_for(
        self,
        submission: Submission,
        sources: Mapping[str, Source],
        aliases: Mapping[str, Mapping[str, str]],
        limits: Callable[[Case], Limits] | None = None,
    ) -> Runner:
        outline, usual = self.assignment.outline, import_limits(self.assignment)
        every = {name: sources.get(name) or read_source(name, b"") for name in outline.files}
        return Runner(
            self._launcher,
            job_for(every, outline, submission.import_names)._replace(renamed=aliases),
            limits or (lambda case: self._limits.get(case, usual)),
            outline.members,
            self.assignment.stand_in_code,
        )

    @cached_property
    def _programs(self) -> dict[str, list[str]]:
        """For each subject whose every aspect runs a program: those programs."""
        run_by: dict[str, list[list[str]]] = {}
        for aspect in self.assignment.aspects:
            files = [
                program.file for case in aspect.cases for program in self._answers[case].programs
            ]
            run_by.setdefault(aspect.subject, []).append(files)
        return {name: sorted(set().union(*files)) for name, files in run_by.items() if all(files)}

    @cached_property
    def _programs_run(self) -> dict[str, list[str]]:
        """The same, by criterion."""
        return {
            aspect.criterion: self._programs.get(aspect.subject, [])
            for aspect in self.assignment.aspects
        }

    def _presence(self, sources: Mapping[str, Source], imported: CaseRun) -> Presence:
        survey = imported.observations[0].value if imported.observations else None
        presence = find_members(self.assignment.outline, sources, survey)
        for subject, files in self._programs.items():
            # How a program is divided into functions is free, if no case calls them.
            presence.absent.pop(subject, None)
            presence.misdeclared.pop(subject, None)
            reasons = [why_no_program(file, sources.get(file)) for file in files]
            if reasons[0] and all(reasons):
                presence.absent[subject] = reasons[0]
        return presence

    def _judge(
        self,
        submission: Submission,
        sources: Mapping[str, Source],
        runner: Runner,
        unsound: Unsound,
        with_cases: bool,
    ) -> tuple[list[CriterionResult], dict[str, Repair]]:
        assignment, outline = self.assignment, self.assignment.outline
        has_reference, starter = bool(assignment.reference), assignment.exact_starter
        imported = runner.run_one(IMPORT_CASE)
        presence = self._presence(sources, imported)
        presence.misdeclared |= unsound.undecorated
        if submission.is_unreadable:
            presence.absent = {
                name: as_unread(finding) for name, finding in presence.absent.items()
            }
        aspects = (*assignment.aspects, _IMPORTS)
        untried = changed_members(outline, starter, sources).keys() - {a.subject for a in aspects}
        present = [aspect for aspect in aspects if aspect.subject not in presence.absent]
        trials = Trials(runner, self._answers, self.rubric.options.tolerance, imported)
        tools = BlameContext.of(outline, sources, trials, presence.functions, has_reference)
        unwritten = {*presence.absent, *untried}
        blame = find_blame(tools, present, unwritten, demonstrations_in(outline, sources))
        reporter = Reporter(assignment, sources, presence.places, blame, trials)
        scorer = Scorer(assignment, presence, blame, trials, reporter, unsound, with_cases)

        def experiment(
            function: Callable[..., Any], *arguments: Any, repaired: bool = False, sparing: str = ""
        ) -> Any:
            module = function.__module__
            module = (
                module if module.startswith("harness.") else f"{PACKAGE}.{module.split('.')[-1]}"
            )
            case = Case.of(function.__name__, arguments, EXPERIMENT, module)
            stand_ins = AS_SUBMITTED
            if repaired and has_reference:
                stand_ins = tools.stand_ins(spared(sparing, blame.replacements), sparing)
            run = runner.run_one(case, stand_ins)
            return run.observations[0].value if run.observations else None

        at_fault = tuple(member for member in outline.members if not blame.is_cleared(member))
        evidence = Evidence(
            submission,
            sources,
            outline,
            self.rubric,
            starter,
            scorer.score_all(aspects),
            experiment,
            at_fault,
            has_reference,
        )
        criteria = {
            name: concluded(name, evidence, assignment.hooks) for name in self.rubric.criterion_ids
        }
        # Last, so that nothing an edited function does can reach a verdict.
        locator = Locator(outline, sources, runner, reporter)
        failing = scorer.failing if self._locating else {}
        repairs = point_at_lines(criteria, failing, locator, self.rubric)
        return list(criteria.values()), repairs


def checked(assignment: Assignment, afresh: bool = False) -> Assignment:
    """The assignment with its reference's answers. A wrong one is refused."""
    if afresh or not assignment.answers:
        assignment.answers = answers_of(assignment, afresh=afresh)
    return assignment
