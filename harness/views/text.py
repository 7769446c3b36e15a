"""Lines of styled text for a terminal, with no library needed to build them."""

import textwrap
import unicodedata
from collections.abc import Iterable

WIDTH = 80
Span = tuple[str, str]  # The text, and its style: "", bold, dim, red, green, yellow or cyan.
Line = list[Span]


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


def line(text: str = "", style: str = "") -> Line:
    return [(harmless(text), style)]


def paragraph(text: str, style: str = "", lead: Span = ("", "")) -> list[Line]:
    """Prose, wrapped under its lead."""
    parts = textwrap.wrap(harmless(text), WIDTH - len(lead[0]), break_on_hyphens=False) or [""]
    return _under(lead, parts, style)


def verbatim(lines: Iterable[str], style: str = "", lead: Span = ("", "")) -> list[Line]:
    """Text whose spacing matters, cut rather than wrapped."""
    room = WIDTH - len(lead[0])
    texts = [harmless(text) or " " for text in lines]
    return _under(lead, [t[i : i + room] for t in texts for i in range(0, len(t), room)], style)


def _under(lead: Span, parts: list[str], style: str) -> list[Line]:
    indent = (" " * len(lead[0]), "")
    return [[indent if index else lead, (part, style)] for index, part in enumerate(parts)]


def plain(lines: Iterable[Line]) -> str:
    return "".join("".join(text for text, _ in one).rstrip() + "\n" for one in lines)
