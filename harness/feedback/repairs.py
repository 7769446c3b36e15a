"""A verified edit as staff see it, with a description that is the same for all who need it."""

import ast
import contextlib
import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import replace

from harness.edits.edit import Edit
from harness.model.messages import clipped
from harness.model.result import Finding, Repair
from harness.model.source import Source
from harness.source.code_text import STRING_OR_COMMENT, indent_of

MAX_WIDTH = 120
MAX_LINES_CHANGED = 6  # Old and new. A larger repair would bear out any hint.


def repair_of(source: Source, edit: Edit, variables: Collection[str]) -> Repair:
    before = source.lines[edit.line - 1 : edit.line - 1 + edit.span]
    after = _without_idle_brackets(source, edit)
    shown = textwrap.dedent("\n".join([*before, *after])).split("\n")
    pattern = _pattern(before, after, variables)
    return Repair(
        source.name, edit.line, tuple(shown[: edit.span]), tuple(shown[edit.span :]), pattern
    )


def with_confirmed_hint(finding: Finding, repair: Repair | None) -> Finding:
    """A hint that names a cause stays only if an edit of that kind has been seen to work."""
    if not finding.hint_needs:
        return finding
    changed = {*repair.before} ^ {*repair.after} if repair else ()
    is_confirmed = len(changed) <= MAX_LINES_CHANGED and any(
        re.search(finding.hint_needs, line, re.IGNORECASE) for line in changed
    )
    return replace(finding, hint=finding.hint * is_confirmed, hint_needs="")


def _without_idle_brackets(source: Source, edit: Edit) -> tuple[str, ...]:
    def meaning(lines: tuple[str, ...]) -> str:
        return ast.dump(ast.parse("\n".join(edit._replace(lines=lines).applied(source.lines))))

    if edit.new.startswith("(") and edit.new.endswith(")") and len(edit.lines) == 1:
        plain = (edit.lines[0].replace(edit.new, edit.new[1:-1], 1),)
        with contextlib.suppress(SyntaxError, ValueError):
            return plain if meaning(plain) == meaning(edit.lines) else edit.lines
    return edit.lines


def _pattern(before: Sequence[str], after: Sequence[str], variables: Collection[str]) -> str:
    letters: dict[str, str] = {}

    def unnamed(word: re.Match[str]) -> str:
        if word["comment"]:
            return ""
        if word[0] in variables:
            return letters.setdefault(word[0], "abcdefgh"[len(letters) % 8])
        return " " if word[0].isspace() else word[0]

    def text(lines: Sequence[str]) -> str:
        words = re.compile(rf"{STRING_OR_COMMENT.pattern}|(?<![\w.])\w+|\s+")
        return "; ".join(_spaced(words.sub(unnamed, line).strip()) for line in lines)

    old, new = text(before), text(after)
    if old == new:
        is_deeper = len(indent_of(after[0])) > len(indent_of(before[0]))
        return f"{'indent' if is_deeper else 'outdent'} `{clipped(old, MAX_WIDTH)}`"
    old, new = clipped(old, MAX_WIDTH), clipped(new, MAX_WIDTH)
    if new == "pass":
        return f"remove `{old}`"
    return f"`{old}` should be `{new}`" if old else f"add `{new}`"


def _spaced(line: str) -> str:
    """One student's `i+1` is another's `i + 1`."""
    chained = "if _: pass\n" if line.startswith("elif") else ""
    with contextlib.suppress(SyntaxError, ValueError):
        rows = ast.unparse(ast.parse(chained + line + " pass" * line.endswith(":"))).split("\n")
        return rows[2 if chained else 0]
    return line
