"""The restrictions that can be read straight from the syntax tree or the upload (ruling 11)."""

import ast
from collections.abc import Iterator, Sequence

from harness.model.inspection import Evidence, Verdict
from harness.model.phrases import counted, listed
from harness.model.result import Finding
from harness.model.source import Source
from harness.run.worker.members import bare_name
from harness.solitaire.handout import LIBRARY, METHODS

MAX_FINDINGS = 10


def broken_by(findings: Sequence[Finding]) -> Verdict:
    ordered = sorted(findings, key=lambda finding: (finding.file != LIBRARY, finding.line or 0))
    return Verdict(lost=bool(findings), findings=tuple(dict.fromkeys(ordered))[:MAX_FINDINGS])


def break_continue(evidence: Evidence) -> Verdict:
    hint = "Put the reason for stopping in the loop's own condition, or in an `if` inside it."
    return broken_by(
        [
            Finding(f"The handout does not allow `{word}`.", name, node.lineno, word, hint=hint)
            for name, source in evidence.sources.items()
            for kind, word in ((ast.Break, "break"), (ast.Continue, "continue"))
            for _, node in source.find(kind)
        ]
    )


def imports(evidence: Evidence) -> Verdict:
    allowed = evidence.submission.import_names(LIBRARY)
    return broken_by(
        [
            Finding(
                f"`{module}` is imported, and the handout allows only `{allowed[0]}`.",
                name,
                line,
                f"imports {module}",
                hint="Remove the import, even if it is unused or only your tests use it.",
            )
            for name, source in evidence.sources.items()
            for line, module in _imported(source)
            # A misspelling of the library's name crashes the program, which is cost enough.
            if module not in allowed
            and bare_name(module, "") not in ("riggedsolitaire", "riggedsolitaire.py")
        ]
    )


def _imported(source: Source) -> Iterator[tuple[int, str]]:
    for _, node in source.find(ast.Import, ast.ImportFrom):
        origin = getattr(node, "module", None)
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


def signatures(evidence: Evidence) -> Verdict:
    library = evidence.sources.get(LIBRARY)
    findings = []
    for member, wanted in METHODS.items():
        if not library or not (function := library.functions.get(member)):
            continue
        given = function.args
        extra = [*given.kwonlyargs, *filter(None, [given.vararg, given.kwarg])]
        names = [parameter.arg for parameter in (*given.posonlyargs, *given.args, *extra)]
        if len(names) != len(wanted) + 1:
            findings.append(
                Finding(
                    f"`{member}` has {counted(len(names), 'parameter')}, and the starter gives it "
                    f"{len(wanted) + 1}. None may be added or removed, even with a default.",
                    LIBRARY,
                    function.lineno,
                    f"{member} has other parameters",
                    expected=f"({', '.join(['self', *wanted])})",
                    got=f"({', '.join(names)})",
                )
            )
    return broken_by(findings)


def files(evidence: Evidence) -> Verdict:
    submission = evidence.submission
    misnamed = [
        Finding(f'"{file.uploaded_as}" must be named {name}.', name, kind="a misnamed file")
        for name, file in submission.files.items()
        if file.misnamed
    ]
    if not submission.extra_files:
        return broken_by(misnamed)
    names = listed([f'"{name}"' for name in submission.extra_files], most=5)
    if submission.in_working_folder:
        note = Finding(f"Do not upload {names}: an extra file costs a mark.", kind="other files")
        return Verdict(lost=bool(misnamed), findings=(*misnamed, note))
    extra = Finding(f"Only two files are asked for, but there is also {names}.", kind="extra files")
    return broken_by([*misnamed, extra])
