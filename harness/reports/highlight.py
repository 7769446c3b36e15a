"""Source code as HTML. It works on files that do not parse, in a fraction of Pygments' time."""

import difflib
import html
import keyword
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from harness.reports.terminal import harmless
from harness.source.code_text import STRING_OR_COMMENT, indent_of
from harness.source.decode import decode_python

MAX_LINES, MAX_CHANGES = 5_000, 600
# A browser lays out only the blocks that are in view. report.css has the height of one.
BLOCK_LINES = 20
_KEYWORD = rf"(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
# The lookahead turns most places away at once, before each choice is tried.
_TOKEN = re.compile(rf"""(?=[#"'a-zFNT])(?:{STRING_OR_COMMENT.pattern}|{_KEYWORD})""", re.DOTALL)


def _coloured(match: re.Match[str]) -> str:
    if match.lastgroup == "keyword":
        return f"<b>{match[0]}</b>"
    tag = "i" if match.lastgroup else "q"
    return f"<{tag}>" + match[0].replace("\n", f"</{tag}>\n<{tag}>") + f"</{tag}>"


@lru_cache(maxsize=16)  # A pair's page lists each file in parts, and then whole.
def _lines_and_rows(data: bytes) -> tuple[list[str], list[str]]:
    lines = list(map(harmless, decode_python(data)[0].expandtabs(4).rstrip("\n").split("\n")))
    return lines, _TOKEN.sub(_coloured, html.escape("\n".join(lines), quote=False)).split("\n")


def source_html(
    data: bytes,
    anchor: str = "",
    notes: Mapping[int, Sequence[Markup]] = {},
    first: int = 1,
    last: int | None = None,
) -> Markup:
    """A line with `notes` is marked and can be linked to, and they are put under it."""
    lines, rows = (whole[first - 1 : last] for whole in _lines_and_rows(data))
    if last:
        margin = min((indent_of(line) for line in lines if line.strip()), key=len, default="")
        rows = [row.replace(margin, "", 1) for row in rows]
    parts = [
        f'<li id="{anchor}-{number}" class="found">{row}{"".join(notes[number])}'
        if number in notes
        else f"<li>{row}"
        for number, row in enumerate(rows[:MAX_LINES], first)
    ]
    if len(lines) > MAX_LINES:
        parts.append(f"<li>... and {len(lines) - MAX_LINES} more lines")
    blocks = (
        f'<ol start="{first + skipped}">{"".join(parts[skipped : skipped + BLOCK_LINES])}</ol>'
        for skipped in range(0, len(parts), BLOCK_LINES)
    )
    return Markup(f'<div class="source">{"".join(blocks)}</div>')


def changes_between(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    """A unified diff of two sets of files."""
    changes: list[str] = []
    for name in {**before, **after}:
        old, new = (
            decode_python(files.get(name, b""))[0].split("\n")[:MAX_LINES]
            for files in (before, after)
        )
        lines = list(difflib.unified_diff(old, new, n=2, lineterm=""))[2:]
        changes += [f"@ {name} {line}" if line.startswith("@@") else line for line in lines]
    return changes[:MAX_CHANGES] + ["@ ... and more"] * (len(changes) > MAX_CHANGES)
