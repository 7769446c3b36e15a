"""Putting lines on the screen: in colour on a terminal, and plain when piped or under NO_COLOR."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TextIO

from harness.views.text import Line, plain

Painter = Callable[[Sequence[Line]], None]

_ANSI = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


def survive_any_encoding() -> None:
    """A name that cp1252 or ASCII lacks is shown as an escape, and is no reason to crash."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint_with_rich(lines: Sequence[Line]) -> None:
    if not wants_colour(sys.stdout):
        print(plain(lines), end="", flush=True)
        return
    from rich.console import Console
    from rich.text import Text

    text = Text("\n").join(Text.assemble(*spans) for spans in lines)
    Console(highlight=False).print(text, soft_wrap=True)


def paint_with_ansi(lines: Sequence[Line]) -> None:
    """For the kit, which holds no third-party code. The old Windows console gets plain text."""
    understood = sys.platform != "win32" or {"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys()
    if understood and wants_colour(sys.stdout):
        lines = [
            [(f"\x1b[{_ANSI[style]}m{text}\x1b[0m" if style else text, "") for text, style in spans]
            for spans in lines
        ]
    print(plain(lines), end="", flush=True)
