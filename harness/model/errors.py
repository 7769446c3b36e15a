"""The one error that users see."""

import difflib
from collections.abc import Iterable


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
