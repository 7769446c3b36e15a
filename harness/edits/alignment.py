"""How a student's code differs from another answer, as changes that can be made singly."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from harness.edits.rows import Row, tokens_of

# Sizes are in tokens.
INDENT_SIZE, ROW_SIZE = 1, 1
_TEXT, _DEPTH = "text", "depth"


class Pair(NamedTuple):
    own: Row | None  # None where the other answer has a row more.
    other: Row | None


class Change(NamedTuple):
    """One changed row, some rows that move in or out together, or a statement more or less."""

    parts: frozenset[tuple[int, str]]  # Each is a pair's index, and what is taken of the other.
    size: int

    @property
    def start(self) -> int:
        return min(self.parts)[0]


class Alignment:
    def __init__(self, own: Sequence[Row], other: Sequence[Row]) -> None:
        self.pairs = _paired(own, other)
        self.changes = list(self._changes())
        self.size = sum(change.size for change in self.changes)

    def rows_with(self, changes: Collection[Change]) -> Iterator[Row]:
        taken = {part for change in changes for part in change.parts}
        for index, (own, other) in enumerate(self.pairs):
            row = other if (index, _TEXT) in taken else own
            if row and own and other:
                depth = other.depth if (index, _DEPTH) in taken else own.depth
                row = own._replace(depth=depth, text=row.text)
            yield from [row] if row else []

    def _changes(self) -> Iterator[Change]:
        grouped: set[tuple[int, str]] = set()
        for index, (own, other) in enumerate(self.pairs):
            if own and other and own.text != other.text:
                yield Change(frozenset({(index, _TEXT)}), _distance(own, other))
            if (part := self._moved(index)) and part not in grouped:
                parts = self._with_followers(index, part)
                grouped |= parts
                rows = [self._row(at) for at, what in parts if what == _TEXT]
                yield Change(parts, sum(map(_size, rows)) or INDENT_SIZE)

    def _row(self, index: int) -> Row:
        return next(filter(None, self.pairs[index]))

    def _moved(self, index: int) -> tuple[int, str] | None:
        own, other = self.pairs[index]
        if own and other:
            return (index, _DEPTH) if own.depth != other.depth else None
        return index, _TEXT

    def _with_followers(self, index: int, part: tuple[int, str]) -> frozenset[tuple[int, str]]:
        """What is under a head comes or goes with it, or else moves in or out."""
        parts, (own, other) = {part}, self.pairs[index]
        side = int(not own or bool(other))
        depth = self._row(index).depth if not (own and other) else other.depth
        for later in range(index + 1, len(self.pairs)):
            row, moved = self.pairs[later][side], self._moved(later)
            if row and row.depth <= depth:
                break
            if row and moved and (moved[1] == _DEPTH or part[1] == _TEXT):
                parts.add(moved)
        return frozenset(parts)


def _size(row: Row) -> int:
    return ROW_SIZE + len(tokens_of(row.text))


def _distance(own: Row, other: Row) -> int:
    mine, theirs = tokens_of(own.text), tokens_of(other.text)
    return max(len(mine - theirs), len(theirs - mine), own.text != other.text)


def _paired(own: Sequence[Row], other: Sequence[Row]) -> list[Pair]:
    """The pairing of least size, as in an edit distance."""
    best: dict[tuple[int, int], tuple[int, int, int]] = {}  # The size, and the cell before.
    for i, j in product(range(len(own) + 1), range(len(other) + 1)):
        ways = [] if i or j else [(0, 0, 0)]
        if i:
            ways.append((best[i - 1, j][0] + _size(own[i - 1]), i - 1, j))
        if j:
            ways.append((best[i, j - 1][0] + _size(other[j - 1]), i, j - 1))
        if i and j and own[i - 1].is_head == other[j - 1].is_head:
            size = 2 * _distance(own[i - 1], other[j - 1])
            size += INDENT_SIZE * (own[i - 1].depth != other[j - 1].depth)
            ways.append((best[i - 1, j - 1][0] + size, i - 1, j - 1))
        best[i, j] = min(ways)
    pairs, i, j = [], len(own), len(other)
    while i or j:
        _, above, left = best[i, j]
        pairs.append(Pair(own[above] if above < i else None, other[left] if left < j else None))
        i, j = above, left
    return pairs[::-1]


def rename_like(other: ast.AST, own: ast.AST) -> None:
    """Give the other answer's variables the names of the student's that are used most alike."""
    theirs, mine = _uses(other), _uses(own)
    names = dict(zip(_parameters(other), _parameters(own), strict=False))
    likeness = {
        (a, b): (theirs[a] & mine[b]).total() / (theirs[a] | mine[b]).total() + (a == b) / 2
        for a, b in product(theirs, mine)
    }
    for a, b in sorted(likeness, key=lambda pair: -likeness[pair]):
        if likeness[a, b] and a not in names and b not in names.values():
            names[a] = b
    taken = {node.id for node in ast.walk(own) if isinstance(node, ast.Name)}
    names |= {name: name + "_" * (name in taken) for name in theirs if name not in names}
    for node in ast.walk(other):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)


def _parameters(tree: Any) -> list[str]:
    return [parameter.arg for parameter in tree.args.args] if hasattr(tree, "args") else []


def _uses(tree: ast.AST) -> dict[str, Counter[object]]:
    """For each variable that it assigns: the kinds of place in which it stands."""
    uses: dict[str, Counter[object]] = {}
    assigned = set()
    for parent in ast.walk(tree):
        detail = getattr(parent, "attr", None) or type(getattr(parent, "value", None))
        for field, value in ast.iter_fields(parent):
            for node in value if isinstance(value, list) else [value]:
                if name := getattr(node, "id", None) or (type(node) is ast.arg and node.arg):
                    places = (type(parent), field), (type(parent), field, detail)
                    uses.setdefault(name, Counter()).update(places)
                    assigned |= set() if type(getattr(node, "ctx", 0)) is ast.Load else {name}
    return {name: places for name, places in uses.items() if name in assigned}
