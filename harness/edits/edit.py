"""One change to the lines of a file."""

from collections.abc import Iterator, Sequence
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

    def applied(self, lines: Sequence[str]) -> list[str]:
        return [*lines[: self.line - 1], *self.lines, *lines[self.line - 1 + self.span :]]


def blocks_in(statement: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Every list of statements under this one, with the statement that it belongs to."""
    for field in OWN_BLOCKS:
        if block := getattr(statement, field, None):
            yield from [(statement, block)] if field != "handlers" else []
            for one in block:
                yield from blocks_in(one)
