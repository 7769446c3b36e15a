"""What goes to a terminal: lines of styled text, and tables and panels, all painted by rich."""

import contextlib
import io
import os
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

WIDTH = 80

Span = tuple[str, str]  # The text, and its style.
Block = Text | Table | Panel


def harmless(text: str) -> str:
    """Students' text stays text: no escape sequence, and no character that reorders a line."""
    if text.isprintable():
        return text
    return "".join(
        character
        if character.isprintable() or unicodedata.category(character) == "Zs"
        else ascii(character)[1:-1]
        for character in text
    )


def line(text: str = "", style: str = "", lead: Span = ("", "")) -> Text:
    """Never wrapped or cut, so that it can be copied."""
    return Text.assemble(lead, (harmless(text), style))


def paragraph(text: str, style: str = "", lead: Span = ("", "")) -> list[Text]:
    """Prose, wrapped under its lead."""
    parts = textwrap.wrap(harmless(text), WIDTH - len(lead[0]), break_on_hyphens=False) or [""]
    return _under(lead, parts, style)


def paragraphs(texts: Iterable[str], lead: Span) -> list[Text]:
    """Each under the same lead."""
    return [wrapped for text in texts for wrapped in paragraph(text, lead=lead)]


def verbatim(lines: Iterable[str], style: str = "", lead: Span = ("", "")) -> list[Text]:
    """Text whose spacing matters, cut rather than wrapped."""
    room = WIDTH - len(lead[0])
    texts = [harmless(text) or " " for text in lines]
    return _under(lead, [t[i : i + room] for t in texts for i in range(0, len(t), room)], style)


def code_line(text: str, style: str, lead: Span) -> list[Text]:
    """A line of a program. A long one breaks at a space, and goes on further in."""
    hanging = " " * min(len(text) - len(text.lstrip(" >0123456789")) + 2, WIDTH // 3)
    parts = textwrap.wrap(
        harmless(text), WIDTH - len(lead[0]), subsequent_indent=hanging, break_on_hyphens=False
    )
    return _under(lead, parts, style)


def _under(lead: Span, parts: list[str], style: str) -> list[Text]:
    indent = (" " * len(lead[0]), "")
    return [line(part, style, indent if index else lead) for index, part in enumerate(parts)]


def table(headings: Sequence[str], rows: Iterable[Sequence[Text]]) -> Table:
    """The second column holds marks, and the last takes the room that is left."""
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
    for index, heading in enumerate(headings):
        is_last = index == len(headings) - 1
        drawn.add_column(
            heading,
            justify="right" if index == 1 else "left",
            no_wrap=not is_last,
            max_width=None if is_last else 30,
            overflow="fold" if is_last else "crop",
        )
    for row in rows:
        drawn.add_row(*row)
    return drawn


def panel(title: Text, lines: Iterable[Text]) -> Panel:
    body = Text("\n", overflow="fold").join(lines)
    return Panel(body, box.SQUARE, title=title, title_align="left", border_style="dim")


def survive_any_encoding() -> None:
    """A name that cp1252 or ASCII lacks is shown as an escape, and is no reason to crash."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")


def console_on(stream: TextIO) -> Console:
    """In colour on a terminal, and plain when piped or under NO_COLOR."""
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    return Console(file=stream, width=WIDTH, color_system="auto" if coloured else None)


def paint(blocks: Iterable[Block], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    console = console_on(stream)
    if console.legacy_windows and console.color_system:  # Its colours are calls, not characters.
        console = Console(file=stream, width=WIDTH, color_system=None)
    with console.capture() as captured:
        for block in blocks:
            console.print(block, soft_wrap=isinstance(block, Text))
    stream.writelines(text.rstrip() + "\n" for text in captured.get().split("\n")[:-1])
    stream.flush()


def plain(blocks: Iterable[Block]) -> str:
    paint(blocks, written := io.StringIO())
    return written.getvalue()


@contextlib.contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    console = console_on(sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No thread redraws it, because processes are forked while it is shown.
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(label, total=total)
        step = max(1, total // 200)

        def advance() -> None:
            bar.update(task, advance=1, refresh=bar.tasks[0].completed % step == 0)

        yield advance
