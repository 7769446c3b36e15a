"""The one error that users see, and the small pieces of English that messages share."""

import difflib
from collections.abc import Iterable, Sequence


class InputError(Exception):
    """Bad usage or unreadable input. The message names the cause and the fix; exit status 2."""


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a typo of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    folded = word.casefold()
    matches = [name for name in by_folded if name.rpartition(".")[2] == folded]
    matches = matches or difflib.get_close_matches(folded, by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """` Did you mean "x"?`, or nothing when no choice is close."""
    match = closest(word, choices)
    return f' Did you mean "{match}"?' if match else ""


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


def first_different(expected: Sequence[object], got: Sequence[object]) -> int:
    """Where a message about two texts, or two lists, should start."""
    pairs = enumerate(zip(expected, got, strict=False))
    return next((i for i, (ours, theirs) in pairs if ours != theirs), min(len(expected), len(got)))
