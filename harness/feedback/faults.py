"""Words for a call that did not return."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from harness.model.cases import UNTRIED, Fault
from harness.model.result import Finding

MAX_STATEMENTS_NAMED = 3
NEVER_ENDS = "never ends"
NOT_TRIED = "could not be tried, because other code here keeps stopping Python"
_CRASH_HINTS = (
    (
        r"'NoneType' object(?! is not callable)|'NoneType' and|and 'NoneType'",
        "None is used as a value",
        "Something on this line is None. A function that ends without `return` gives None, and "
        "so do a list's `sort()` and `reverse()`, and a link that leads nowhere.",
    ),
    (
        r"'(?:method|function)' object|(?:of|and) '(?:method|function)'|bound method|not method",
        "a method is named but not called",
        "A function is named here but not called: the () after its name is missing.",
    ),
    (
        r"__str__ returned non-string",
        "__str__ does not return a string",
        "`__str__` must return its string. Printing it is not the same as returning it.",
    ),
    (
        r"'(\w+)' object has no attribute '_\1__",
        "an attribute is not there",
        "Nothing has set an attribute of this name by this line. Check its spelling.",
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
        r"^ModuleNotFoundError: the grader does not have",
        "a package is not there",
        "Only the standard library and the assignment's own files can be imported here.",
    ),
    (
        r"^ModuleNotFoundError",
        "a module is not there",
        "Check the module's name, letter by letter. It has no `.py`, and capitals matter.",
    ),
    (
        r"^IndexError: \w+ (?:assignment )?index out",
        "an index is out of range",
        "An index goes past the end here. Work out the index and the length by hand.",
    ),
    (
        r"^NameError|^UnboundLocalError",
        "a name is not defined",
        "Check this name's spelling, and that it has been given a value by this line.",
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
    (r"^ZeroDivisionError", "a division by zero", "What is divided by here can be 0."),
)
_OTHER_FAULTS = {
    "endless": (NEVER_ENDS, "Check that every turn of this loop brings it closer to stopping."),
    "recursion": (
        "calls itself for ever",
        "Follow the calls from this line: they come back to it without getting any nearer an end.",
    ),
    "memory": ("uses up all its memory", "Look for a list or string that only ever grows."),
    "exit": ("ends the whole program", "A function should return, not exit."),
    "input": ("waits for typed input", "Nothing more is typed here, so it would wait for ever."),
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


def fault_finding(fault: Fault, what: str, innocent: Collection[str] = ()) -> Finding:
    """`what` was run. The line is the deepest outside the functions that are judged apart."""
    suspects = [frame for frame in fault.frames if frame.function not in innocent]
    place = suspects[-1] if suspects else None
    file, line = (place.file, place.line) if place else (None, None)
    if fault.kind != "crash":
        kind, hint = _OTHER_FAULTS.get(fault.kind, _OTHER_FAULTS["killed"])
        is_here = fault.kind != "endless" or (place and place == fault.frames[-1])
        return Finding(f"{what} {kind}.", file, line, kind, hint=hint if is_here else "")
    if lacking := re.match(r"ImportError: cannot import name '(\w+)' from '(\w+)'", fault.message):
        message = f"{lacking[2]}.py has no `{lacking[1]}`, and this needs it."
        return Finding(message, file, line, "a name is missing", hint="Check its spelling.")
    known = (found[1:] for found in _CRASH_HINTS if re.search(found[0], fault.message))
    kind, hint = next(known, (f"crashes with {fault.message.partition(':')[0]}", ""))
    inner = fault.frames[-1] if fault.frames else None
    within = f" (inside `{inner.function}`, line {inner.line})" if inner and inner != place else ""
    hint = "" if within else hint  # Each is about the line that crashed, and another is shown.
    return Finding(f"{what} crashes{within}.", file, line, kind, got=fault.message, hint=hint)


def import_findings(faults: Sequence[Fault]) -> list[Finding]:
    findings = []
    for fault in faults[:MAX_STATEMENTS_NAMED]:
        finding = fault_finding(fault, f"When {fault.file} is imported, this statement")
        findings.append(
            replace(
                finding,
                message=f"{finding.message} It was set aside, and the rest was graded.",
                file=fault.file,
                line=fault.frames[0].line if fault.frames else fault.line,
                kind=f"top-level code {finding.kind}",
                hint=finding.hint if fault.kind == "crash" and finding.hint else _ON_IMPORT,
            )
        )
    return findings
