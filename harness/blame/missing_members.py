"""Which of the required members the student has written, and where."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from harness.feedback import absences
from harness.model.cases import CaseRun
from harness.model.causes import Cause
from harness.model.required_interface import RequiredInterface, usage_with_helpers
from harness.model.result import Finding
from harness.model.source import Source, descendants, is_stub, last_name
from harness.sandbox.worker.members import (
    FOUND,
    MISSING,
    MISSPELLED,
    PLAIN,
)
from harness.source.uploaded_code import UploadedCode


@dataclass
class WrittenMembers:
    absent: dict[str, Finding] = field(default_factory=dict)  # There is no code to try.
    # The code is there and others can use it, but not as the handout has it.
    misdeclared: dict[str, Finding] = field(default_factory=dict)
    # Each member's function, which may be inherited or misspelled; "" for a plain attribute.
    functions: dict[str, str] = field(default_factory=dict)
    excused: set[str] = field(default_factory=set)  # Provided, and absent for a counted reason.
    constant: set[str] = field(default_factory=set)  # They can only return one value.
    places: dict[str, tuple[str, int]] = field(default_factory=dict)


def find_members(
    interface: RequiredInterface,
    code: UploadedCode,
    imported: CaseRun,
    programs: Mapping[str, Sequence[str]],
) -> WrittenMembers:
    """`programs` are the files of each subject that is only ever run as a program."""
    survey = imported.observations[0].value if imported.observations else None
    members = _surveyed(interface, code.sources, survey)
    for subject, files in programs.items():
        # How a program is divided into functions is free, if no case calls them.
        members.absent.pop(subject, None)
        members.misdeclared.pop(subject, None)
        reasons = [_why_no_program(file, code.sources.get(file)) for file in files]
        if reasons[0] and all(reasons):
            members.absent[subject] = reasons[0]
    members.misdeclared |= code.undecorated
    if code.submission.is_unreadable:
        members.absent = {name: _as_unread(reason) for name, reason in members.absent.items()}
    return members


def _surveyed(
    interface: RequiredInterface, sources: Mapping[str, Source], survey: Any
) -> WrittenMembers:
    """`survey` is the worker's word on each member, and is trusted for nothing but its names."""
    members = WrittenMembers()
    states = {member: (FOUND, member) for member in interface.members}
    for member, said in survey.items() if isinstance(survey, dict) else ():
        if member in states and type(said) is tuple and list(map(type, said)) == [str, str]:
            states[member] = said
    owners = {member.partition(".")[0] for member, (state, _) in states.items() if state != MISSING}
    for member, (state, name) in states.items():
        home, is_provided = interface.members[member].file, interface.members[member].provided
        files = [file for file in (home, *sources) if file in sources]
        file = next((file for file in files if name in sources[file].functions), home)
        function = sources[file].functions.get(name) if file in sources else None
        members.functions[member] = name if function else member
        line = function.lineno if function else None
        if function:
            members.places[member] = file, function.lineno
            if _returns_one_literal(function):
                members.constant.add(member)
        if state == MISSING:
            has_class = member.partition(".")[0] in owners
            members.absent[member] = _why_missing(member, home, sources.get(home), has_class)
            if is_provided and members.absent[member].kind != Cause.MISSING:
                members.excused.add(member)
        elif function and not is_provided and _is_unwritten(name, sources[file], interface):
            members.absent[member] = absences.unwritten(member, file, function.lineno)
        elif state == MISSPELLED:
            members.misdeclared[member] = absences.misspelled(member, name, file, line)
        elif state == PLAIN:
            members.functions[member] = ""
        elif state in absences.WRONG_FORMS:
            members.misdeclared[member] = absences.wrong_form(member, state, file, line)
    return members


def _is_unwritten(name: str, source: Source, interface: RequiredInterface) -> bool:
    """A class whose attributes are its own choice may need nothing of its constructor."""
    owner, _, own = name.rpartition(".")
    if own == "__init__" and owner not in interface.attributes:
        methods = (f for n, f in source.functions.items() if n.startswith(f"{owner}."))
        return all(map(is_stub, methods))
    return is_stub(source.functions[name])


def _returns_one_literal(function: ast.FunctionDef) -> bool:
    returned = [node.value for node in descendants(function) if isinstance(node, ast.Return)]
    values = [value for value in returned if value]
    has_names = any(isinstance(node, ast.Name) for value in values for node in descendants(value))
    return not has_names and len(set(map(ast.dump, values))) <= 1 and function.name != "__init__"


def _why_missing(member: str, file: str, source: Source | None, has_class: bool) -> Finding:
    class_name, _, name = member.rpartition(".")
    if source is None:
        return absences.missing_file(file)
    for slip in source.set_aside:
        lines = "\n".join(source.lines[slip.first_line - 1 : slip.last_line])
        is_inside = name and re.search(rf"\b[dD]ef\W+{name}\b|^\s*{name}\(self", lines, re.M)
        is_other = slip.function and slip.function.rpartition(".")[2] == name
        if slip.function == member or not source.tree.body or (is_inside and not is_other):
            return absences.unread(member, source, slip.line)
    if function := source.functions.get(member):
        return absences.unrun(member, file, function.lineno)
    if class_name and not has_class and class_name not in (scope.name for scope in source.scopes):
        return absences.missing_class(class_name, file)
    misplaced = [
        node.lineno
        for node in ast.walk(source.tree)
        if isinstance(node, ast.FunctionDef) and node.name == name
        if node not in source.functions.values() or bool(node.col_offset) != bool(class_name)
    ]
    return (
        absences.misplaced(member, file, misplaced[0])
        if misplaced
        else absences.missing(member, file)
    )


def _as_unread(finding: Finding) -> Finding:
    """A file that may be in the upload, in a form that cannot be read, is not called missing."""
    return absences.unread_file(finding.file) if finding.kind == Cause.NO_FILE else finding


def demonstrations_in(
    interface: RequiredInterface, sources: Mapping[str, Source]
) -> tuple[str, ...]:
    """The top-level statements, as "file:line", that print, or call what the student wrote."""
    parts = {part for member in interface.members for part in member.split(".")}

    def demonstrates(statement: ast.stmt, source: Source) -> bool:
        called = {
            last_name(node.func) for node in descendants(statement) if isinstance(node, ast.Call)
        }
        through = (usage_with_helpers(name, source.usages, interface.members) for name in called)
        prints = "print" in called or any("print" in usage.names for usage in through)
        return bool(called & parts) or (prints and not isinstance(statement, ast.Assign))

    return tuple(
        f"{file}:{statement.lineno}"
        for file in interface.modules
        for statement in (sources[file].tree.body if file in sources else ())
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        if not ast.unparse(getattr(statement, "test", ast.Pass())).startswith("__name__")
        if demonstrates(statement, sources[file])
    )


def _why_no_program(file: str, program: Source | None) -> Finding | None:
    if program is None:
        return absences.missing_file(file)
    if not program.tree.body and not program.set_aside:
        return absences.empty_file(file)
    return None
