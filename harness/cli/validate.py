"""`solgrade validate`: whether an assignment can be trusted."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.assignment.loader import Assignment, load_assignment
from harness.batch.pool import all_cores
from harness.drafting.validation import Survivor, problems_in, survivors_among, unrun_lines
from harness.grading.grader import Grader
from harness.grading.mutants import Mutant, mutants_of
from harness.model.cases import SCRIPT, TEST
from harness.model.messages import InputError, counted
from harness.reports.terminal import Block, code_line, line, paint, paragraph, paragraphs, progress

UNSOUND = 1


def cases_in(assignment: Assignment) -> str:
    kinds = [case.kind for case in {case for aspect in assignment.aspects for case in aspect.cases}]
    tests, cases = counted(kinds.count(TEST), "test"), counted(kinds.count(SCRIPT), "case")
    return cases if TEST not in kinds else f"{tests} and {cases}" if SCRIPT in kinds else tests


def run_validate(options: Namespace) -> int:
    assignment = load_assignment(options.folder)
    cases = cases_in(assignment)  # Here, a folder that does not load is refused as bad input.
    try:
        grader = Grader(assignment)
    except InputError as error:  # It loads, but a case is wrong.
        return _unsound([str(error)])
    with grader:
        if problems := list(problems_in(grader)):
            return _unsound(problems)
    mutants = mutants_of(assignment)
    passed = f"The model answer passes {cases}."
    paint([line(f"{passed} Trying {counted(len(mutants), 'mutant')} of it.")])
    with progress("Mutants", len(mutants)) as advance:
        survivors = survivors_among(mutants, assignment, all_cores(), advance)
    caught = f"Sound. The cases catch {len(mutants) - len(survivors)} of {len(mutants)} mutants."
    unrun = unrun_lines(assignment, mutants, survivors, all_cores())
    caught += f" They never run {counted(len(unrun), 'line')}." if unrun else ""
    # That a line is never run says all that its mutants would.
    places = {(mutant.file, mutant.mutation.line) for mutant in unrun}
    survivors = [
        survivor
        for survivor in survivors
        if (survivor.mutant.file, survivor.mutant.mutation.line) not in places
    ]
    note = "A survivor may be harmless, or left free by the handout. If not, add a case."
    closing = [line(), *paragraph(note)] if survivors else []
    details = [*_unrun_lines(unrun, assignment), *_survivor_lines(survivors, assignment)]
    paint([*details, *closing, line(), line(caught, "bold green")])
    return 0


def _unsound(problems: Sequence[str]) -> int:
    lines = paragraphs(problems, ("FAIL  ", "red"))
    paint([*lines, line(), line(f"Not sound: {counted(len(problems), 'problem')}.", "bold")])
    return UNSOUND


def _unrun_lines(unrun: Sequence[Mutant], assignment: Assignment) -> Iterator[Block]:
    for criterion, own in groupby(unrun, lambda mutant: mutant.criterion):
        yield from (line(), line(criterion, "bold", ("NEVER RUN  ", "yellow")))
        for _, file, mutation in own:
            yield line(f"  {file}, line {mutation.line}", "dim")
            yield from code_line(
                assignment.reference[file].code_at(mutation.line), "", (" " * 4, "")
            )
    if unrun:
        yield from (
            line(),
            line("A student may get these lines wrong for free. Add a case for each."),
        )


def _survivor_lines(survivors: Sequence[Survivor], assignment: Assignment) -> Iterator[Block]:
    for criterion, own in groupby(survivors, lambda survivor: survivor.mutant.criterion):
        yield from (line(), line(criterion, "bold", ("SURVIVED  ", "yellow")))
        for (_, file, mutation), call in own:
            source = assignment.reference[file]
            yield line(f"  {file}, line {mutation.line}", "dim")
            yield from code_line(source.code_at(mutation.line), "green", ("    - ", "green"))
            yield from code_line(mutation.lines[0].strip(), "red", ("    + ", "red"))
            if call:
                yield from paragraph(f"{call} tells them apart.", lead=("    ", ""))
