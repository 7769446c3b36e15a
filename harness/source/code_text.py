"""Strings, comments and indentation, found in the text of code that may not parse."""

import re
from collections.abc import Iterator

STRING_OR_COMMENT = re.compile(
    r"""(?P<comment>#[^\n]*)|"{3}[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*+"{3}"""
    r"""|'{3}[^'\\]*+(?:(?:\\.|'(?!''))[^'\\]*+)*+'{3}"""
    r"""|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'?""",
    re.DOTALL,
)


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each comment's line and words."""
    line, position = 1, 0
    for match in STRING_OR_COMMENT.finditer(text):
        if match["comment"]:
            line += text.count("\n", position, match.start())
            position = match.start()
            yield line, match["comment"].strip("# \t")[:300]


def masked(text: str, keeping_lines: bool = True) -> str:
    """The same length, with comments as spaces and strings as NULs between their quotes."""

    def mask(match: re.Match[str]) -> str:
        whole = match[0]
        if match["comment"] or len(whole) < 2:
            return " " * len(whole) if match["comment"] else whole
        inside = re.sub(r"[^\n]" if keeping_lines else r"(?s).", "\0", whole[1:-1])
        return whole[0] + inside + whole[-1]

    return STRING_OR_COMMENT.sub(mask, text)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
