"""Grading one submission, from its files to its result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from types import CodeType
from typing import Any

from harness.judge.answers import Answers, load_answers, start_recording
from harness.judge.behaviour import Scorer
from harness.judge.blame import Inquiry
from harness.judge.failures import cause_of, failed_result, our_bug
from harness.judge.presence import find_members
from harness.judge.prying import find_prying
from harness.judge.quoting import quoted
from harness.model import marks
from harness.model.assignment import Assignment
from harness.model.case import Case, Observation, Probe, Step
from harness.model.flags import Flag
from harness.model.inspection import Evidence, Verdict
from harness.model.result import CriterionResult, Finding, Result, Status
from harness.model.rubric import Rubric
from harness.model.source import Source
from harness.model.submission import Submission
from harness.run.runner import AS_SUBMITTED, SURVEY, Runner, Workshop
from harness.source.read import read_source


class Grader:
    """Holds what all submissions share. Use it from one thread, and close it."""

    def __init__(
        self,
        assignment: Assignment,
        rubric: Rubric,
        course_starter: bytes | None = None,
        recorded_answers: str | None = None,
    ) -> None:
        self.assignment = assignment
        self.rubric = rubric
        self._starter = read_source("starter", course_starter) if course_starter else None
        self._workshop = Workshop(assignment)
        self.answers: Callable[[], Answers]
        if assignment.solution:
            self.answers = start_recording(self._workshop, assignment.solution.files)
        else:
            self.answers = cache(partial(load_answers, self._workshop, recorded_answers or ""))

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._workshop.launcher.close()

    @cached_property
    def _reference(self) -> CodeType | None:
        solution = self.assignment.solution
        if solution is None:
            return None
        return read_source("reference", solution.files[self.assignment.library]).code

    def _graft_supplies(self, sources: Mapping[str, Source]) -> dict[str, Any]:
        catching = {name: source.try_blocks() for name, source in sources.items()}
        return {"reference": self._reference, "catching": catching}

    def grade(self, submission: Submission, with_cases: bool = False) -> Result:
        """`with_cases` also keeps the outcome of every single case."""
        sources = {name: read_source(name, file.data) for name, file in submission.files.items()}
        layers: tuple[str, ...] = ()
        try:
            if sources:
                criteria, layers = self._judge(submission, sources, with_cases)
            else:
                criteria = list(map(self._not_submitted, self.rubric.criterion_ids))
        except OSError:
            raise  # A full disk is not a verdict on this submission, and must not be stored as one.
        except Exception as error:
            return failed_result(submission, self.rubric, cause_of(error))
        notes = [*submission.problems, *find_prying(sources.values())]
        for name in (self.assignment.library, self.assignment.program):
            if sources and name not in sources:
                notes.append(Finding(f"There is no {name}.", kind=Flag.MISSING_FILE))
        statuses = {criterion.status for criterion in criteria}
        flags = {note.kind for note in notes}
        flags.update(status.value for status in statuses & {Status.REVIEW, Status.ERROR})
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
            layers,
        )

    def _judge(
        self, submission: Submission, sources: Mapping[str, Source], with_cases: bool
    ) -> tuple[list[CriterionResult], tuple[str, ...]]:
        assignment, answers = self.assignment, self.answers
        codes = {assignment.library: compile("", assignment.library, "exec")}
        codes |= {name: source.code for name, source in sources.items()}
        names = submission.import_names(assignment.library)
        set_aside = [
            slip.function or "" for source in sources.values() for slip in source.set_aside
        ]
        runner = Runner(
            self._workshop, codes, names, set_aside, lambda: self._graft_supplies(sources)
        )
        try:
            survey = runner.run_one(SURVEY).observations
            presence = find_members(assignment, sources, (survey and survey[0]) or {})
            runner.unwritten = list(presence.absent)
            inquiry = Inquiry(assignment, answers, runner, presence.absent)
            behaviour = Scorer(assignment, sources, presence, inquiry, with_cases).score_all(
                self.rubric
            )

            def experiment(
                probe: Probe, *arguments: Any, repaired: bool = False, sparing: str = ""
            ) -> Observation:
                grafts = inquiry.repairs(sparing) if repaired else AS_SUBMITTED
                run = runner.run_one(Case((Step("", probe, arguments),)), grafts)
                return (run.observations and run.observations[0]) or {}

            evidence = Evidence(
                submission,
                sources,
                self.rubric.thresholds,
                behaviour,
                experiment,
                tuple(member for member in assignment.members if member in inquiry.blamed),
                assignment.solution is not None,
                self._starter,
            )
            criteria = [self._conclude(name, evidence) for name in self.rubric.criterion_ids]
            return criteria, runner.layers
        finally:
            runner.close()

    def _conclude(self, criterion: str, evidence: Evidence) -> CriterionResult:
        inspection = self.assignment.inspections.get(criterion)
        if inspection is None:
            return evidence.behaviour[criterion]
        try:
            return self._from_verdict(criterion, inspection(evidence))
        except OSError:
            raise
        except Exception as error:
            return our_bug(criterion, self.rubric, cause_of(error))

    def _from_verdict(self, criterion: str, verdict: Verdict) -> CriterionResult:
        worth = self.rubric.marks.get(criterion, 0)
        loss = verdict.lost * self.rubric.deductions.get(criterion, worth)
        if verdict.at_most is not None:
            loss = min(loss, verdict.at_most)
        score = marks.total([worth, -loss])
        if verdict.waits_for:
            status, score = Status.BLOCKED, 0
        elif verdict.lost:
            status = Status.FAIL
        else:
            status = Status.REVIEW if verdict.doubtful else Status.PASS
        return CriterionResult(
            criterion, status, score, worth, verdict.findings, (), verdict.todo, verdict.waits_for
        )

    def _not_submitted(self, criterion: str) -> CriterionResult:
        if criterion in self.rubric.deductions:
            return CriterionResult(criterion, Status.PASS, 0, 0)
        finding = Finding("There was no code to grade.", kind="no code")
        return CriterionResult(criterion, Status.FAIL, 0, self.rubric.marks[criterion], (finding,))
