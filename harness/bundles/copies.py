"""Finding the reference's code in another file, whatever its name, wrapper or layout."""

import ast
import builtins
import bz2
import contextlib
import copy
import gzip
import io
import keyword
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from harness.model.source import Source, descendants, is_bare_constant, is_stub
from harness.source.decode import decode_text
from harness.source.read import read_source
from harness.uploads.documents import unwrap
from harness.uploads.items import UnreadableError

MAX_UNPACKED, MAX_DEPTH = 8 << 20, 4
MAX_READ_WHOLE = 1 << 20  # A larger file with no function in it is data.
# Brackets, quotes and the like are left out, since a formatter or a wrapper changes them.
_TOKEN = re.compile(r"\.?[^\W\d]\w*|\d+|[-+*/%<>=!&|^\[]")
_FIXED_WORDS = frozenset({*keyword.kwlist, *dir(builtins)})


class _Likeness(NamedTuple):
    ignores_names: bool
    least_tokens: int  # Fewer could be alike by chance.
    run: int  # So many tokens in a row are compared at a time.
    share: float  # Of a piece's runs, that must be found close together.


_LIKENESSES = (_Likeness(False, 10, 4, 0.7), _Likeness(True, 18, 6, 0.85))


class Solution:
    """The code of these functions of the reference, and the loose code of these programs."""

    def __init__(
        self, reference: Mapping[str, Source], functions: Collection[str], programs: Collection[str]
    ) -> None:
        self._pieces: list[tuple[str, str]] = []
        self._headed: list[tuple[str, str]] = []  # A short body counts only under its own `def`.
        for file, source in reference.items():
            for scope in source.scopes:
                if scope.name in functions and scope.function and not is_stub(scope.function):
                    self._pieces.append((f"`{scope.name}`", _plain(scope.function.body)))
                    self._headed.append((f"`{scope.name}`", _plain([scope.function])))
            apart = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
            if file in programs:
                loose = [
                    statement for statement in source.tree.body if not isinstance(statement, apart)
                ]
                self._pieces.append((file, _plain(loose)))
        self._names = {name for source in reference.values() for name in source.functions}
        self._names = {name for name in self._names & set(functions) if name != "main"}

    def found_in(self, data: bytes, by_name: bool = True) -> str:
        """What it holds, or nothing. `by_name` counts any function that has the same name."""
        for content in _contents(data, MAX_DEPTH):
            if len(content) > MAX_READ_WHOLE and b"def " not in content:
                continue
            text = decode_text(content[:MAX_UNPACKED])
            texts = [re.sub(r"(?m)\\[nrt]|^[ >]+", " ", text)]
            if re.search(r"\bdef\s", text):
                source = read_source("copy.py", content)
                texts.append(_plain(source.tree.body))
                for name, function in source.functions.items() if by_name else ():
                    if name in self._names and not is_stub(function):
                        return f"a version of `{name}`"
            if found := next(filter(None, map(self._alike, texts)), ""):
                return f"the code of {found}"
        return ""

    def _alike(self, text: str) -> str:
        for likeness in _LIKENESSES:
            theirs = _runs(_tokens(text, likeness), likeness.run)
            for name, piece in self._pieces:
                ours = _tokens(piece, likeness)
                if len(ours) >= likeness.least_tokens and _is_among(ours, theirs, likeness):
                    return name
        whole = f" {' '.join(_TOKEN.findall(text))} "
        spelled = ((name, " ".join(_TOKEN.findall(piece))) for name, piece in self._headed)
        return next((name for name, piece in spelled if f" {piece} " in whole), "")


def _plain(statements: Sequence[ast.stmt]) -> str:
    """Without comments, docstrings, annotations and decorators."""
    module = ast.Module(copy.deepcopy(list(statements)), [])
    for node in descendants(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns, node.decorator_list = None, []
        if isinstance(getattr(node, "body", None), list):
            node.body = [
                _bare(statement) for statement in node.body if not is_bare_constant(statement)
            ]
    return ast.unparse(ast.fix_missing_locations(module))


def _bare(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.Assign([statement.target], statement.value)
    return statement


def _tokens(text: str, likeness: _Likeness) -> list[str]:
    tokens: list[str] = _TOKEN.findall(text)
    if likeness.ignores_names:
        return [
            "x" if token.isidentifier() and token not in _FIXED_WORDS else token for token in tokens
        ]
    return tokens


def _runs(tokens: list[str], length: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[start:] for start in range(length)), strict=False))


def _is_among(tokens: list[str], theirs: list[tuple[str, ...]], likeness: _Likeness) -> bool:
    ours, reach = set(_runs(tokens, likeness.run)), 2 * len(tokens)
    last_seen: dict[tuple[str, ...], int] = {}
    for place, run in enumerate(theirs):
        if run in ours:
            last_seen[run] = place
            if sum(place - at < reach for at in last_seen.values()) >= likeness.share * len(ours):
                return True
    return False


def _contents(data: bytes, depth: int) -> Iterator[bytes]:
    """The file itself, the code in it if it is a notebook or document, and all that it packs."""
    yield data
    with contextlib.suppress(UnreadableError):
        code, wrapper = unwrap(data[:MAX_UNPACKED])
        yield from [code] if wrapper else ()
    damage = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, tarfile.TarError)
    with contextlib.suppress(zipfile.BadZipFile, *damage):
        for packed in _packed_in(data) if depth else ():
            yield from _contents(packed.read(MAX_UNPACKED), depth - 1)


def _packed_in(data: bytes) -> Iterator[IO[bytes] | io.BufferedIOBase]:
    stream = io.BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        yield gzip.GzipFile(fileobj=stream)
    elif data.startswith(b"BZh"):
        yield bz2.BZ2File(stream)
    elif data.startswith(b"\xfd7zXZ"):
        with lzma.LZMAFile(stream) as packed:
            yield packed
    elif data[257:262] == b"ustar":
        with tarfile.open(fileobj=stream) as tar:
            yield from filter(None, (tar.extractfile(member) for member in tar if member.isfile()))
    elif zipfile.is_zipfile(stream):
        with zipfile.ZipFile(stream) as archive:
            yield from map(archive.open, archive.infolist())
