"""tests.own: credit for each class or function that the student's tests really call."""

import ast
import re
from collections.abc import Collection, Iterator
from types import CodeType

from harness.checks.authorship import looks_like_code, own_code_in
from harness.model.evidence import Evidence, Verdict
from harness.model.messages import listed
from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import Scope, Source, last_name
from harness.sandbox.worker.own_tests import Line, run_own_tests
from harness.source.code_text import comments_in
from harness.source.step_counter import compile_counted

# How tests call a special method. Any other is called by its name.
_OPERATORS = {
    "__lt__": "<",
    "__gt__": ">",
    "__eq__": "==",
    "__str__": r"str\(",
    "__len__": r"len\(",
}


def check(evidence: Evidence) -> Verdict:
    interface, work = evidence.interface, own_code_in(evidence)
    units = list(dict.fromkeys(member.partition(".")[0] for member in interface.written))
    modules = [source for name, source in evidence.sources.items() if name in interface.modules]
    if not units:
        finding = Finding(
            "There is no function to test.", referral="A person will look at your tests."
        )
        return Verdict(findings=(finding,), doubtful=True)
    if not modules or not work.is_started:
        file = interface.modules[0]
        finding = Finding("There are no tests of your own yet.", file, kind="not written yet")
        return Verdict(1, (finding,), todo=True)
    tests = [(source, scope) for source, scope in work.tests if source in modules]
    showing = {
        "__str__",
        "__repr__",
        *(n.rpartition(".")[2] for n in evidence.rubric.options.printing),
    }
    test_lines, checking_lines = _lines_of_tests(tests, showing, evidence)
    functions = [(source.name, scope.name) for source, scope in tests if scope.function]
    printers = [name for name in interface.written if name.rpartition(".")[2] in showing]

    def tested(loose: dict[str, CodeType], repaired: bool = False) -> set[str]:
        arguments = functions, loose, test_lines, checking_lines, printers
        seen = evidence.experiment(run_own_tests, *arguments, repaired=repaired)
        return {unit for unit in units if isinstance(seen, list) and unit in seen}

    untested = set(units) - tested({}) if test_lines else set(units)
    if test_lines and untested:
        loose = {
            module.name: _loose_tests(module)
            for module in modules
            if module.name not in interface.programs
        }
        untested -= tested(loose)
        if untested and evidence.at_fault and evidence.can_repair:
            untested -= tested(loose, repaired=True)
        elif evidence.at_fault and _may_be_held_up(evidence, test_lines, untested):
            message = "Some tests stop early, and cannot be judged until the code is right."
            finding = Finding(message, modules[0].name, kind="waits for another method")
            return Verdict(findings=(finding,), waits_for=tuple(evidence.at_fault))
    dormant: dict[str, Line] = {}
    for source in modules if untested else ():
        given = evidence.starter[source.name].text if source.name in evidence.starter else ""
        for unit, line in _dormant_tests(source, sorted(untested), interface):
            if source.code_at(line) not in given:
                dormant.setdefault(unit, (source.name, line))
    missing = [unit for unit in units if unit in untested and unit not in dormant]
    findings = [_untested(evidence, missing)] if missing else []
    if dormant:
        message = (
            f"The tests of {listed(list(dormant))} are commented out, in a string or set aside, "
            "so they were not run."
        )
        kind = "tests are commented out"
        referral = "No marks are taken; a person will look at them."
        findings.append(Finding(message, *min(dormant.values()), kind, referral=referral))
    return Verdict(len(missing) / len(units), tuple(findings), doubtful=bool(dormant))


def _lines_of_tests(
    tests: list[tuple[Source, Scope]], showing: set[str], evidence: Evidence
) -> tuple[set[Line], set[Line]]:
    """The lines of code that checks or prints something, and those among them that compare."""
    skeleton = {line.strip() for source in evidence.starter.values() for line in source.lines}
    helpers = {scope.name for _, scope in tests} - {*evidence.interface.skeleton}
    reporters = {"print", *showing, *helpers} - {"__str__", "__repr__", ""}
    test_lines: set[Line] = set()
    checking_lines: set[Line] = set()

    def lines_of(source: Source, nodes: list[ast.expr]) -> Iterator[Line]:
        numbers = (n for node in nodes for n in range(node.lineno, (node.end_lineno or 0) + 1))
        return ((source.name, n) for n in numbers if source.code_at(n) not in skeleton)

    for source, scope in tests:
        calls = scope.find(ast.Call)
        called = {last_name(call.func) for call in calls}
        checks = any(name in reporters or name.startswith("assert") for name in called)
        if checks or scope.find(ast.Assert, ast.Raise):
            nodes = calls + scope.find(ast.Compare, ast.FormattedValue, ast.BinOp)
            test_lines.update(lines_of(source, nodes))
        checking_lines.update(lines_of(source, scope.find(ast.Compare, ast.Assert)))
    return test_lines, checking_lines


def _loose_tests(source: Source) -> CodeType:
    statements: list[ast.stmt] = []
    for statement in source.tree.body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                statements += statement.body
            case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                pass
            case _:
                statements.append(statement)
    return compile_counted(ast.Module(statements, []), source.text, source.name)


def _calls_of(unit: str, interface: RequiredInterface) -> str:
    """A pattern for text that calls what the student wrote for this class or function."""
    names = [n.rpartition(".")[2] for n in interface.members_of(unit) if n in interface.written]
    return "|".join(rf"{_OPERATORS.get(name, name + '[(]')}|{name}[(]" for name in names)


def _may_be_held_up(evidence: Evidence, test_lines: set[Line], untested: set[str]) -> bool:
    text = "\n".join(evidence.sources[file].code_at(line) for file, line in test_lines)
    return any(
        re.search(f"{_calls_of(unit, evidence.interface)}|{unit}[(]", text) for unit in untested
    )


def _dormant_tests(
    source: Source, untested: Collection[str], interface: RequiredInterface
) -> Iterator[tuple[str, int]]:
    """The lines of tests that are in a comment or a string, with what each is about."""
    lines = list(comments_in(source.text))
    for _, node in source.find(ast.Expr):
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            lines += enumerate(node.value.value.split("\n"), node.lineno)
    for slip in source.set_aside:
        if "test" in (slip.function or "test").lower():
            lines += enumerate(source.lines[slip.first_line - 1 : slip.last_line], slip.first_line)
    named: set[str] = set()
    for number, text in sorted(lines):
        above = next((node for node in reversed(source.tree.body) if node.lineno <= number), None)
        owner = getattr(above, "name", "")
        inside = above is not None and number <= (above.end_lineno or 0)
        is_prose = inside and owner in (*interface.classes, *interface.members)
        if not text.lstrip().startswith(">>>") and (is_prose or not looks_like_code(text)):
            continue
        named.update(unit for unit in untested if f"{unit}(" in text)
        for unit in untested:
            is_about_it = unit in named or (owner != unit and owner.endswith(unit))
            if is_about_it and re.search(_calls_of(unit, interface), text):
                yield unit, number


def _untested(evidence: Evidence, missing: list[str]) -> Finding:
    interface, first = evidence.interface, missing[0]
    members = [name for name in interface.members_of(first) if name in interface.written]
    file = interface.members[members[0]].file
    functions = evidence.sources[file].functions if file in evidence.sources else {}
    home = next((name for name in functions if name.replace("_", "") == f"test{first}"), "")
    names = [name.rpartition(".")[2] for name in members if not name.endswith("__str__")]
    where = f"In `{home}`" if home else "In a test function"
    return Finding(
        f"When your tests are run, none calls the code that you wrote for {listed(missing)}.",
        file,
        functions[home].lineno if home else None,
        "some code is untested",
        hint=f"{where}, call {listed(names or members, 4)}, and assert or print what you expect.",
    )
