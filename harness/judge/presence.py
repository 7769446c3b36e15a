"""Which of the required members the student has written, and where."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

from harness.model.assignment import Assignment
from harness.model.case import Observation
from harness.model.result import Finding
from harness.model.source import Source, is_stub

TO_DO, NO_FILE = "not written yet", "the file is missing"


@dataclass
class Presence:
    absent: dict[str, Finding] = field(default_factory=dict)  # There is no code to try.
    misspelled: dict[str, Finding] = field(default_factory=dict)
    excused: set[str] = field(default_factory=set)  # Provided, and absent for a counted reason.
    lines: dict[str, int] = field(default_factory=dict)


def find_members(
    assignment: Assignment, sources: Mapping[str, Source], survey: Observation
) -> Presence:
    presence = Presence()
    library = sources.get(assignment.library)
    defined = {member for member in assignment.members if survey.get(member) != "missing"}
    classes = {member.partition(".")[0] for member in defined}
    for member in assignment.members:
        state, _, function_name = survey.get(member, f"at {member}").partition(" ")
        function = library.functions.get(function_name) if library else None
        if function:
            presence.lines[member] = function.lineno
        if state == "missing":
            has_class = member.partition(".")[0] in classes
            finding = _why_missing(member, assignment.library, library, has_class)
            presence.absent[member] = finding
            if member in assignment.provided and finding.kind != "missing":
                presence.excused.add(member)
        elif function and member in assignment.written and is_stub(function):
            message = f"`{member}` is not written yet."
            presence.absent[member] = Finding(message, assignment.library, function.lineno, TO_DO)
        elif state == "misspelled":
            name = member.partition(".")[2]
            presence.misspelled[member] = Finding(
                f"`{member}` is missing: you have `{function_name.rpartition('.')[2]}`, and the "
                f"handout spells it `{name}`.",
                assignment.library,
                presence.lines.get(member),
                "the name is misspelled",
                hint=f"Rename it to `{name}`, here and wherever you call it.",
            )
    if no_program := _why_no_program(assignment.program, sources.get(assignment.program)):
        subjects = {aspect.subject for aspect in assignment.aspects if aspect.runs_program}
        presence.absent |= dict.fromkeys(subjects, no_program)
    return presence


def _why_missing(member: str, file: str, library: Source | None, has_class: bool) -> Finding:
    class_name = member.partition(".")[0]
    if library is None:
        return _missing_file(file)
    for slip in library.set_aside:
        if slip.function == member or not library.tree.body:
            message = f"`{member}` could not be run, because Python cannot read line {slip.line}."
            return Finding(message, file, slip.line, "set aside for a syntax error")
    if function := library.functions.get(member):
        message = f"`{member}` could not be run, because its definition fails on import."
        return Finding(message, file, function.lineno, "set aside on import")
    if not has_class:
        return Finding(f"{file} has no class `{class_name}`.", file, kind="the class is missing")
    nested = [
        node.lineno
        for node in ast.walk(library.tree)
        if isinstance(node, ast.FunctionDef) and node.name == member.partition(".")[2]
        if node not in library.functions.values() or node.col_offset == 0
    ]
    hint = "This `def` must be indented exactly like the other methods." if nested else ""
    message = f"The class `{class_name}` has no `{member.partition('.')[2]}`."
    return Finding(message, file, nested[0] if nested else None, "missing", hint=hint)


def _why_no_program(file: str, program: Source | None) -> Finding | None:
    if program is None:
        return _missing_file(file)
    if not program.tree.body and not program.set_aside:
        return Finding(f"{file} has no code yet.", file, kind=TO_DO)
    return None


def _missing_file(file: str) -> Finding:
    return Finding(f"There is no {file}.", file, kind=NO_FILE)
