"""The way in: a file's bytes to a `Source`."""

import ast
import contextlib
import warnings
from functools import lru_cache
from types import CodeType

from harness.model.source import SetAside, Source
from harness.source.decode import decode_python
from harness.source.instrument import compile_counted
from harness.source.salvage import COMPILE_ERRORS, HopelessError, reason_for, salvage


@lru_cache(maxsize=16)
def read_source(name: str, data: bytes) -> Source:
    """Never raises. Cached, so that every step shares one parse; nobody may change the tree."""
    text, refused_encoding = decode_python(data)
    with warnings.catch_warnings(action="ignore"):
        try:
            return Source(name, text, *_compile(name, text), refused_encoding=refused_encoding)
        except COMPILE_ERRORS as error:
            line = getattr(error, "lineno", None) or 1
            everything = SetAside(line, 1, text.count("\n") + 1, reason_for(error))
        with contextlib.suppress(HopelessError, *COMPILE_ERRORS):
            rest = salvage(text)
            compiled = _compile(name, rest.text)
            return Source(
                name, text, *compiled, rest.set_aside, rest.newer_syntax, refused_encoding
            )
    return Source(name, text, *_compile(name, ""), (everything,), (), refused_encoding)


def _compile(name: str, text: str) -> tuple[ast.Module, CodeType]:
    tree = ast.parse(text, name)
    return tree, compile_counted(tree, text, name)
