"""What a function is made of, whatever its names, comments and idle statements."""

import ast
import base64
import builtins
import zlib
from array import array
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from harness.model.source import Scope, Source
from harness.similarity.idle_code import working_nodes

GRAM = 8
GRAM_VALUES = 1 << 32
# Not those that `site` or a prompt adds, which depend on how Python was started.
_BUILTINS = frozenset(dir(builtins)) - {
    "_",
    "copyright",
    "credits",
    "exit",
    "help",
    "license",
    "quit",
}


class Fingerprint(NamedTuple):
    file: str
    function: str
    first_line: int
    last_line: int
    packed_grams: str
    wording: int = 0  # A checksum of its names.

    @property
    def grams(self) -> "array[int]":
        return array("I", base64.b64decode(self.packed_grams))


def fingerprints(
    sources: Iterable[Source], provided: Collection[str], kept_names: Collection[str]
) -> list[Fingerprint]:
    prints = []
    for source in sources:
        for scope in source.scopes:
            if scope.name in provided or (scope.class_name and not scope.function):
                continue
            tokens = list(_tokens(scope, kept_names))
            windows = zip(*(tokens[start:] for start in range(GRAM)), strict=False)
            # Unlike that of a string, the hash of a tuple of ints is the same in every process.
            if grams := {hash(window) % GRAM_VALUES for window in windows}:
                statements = [scope.function] if scope.function else _loose_code(source)
                lines = statements[0].lineno, statements[-1].end_lineno or 0
                name = scope.name or "(top level)"
                prints.append(
                    Fingerprint(source.name, name, *lines, packed(grams), _wording(scope))
                )
    return prints


def _wording(scope: Scope) -> int:
    return zlib.crc32(" ".join(node.id for node in scope.find(ast.Name)).encode())


def packed(grams: Iterable[int]) -> str:
    return base64.b64encode(array("I", sorted(grams))).decode()


def _loose_code(source: Source) -> list[Any]:
    """The statements after the last definition, where there are any."""
    body = source.tree.body
    defined = [
        i
        for i, statement in enumerate(body)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef)
    ]
    return body[max(defined, default=-1) + 1 :] or body[:1]


def _tokens(scope: Scope, kept_names: Collection[str]) -> Iterator[int]:
    # A variable may be called `next` or `list`, and a copy of it anything else.
    own = {node.id for node in scope.find(ast.Name) if not isinstance(node.ctx, ast.Load)}
    own.update(node.arg for node in scope.find(ast.arg) if node.arg != "self")
    for node in working_nodes(scope):
        kind, name = type(node), ""
        if kind is ast.Name:
            if node.id not in own and (node.id in kept_names or node.id in _BUILTINS):
                name = node.id
        elif kind is ast.Attribute and node.attr in kept_names:
            name = node.attr
        yield _token(name or ("Assign" if kind is ast.AnnAssign else kind.__name__))


@cache
def _token(text: str) -> int:
    return zlib.crc32(text.encode())
