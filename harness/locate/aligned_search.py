"""Align a faulty function with right answers, and find the fewest differences that mend it."""

import contextlib
import math
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

from harness.edits.alignment import Alignment, Change, rename_like
from harness.edits.compiling import PlacedEdit
from harness.edits.edit import Edit
from harness.edits.rows import Row, rows_of, text_of, tokens_of
from harness.locate.edit_search import EditSearch, OutOfStepsError
from harness.locate.other_answers import OtherAnswer, OtherAnswers, copy_of
from harness.model.messages import first_different
from harness.model.source import Scope, Source
from harness.source.code_text import indent_of
from harness.source.syntax_errors import COMPILE_ERRORS

MAX_ROWS = 90
_TOKEN = re.compile(r"\w+|[^\s\w()\\,'\"]")  # Without what a layout may add or change.
ANSWERS_TRIED, ANSWERS_ALIGNED = 20, 4
WORTH_BETTERING = 6  # In tokens. A repair of three changes or more is seldom smaller.
MAX_CHANGES, MAX_PAIRED = 14, 5  # With more, the two are different solutions.


class AlignedRepair(NamedTuple):
    source: Source
    edit: Edit  # As staff see it: from the first changed line to the last.
    lines: tuple[int, ...]  # For each change: its line, or the head of the block that lacks it.
    is_missing: tuple[bool, ...]  # For each: whether it only adds statements.
    sizes: tuple[int, ...]  # For each, in tokens.
    is_twin: bool  # The other answer differs in nothing else.
    is_from_reference: bool

    @property
    def size(self) -> int:
        return sum(self.sizes)


class AlignedSearch:
    def __init__(
        self, source: Source, scope: Scope, search: EditSearch, helpers: Collection[str]
    ) -> None:
        """`helpers` are the student's other functions that are under suspicion."""
        self._source, self._scope, self._search = source, scope, search
        self._tree: Any = scope.function or source.tree
        self._rows = list(rows_of(self._tree.body))
        self._idle = _idle_in(self._rows)
        self._used = _words_in(self._rows).keys() & {name.rpartition(".")[2] for name in helpers}
        self._verdicts: dict[tuple[str, ...], bool] = {}

    def smallest(self, answers: OtherAnswers, most: int = ANSWERS_TRIED) -> AlignedRepair | None:
        """Of the `most` nearest answers."""
        first = self._tree.body[0] if self._tree.body else None
        if not first or len(self._rows) > MAX_ROWS or first.lineno == self._head_line:
            return None
        nearest = islice(answers.nearest_to(self._source.name, self._scope.name, self._tree), most)
        found: list[AlignedRepair] = []
        with contextlib.suppress(OutOfStepsError):
            for answer, alignment in islice(self._right_ones(nearest), ANSWERS_ALIGNED):
                least = min((repair.size for repair in found), default=math.inf)
                if changes := self._fewest(alignment, least):
                    found.append(self._repair(alignment, changes, answer))
                    if len(changes) == 1 and (found[-1].is_twin or found[-1].size <= 2):
                        break
        return min(found, key=lambda repair: (repair.size, len(repair.lines)), default=None)

    @property
    def has_run(self) -> bool:
        return bool(self._verdicts)

    @property
    def _head_line(self) -> int:
        return self._scope.function.lineno if self._scope.function else 0

    def _right_ones(
        self, answers: Iterable[OtherAnswer]
    ) -> Iterator[tuple[OtherAnswer, Alignment]]:
        for answer in answers:
            with contextlib.suppress(*COMPILE_ERRORS):
                other = copy_of(answer)
                rename_like(other, self._tree)
                rows = list(rows_of(other.body))
                # The reference may lean on helpers or attributes of its own, and still be near.
                if len(rows) <= MAX_ROWS and (answer.is_reference or self._passes(rows)):
                    yield answer, Alignment(self._rows, rows)

    def _fewest(self, alignment: Alignment, least: float) -> Sequence[Change]:
        """`least` is the size of the best repair so far."""

        def mend(changes: Sequence[Change]) -> bool:
            rows = list(alignment.rows_with(changes))
            return not self._goes_round(rows) and self._passes(rows)

        every = sorted(alignment.changes, key=lambda change: change.size)
        if len(every) > MAX_CHANGES:
            return ()
        pairs = combinations(every, 2) if len(every) <= MAX_PAIRED else ()
        sets = (*((change,) for change in every), *pairs)
        smaller = (own for own in sets if sum(change.size for change in own) < least)
        if few := next(filter(mend, smaller), None):
            return few
        if least <= WORTH_BETTERING or not mend(every):
            return ()
        for change in every[::-1]:
            rest = [other for other in every if other is not change]
            every = rest if len(rest) > 1 and mend(rest) else every
        return every

    def _goes_round(self, rows: Sequence[Row]) -> bool:
        """Whether it leaves some of the student's work idle, in place of mending it."""
        return not self._used <= _words_in(rows).keys() or not _idle_in(rows) <= self._idle

    def _passes(self, rows: Sequence[Row]) -> bool:
        first, last = self._tree.body[0].lineno, self._tree.body[-1].end_lineno
        lines = tuple(text_of(rows, self._indent))
        if lines not in self._verdicts:
            edit = Edit(0, first, last - first + 1, lines, first)
            self._verdicts[lines] = False  # It has run, even if the steps now give out.
            self._verdicts[lines] = self._search.mends_all(
                PlacedEdit(edit, self._scope, self._source)
            )
        return self._verdicts[lines]

    @property
    def _indent(self) -> str:
        return indent_of(self._source.lines[self._tree.body[0].lineno - 1])

    def _repair(
        self, alignment: Alignment, changes: Sequence[Change], answer: OtherAnswer
    ) -> AlignedRepair:
        changes = sorted(changes, key=lambda change: change.start)
        places = [self._place_of(alignment, change) for change in changes]
        return AlignedRepair(
            self._source,
            self._as_shown(list(alignment.rows_with(changes))),
            tuple(line for line, _ in places),
            tuple(is_missing for _, is_missing in places),
            tuple(change.size for change in changes),
            len(changes) == len(alignment.changes),
            answer.is_reference,
        )

    def _place_of(self, alignment: Alignment, change: Change) -> tuple[int, bool]:
        own, other = alignment.pairs[change.start]
        if own:
            return (self._line_that_differs(own, other) if other else own.line), False
        assert other, "a pair has at least one row"
        for above, _ in alignment.pairs[: change.start][::-1]:
            if above and above.depth < other.depth:
                return above.line, True
        return self._head_line, True

    def _line_that_differs(self, own: Row, other: Row) -> int:
        """Of a statement of several lines: the one with the first token that is not the other's."""
        same = first_different(*(_TOKEN.findall(row.text) for row in (own, other)))
        for number in range(own.line, own.last_line):
            same -= len(_TOKEN.findall(self._source.lines[number - 1].partition("#")[0]))
            if same < 0:
                return number
        return own.last_line if own.text != other.text else own.line

    def _as_shown(self, rows: list[Row]) -> Edit:
        """The rows that differ, and those between them."""
        old, new = list(self._rows), rows
        line = self._tree.body[0].lineno
        while old and new and old[0][:2] == new[0][:2]:
            line, new = old.pop(0).last_line + 1, new[1:]
        while old and new and old[-1][:2] == new[-1][:2]:
            old, new = old[:-1], new[:-1]
        line, span = (old[0].line, old[-1].last_line - old[0].line + 1) if old else (line, 0)
        texts = (textwrap.indent(row.text, self._indent + "    " * row.depth) for row in new)
        return Edit(0, line, span, tuple(texts) or (self._indent + "pass",), line)


def _words_in(rows: Sequence[Row]) -> Counter[str]:
    return Counter(word for row in rows for word, _ in tokens_of(row.text))


def _idle_in(rows: Sequence[Row]) -> set[int]:
    """The lines that follow a `return`, or set a variable which nothing reads."""
    words = _words_in(rows)
    unread = {
        row.line for row in rows if words[row.text.partition(" = ")[0]] == 1 and " = " in row.text
    }
    return unread | {
        row.line
        for above, row in pairwise(rows)
        if above.text.startswith("return ") and above.depth == row.depth
    }
