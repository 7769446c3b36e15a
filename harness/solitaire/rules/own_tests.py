"""tests.own: credit for each class whose methods the student's tests really call (ruling 14)."""

import ast
import re
from types import CodeType

from harness.model.inspection import Evidence, Verdict
from harness.model.phrases import listed
from harness.model.result import Finding
from harness.model.source import Scope, Source
from harness.solitaire.handout import CLASSES, LIBRARY, METHODS, TEST_FUNCTIONS
from harness.solitaire.probes.testing import run_own_tests
from harness.solitaire.rules.authorship import looks_like_code, work_of
from harness.source.instrument import compile_counted
from harness.source.lexing import comments_in

_CALLS = {
    "CardNode": r"[<>]|isPreviousRank|__[lg]t__",
    "CardList": r"\.(?:pop|sort)\(|str\(",
    "CardStack": r"\.(?:push|pop|peak|isEmpty)\(",
    "Table": r"\.(?:rigGame|dealGame|drawThree|\w+ToFoundation|displayTable|gameWon)\(",
}


def inspect(evidence: Evidence) -> Verdict:
    library, work = evidence.sources.get(LIBRARY), work_of(evidence)
    if library is None or not work.is_started:
        finding = Finding("There are no tests of your own yet.", LIBRARY, kind="not written yet")
        return Verdict(1, (finding,), todo=True)
    scopes = [scope for source, scope in work.tests if source is library]
    test_lines, checking_lines = _lines_of_tests(library, scopes, evidence.course_starter)

    def tested(functions: list[str], loose: CodeType | None, repaired: bool = False) -> set[str]:
        arguments = functions, loose, test_lines, checking_lines
        seen = evidence.experiment(run_own_tests, *arguments, repaired=repaired)
        return set(seen.get("tested", "").split())

    untested = set(CLASSES)
    if test_lines:
        untested -= tested(list(TEST_FUNCTIONS), None)
    if test_lines and untested:
        functions = [scope.name for scope in scopes if scope.function and not scope.class_name]
        loose = _loose_tests(library)
        untested -= tested(functions, loose)
        if untested and evidence.at_fault and evidence.can_repair:
            untested -= tested(functions, loose, repaired=True)
        elif evidence.at_fault and _may_be_held_up(library, test_lines, untested):
            message = "Some tests stop early, and cannot be judged until the methods are right."
            finding = Finding(message, LIBRARY, kind="waits for another method")
            return Verdict(findings=(finding,), waits_for=evidence.at_fault)
    dormant = _dormant_tests(library, untested) if untested else {}
    missing = [name for name in CLASSES if name in untested and name not in dormant]
    findings = [_untested(library, missing)] if missing else []
    if dormant:
        message = (
            f"The tests of {listed(list(dormant))} are commented out, in a string or set aside, "
            "so they cannot be run. No marks are taken; a person will look at them."
        )
        findings.append(Finding(message, LIBRARY, min(dormant.values()), "tests are commented out"))
    return Verdict(len(missing) / len(CLASSES), tuple(findings), doubtful=bool(dormant))


def _lines_of_tests(
    library: Source, scopes: list[Scope], starter: Source | None
) -> tuple[set[int], set[int]]:
    """The lines of code that checks or prints something, and those among them that compare."""
    skeleton = {line.strip() for line in starter.lines} if starter else set()
    reporters = {"print", "displayTable", *(scope.name for scope in scopes)} - {*TEST_FUNCTIONS}
    test_lines: set[int] = set()
    checking_lines: set[int] = set()
    for scope in scopes:
        calls = scope.find(ast.Call)
        called = {getattr(call.func, "id", getattr(call.func, "attr", "")) for call in calls}
        checks = any(name in reporters or name.startswith("assert") for name in called)
        if checks or scope.find(ast.Assert, ast.Raise):
            for node in (*calls, *scope.find(ast.Compare, ast.FormattedValue, ast.BinOp)):
                test_lines.update(range(node.lineno, node.end_lineno + 1))
        for node in scope.find(ast.Compare, ast.Assert):
            checking_lines.update(range(node.lineno, node.end_lineno + 1))
    return {line for line in test_lines if library.code_at(line) not in skeleton}, checking_lines


def _loose_tests(library: Source) -> CodeType:
    statements: list[ast.stmt] = []
    for statement in library.tree.body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                statements += statement.body
            case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                pass
            case _:
                statements.append(statement)
    return compile_counted(ast.Module(statements, []), library.text, LIBRARY)


def _may_be_held_up(library: Source, test_lines: set[int], untested: set[str]) -> bool:
    text = "\n".join(library.code_at(line) for line in test_lines)
    return any(re.search(f"{_CALLS[name]}|{name}\\(", text) for name in untested)


def _dormant_tests(library: Source, untested: set[str]) -> dict[str, int]:
    """For each class, the first line of a test that is in a comment or a string."""
    lines = list(comments_in(library.text))
    for _, node in library.find(ast.Expr):
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            lines += enumerate(node.value.value.split("\n"), node.lineno)
    for slip in library.set_aside:
        if slip.function in TEST_FUNCTIONS or not slip.function:
            lines += enumerate(library.lines[slip.first_line - 1 : slip.last_line], slip.first_line)
    starts = [(node.lineno, node) for node in library.tree.body]
    found: dict[str, int] = {}
    mentioned = ""
    for number, text in sorted(lines):
        above = next((node for start, node in reversed(starts) if start <= number), None)
        inside = above is not None and number <= (above.end_lineno or 0)
        if not looks_like_code(text) or (inside and getattr(above, "name", "") in CLASSES):
            continue
        mentioned += text
        for name in CLASSES:
            about_it = getattr(above, "name", "") == f"test{name}" or f"{name}(" in mentioned
            if name in untested and about_it and re.search(_CALLS[name], text):
                found.setdefault(name, number)
    return found


def _untested(library: Source, missing: list[str]) -> Finding:
    first = missing[0]
    function = library.functions.get(f"test{first}")
    methods = [m.partition(".")[2] for m in METHODS if m.startswith(f"{first}.") and "__s" not in m]
    return Finding(
        f"When your tests are run, none calls a method that you wrote for {listed(missing)}.",
        LIBRARY,
        function.lineno if function else None,
        "a class is untested",
        hint=f"In `test{first}`, call {listed(methods, 4)}, and assert or print what you expect.",
    )
