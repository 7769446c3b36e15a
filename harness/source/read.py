"""The way in: a file's bytes to a `Source`."""

import ast
import contextlib
import warnings
from dataclasses import replace
from functools import lru_cache

from harness.model.source import Mend, SetAside, Source
from harness.source.broken_statements import HopelessError, salvage
from harness.source.copy_damage import MENDERS
from harness.source.decode import decode_python
from harness.source.newer_syntax import Respelled
from harness.source.step_counter import compile_counted
from harness.source.syntax_errors import COMPILE_ERRORS, reason_for

MAX_READINGS = 3


@lru_cache(maxsize=16)
def read_source(name: str, data: bytes) -> Source:
    """Never raises. Cached, so that every step shares one parse; nobody may change the tree."""
    text, refused_encoding = decode_python(data)
    readings = [parse_source(name, text)]
    for mender, reason in MENDERS:
        current = readings[0]
        if not current.set_aside:
            break
        texts = (text for text in dict.fromkeys(mender(current.text)) if text != current.text)
        mended = [with_mend(current, text, reason) for text in texts]
        least = min(map(_damage, (current, *mended)))
        readings = [reading for reading in mended if _damage(reading) == least] or readings
        if readings[0] is not current and _is_idle(current, readings[0]):
            readings = [current]
    trees = {ast.dump(reading.tree) if readings[1:] else "": reading for reading in readings[::-1]}
    first, *others = (
        replace(reading, refused_encoding=refused_encoding)
        for reading in readings
        if reading in trees.values()
    )
    return replace(first, other_readings=tuple(others[: MAX_READINGS - 1]))


def with_mend(source: Source, text: str, reason: str, line: int = 0) -> Source:
    """The source read from a mended text. The mend is named at a line that Python refused."""
    pairs = enumerate(zip(source.lines, text.split("\n"), strict=False), 1)
    changed = [number for number, (before, after) in pairs if before != after]
    refused = (slip.line for slip in source.set_aside if slip.line in changed)
    line = line or next(refused, changed[0])
    written = next((mend.code for mend in source.mends if mend.line == line), source.code_at(line))
    return replace(
        parse_source(source.name, text),
        mends=(*source.mends, Mend(line, reason, written)),
        refused_encoding=source.refused_encoding,
    )


def _damage(source: Source) -> int:
    """The lines that are set aside, and the statements that have fallen out of their method."""
    strays = sum(
        node.id == "self" for scope, node in source.find(ast.Name) if scope.function is None
    )
    return strays + sum(slip.last_line - slip.first_line + 1 for slip in source.set_aside)


def _is_idle(before: Source, after: Source) -> bool:
    """A mend that changes nothing of what Python refuses was no damage, and is not reported."""
    return before.set_aside == after.set_aside and bool(before.tree.body)


def parse_source(name: str, text: str) -> Source:
    with warnings.catch_warnings(action="ignore"):
        try:
            return _compiled(name, text, text)
        except COMPILE_ERRORS as error:
            line = getattr(error, "lineno", None) or 1
            everything = SetAside(line, 1, text.count("\n") + 1, reason_for(error))
        with contextlib.suppress(HopelessError, *COMPILE_ERRORS):
            newer = Respelled(text)
            with contextlib.suppress(*COMPILE_ERRORS):
                return _respelled(name, text, newer, newer.text)
            rest = salvage(newer.text)
            return replace(_respelled(name, text, newer, rest.text), set_aside=rest.set_aside)
    return replace(_compiled(name, text, ""), set_aside=(everything,))


def _compiled(name: str, text: str, kept: str) -> Source:
    tree = ast.parse(kept, name)
    return Source(name, text, tree, compile_counted(tree, kept, name))


def _respelled(name: str, text: str, newer: Respelled, kept: str) -> Source:
    tree = newer.parse(kept, name)
    return Source(name, text, tree, compile_counted(newer.runnable(tree), text, name))
