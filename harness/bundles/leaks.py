"""Refusing a kit that would give students the reference's code."""

import ast
from collections.abc import Iterator, Mapping

from harness.assignment.interface import sources_in
from harness.assignment.loader import Assignment
from harness.bundles.copies import Solution
from harness.grading.grader import Grader
from harness.model.messages import InputError
from harness.model.required_interface import helpers_of
from harness.model.result import Status, Student
from harness.model.source import Source, is_stub, usages_in
from harness.model.submission import Submission, SubmittedFile
from harness.source.provided_code import is_rewritten


def refuse_leaks(assignment: Assignment) -> None:
    if leaks := list(_leaks(assignment)):
        raise InputError(" ".join(["No kit was built, as students can read all of it.", *leaks]))


def _leaks(assignment: Assignment) -> Iterator[str]:
    folder, interface, reference = assignment.folder, assignment.interface, assignment.reference
    usages = usages_in(reference.values())
    starter = sources_in(folder, "starter")
    secret = {
        helper
        for written in interface.written
        for helper in helpers_of(written, usages, interface.members)
    }
    secret.update(name for file in interface.programs for name in reference[file].functions)
    secret -= {*interface.provided, *interface.skeleton}
    notebooks = [file for file, source in reference.items() if source.cells]
    solution = Solution(reference, secret, [*interface.programs, *notebooks])
    for path, data in assignment.prepared().public().files.items():
        part, _, name = path.partition("/")
        if not (part == "starter" and name in starter) and (found := solution.found_in(data)):
            fix = "Move it out of the assignment's folder."
            if not name:
                fix = "Take that out: the reference supplies the answers."
            yield f"{folder.place(path)} holds {found}. {fix}"
    starters = [(str(folder.place(f"starter/{name}")), source) for name, source in starter.items()]
    if assignment.course_starter:
        starters.append(("The --starter", assignment.exact_starter[assignment.course_starter[0]]))
    for place, source in starters:
        if found := solution.found_in(_idle_text(source, reference[source.name]).encode(), False):
            yield f"{place} holds {found}, in a comment or under another name. Take that out."
    for subject in _solved_by(starter, assignment):
        member = interface.members.get(subject)
        place = folder.place(f"starter/{member.file}" if member else "starter")
        yield f"{place} has {subject} written already. Leave only `pass` in its place."


def _idle_text(starter: Source, reference: Source) -> str:
    """All but the code that students are to complete, which rightly begins as the reference's."""
    live: list[ast.stmt] = [
        statement
        for scope in starter.scopes
        if scope.function and scope.name in reference.functions
        for statement in scope.function.body
    ]
    live += [
        statement
        for statement in starter.tree.body
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
    ]
    taken = {
        line
        for statement in live
        if not isinstance(getattr(statement, "value", None), ast.Constant)
        for line in range(statement.lineno, (statement.end_lineno or 0) + 1)
    }
    lines = enumerate(starter.lines, 1)
    return "\n".join(text for at, text in lines if at not in taken or text.lstrip()[:1] == "#")


def _solved_by(starter: Mapping[str, Source], assignment: Assignment) -> Iterator[str]:
    """Told by running it, since a starter with a bug to find is nearly the reference too."""
    members = assignment.interface.members
    begun = {
        n for source in starter.values() for n, f in source.functions.items() if not is_stub(f)
    }
    subjects = {
        aspect.criterion: aspect.subject
        for aspect in assignment.aspects
        if aspect.criterion in assignment.rubric.marks
        if aspect.subject in begun or aspect.subject not in members
    }
    if starter and subjects:
        files = {
            name: SubmittedFile(source.text.encode(), name) for name, source in starter.items()
        }
        with Grader(assignment, locating=False) as grader:
            criteria = grader.grade(Submission(Student("", ""), files)).criteria
        passed = {criterion.id for criterion in criteria if criterion.status is Status.PASS}
        yield from (
            subject
            for criterion, subject in subjects.items()
            if criterion in passed or _is_copied(subject, starter, assignment)
        )


def _is_copied(subject: str, starter: Mapping[str, Source], assignment: Assignment) -> bool:
    member = assignment.interface.members.get(subject)
    if not member or member.file not in starter:
        return False
    own, model = (
        [
            scope.function
            for scope in sources[member.file].scopes
            if scope.function and scope.name == subject
        ]
        for sources in (starter, assignment.reference)
    )
    return len(own) == len(model) and not any(map(is_rewritten, own, model))
