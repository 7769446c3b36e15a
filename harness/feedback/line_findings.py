"""A finding that points at a line: the student's own code round it, and what happened there."""

import ast
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from harness.feedback.value_history import brief
from harness.model.messages import clipped, listed
from harness.model.result import Finding
from harness.model.source import Source

LINES_ROUND, LINES_OF_A_BLOCK, MAX_VALUES, MAX_VALUE_WIDTH = 2, 8, 4, 40
_LINK_WORDS = {"next": "a next link", "previous": "a previous link", "prev": "a previous link"}


class Spot(NamedTuple):
    line: int
    certainty: str
    block_end: int = 0  # If the line opens a block that lacks a statement: that block's last line.
    others: tuple[int, ...] = ()
    attribute: str = ""  # What was left wrong, if every line that could set it was traced.
    written_at: int = 0  # The line that last changed it.


class Watched(NamedTuple):
    """What a line did in the last call of its function."""

    times: int
    values: Sequence[tuple[str, Any]]
    is_only_call: bool


def names_on(source: Source, line: int) -> tuple[str, ...]:
    """The variables, and the attributes of variables, that a line mentions. Owners come last."""
    nodes = [node for _, node in source.find(ast.Name, ast.Attribute) if node.lineno == line]
    owners = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    nodes.sort(key=lambda node: (id(node) in owners, node.col_offset))
    texts = map(ast.unparse, nodes)
    return tuple(
        dict.fromkeys(text for text in texts if re.fullmatch(r"[\w.]+", text) and text != "self")
    )[:12]


def statement_at(source: Source, line: int) -> range:
    """Its lines; of one that has a block, only those of its head."""
    spans = [
        range(node.lineno, node.body[0].lineno if hasattr(node, "body") else node.end_lineno + 1)
        for scope in source.scopes
        for node in scope.nodes
        if isinstance(node, ast.stmt) and node.end_lineno
    ]
    return next((span for span in spans if line in span), range(line, line + 1))


def quoted(findings: Iterable[Finding], sources: Mapping[str, Source]) -> tuple[Finding, ...]:
    """Each with the student's own text of its line."""
    return tuple(
        replace(
            finding,
            code=finding.code or source.code_at(finding.line),
            cell=source.cell_of(finding.line),
        )
        if (source := sources.get(finding.file or ""))
        else finding
        for finding in findings
    )


def pointed(finding: Finding, source: Source, spot: Spot, watched: Watched) -> Finding:
    shown = Watched(0, (), True) if finding.is_hidden else watched
    sentences = [_what_ran(source, spot, shown), _last_write(source, spot)]
    is_placed = finding.line and not source.code_at(finding.line).startswith("def ")
    if is_placed and finding.line != spot.line and finding.file == source.name:
        sentences.append(f"The fault shows at {source.place(finding.line or 0)}.")
    return replace(
        finding,
        file=source.name,
        line=spot.line,
        certainty=spot.certainty,
        happened=" ".join(filter(None, sentences)),
        excerpt=_excerpt(source, spot),
        other_lines=spot.others,
    )


def _what_ran(source: Source, spot: Spot, watched: Watched) -> str:
    if spot.block_end:
        # Even an added statement that passes every case may only make up for a wrong one.
        return f"A step seems to be missing, or else wrong, under {source.place(spot.line)}."
    times, values, is_only_call = watched
    if not times:
        return ""
    where = "In this case" if is_only_call else "In the last call"
    shown = [(name, brief(value)) for name, value in values]
    parts = [f"`{name}` at {text}" for name, text in shown if len(text) <= MAX_VALUE_WIDTH]
    # A loop's own line is passed once more than it turns, so a count of it would mislead.
    is_loop = re.match(r"(?:while|for)\b", source.code_at(spot.line))
    ran = "was last reached" if is_loop else f"ran {times} times" if times > 1 else "ran"
    if not parts:
        return f"{where} {source.place(spot.line)} {ran}." * (times > 1 and not is_loop)
    ran += ", the last" if times > 1 and not is_loop else ""
    return f"{where} {source.place(spot.line)} {ran} with {listed(parts[:MAX_VALUES])}."


def _last_write(source: Source, spot: Spot) -> str:
    if not spot.attribute:
        return ""
    what = _LINK_WORDS.get(spot.attribute, f"the {spot.attribute}")
    if spot.written_at:
        return f"{source.place(spot.written_at).capitalize()} was the last to change {what}."
    return f"In the last call, no line changed {what}." if spot.block_end else ""


def _excerpt(source: Source, spot: Spot) -> tuple[str, ...]:
    spans = [
        (scope.function.lineno, scope.function.end_lineno or 0)
        for scope in source.scopes
        if scope.function
    ]
    first, last = min(
        (span for span in spans if span[0] <= spot.line <= span[1]), default=(1, len(source.lines))
    )
    near = range(max(first, spot.line - LINES_ROUND), min(last, spot.line + LINES_ROUND) + 1)
    near = range(spot.line, spot.block_end + 1) if spot.block_end else near
    numbers = [number for number in near if source.lines[number - 1].strip()]
    cell = source.cell_of(spot.line)
    numbers = [n for n in numbers if source.cell_of(n)[:1] == cell[:1] and n not in source.cells]
    above = spot.line - cell[1] if cell else 0
    half = LINES_OF_A_BLOCK // 2
    skipped = numbers[half + 1 : -half] if len(numbers) > LINES_OF_A_BLOCK + 2 else []
    numbers = [number for number in numbers if number not in skipped[1:]]
    text = textwrap.dedent("\n".join(source.lines[n - 1].expandtabs(4) for n in numbers))
    width = len(str(numbers[-1])) if numbers else 0
    return tuple(
        f"  {'':{width}}  ..."
        if number in skipped
        else f"{' >'[number == spot.line]} {number - above:{width}}  {clipped(line.rstrip(), 160)}"
        for number, line in zip(numbers, text.split("\n"), strict=False)
    )
