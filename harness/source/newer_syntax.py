"""Respelling syntax that only a newer Python accepts, so that it can still be run (ruling 19)."""

import re
import sys

_F_STRING_START = re.compile(r"""(?<![\w"'])(?P<prefix>[fF][rR]?|[rR][fF])(?P<quote>["'])""")
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_RESPELLINGS = (
    ((3, 12), re.compile(r"^(\s*)type\s+(\w+)\s*(?:\[.*?\])?\s*=.*"), r"\1\2 = object"),
    ((3, 12), re.compile(r"^(\s*(?:def|class)\s+\w+)\[[\w\s,]+\](?=\s*[(:])"), r"\1"),
    ((3, 15), re.compile(r"^lazy\s+(?=(?:import|from)\s)"), ""),
    ((3, 14), re.compile(r"^(\s*except\s+)((?:[A-Z]\w+\s*,\s*)+[A-Z]\w+)\s*:"), r"\1(\2):"),
)


def respell(line: str) -> str:
    """The line as this Python can read it, or unchanged if it has no newer syntax."""
    for version, pattern, replacement in _RESPELLINGS:
        if sys.version_info < version:
            line = pattern.sub(replacement, line)
    position = 0
    while sys.version_info < (3, 12) and (start := _F_STRING_START.search(line, position)):
        position = start.end()
        if rewritten := _as_format_call(line, start):
            call, end = rewritten
            line, position = line[: start.start()] + call + line[end:], start.start() + 1
    return line


def _as_format_call(line: str, start: re.Match[str]) -> tuple[str, int] | None:
    """Rewrite an f-string whose fields hold its own quote or a backslash. Also gives its end."""
    quote, position = start["quote"], start.end()
    template, fields = "", []
    while position < len(line) and line[position] != quote:
        width = 2 if line[position] == "\\" or line.startswith("{{", position) else 1
        if width == 1 and line[position] == "{":
            end = _end_of_expression(line, position + 1)
            fields.append(line[position + 1 : end])
            template, position = template + "{", end
        else:
            template, position = template + line[position : position + width], position + width
    if position >= len(line) or not any(quote in field or "\\" in field for field in fields):
        return None
    prefix = start["prefix"].lower().replace("f", "")
    arguments = ", ".join(f"({field})" for field in fields)
    return f"{prefix}{quote}{template}{quote}.format({arguments})", position + 1


def _end_of_expression(line: str, position: int) -> int:
    depth = 0
    while position < len(line):
        character = line[position]
        if string := _STRING.match(line, position):
            position = string.end()
            continue
        if depth == 0 and character in "}:!" and not line.startswith("!=", position):
            break
        depth += (character in "([{") - (character in ")]}")
        position += 1
    return position
