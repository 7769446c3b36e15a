"""Whether an assignment is sound: right answers pass, the starter fails, mutants are caught."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from harness.assignment.cache import NO_CACHE
from harness.assignment.course_tests import entries_in
from harness.assignment.loader import Assignment
from harness.batch.pool import in_pool
from harness.cases.aspect_run import AspectRun
from harness.cases.kind import kind_of
from harness.drafting.free_passes import free_passes
from harness.drafting.inputs import neighbours_of
from harness.drafting.mutants import MutantRunner
from harness.feedback.advice import place_of
from harness.grading.grader import Grader, checked
from harness.grading.mutants import Mutant, coverage_mutants
from harness.grading.validate_answers import call_text
from harness.model.cases import CASES_FILE, Aspect, Case, CaseRun
from harness.model.leeway import EXACT
from harness.model.messages import listed
from harness.model.result import CriterionResult, Status, Student
from harness.model.submission import Submission, SubmittedFile
from harness.model.tests import TESTS_CATCH, TESTS_FILE, TESTS_PASS
from harness.sandbox.protocol import AS_SUBMITTED
from harness.source.notebooks import NOTEBOOK
from harness.values.literals import literal

MAX_NEIGHBOURS = 150  # Of one aspect's inputs, in the search for one that kills a survivor.


class Survivor(NamedTuple):
    mutant: Mutant
    telling_call: str  # A call of one of the cases that would kill it, or nothing.


def problems_in(grader: Grader) -> Iterator[str]:
    assignment = grader.assignment
    yield from _unsteady_cases(assignment)
    folder = assignment.folder
    yield from _unlisted_tests(assignment)
    for free in free_passes(assignment):
        yield (
            f"{folder.place(CASES_FILE)}: {free}, so anyone would earn its marks. Add a case "
            "whose answer is another."
        )
    others = dict.fromkeys(path.split("/")[0] for path in folder.part("correct"))
    for part in ("reference", *(f"correct/{name}" for name in others)):
        submission = _submission(assignment, part)
        if absent := [name for name in assignment.interface.files if name not in submission.files]:
            yield f"{folder.place(part)} has no {listed(absent)}. Add it, or take the folder out."
            continue
        has_tests = assignment.rubric.options.tests in submission.files
        for criterion in grader.grade(submission).criteria:
            if criterion.id in (TESTS_PASS, TESTS_CATCH) and not has_tests:
                continue
            is_doubted = criterion.status is Status.REVIEW and criterion.aspects
            if criterion.status in (Status.FAIL, Status.ERROR) or is_doubted:
                yield f"{folder.place(part)} does not pass {criterion.id}{_why(criterion)}"
    if folder.python_in("starter"):
        by_cases = {aspect.criterion for aspect in assignment.aspects}
        for criterion in grader.grade(_submission(assignment, "starter")).criteria:
            if criterion.id in by_cases and criterion.score > 0:
                earned = listed(
                    [f'"{aspect.title}"' for aspect in criterion.aspects if aspect.score], 3
                )
                yield (
                    f"{folder.place('starter')} earns {criterion.score} for {criterion.id}, by "
                    f"{earned}. Make that case look at what unfinished work gets wrong."
                )


def _unlisted_tests(assignment: Assignment) -> Iterator[str]:
    entries = entries_in(assignment.folder)
    paths = list(dict.fromkeys(path for path, _ in entries))
    if not paths:
        return
    with MutantRunner(assignment) as runner:
        for path in paths:
            names = [test.name for test in runner.tests_in(path)[0]]
            if unlisted := [f'"{name}"' for name in names if (path, name) not in entries]:
                yield (
                    f"{assignment.folder.place(TESTS_FILE)} lacks {listed(unlisted)}, of {path}. "
                    'Give each its criterion, or "off".'
                )


def _submission(assignment: Assignment, part: str) -> Submission:
    student, names = Student(part, part), assignment.interface.files
    if part in assignment.folder.files and len(names) == 1:  # A loose file in correct/.
        return Submission(
            student, {names[0]: SubmittedFile(assignment.folder.files[part], names[0])}
        )
    folder, files = assignment.folder, assignment.folder.python_in(part)
    texts = {n: folder.code(f"{part}/{n}") if n.endswith(NOTEBOOK) else files[n] for n in files}
    return Submission(student, {name: SubmittedFile(text, name) for name, text in texts.items()})


def _why(criterion: CriterionResult) -> str:
    missed = [aspect.title for aspect in criterion.aspects if aspect.status is not Status.PASS]
    text = f' ("{missed[0]}").' if missed else "."
    for finding in [finding for finding in criterion.findings if finding.file or finding.got][:1]:
        text += f" {place_of(finding)}: {finding.message}"
        text += f" Expected {finding.expected}." if finding.expected else ""
        text += f" Got {finding.got}." if finding.got else ""
    return text


def _unsteady_cases(assignment: Assignment) -> Iterator[str]:
    afresh = replace(assignment, answers=None, cache=NO_CACHE)
    first, second = assignment.answers, checked(afresh).answers
    assert first and second
    for aspect in assignment.aspects:
        run = AspectRun(aspect, AS_SUBMITTED, first, second, EXACT)
        for case in aspect.cases:
            again = second.get(case)
            if again is None or run.first_wrong_look(case, again) is not None:
                line = assignment.cases_file.line_of(aspect.name)
                yield (
                    f"{assignment.folder.place(CASES_FILE, line)}: {call_text(aspect, case)} "
                    "is not the same twice. Look at nothing that varies, such as an address."
                )
                break


def survivors_among(
    mutants: list[Mutant], assignment: Assignment, jobs: int, advance: Callable[[], None]
) -> list[Survivor]:
    survivors = []
    for outcome in in_pool(partial(_hunting, assignment), mutants, jobs, lambda _: None):
        advance()
        survivors += [outcome] if outcome else []
    return sorted(survivors, key=lambda survivor: mutants.index(survivor.mutant))


def unrun_lines(
    assignment: Assignment, mutants: list[Mutant], survivors: list[Survivor], jobs: int
) -> list[Mutant]:
    """A stop on each line that no case runs. Only lines with no caught mutant need be tried."""
    caught = set(mutants) - {survivor.mutant for survivor in survivors}
    # In `if done: return`, what is caught may be in the part before the statement.
    stops = [
        stop
        for stop in coverage_mutants(assignment)
        if not any(
            (mutant.file, mutant.mutation.line) == (stop.file, stop.mutation.line)
            and mutant.mutation.column >= stop.mutation.column
            for mutant in caught
        )
    ]
    return missed_among(stops, assignment, jobs)


def missed_among(
    mutants: list[Mutant], assignment: Assignment, jobs: int, by: Sequence[Aspect] = ()
) -> list[Mutant]:
    """Those that no aspect catches, or none of those given."""
    places = [assignment.aspects.index(aspect) for aspect in by or assignment.aspects]
    missed = set(in_pool(partial(_passing, assignment, places), mutants, jobs, lambda _: None))
    return [mutant for mutant in mutants if mutant in missed]


@contextlib.contextmanager
def _passing(
    assignment: Assignment, places: list[int]
) -> Iterator[Callable[[Mutant], Mutant | None]]:
    with MutantRunner(assignment) as runner:
        answers, aspects = assignment.answers or {}, [assignment.aspects[at] for at in places]
        yield lambda mutant: None if runner.killers(mutant, aspects, answers) else mutant


@contextlib.contextmanager
def _hunting(assignment: Assignment) -> Iterator[Callable[[Mutant], Survivor | None]]:
    with MutantRunner(assignment) as runner:
        answers = assignment.answers or {}
        nearby: dict[str, tuple[list[Aspect], dict[Case, CaseRun]]] = {}

        def try_one(mutant: Mutant) -> Survivor | None:
            if runner.killers(mutant, assignment.aspects, answers):
                return None
            if mutant.criterion not in nearby:
                nearby[mutant.criterion] = _nearby(runner, mutant.criterion)
            found = runner.killers(mutant, *nearby[mutant.criterion], every=True)
            calls = [call_text(aspect, case) for aspect, case in found]
            return Survivor(mutant, min(calls, key=len, default=""))

        yield try_one


def _nearby(runner: MutantRunner, criterion: str) -> tuple[list[Aspect], dict[Case, CaseRun]]:
    """The criterion's aspects, with inputs near their own that the reference accepts."""
    members = runner.assignment.interface.members
    aspects = []
    for aspect in runner.assignment.aspects:
        is_its = aspect.subject == criterion or not {aspect.subject, criterion} & members.keys()
        if (
            is_its
            and aspect.is_script
            and kind_of(aspect, runner.assignment.answers or {}).is_stepwise
        ):
            near = {
                literal(arguments): Case.of(case.function, arguments)
                for case in aspect.cases
                for arguments in islice(neighbours_of(case.arguments), MAX_NEIGHBOURS)
            }
            shortest = sorted(near, key=len)[:MAX_NEIGHBOURS]
            aspects.append(replace(aspect, cases=tuple(map(near.__getitem__, shortest))))
    runs = runner.answers_to(case for aspect in aspects for case in aspect.cases)
    sound = [replace(a, cases=tuple(c for c in a.cases if not runs[c].faults)) for a in aspects]
    return sound, runs
