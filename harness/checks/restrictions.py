"""The rules that are read from the syntax tree, the import or the upload."""

import ast
from collections.abc import Iterator, Sequence

from harness.checks.authorship import own_code_in
from harness.feedback.provided_code import rewritten_finding
from harness.feedback.slips import MAX_SLIPS_NAMED, slips_in
from harness.model.evidence import Evidence, Verdict
from harness.model.messages import counted, listed
from harness.model.required_interface import bare_name
from harness.model.result import Finding, Status
from harness.model.rubric import PROVIDED_UNCHANGED, RUNS
from harness.model.source import Scope, Source, parameter_names
from harness.model.submission import ONE_FILE, SubmittedFile
from harness.source.notebooks import OF_NOTEBOOKS
from harness.source.provided_code import changed_members

MAX_FINDINGS = 10


def broken_by(findings: Sequence[Finding]) -> Verdict:
    files = list(dict.fromkeys(finding.file for finding in findings))
    ordered = sorted(findings, key=lambda finding: (files.index(finding.file), finding.line or 0))
    return Verdict(lost=bool(findings), findings=tuple(dict.fromkeys(ordered))[:MAX_FINDINGS])


def break_continue(evidence: Evidence) -> Verdict:
    hint = "Put the reason for stopping in the loop's own condition, or in an `if` inside it."
    return broken_by(
        [
            Finding(
                f"The handout does not allow `{word}`.",
                name,
                node.lineno,
                f"uses {word}",
                hint=hint,
            )
            for name, source in evidence.sources.items()
            for kind, word in ((ast.Break, "break"), (ast.Continue, "continue"))
            for _, node in source.find(kind)
        ]
    )


def imports(evidence: Evidence) -> Verdict:
    interface = evidence.interface
    own = [
        name
        for file in {*interface.files, *evidence.sources}
        for name in evidence.submission.import_names(file)
    ]
    own += [name.partition(".")[0] for name in own]
    own += OF_NOTEBOOKS * any(source.cells for source in evidence.sources.values())
    allowed = [*evidence.rubric.options.allowed_imports, *interface.given_modules]
    # A misspelling of one of the student's own files is a slip, and not another module.
    free = {bare_name(name) for name in (*own, *allowed, "__future__")}
    named = [evidence.submission.import_names(file)[0] for file in interface.modules]
    named = [*named, *allowed] if len(interface.files) > 1 else allowed
    rule = f"only {listed([f'`{name}`' for name in dict.fromkeys(named)])}" if named else "none"
    return broken_by(
        [
            Finding(
                f"`{module}` is imported, and the handout allows {rule}.",
                name,
                line,
                f"imports {module}",
                hint="Remove the import, even if it is unused or only your tests use it.",
            )
            for name, source in evidence.sources.items()
            if name != evidence.rubric.options.tests
            for line, module in _imported(source)
            if free.isdisjoint(map(bare_name, (module, module.partition(".")[0])))
        ]
    )


def _imported(source: Source) -> Iterator[tuple[int, str]]:
    for _, node in source.find(ast.Import, ast.ImportFrom):
        origin = getattr(node, "module", None)
        if not getattr(node, "level", 0) or "/" not in source.name:
            yield from ((node.lineno, origin or alias.name) for alias in node.names)
    if "__import__" in source.text:
        named = {
            call.func: call.args[0].value
            for _, call in source.find(ast.Call)
            if call.args and isinstance(getattr(call.args[0], "value", None), str)
        }
        for _, node in source.find(ast.Name, ast.Attribute):
            if "__import__" in (getattr(node, "id", ""), getattr(node, "attr", "")):
                yield node.lineno, named.get(node, "a module")[:60]


def banned(evidence: Evidence) -> Verdict:
    """In the solution only: tests may check a sort against `sorted`."""
    sources = evidence.sources.values()
    own = {
        f".{scope.function.name}"
        for s in sources
        for scope in s.scopes
        if scope.class_name and scope.function
    }
    own.update(name for source in sources for name in _bound_in(source.scopes[0]))
    own.update(scope.name for source in sources for scope in source.scopes)
    return broken_by(
        [
            Finding(
                f"The handout does not allow `{name}`.",
                source.name,
                line,
                f"uses {name}",
                hint="Do this step with code of your own.",
            )
            for source, scope in own_code_in(evidence).solution
            for line, name, is_pythons in _uses(scope, source)
            if name in evidence.rubric.options.banned and (is_pythons or name not in own)
        ]
    )


def _bound_in(scope: Scope) -> set[str]:
    names = {node.id for node in scope.find(ast.Name) if not isinstance(node.ctx, ast.Load)}
    names.update(node.arg for node in scope.find(ast.arg))
    return names | {node.name for node in scope.find(ast.FunctionDef) if node is not scope.function}


def _uses(scope: Scope, source: Source) -> Iterator[tuple[int, str, bool]]:
    """Each "name", ".name" and "owner.name", and whether it is plainly on a Python list."""
    local = _bound_in(scope)
    lists = {
        ast.unparse(node.targets[0])
        for node in scope.find(ast.Assign)
        if isinstance(node.value, ast.List | ast.ListComp)
        or getattr(getattr(node.value, "func", None), "id", "") == "list"
    }
    yield from (
        (node.lineno, node.id, False) for node in scope.find(ast.Name) if node.id not in local
    )
    modules = {alias.asname or alias.name for _, n in source.find(ast.Import) for alias in n.names}
    data = {n.attr for _, n in source.find(ast.Attribute) if not isinstance(n.ctx, ast.Load)}
    data.update(getattr(node.target, "id", "") for _, node in source.find(ast.AnnAssign))
    called = [call.func for call in scope.find(ast.Call)]
    for node in scope.find(ast.Attribute):
        owner = getattr(node.value, "id", "")
        if isinstance(node.ctx, ast.Load) and owner != "self":
            if owner not in modules and (node.attr not in data or node in called):
                yield node.lineno, f".{node.attr}", owner in lists
            yield node.lineno, node.attr if owner == "builtins" else f"{owner}.{node.attr}", False


def provided_unchanged(evidence: Evidence) -> Verdict:
    """By the cases that the author gives for provided members, and by the starter's own text."""
    by_cases = evidence.results.get(PROVIDED_UNCHANGED)
    findings = list(by_cases.findings) if by_cases else []
    members, said = evidence.interface.members, {finding.kind for finding in findings}
    for member, line in changed_members(
        evidence.interface, evidence.starter, evidence.sources
    ).items():
        finding = rewritten_finding(member, members[member].file, line)
        findings += [finding] if finding.kind not in said else []  # Each fault is told once.
    is_rewritten = len(findings) > len(by_cases.findings if by_cases else ())
    status = by_cases.status if by_cases else Status.PASS
    return Verdict(
        lost=status is Status.FAIL or is_rewritten,
        findings=tuple(findings[:MAX_FINDINGS]),
        waits_for=by_cases.waits_for if by_cases and status is Status.BLOCKED else (),
    )


def signatures(evidence: Evidence) -> Verdict:
    findings = []
    for name in evidence.interface.written:
        member = evidence.interface.members[name]
        source, wanted = evidence.sources.get(member.file), member.parameters or ()
        if not source or not (function := source.functions.get(name)):
            continue
        names = parameter_names(function)
        # A static method and a class method are called alike.
        is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
        if is_static and wanted[:1] == ("cls",):
            wanted = wanted[1:]
        elif names[:1] == ("cls",) and wanted[:1] not in (("cls",), ("self",)):
            names = names[1:]
        if len(names) != len(wanted):
            findings.append(
                Finding(
                    f"`{name}` has {counted(len(names), 'parameter')}, and the handout gives it "
                    f"{len(wanted)}. None may be added or removed, even with a default.",
                    source.name,
                    function.lineno,
                    f"{name} has other parameters",
                    expected=f"({', '.join(wanted)})",
                    got=f"({', '.join(names)})",
                )
            )
    return broken_by(findings)


def files(evidence: Evidence) -> Verdict:
    submission = evidence.submission
    misnamed = [
        _misnamed(name, file)
        for name, file in submission.files.items()
        if file.misnamed or file.wrapper
    ]
    if not submission.extra_files:
        return broken_by(misnamed)
    names = listed([f'"{name}"' for name in submission.extra_files], most=5)
    if submission.in_working_folder:
        note = Finding(f"Do not upload {names}: an extra file costs marks.", kind="other files")
        return Verdict(lost=bool(misnamed), findings=(*misnamed, note))
    wanted = listed(evidence.interface.uploads)
    extra = Finding(
        f"Only {wanted} should be uploaded, but there is also {names}.", kind="extra files"
    )
    return broken_by([*misnamed, extra])


def _misnamed(name: str, file: SubmittedFile) -> Finding:
    if file.wrapper == ONE_FILE:
        message = f'The code of {name} is in "{file.uploaded_as}" with other code.'
        return Finding(f"{message} It must be a file of its own.", name, kind="all in one file")
    if file.wrapper:
        message = f'"{file.uploaded_as}" is {file.wrapper}. Its code was taken out and graded.'
        hint = f"Save the code as plain text, in a file named {name}."
        return Finding(message, name, kind="not a Python file", hint=hint)
    return Finding(f'"{file.uploaded_as}" must be named {name}.', name, kind="a misnamed file")


def runs(evidence: Evidence) -> Verdict:
    importing = evidence.results[RUNS]
    files = (source for source in evidence.sources.values() if not source.cells)
    slips = [slip for source in files for slip in slips_in(source)]
    waiting = importing.status is Status.BLOCKED and not slips
    return Verdict(
        lost=bool(slips) or importing.status is Status.FAIL,
        findings=(*slips[:MAX_SLIPS_NAMED], *importing.findings),
        waits_for=importing.waits_for if waiting else (),
    )
