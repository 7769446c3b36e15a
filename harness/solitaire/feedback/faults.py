"""Words for a call that did not return."""

import re

from harness.model.case import Fault
from harness.model.result import Finding
from harness.solitaire.handout import METHODS, PROVIDED

_CRASH_HINTS = (
    (
        r"'NoneType' object has no attribute",
        "None is used as a card",
        "Something on this line is None, not a card. An empty list's head and tail are None, and "
        "so is the link at each end of a list.",
    ),
    (
        r"'(?:method|function)' object|(?:of|and) '(?:method|function)'|bound method|not method",
        "a method is named but not called",
        "A method is named here but not called: the () after its name is missing.",
    ),
    (
        r"__str__ returned non-string",
        "__str__ does not return a string",
        "`__str__` must return its string. Printing it is not the same as returning it.",
    ),
    (
        r"has no attribute '_\w+__",
        "a private attribute is out of reach",
        "A name that starts with __ works only inside its own class. Check its spelling, "
        "or use that class's own methods.",
    ),
    (
        r"invalid literal for int",
        "a rank is turned into a number",
        "A, T, J, Q and K are not digits. The class has a list of the ranks in order.",
    ),
    (
        r"No module named '(?i:rigged_?solitaire)",
        "the module's name is misspelled",
        "The module is `riggedSolitaire`: a small r, a capital S, and no `.py`.",
    ),
    (
        r"^IndexError: \w+ (?:assignment )?index out",
        "an index is out of range",
        "An index goes past the end here. Try the first and the last value by hand.",
    ),
    (
        r"^NameError|^UnboundLocalError",
        "a name is not defined",
        "Check this name's spelling, whether it needs `self.`, and that it is set by now.",
    ),
    (
        r"required positional argument|positional arguments? but",
        "the wrong number of arguments",
        "The call and the `def` disagree about the parameters. Compare both with the starter.",
    ),
    (
        r"can only concatenate|expected str instance",
        "a card is joined to a string",
        "Only strings can be joined to strings, and a card or a number is not one yet.",
    ),
)
_OTHER_FAULTS = {
    "endless": (
        "never ends",
        "Check that every turn of this loop brings it closer to stopping.",
    ),
    "recursion": (
        "calls itself for ever",
        "Follow the calls from this line: they come back to it with nothing changed.",
    ),
    "memory": ("uses up all its memory", "Look for a list or string that only ever grows."),
    "exit": ("ends the whole program", "A method should return, not exit."),
    "input": ("waits for typed input", "Nothing is typed here, so it would wait for ever."),
    "killed": (
        "never ends, or crashes Python itself",
        "Look for a huge number or range, or for something that waits.",
    ),
    "unreadable": (
        "leaves something that is not a card or a list where the starter keeps one",
        "Check what is assigned to the starter's attributes.",
    ),
}


def fault_finding(fault: Fault, what: str, subject: str = "") -> Finding:
    """`what` is the thing that was run. The line is the deepest that `subject` answers for."""
    place = fault.place({*METHODS, *PROVIDED} - {subject})
    file, line = (place.file, place.line) if place else (None, None)
    if fault.kind != "crash":
        kind, hint = _OTHER_FAULTS.get(fault.kind, _OTHER_FAULTS["killed"])
        return Finding(f"{what} {kind}.", file, line, kind, hint=hint)
    name = fault.message.partition(":")[0]
    known = (found[1:] for found in _CRASH_HINTS if re.search(found[0], fault.message))
    kind, hint = next(known, (f"crashes with {name}", ""))
    inner = fault.frames[-1] if fault.frames else None
    within = f" (inside `{inner.function}`, line {inner.line})" if inner and inner != place else ""
    return Finding(f"{what} crashes{within}.", file, line, kind, got=fault.message, hint=hint)
