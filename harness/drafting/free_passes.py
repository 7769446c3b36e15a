"""Criteria whose cases would be passed with no work at all."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.assignment.interface import sources_in
from harness.assignment.loader import Assignment
from harness.cases.kind import programs_of
from harness.drafting.mutants import MutantRunner
from harness.edits.edit import Edit, replacing, stretch
from harness.grading.mutants import Mutant
from harness.model.cases import Aspect, Seen
from harness.model.messages import clipped
from harness.model.source import descendants, is_stub, last_name, parameter_names
from harness.source.provided_code import is_rewritten
from harness.values.literals import literal

MAX_ANSWERS_TRIED = 6
_PLAIN = (bool, int, float, str, list, tuple, dict, set)


class FreePass(NamedTuple):
    subject: str
    code: str  # All that a student need write.

    def __str__(self) -> str:
        return f"a bare `{clipped(self.code, 40)}` would pass {self.subject}"


def free_passes(assignment: Assignment) -> list[FreePass]:
    found: list[FreePass] = []
    with MutantRunner(assignment) as runner:
        for subject, aspects in _marked_by_subject(assignment).items():
            for mutant in _idle_versions(assignment, subject, aspects):
                if not runner.killers(mutant, aspects, assignment.answers or {}):
                    found.append(FreePass(subject, mutant.mutation.new))
                    break
    return found


def idle_mutants(assignment: Assignment) -> list[Mutant]:
    """The model answer with the whole of one subject left undone, in each way."""
    return [
        mutant
        for subject, aspects in _marked_by_subject(assignment).items()
        for mutant in _idle_versions(assignment, subject, aspects)
    ]


def _marked_by_subject(assignment: Assignment) -> dict[str, list[Aspect]]:
    by_subject: dict[str, list[Aspect]] = {}
    for aspect in assignment.aspects:
        if aspect.criterion in assignment.rubric.marks:
            by_subject.setdefault(aspect.subject, []).append(aspect)
    return by_subject


def _idle_versions(assignment: Assignment, subject: str, aspects: list[Aspect]) -> Iterator[Mutant]:
    answers = assignment.answers or {}
    runs = [answers[case] for aspect in aspects for case in aspect.cases]
    programs = {program.file for aspect in aspects for program in programs_of(aspect, answers)}
    if subject in assignment.interface.written:
        file = assignment.interface.members[subject].file
        function = _left_to_write(assignment, subject, file)
        seen = (
            observation.value
            for run in runs[:3]
            for observation in run.observations
            if observation.kind == Seen.VALUE
        )
        for code in _idle_bodies(function, [answer for answer in seen if type(answer) in _PLAIN]):
            yield Mutant(
                subject, file, _with_body(assignment.reference[file].lines, function.body, code)
            )
    elif len(programs) == 1:
        file = min(programs)
        lines = assignment.reference[file].lines
        yield Mutant(subject, file, Edit(0, 1, len(lines), ("pass",), 1, "pass"))


def _left_to_write(assignment: Assignment, member: str, file: str) -> ast.FunctionDef:
    """Of a property, that is the setter if the starter has the getter."""
    source, starter = assignment.reference[file], sources_in(assignment.folder, "starter").get(file)
    function, given = source.functions[member], starter and starter.functions.get(member)
    if given and not is_rewritten(function, given):
        return [
            scope.function for scope in source.scopes if scope.function and scope.name == member
        ][-1]
    return function


def _idle_bodies(function: ast.FunctionDef, answers: Sequence[object]) -> Iterator[str]:
    if is_stub(function):
        return
    yield "pass"
    nodes = [node for statement in function.body for node in descendants(statement)]
    # What depends on nothing, such as a dog's `speak`, is rightly always the same.
    if not {*parameter_names(function), "super", "random"} & set(map(last_name, nodes)):
        return
    raised = (node.exc for node in nodes if isinstance(node, ast.Raise) and node.exc)
    yield "raise"
    yield from sorted(
        {f"raise {last_name(getattr(exception, 'func', exception))}" for exception in raised}
    )
    texts = list(dict.fromkeys(map(literal, answers)))[:MAX_ANSWERS_TRIED]
    yield from (f"return {text}" for text in dict.fromkeys([*texts, "0", "1"]))


def _with_body(lines: Sequence[str], body: list[ast.stmt], code: str) -> Edit:
    first, last = body[0], body[-1]
    assert last.end_lineno and last.end_col_offset is not None
    line = min(node.lineno for node in (first, *getattr(first, "decorator_list", ())))
    return replacing(
        lines, stretch(line, first.col_offset, last.end_lineno, last.end_col_offset), code
    )
