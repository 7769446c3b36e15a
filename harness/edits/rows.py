"""Code as a flat list of statements and block heads, each with its depth, whatever its layout."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from harness.edits.edit import OWN_BLOCKS
from harness.model.source import is_bare_constant

_TOKEN = re.compile(r"\w+|[=!<>+\-*/%]=|//|\*\*|[^\s\w,:)\]}]")
_Item = TypeVar("_Item")


class Row(NamedTuple):
    depth: int
    text: str  # As `ast.unparse` writes it.
    line: int = 0
    last_line: int = 0

    @property
    def is_head(self) -> bool:
        return self.text.endswith(":")


def multiset(items: Iterable[_Item]) -> frozenset[tuple[_Item, int]]:
    """Each item once for every time that it comes, numbered, so that set operations count."""
    return frozenset((item, n) for item, count in Counter(items).items() for n in range(count))


@lru_cache(maxsize=4096)
def tokens_of(text: str) -> frozenset[tuple[str, int]]:
    return multiset(_TOKEN.findall(text))


def rows_of(block: Sequence[Any], depth: int = 0) -> Iterator[Row]:
    """Docstrings and `pass` are left out."""
    for node in block:
        if isinstance(getattr(node, "body", None), list):
            yield from _compound(node, depth)
        elif not (is_bare_constant(node) or isinstance(node, ast.Pass)):
            yield Row(depth, ast.unparse(node), node.lineno, node.end_lineno)


def _compound(node: Any, depth: int, prefix: str = "") -> Iterator[Row]:
    last = max(node.lineno, node.body[0].lineno - 1)
    yield Row(depth, prefix + _head_of(node), node.lineno, last)
    yield from rows_of(node.body, depth + 1)
    yield from rows_of(getattr(node, "handlers", ()), depth)
    for field, word in (("orelse", "else:"), ("finalbody", "finally:")):
        block = getattr(node, field, [])
        if len(block) == 1 and type(node) is type(block[0]) is ast.If:
            yield from _compound(block[0], depth, "el")
        elif block:
            line = max(block[0].lineno - 1, node.body[-1].end_lineno + 1)
            yield Row(depth, word, line, line)
            yield from rows_of(block, depth + 1)


def _head_of(node: Any) -> str:
    fields: dict[str, Any] = {
        name: [] if name in OWN_BLOCKS else value for name, value in ast.iter_fields(node)
    }
    return ast.unparse(ast.copy_location(type(node)(**fields), node)).strip()


def text_of(rows: Iterable[Row], indent: str = "") -> list[str]:
    """Its lines. A block that is left empty gets a `pass`."""
    lines, above = [], Row(-1, ":")
    for row in (*rows, Row(-1, "")):
        if above.is_head and row.depth <= above.depth:
            lines.append(f"{indent}{'    ' * (above.depth + 1)}pass")
        lines += [f"{indent}{'    ' * row.depth}{text}" for text in row.text.splitlines()]
        above = row
    return lines
