"""The reference's answers, which are recorded once and set each case's step budget."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from harness.assignment.course_tests import data_of_tests
from harness.assignment.folder import Folder
from harness.assignment.hiding import files_without_hidden
from harness.assignment.loader import Assignment
from harness.grading.validate_answers import validate_answers
from harness.model.cases import IMPORT_CASE, Case, CaseRun, Seen
from harness.model.dialogue import Ending
from harness.model.required_interface import module_name
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.source import Source
from harness.sandbox.process import CAN_FORK, Launcher
from harness.sandbox.protocol import AS_SUBMITTED, Job, Limits, Setup
from harness.sandbox.runner import Runner, job_for

Answers = Mapping[Case, CaseRun]
BASE_STEPS, STATEMENT_STEPS = 20_000, 150_000
MAX_STEPS = 15_000_000  # About four times what a sort of 50 items in n**4 steps takes.
MAX_REFERENCE_STEPS = 5_000_000
MAX_REFERENCE_WORK = 10_000_000
_SHARED: dict[int, dict[str, Launcher]] = {}  # By process, since a pool's are forked from this.


def limits_for(assignment: Assignment, answer: CaseRun) -> Limits:
    """Slow but finite is right: where the reference takes n steps, a student may take 2n²."""
    options, steps = assignment.rubric.options, answer.steps
    printing = frozenset(seen.line for seen in answer.observations if seen.kind == Seen.PRINTED)
    # What the reference leaves to Python, as a sort, takes no steps, so the answer's size counts.
    size = steps if options.slow else max(steps, len(str(answer.observations)) // 5)
    extra, slow = options.steps, min(200 * size + 2 * size**2, MAX_STEPS)
    if not options.slow:
        extra, slow = max(extra, slow), 0
    raised = frozenset(told.error for told in answer.dialogues if told.ending == Ending.RAISED)
    bounds = tuple(told.bounds for told in answer.dialogues)
    return Limits(
        BASE_STEPS + 10 * steps,
        extra,
        slow,
        printing,
        raised=raised,
        bounds=bounds,
        work=answer.work,
    )


def limits_by_case(assignment: Assignment, answers: Answers) -> dict[Case, Limits]:
    subjects: dict[Case, set[str]] = {}
    for aspect in assignment.aspects:
        for case in aspect.cases:
            subjects.setdefault(case, set()).add(aspect.subject)
    return {
        case: limits_for(assignment, answer)._replace(subjects=frozenset(subjects.get(case, ())))
        for case, answer in answers.items()
    }


def import_limits(assignment: Assignment) -> Limits:
    options = assignment.rubric.options
    return Limits(STATEMENT_STEPS, options.steps, MAX_STEPS if options.slow else 0)


def launcher_of(assignment: Assignment, forking: bool = CAN_FORK) -> Launcher:
    setup, environment = partial(_setup_of, assignment, forking), assignment.environment
    shared = _SHARED.get(os.getpid())
    if shared is None or not environment.packages:
        return Launcher(environment, forking, setup)
    own = setup()
    key = repr((environment.packages, own.tests is None, sorted(own.files), sorted(own.modules)))
    if key not in shared:
        shared[key] = Launcher(environment, forking, lambda: own)
    return shared[key].lent_for(own)


@contextmanager
def sharing_launchers() -> Iterator[None]:
    """A draft tries dozens of assignments, and must not import its packages for each."""
    shared = _SHARED[os.getpid()] = {}
    try:
        yield
    finally:
        del _SHARED[os.getpid()]
        for launcher in shared.values():
            launcher.close()


def _setup_of(assignment: Assignment, forking: bool) -> Setup:
    options = assignment.rubric.options
    return Setup(
        forking,
        assignment.environment,
        assignment.interface,
        assignment.scripts,
        assignment.modules,
        {**data_of_tests(assignment.folder), **assignment.folder.part("files")},
        options.slow,
        options.sample,
        import_limits(assignment),
        assignment.leeway,
        assignment.tests if assignment.needs_pytest else None,
        *_hidden_in(assignment),
    )


def _hidden_in(assignment: Assignment) -> tuple[frozenset[str], frozenset[Case]]:
    """A visible case finds only the kit's files, or its feedback could show the others.

    pytest may read any file while it collects the tests, so with it all are always there.
    """
    aspects, folder = assignment.aspects, assignment.folder
    cases = frozenset(case for aspect in aspects for case in aspect.hidden)
    if not cases or assignment.needs_pytest:
        return frozenset(), frozenset()
    kept = files_without_hidden(folder.files, aspects)
    return frozenset(name for name in folder.part("files") if f"files/{name}" not in kept), cases


def answers_of(assignment: Assignment, launcher: Launcher | None = None) -> Answers:
    """The reference is run only if the cache lacks its answers."""

    def recorded() -> Answers:
        with nullcontext(launcher) if launcher else closing(launcher_of(assignment)) as running:
            return _record_answers(assignment, running)

    # This has the cases themselves, since `each` may draw on what lies outside the folder.
    prepared = replace(assignment.prepared(), rubric=assignment.rubric.unweighted(), answers=None)
    texts = {path: data for path, data in prepared.files.items() if path != ASSIGNMENT_FILE}
    inputs = replace(prepared, files={}), Folder("", texts).digest, assignment.environment
    return assignment.cache.data(("answers", *inputs), recorded)


def reference_job(assignment: Assignment, changed: Mapping[str, Source] = {}) -> Job:
    """`changed` are files that take the place of the reference's own."""
    sources = {
        file: changed.get(file) or assignment.reference[file] for file in assignment.interface.files
    }
    job = job_for(sources, assignment.interface, lambda file: [module_name(file)])
    imported = (assignment.answers or {}).get(IMPORT_CASE)
    return job._replace(import_work=imported.work if imported else 0)


def _record_answers(assignment: Assignment, launcher: Launcher) -> Answers:
    """Raises an InputError for a case that the reference fails, or that shows nothing."""
    job = reference_job(assignment)._replace(is_reference=True)
    counting = job._replace(counts_work=True, import_work=MAX_REFERENCE_WORK)
    answers: dict[Case, CaseRun] = {}
    listening: dict[Case, frozenset[int]] = {}
    work: dict[Case, int] = {}

    def limits(case: Case) -> Limits:
        steps = max(MAX_REFERENCE_STEPS, assignment.rubric.options.steps)
        own = work.get(case, MAX_REFERENCE_WORK * has_packages)
        return Limits(steps, printing=listening.get(case), raised=None, work=own)

    groups = [[IMPORT_CASE], *(aspect.cases for aspect in assignment.aspects)]
    members, has_packages = assignment.interface.members, bool(assignment.environment.packages)
    with Runner(launcher, counting if has_packages else job, limits, members) as runner:
        runner.run(groups, AS_SUBMITTED, answers)
        # Only now is it known which lines print. Hear those alone, as a student's run will.
        for case, answer in list(answers.items()):
            work[case] = answer.work
            if (lines := limits_for(assignment, answer).printing) and not answer.faults:
                listening[case] = lines
                del answers[case]
        if not has_packages:
            runner.run(groups, AS_SUBMITTED, answers)
    if has_packages:  # And it must do with half the time that a student will have.
        answers = {}
        with Runner(
            launcher, job._replace(import_work=work[IMPORT_CASE]), limits, members
        ) as runner:
            runner.run(groups, AS_SUBMITTED, answers)
        answers = {case: run._replace(work=work.get(case, 0)) for case, run in answers.items()}
    validate_answers(assignment, answers)
    return answers
