"""Mutants of an assignment's reference: each has one small change."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from harness.assignment.loader import Assignment
from harness.edits.edit import Edit, edited_text
from harness.edits.mutations import mutations_of, stops_for
from harness.edits.vocabulary import opposites_in
from harness.model.required_interface import helpers_of
from harness.model.source import Source, last_name, usages_in
from harness.source.read import read_source

OTHER_CODE = "the program"


class Mutant(NamedTuple):
    criterion: str  # The first whose code it changes, or `OTHER_CODE`.
    file: str
    mutation: Edit

    def applied_to(self, assignment: Assignment) -> dict[str, Source]:
        text = edited_text(assignment.reference[self.file].text, [self.mutation])
        return {self.file: read_source(self.file, text.encode())}


def mutants_of(assignment: Assignment) -> list[Mutant]:
    every = _changed(assignment, lambda nodes, text: mutations_of(nodes, text, opposites_in(text)))
    is_free = assignment.leeway.has_free_prompts
    return [mutant for mutant in every if not (is_free and _is_in_a_prompt(mutant, assignment))]


def _is_in_a_prompt(mutant: Mutant, assignment: Assignment) -> bool:
    place = mutant.mutation.line, mutant.mutation.column
    return any(
        (text.lineno, text.col_offset) <= place < (text.end_lineno, text.end_col_offset)
        for _, call in assignment.reference[mutant.file].find(ast.Call)
        if last_name(call.func) == "input"
        for text in call.args
    )


def coverage_mutants(assignment: Assignment) -> list[Mutant]:
    """One for each simple statement, killed by just those cases that run it."""
    return _changed(assignment, stops_for)


def _changed(
    assignment: Assignment, changes: Callable[[list[ast.AST], str], list[Edit]]
) -> list[Mutant]:
    """Of what students write: the members, their helpers, and the programs."""
    interface, found = assignment.interface, []
    usages = usages_in(assignment.reference.values())
    owners: dict[str, str] = {}
    for member in interface.written:
        for helper in helpers_of(member, usages, interface.members):
            owners.setdefault(helper, member)
    for file, source in assignment.reference.items():
        roots: dict[str, list[ast.AST]] = {}
        for name, function in (
            (scope.name, scope.function) for scope in source.scopes if scope.function
        ):
            is_run = (
                file in interface.programs and name not in interface.members and "test" not in name
            )
            if name in owners or is_run:
                roots.setdefault(owners.get(name, OTHER_CODE), []).append(function)
        if file in interface.programs or source.cells:
            loose = (
                n for n in source.tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef)
            )
            roots.setdefault(OTHER_CODE, []).extend(loose)
        for criterion, nodes in roots.items():
            found += [
                Mutant(criterion, file, mutation)
                for mutation in changes(nodes, source.text)
                if not source.code_at(mutation.line).startswith("if __name__")
            ]
    return found
