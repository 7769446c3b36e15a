"""What a student's tests are to catch: the author's faulty versions, or else some mutants."""

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from harness.assignment.interface import sources_in
from harness.assignment.loader import Assignment
from harness.cases.aspect_run import AspectRun
from harness.cases.kind import groups_of
from harness.grading.mutants import OTHER_CODE, Mutant, mutants_of
from harness.grading.recorded_answers import limits_for, reference_job
from harness.model.cases import Case, CaseRun
from harness.model.messages import InputError, listed
from harness.model.required_interface import helpers_of
from harness.model.source import Source, usages_in
from harness.sandbox.process import Launcher
from harness.sandbox.protocol import AS_SUBMITTED, Limits
from harness.sandbox.runner import Runner
from harness.source.read import read_source

MAX_MUTANTS = 20


class FaultyVersion(NamedTuple):
    texts: Mapping[str, str]  # The files that differ from the reference's.
    functions: tuple[str, ...]  # Those that students know of, in or under which it is wrong.

    @property
    def sources(self) -> dict[str, Source]:
        return {file: read_source(file, text.encode()) for file, text in self.texts.items()}


def faulty_versions(assignment: Assignment, launcher: Launcher) -> list[FaultyVersion]:
    def found() -> list[FaultyVersion]:
        return list(_written(assignment)) or list(
            islice(_killed(assignment, launcher), MAX_MUTANTS)
        )

    inputs = ("faulty", assignment.folder.digest, assignment.rubric.unweighted())
    if not (versions := assignment.cache.data(inputs, found)):
        raise InputError(
            f'"tests.catch" has nothing to catch. Put a faulty version of the model answer in '
            f"{assignment.folder.place('faulty/NAME')}, or write cases in cases.py."
        )
    return versions


def _written(assignment: Assignment) -> Iterator[FaultyVersion]:
    folder, files = assignment.folder, assignment.interface.files
    for name in dict.fromkeys(path.partition("/")[0] for path in folder.part("faulty")):
        part = f"faulty/{name}"
        sources = sources_in(folder, part)
        if part in folder.files and len(files) == 1 and name.endswith(".py"):
            folder.tree(part)
            sources = {files[0]: read_source(files[0], folder.files[part])}
        changed = {
            file: source
            for file, source in sources.items()
            if file in files and ast.dump(source.tree) != ast.dump(assignment.reference[file].tree)
        }
        if not changed:
            raise InputError(
                f"{folder.place(part)} is no different from the model answer, so no test could "
                f"catch it. It must be a folder with a changed copy of {listed(files)}."
            )
        texts = {file: source.text for file, source in changed.items()}
        yield FaultyVersion(texts, _changed_functions(assignment, changed))


def _changed_functions(assignment: Assignment, changed: Mapping[str, Source]) -> tuple[str, ...]:
    differing = {
        name
        for file, source in changed.items()
        for name, model in assignment.reference[file].functions.items()
        if name not in source.functions or ast.dump(source.functions[name]) != ast.dump(model)
    }
    usages = usages_in(assignment.reference.values())
    public = [name for name in usages if not re.search(r"(^|\.)_(?!_.*__$)", name)]
    known = assignment.interface.written or public
    named = [name for name in known if differing.intersection(helpers_of(name, usages, known))]
    return tuple(named) or (OTHER_CODE,)


def _killed(assignment: Assignment, launcher: Launcher) -> Iterator[FaultyVersion]:
    """Each function takes its turn, and each of its lines."""
    by_place: dict[str, dict[int, list[Mutant]]] = {}
    for mutant in mutants_of(assignment):
        by_place.setdefault(mutant.criterion, {}).setdefault(mutant.mutation.line, []).append(
            mutant
        )
    queues = [_in_turn(list(lines.values())) for lines in by_place.values()]
    for mutant in _in_turn(queues):
        sources = mutant.applied_to(assignment)
        if _is_killed(assignment, launcher, sources):
            yield FaultyVersion({mutant.file: sources[mutant.file].text}, (mutant.criterion,))


def _in_turn(queues: list[list[Mutant]]) -> list[Mutant]:
    return [mutant for turn in zip_longest(*queues) for mutant in turn if mutant]


def _is_killed(assignment: Assignment, launcher: Launcher, sources: Mapping[str, Source]) -> bool:
    """One that runs away is left out: it would be slow to catch, for every student."""
    answers, runs = assignment.answers or {}, dict[Case, CaseRun]()

    def limits(case: Case) -> Limits:
        return limits_for(assignment, answers[case])._replace(extra_steps=0, slow_steps=0)

    members = assignment.interface.members
    with Runner(launcher, reference_job(assignment, sources), limits, members) as runner:
        for aspect in assignment.aspects:
            runner.run(groups_of(aspect, answers), AS_SUBMITTED, runs)
            if AspectRun(aspect, AS_SUBMITTED, answers, runs, assignment.leeway).failures:
                return not any(run.has_run_away for run in runs.values())
    return False
