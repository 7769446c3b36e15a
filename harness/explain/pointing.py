"""A finding that points at a line: the student's own code round it, and what happened there."""

import ast
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from harness.explain.values import show
from harness.model.messages import clipped, listed
from harness.model.result import Finding
from harness.model.snapshots import Instance
from harness.model.source import Source

LINES_ROUND, LINES_OF_A_BLOCK, MAX_VALUES, MAX_VALUE_WIDTH = 2, 6, 3, 40
_LINK_WORDS = {"next": "a next link", "previous": "a previous link", "prev": "a previous link"}


class Spot(NamedTuple):
    line: int
    certainty: str
    is_missing: bool = False  # The line opens a block that lacks a statement.
    others: tuple[int, ...] = ()
    attribute: str = ""  # What was left wrong, if every line that could set it was traced.
    written_at: int = 0  # The line that last set it.


def names_on(source: Source, line: int) -> tuple[str, ...]:
    """The variables, and the attributes of variables, that a line mentions."""
    nodes = [node for _, node in source.find(ast.Name, ast.Attribute) if node.lineno == line]
    texts = (ast.unparse(node) for node in sorted(nodes, key=lambda node: node.col_offset))
    return tuple(dict.fromkeys(x for x in texts if re.fullmatch(r"[\w.]+", x) and x != "self"))[:12]


def pointed(
    finding: Finding, source: Source, spot: Spot, times: int, values: Sequence[tuple[str, Any]]
) -> Finding:
    hint, sentences = finding.hint, [_what_ran(source, spot, times, values), _last_write(spot)]
    is_placed = finding.line and not source.code_at(finding.line).startswith("def ")
    if is_placed and finding.line != spot.line and finding.file == source.name:
        sentences.append(f"The fault shows at line {finding.line}.")
        hint = re.sub(r"this line", f"line {finding.line}", hint)
        hint = re.sub(r"this loop", f"the loop at line {finding.line}", hint)
        hint = re.sub(r"\bhere\b", f"at line {finding.line}", hint)
    return replace(
        finding,
        file=source.name,
        line=spot.line,
        hint=hint,
        certainty=spot.certainty,
        happened=" ".join(filter(None, sentences)),
        excerpt=_excerpt(source, spot),
        other_lines=spot.others,
    )


def _what_ran(source: Source, spot: Spot, times: int, values: Sequence[tuple[str, Any]]) -> str:
    if spot.is_missing:
        return f"A step seems to be missing from the lines under line {spot.line}."
    shown = [(name, _brief(value)) for name, value in values]
    parts = [f"`{name}` at {text}" for name, text in shown if len(text) <= MAX_VALUE_WIDTH]
    if not times:
        return ""
    # A loop's own line is passed once more than it turns, so a count of it would mislead.
    is_loop = re.match(r"while|for", source.code_at(spot.line))
    ran = "was last reached" if is_loop else f"ran {times} times, the last" if times > 1 else "ran"
    if not parts:
        return "" if is_loop else f"In this case line {spot.line} {ran.removesuffix(', the last')}."
    return f"In this case line {spot.line} {ran} with {listed(parts[:MAX_VALUES])}."


def _brief(value: Any) -> str:
    is_one_part = isinstance(value, Instance) and len(value.attributes) == 1
    part = next(iter(value.attributes.values())) if is_one_part else None
    return part if type(part) is str else show(value)


def _last_write(spot: Spot) -> str:
    if not spot.attribute:
        return ""
    what = _LINK_WORDS.get(spot.attribute, f"the {spot.attribute}")
    if spot.written_at:
        return f"Line {spot.written_at} was the last to set {what}."
    return f"No line that ran set {what}." if spot.is_missing else ""


def _excerpt(source: Source, spot: Spot) -> tuple[str, ...]:
    before, after = (0, LINES_OF_A_BLOCK) if spot.is_missing else (LINES_ROUND, LINES_ROUND)
    spans = [(x.function.lineno, x.function.end_lineno or 0) for x in source.scopes if x.function]
    first, last = min(
        (x for x in spans if x[0] <= spot.line <= x[1]), default=(1, len(source.lines))
    )
    near = range(max(first, spot.line - before), min(last, spot.line + after) + 1)
    numbers = [number for number in near if source.lines[number - 1].strip()]
    text = textwrap.dedent("\n".join(source.lines[n - 1].expandtabs(4) for n in numbers))
    width = len(str(numbers[-1])) if numbers else 0
    return tuple(
        f"{'>' if number == spot.line else ' '} {number:{width}}  {clipped(line.rstrip(), 160)}"
        for number, line in zip(numbers, text.split("\n"), strict=False)
    )
