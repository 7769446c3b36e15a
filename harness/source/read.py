"""The way in: a file's bytes to a `Source`."""

import ast
from functools import lru_cache

from harness.model.source import Source
from harness.source.decode import decode_text


@lru_cache(maxsize=8)
def read_source(name: str, data: bytes) -> Source:
    """Cached, so that every step shares one parse. Nobody may change the tree."""
    text = decode_text(data)
    return Source(name, text, ast.parse(text, name))
