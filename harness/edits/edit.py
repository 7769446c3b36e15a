"""One change to the lines of a file."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

# A `match` is edited as one statement, so that its patterns are too.
OWN_BLOCKS = ("body", "orelse", "finalbody", "handlers")


class Edit(NamedTuple):
    chance: float
    line: int  # The first line that is replaced, or the one that the new line goes above.
    span: int  # How many lines are replaced.
    lines: tuple[str, ...]
    at: int  # The line to point at: for a missing statement, the head of its block.
    new: str = ""  # The part that changes, as it becomes.
    could_be_earlier: bool = False  # It mends a value, which another line could do as well.
    column: int = 0  # Where `new` starts, in bytes, as Python counts them.

    def applied(self, lines: Sequence[str]) -> list[str]:
        return [*lines[: self.line - 1], *self.lines, *lines[self.line - 1 + self.span :]]


def replacing(lines: Sequence[str], node: Any, new: str, chance: float = 0) -> Edit:
    """Of the text that a node spans. Every other line keeps its number."""
    first, last, column = node.lineno, node.end_lineno, node.col_offset
    before, after = (
        lines[first - 1].encode()[:column],
        lines[last - 1].encode()[node.end_col_offset :],
    )
    changed = (before + new.encode() + after).decode(errors="replace")
    padding = [""] * (last - first)
    return Edit(chance, first, last - first + 1, (changed, *padding), first, new, column=column)


def is_placed(lines: Sequence[str], node: Any) -> bool:
    """Whether it is an expression on one line, and stands where it says.

    Before Python 3.12, the place of a part of an f-string may be wrong.
    """
    if not isinstance(node, ast.expr) or isinstance(node, ast.FormattedValue):
        return False
    try:
        text = lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset]
        found = ast.unparse(ast.parse(b"(" + text + b",)"))
        return node.lineno == node.end_lineno and found == f"({ast.unparse(node)},)"
    except (SyntaxError, ValueError, IndexError):
        return False


def stretch(first: int, column: int, last: int, end_column: int) -> ast.AST:
    """A place that no one node spans."""
    return ast.Pass(lineno=first, col_offset=column, end_lineno=last, end_col_offset=end_column)


def edited_text(text: str, edits: Iterable[Edit]) -> str:
    """No two of them may change one line."""
    lines = text.split("\n")
    for edit in sorted(edits, key=lambda edit: -edit.line):
        lines = edit.applied(lines)
    return "\n".join(lines)


def blocks_in(statement: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Every list of statements under this one, with the statement that it belongs to."""
    for field in OWN_BLOCKS:
        if block := getattr(statement, field, None):
            yield from [(statement, block)] if field != "handlers" else []
            for inner in block:
                yield from blocks_in(inner)
