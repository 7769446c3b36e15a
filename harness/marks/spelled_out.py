"""Code that has the public cases' inputs and answers written into it."""

import ast
import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from harness.assignment.loader import Assignment
from harness.model.cases import Aspect, Case, Seen
from harness.model.required_interface import helpers_of
from harness.model.source import Source, descendants, is_bare_constant, last_name
from harness.model.tests import direct_calls
from harness.source.scripts import bound_names

LEAST_CASES, LEAST_SHARE = 3, 0.8
_COMMON = frozenset({0, 1, 2, "", " ", None})
Atoms = frozenset[object]
_PAIRS = WeakKeyDictionary[Aspect, set[tuple[Atoms, Atoms]]]()  # The same for every upload.


def line_of_table(
    assignment: Assignment, sources: Mapping[str, Source], aspects: Sequence[Aspect]
) -> tuple[str, int] | None:
    """Where the code of these aspects' subject has nearly all of their rare values, if it does."""
    subject, members = aspects[0].subject, assignment.interface.members
    files = [members[subject].file] if subject in members else assignment.interface.programs
    pairs = _shown_pairs(assignment, aspects)
    homes = [sources[file] for file in files if file in sources]
    anywhere = _atoms([node.value for source in homes for _, node in source.find(ast.Constant)])
    if (
        sum(bool(given - _COMMON) and given - _COMMON <= anywhere for given, _ in pairs)
        < LEAST_CASES
    ):
        return None
    constants = [pair for source in homes for pair in _constants(source, subject, members)]
    own = frozenset(atom for _, _, value in constants for atom in _atoms(value))
    usual = _COMMON | _usual(assignment, own)
    rare = [(given - usual, answers - usual) for given, answers in pairs if given - usual]
    spelled = [given for given, answers in rare if given <= own and answers <= own]
    if len(spelled) < max(LEAST_CASES, LEAST_SHARE * len(rare)):
        return None
    return next(
        (file, line) for file, line, value in constants if spelled[0].intersection(_atoms(value))
    )


def _shown_pairs(assignment: Assignment, aspects: Sequence[Aspect]) -> set[tuple[Atoms, Atoms]]:
    for aspect in (aspect for aspect in aspects if aspect not in _PAIRS):
        shown = (case for case in aspect.cases if case not in aspect.hidden)
        _PAIRS[aspect] = {pair for case in shown for pair in _inputs_and_answers(assignment, case)}
    return {pair for aspect in aspects for pair in _PAIRS[aspect]}


def _usual(assignment: Assignment, own: Atoms) -> Atoms:
    """What a right answer has too. The kit cannot tell, and so suspects nothing."""
    if not assignment.has_reference:
        return own
    sources = assignment.reference.values()
    values = (value for source in sources for _, _, value in _constants(source, "", ()))
    atoms = frozenset(atom for value in values for atom in _atoms(value))
    # `<= 59` says the same as `< 60`, and a table of letters the same as a string of them.
    near = {atom + step for atom in atoms if type(atom) is int for step in (-1, 1)}
    parts = {part for atom in atoms if type(atom) is str for part in (*atom, *atom.split())}
    typed = {str(atom) for atom in atoms if type(atom) is int}  # As `input` gives a number.
    return atoms | near | parts | typed


def _constants(
    source: Source, subject: str, members: Iterable[str]
) -> Iterator[tuple[str, int, Any]]:
    """Those of a function, its helpers and their globals, but for those in an `assert`."""
    names = helpers_of(subject, source.usages, list(members))
    functions = [source.functions[name] for name in names if name in source.functions]
    read = {last_name(node) for function in functions for node in descendants(function)}
    tables = [node for _, node in source.find(ast.Assign) if bound_names(node) & read]
    roots = (
        [*functions, *(node for node in tables if node.col_offset <= 4)]
        if functions
        else [source.tree]
    )
    for root in roots:
        nodes = descendants(root)
        idle = (node for node in nodes if is_bare_constant(node) or isinstance(node, ast.Assert))
        apart = {id(part) for node in idle for part in descendants(node)}
        for node in nodes:
            if isinstance(node, ast.Constant) and id(node) not in apart:
                yield source.name, node.lineno, node.value


def _inputs_and_answers(assignment: Assignment, case: Case) -> Iterator[tuple[Atoms, Atoms]]:
    answer = (assignment.answers or {})[case]
    if calls := direct_calls(answer):
        own = (call for call in calls if not call.is_set_up)
        yield from ((_atoms([*call.arguments.values()]), _atoms(call.answer)) for call in own)
    elif answer.dialogues:
        yield _atoms([[*told.typed, *told.args] for told in answer.dialogues]), frozenset()
    elif assignment.cases_file.line_of(case.function):
        body = assignment.cases_file.script(case.function).body
        written = [
            n.value for line in body for n in descendants(line) if isinstance(n, ast.Constant)
        ]
        looks = [seen.value for seen in answer.observations if seen.kind == Seen.VALUE]
        yield _atoms([case.arguments, written]), _atoms(looks)


def _atoms(value: Any) -> Atoms:
    """The numbers and texts in it. A minus sign is no part of a constant."""
    if isinstance(value, list | tuple | set | frozenset | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return frozenset[object]().union(*map(_atoms, parts))
    if type(value) is str and value[:1] in tuple("[({"):  # A table may be keyed by `repr`.
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return _atoms(ast.literal_eval(value))
    is_number = type(value) in (int, float)
    return frozenset([abs(value)] if is_number else [value] if type(value) is str else [])
