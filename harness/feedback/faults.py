"""Words for a call that did not return."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from harness.model.cases import UNTRIED, AbnormalEnd
from harness.model.causes import Cause
from harness.model.required_interface import module_name
from harness.model.result import CriterionResult, Finding
from harness.model.source import Source, loop_that_can_go_on
from harness.values.kinds.objects import unmangled

MAX_STATEMENTS_NAMED = 3
NOT_TRIED = "could not be tried, because other code here keeps stopping Python"
# A hint never says "this line": the finding may be moved to the line that caused the fault.
_HINTS_BY_PYTHONS_WORDS = (
    (
        r"'NoneType' object(?! is not callable)|'NoneType' and|and 'NoneType'",
        "None is used as a value",
        "Something is None on the line that crashes. A function that ends without `return` gives "
        "None, and so do a list's `sort()` and `reverse()`, and a link that leads nowhere.",
    ),
    (
        r"'(?:method|function)' object|(?:of|and) '(?:method|function)'|bound method|not method",
        "a method is named but not called",
        "A function is named but not called: the () after its name is missing.",
    ),
    (
        r"__str__ returned non-string",
        "__str__ does not return a string",
        "`__str__` must return its string. Printing it is not the same as returning it.",
    ),
    (
        r"'(\w+)' object has no attribute '_\1__",
        "an attribute is not there",
        "Nothing has set an attribute of this name before it is used. Check its spelling.",
    ),
    (
        r"has no attribute '_\w+__",
        "a private attribute is out of reach",
        "A name that starts with __ works only inside its own class. Check its spelling, "
        "or use that class's own methods.",
    ),
    (
        r"invalid literal for int|could not convert string to float",
        "text is turned into a number",
        "Only text that is written as a number can be turned into one, and this text is not.",
    ),
    (
        r"^IndexError: \w+ (?:assignment )?index out",
        "an index is out of range",
        "An index goes past the end. Work out the index and the length by hand.",
    ),
    (
        r"required positional argument|positional arguments? but",
        "the wrong number of arguments",
        "The call and the `def` disagree about the parameters. Compare both with the handout.",
    ),
    (
        r"can only concatenate str|expected str instance",
        "something else is joined to a string",
        "Only strings can be joined to strings. `str(...)` makes one of any value.",
    ),
)
_UNDEFINED = (
    "a name is not defined",
    "Check this name's spelling, and that it is given a value before it is used.",
)
_HINTS_BY_ERROR = {
    "ModuleNotFoundError": (
        "a module is not there",
        "Check the module's name, letter by letter. It has no `.py`, and capitals matter.",
    ),
    "NameError": _UNDEFINED,
    "UnboundLocalError": _UNDEFINED,
    "ZeroDivisionError": ("a division by zero", "What is divided by can be 0."),
}
_OTHER_FAULTS = {
    "endless": ("never ends", "Check that every turn of the loop brings it closer to stopping."),
    "recursion": (
        "calls itself for ever",
        "Follow the calls: they come back to the same line without getting any nearer an end.",
    ),
    "memory": ("uses up all its memory", "Look for a list or string that only ever grows."),
    "exit": ("ends the whole program", "A function should return, not exit."),
    "input": ("waits for typed input", "Nothing more is typed, so it would wait for ever."),
    "killed": (
        "never ends, or crashes Python itself",
        "Look for a huge number or range, or for something that waits.",
    ),
    UNTRIED: (NOT_TRIED, ""),
    "unreadable": (
        "leaves something of the wrong kind in one of the starter's attributes",
        "Check what is assigned to the attributes that `__init__` sets.",
    ),
}
_ON_IMPORT = (
    "Code outside the classes and functions runs on every import. Remove it, or put it under "
    '`if __name__ == "__main__":`.'
)


def fault_finding(
    fault: AbnormalEnd,
    what: str,
    innocent: Collection[str] = (),
    sources: Mapping[str, Source] | None = None,
    should_raise: bool = False,
) -> Finding:
    """`what` was run. The line is the deepest outside the functions that are judged apart."""
    suspects = [frame for frame in fault.frames if frame.function not in innocent]
    place = suspects[-1] if suspects else None
    file, line = (place.file, place.line) if place else (None, None)
    source = (sources or {}).get(file or "")
    if fault.kind == "draw":
        why = f"which leaves out {fault.name}" if fault.name else f"and not {fault.printed}"
        message = f"{what} asks for a random number {fault.message}, {why}."
        hint = "`randint(1, 6)` can give 6, but `randrange(1, 6)` and `range(1, 6)` stop at 5."
        return Finding(message, file, line, "draws from the wrong range", hint=hint)
    if fault.kind != "crash":
        kind, hint = _OTHER_FAULTS.get(fault.kind, _OTHER_FAULTS["killed"])
        if fault.kind == "endless":
            hint = hint if place and place == fault.frames[-1] else ""
            line = loop_that_can_go_on(source, line) if source and line else line
        return Finding(f"{what} {kind}.", file, line, kind, hint=hint)
    if fault.module:
        return replace(_failed_import(fault, sources), file=file, line=line)
    kind, hint = _crash(fault)
    inner = fault.frames[-1] if fault.frames else None
    within = ""
    if inner and inner != place:
        home = (sources or {}).get(inner.file)
        at = home.place(inner.line) if home else f"line {inner.line}"
        within = f" (inside `{inner.function}`, {at})"
    # Each hint is about the line that crashed, and is of no use if another is shown.
    hint = "" if within or should_raise else hint
    hint = _set_aside_hint(fault, [source] if source else (sources or {}).values()) or hint
    how = "raises the wrong exception" if should_raise else "crashes"
    return Finding(f"{what} {how}{within}.", file, line, kind, got=fault.message, hint=hint)


def import_findings(faults: Sequence[AbnormalEnd], sources: Mapping[str, Source]) -> list[Finding]:
    findings = []
    for fault in faults[:MAX_STATEMENTS_NAMED]:
        finding = fault_finding(
            fault, f"When {fault.file} is imported, this statement", (), sources
        )
        is_explained = fault.kind == "crash" and (finding.hint or fault.module)
        findings.append(
            replace(
                finding,
                message=f"{finding.message} It was set aside, and the rest was graded.",
                file=fault.file,
                line=fault.frames[0].line if fault.frames else fault.line,
                kind=f"top-level code {finding.kind}",
                hint=finding.hint if is_explained else _ON_IMPORT,
            )
        )
    return findings


def cell_finding(subject: str, fault: AbnormalEnd, sources: Mapping[str, Source]) -> Finding:
    finding = fault_finding(fault, f"`{subject}` needs a line of the notebook that", (), sources)
    return replace(finding, file=finding.file or fault.file, line=finding.line or fault.line)


def idle_cell_notes(
    faults: Iterable[AbnormalEnd],
    sources: Mapping[str, Source],
    criteria: Iterable[CriterionResult],
) -> list[Finding]:
    """For the first few failing statements of a notebook at which no finding points."""
    told = {(own.file, own.line) for criterion in criteria for own in criterion.findings}
    notes = []
    for fault in faults:
        found = fault_finding(fault, "A line of the notebook", (), sources)
        file, line = found.file or fault.file, found.line or fault.line
        if (file, line) not in told:
            notes.append(replace(found, file=file, line=line, kind=Cause.FAILED_CELL))
    return notes[:3]


def _crash(fault: AbnormalEnd) -> tuple[str, str]:
    """A phrase for the class report, and a hint."""
    if fault.package:
        hint = "Only the standard library, your own files and the course's packages can be used."
        return "a package is not there", hint
    for pattern, kind, hint in _HINTS_BY_PYTHONS_WORDS:
        if re.search(pattern, fault.message):
            return kind, hint
    return _HINTS_BY_ERROR.get(fault.error, (f"crashes with {fault.error}", ""))


def _failed_import(fault: AbnormalEnd, sources: Mapping[str, Source] | None) -> Finding:
    """A name is not called missing if it may be in code that could not be read."""
    files = (file for file in sources or () if module_name(file) == fault.module)
    file, name, kind = next(files, f"{fault.module}.py"), fault.name, "a name is missing"
    home = (sources or {}).get(file)
    is_unread = home is None or not home.tree.body or (home.set_aside and not home.functions)
    if sources and (is_unread or (home and name in home.text_set_aside)):
        return Finding(f"This needs `{name}`, which could not be read from {file}.", kind=kind)
    message = f"{file} has no `{name}`, and this needs it."
    return Finding(message, kind=kind, hint="Check its spelling.")


def _set_aside_hint(fault: AbnormalEnd, sources: Iterable[Source]) -> str:
    """For a name that is undefined only because its definition could not be read."""
    if fault.error not in ("NameError", "AttributeError") or not fault.name:
        return ""
    name = unmangled(fault.name)
    definition = re.compile(rf"\s*(?:def\s+)?{re.escape(name)}\s*[(=]")
    for source in sources:
        for slip in source.set_aside:
            if definition.match(source.lines[slip.first_line - 1]):
                return f"`{name}` was set aside. Fix the slip on {source.place(slip.line)} first."
    return ""
