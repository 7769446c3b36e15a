"""What instrumented code calls for each annotation. From Python 3.14, none can stop a program."""

import sys
from functools import lru_cache
from types import CodeType


def annotation(text: str) -> object:
    """Its value where it has one, as `dataclasses` wants, and otherwise its text."""
    frame = sys._getframe(1)
    try:
        return eval(_compiled(text), frame.f_globals, frame.f_locals)
    except Exception:
        return text


@lru_cache(maxsize=512)
def _compiled(text: str) -> CodeType:
    return compile(text, "<annotation>", "eval")
