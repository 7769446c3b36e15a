"""Refusing an assignment whose model answer fails a case, or whose case shows nothing."""

import ast
from collections.abc import Mapping
from typing import NoReturn

from harness.assignment.course_tests import refuse_entry
from harness.assignment.loader import Assignment
from harness.cases.aspect_run import AspectRun
from harness.cases.kind import programs_of
from harness.cases.tests import why_it_fails
from harness.feedback.faults import fault_finding
from harness.model.cases import CASES_FILE, IMPORT_CASE, AbnormalEnd, Aspect, Case, CaseRun, Seen
from harness.model.dialogue import Ending
from harness.model.hooks import HOOKS_FILE
from harness.model.messages import InputError, clipped
from harness.sandbox.protocol import AS_SUBMITTED
from harness.source.imports import imports_in
from harness.values.kinds.descriptions import TOO_LARGE
from harness.values.kinds.objects import UNFIXED
from harness.values.kinds.pictures import is_blank_figure
from harness.values.literals import literal
from harness.values.snapshots import incomparable_in

_ADD_IT = 'To use a package, list it under [environment], as in `packages = ["numpy"]`.'


def validate_answers(assignment: Assignment, answers: Mapping[Case, CaseRun]) -> None:
    _check_packages(assignment)
    _check_import(assignment, answers[IMPORT_CASE])
    for aspect in assignment.aspects:
        if aspect.is_script:
            _check_script(assignment, aspect, answers)
        elif AspectRun(aspect, AS_SUBMITTED, answers, answers, assignment.leeway).failures:
            why = why_it_fails(answers[aspect.cases[0]])
            fix = 'Correct one or the other, or set it to "off".'
            refuse_entry(assignment.folder, aspect.name, f"`{aspect.name}` {why}. {fix}")


def _check_packages(assignment: Assignment) -> None:
    """By the text, since a program is not imported, and what one machine has another may lack."""
    folder = assignment.folder
    used = {name.partition(".")[0] for name in assignment.interface.package_imports}
    lacking = used - assignment.environment.packages.keys()
    for file, source in assignment.reference.items():
        for node in source.tree.body:
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            for name in lacking.intersection(imports_of(node, file) if is_import else ()):
                folder.refuse(
                    f"reference/{file}",
                    node.lineno,
                    f"the model answer cannot be imported, because `{name}` is not in the standard "
                    f"library. {_ADD_IT} If the module is your own, give its file too.",
                )


def imports_of(node: ast.stmt, file: str) -> set[str]:
    return {name.partition(".")[0] for name in imports_in(ast.Module([node], []), file)}


def _check_import(assignment: Assignment, run: CaseRun) -> None:
    for fault in run.faults:
        if not fault.file:
            place = assignment.folder.place(HOOKS_FILE)
            raise InputError(f"{place}: on the model answer, it {_how(fault)}.{_fix(fault)}")
        place = assignment.folder.place(f"reference/{fault.file}", fault.line)
        fix = _fix(fault, ' Correct it, or put it under `if __name__ == "__main__":`.')
        raise InputError(f"{place}: when the file is imported, this {_how(fault)}.{fix}")


def _how(fault: AbnormalEnd) -> str:
    if fault.kind == "draw":
        return f"draws a number {fault.message}, and not {fault.name}"
    return f"stops with {fault.message}" if fault.message else fault_finding(fault, "").kind


def _fix(fault: AbnormalEnd, otherwise: str = " Correct that.") -> str:
    if fault.error == "ModuleNotFoundError":
        return f" {_ADD_IT}"
    if fault.kind in ("endless", "killed"):
        return " If it is only slow, raise `steps` under [cases], or `seconds` under [environment]."
    return otherwise


def _check_script(assignment: Assignment, aspect: Aspect, answers: Mapping[Case, CaseRun]) -> None:
    def refuse(line: int, problem: str) -> NoReturn:
        line = line or assignment.cases_file.line_of(aspect.name)
        raise InputError(f"{assignment.folder.place(CASES_FILE, line)}: {problem}")

    uncalled = {name.rpartition(".")[2] for name in assignment.interface.members}
    uncalled.add("<lambda>")
    for case in aspect.cases:
        answer = answers[case]
        for fault in answer.faults:
            inner = "".join(
                f" (reference/{frame.file}, line {frame.line})" for frame in fault.frames[-1:]
            )
            fix = " Correct the case or the model answer."
            if fault.kind == "input":
                fix = " Only a program, in run(), can be given typed lines."
            elif fault.kind == "draw":
                fix = " Give run() draws that the program can make, in its order."
            elif fault.kind == "crash" and fault.frames:
                fix += " If it should raise, put the call under `with raises():`."
            how = f"{_how(fault)}{inner}.{_fix(fault, fix)}"
            refuse(fault.line, f"on the model answer, {call_text(aspect, case)} {how}")
        for told in answer.dialogues:
            if told.ending == Ending.EOF_ERROR:
                refuse(
                    0,
                    f"on the model answer, {call_text(aspect, case)} waits for typed input. Give "
                    'run() a typed line for each input() that the program makes, or then="wait".',
                )
        for seen in answer.observations:
            if problem := _problem_with(seen.kind, seen.snapshot, uncalled):
                refuse(seen.line, f"in {call_text(aspect, case)}, {problem}")
    endings = {told.ending for case in aspect.cases for told in answers[case].dialogues}
    if not any(answers[case].observations for case in aspect.cases) and endings <= {Ending.NORMAL}:
        refuse(0, f"`{aspect.name}` looks at nothing, so anyone would pass. Add a `look(...)`.")
    is_called = any(aspect.subject in answers[case].touched for case in aspect.cases)
    if aspect.subject in assignment.interface.written and not (
        is_called or programs_of(aspect, answers)
    ):
        refuse(
            0, f"`{aspect.name}` never calls `{aspect.subject}`. Call it, or change the criterion."
        )
    try:
        shown = (seen for seen in answers[aspect.cases[0]].observations if seen.kind != Seen.RAISED)
        for seen in shown:
            if aspect.view and seen.kind != Seen.CHANGED:
                aspect.view(seen.value)
        own = {case: answers[case] for case in aspect.cases}
        run = AspectRun(aspect, AS_SUBMITTED, own, own, assignment.leeway)
        passes = run.kind.passes(run, own)
    except Exception as error:
        refuse(0, f"on the model answer, its `view` or `compare` stops with {error!r}.")
    if not passes:
        refuse(0, "its `compare` fails the model answer. It must return [] for a pass.")


def call_text(aspect: Aspect, case: Case) -> str:
    return f"`{aspect.name}({clipped(', '.join(map(literal, case.arguments)), 80)})`"


def _problem_with(kind: str, snapshot: object, uncalled: set[str]) -> str:
    if kind == Seen.RAISED and snapshot == {"bool": False}:
        return "the model answer raises nothing here. Take out `with raises():`."
    if snapshot == TOO_LARGE.snapshot:
        return (
            "this is too large or too deeply nested to compare. Look at a part of it, such as "
            "`.head(100)`, `.shape` or `.sum()`."
        )
    if name := incomparable_in(snapshot):
        return (
            f"this is or holds a `{name}`, whose content Python does not give out, so a wrong one "
            "would pass. Look at what its methods return, or at the other parts."
        )
    if kind == Seen.VALUE and is_blank_figure(snapshot):
        return "this figure has nothing in it, so anyone would pass. Look at `figures()`."
    if kind == Seen.CHANGED and snapshot:
        return "the model answer changes this. Take out `with unchanged():`."
    if isinstance(snapshot, dict) and snapshot.get("not called") in uncalled:
        return "this looks at a function, not at its answer. Call it, as in `look(f(3))`."
    objects = snapshot["linked"][1] if isinstance(snapshot, dict) and "linked" in snapshot else ()
    if name := next((name for name, held in objects if UNFIXED in held), ""):
        return (
            f"this looks at a `{name}`, whose attributes no starter fixes, so students may choose "
            "their own. Look at it through its methods, or give starter/ its `__init__`."
        )
    return ""
