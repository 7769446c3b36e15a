"""The words about a student's own tests. None holds anything of the reference's."""

from collections.abc import Sequence
from dataclasses import replace

from harness.feedback.faults import fault_finding
from harness.model.cases import CaseRun, Seen
from harness.model.causes import Cause
from harness.model.messages import clipped, counted, listed
from harness.model.result import Finding
from harness.model.source import Source
from harness.model.tests import Failed, Later, OwnTest
from harness.values.display import show


def own_failure(tests: Source, name: str, run: CaseRun, failed: Failed) -> Finding | None:
    """Of a test, or with no `name` of importing the file, on the student's own code."""
    what = f"With your own code, {name or f'importing {tests.name}'}"
    for fault in run.faults:
        finding = fault_finding(fault, what)
        return (
            finding if finding.file else replace(finding, file=tests.name, line=fault.line or None)
        )
    if not name:
        return None
    finding = Finding(f"{what} fails.", tests.name, failed.line or None, "an own test fails")
    sides = [
        clipped(show(seen.value), 160) for seen in run.observations if seen.kind == Seen.OPERAND
    ]
    if len(sides) == 2 and failed.why.endswith("=="):
        finding = replace(finding, expected=sides[0], got=sides[1])
    return replace(
        finding, hint="Either the test or the code is wrong. Work the answer out by hand."
    )


def no_tests(file: str, is_there: bool) -> Finding:
    if not is_there:
        return Finding(f"There is no {file}, which should hold your tests.", kind=Cause.NO_FILE)
    hint = "Write a function whose name starts with `test_`. In it, call the code, and `assert`."
    message = f"No test in {file} could be run that calls the code and checks its answer."
    return Finding(message, file, kind=Cause.TO_DO, hint=hint)


def wrong_tests(file: str, tests: Sequence[OwnTest]) -> Finding:
    names = list(dict.fromkeys(test.name for test in tests))
    does = "fails on code that is right, so it catches" if len(names) == 1 else ""
    does = does or "fail on code that is right, so they catch"
    hint = "Compare what it expects with the handout. One wrong `assert` spoils its whole test."
    message = f"Of your tests, {listed(names)} {does} nothing."
    return Finding(message, file, tests[0].line or None, "a test is wrong", hint=hint)


def uncaught(file: str, functions: Sequence[str], missed: int, total: int) -> Finding:
    names = listed([name if " " in name else f"`{name}`" for name in dict.fromkeys(functions)])
    message = (
        f"Your tests were run on {counted(total, 'faulty version')} of the code, and caught "
        f"{total - missed}. They miss a fault in {names}."
    )
    hint = "Test each rule of the handout by itself, and on both sides of each limit."
    return Finding(message, file, kind="a fault is not caught", hint=hint)


def decided_later(later: Later) -> str:
    """What a self-check cannot tell."""
    by = ["hidden checks"] * later.has_hidden_inputs
    by += ["running your tests on faulty code, which only staff have"] * later.lacks_catching
    if not later.marks:
        return (
            "Grading tries more inputs of the same kinds, so make sure that your code is general."
        )
    verb = "is" if later.marks == 1 else "are"
    return f"Another {counted(later.marks, 'mark')} {verb} decided later, by {' and by '.join(by)}."
