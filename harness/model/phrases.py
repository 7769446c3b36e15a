"""Small pieces of English that many messages share."""

from collections.abc import Sequence


def listed(items: Sequence[str], most: int = 8) -> str:
    """ "a, b and c", or "a, b and 3 more"."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def are_fixed(names: Sequence[str]) -> str:
    return f"{listed(names, most=4)} {'is' if len(names) == 1 else 'are'} fixed"


def counted(number: float, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
