"""Why Python refuses a file, in a beginner's words."""

import re

COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_REASONS = (
    (r"expected ':'", "a colon is missing at the end of this line"),
    (r"'(.)' was never closed", r"the \1 on this line is never closed"),
    (r"unmatched '(.)'", r"the \1 on this line has no opening bracket"),
    (r"closing parenthesis .*", "the brackets on this line do not match"),
    (r"unterminated triple.*", "the triple quotes that start here are never closed"),
    (r"unterminated .*string.*", "a string on this line has no closing quote"),
    (r"expected an indented block.*", "an indented line must follow the colon above"),
    (r"unexpected indent", "this line is indented further than it should be"),
    (r"unindent does not match.*", "this line's indentation matches no line above it"),
    (r"inconsistent use of tabs.*", "tabs and spaces are mixed in the indentation"),
    (r"'(\w+)' outside function", r"this `\1` is not indented inside a function"),
    (r"invalid (?:non-printable )?character (.*)", r"the character \1 needs retyping"),
    (r"(this line is not indented.*)", r"\1"),
    (r".*Maybe you meant '=='.*", "a comparison needs `==`, and this line has `=`"),
)


def reason_for(error: Exception) -> str:
    if not isinstance(error, SyntaxError):
        nested = isinstance(error, RecursionError | MemoryError)
        return "this is nested too deeply" if nested else "this holds characters that are not text"
    for pattern, reason in _REASONS:
        if match := re.fullmatch(pattern, error.msg):
            return match.expand(reason)
    # Python's line numbers here count from the start of the piece that was parsed.
    message = re.sub(r" (?:\(detected at|on) line \d+\)?", "", error.msg)
    return f"Python says: {message}"
