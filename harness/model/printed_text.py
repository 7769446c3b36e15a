"""Printed lines as numbers, words and marks, and whether two of them agree."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from harness.model.leeway import BLANK_LINES, CASE, PUNCTUATION, SPACING, Leeway

UNROUNDED_DIGITS = 13  # No one rounds to as many.
# A minus sign counts only where it cannot be a hyphen.
_NUMBER = r"(?:(?<![\w)\]-])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d]+|\s+|.", re.DOTALL)


@lru_cache(maxsize=4096)
def tokens_of(line: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(line))


def is_number(token: str) -> bool:
    return token[-1].isdecimal()


def is_punctuation(token: str) -> bool:
    """An emoji, or a letter of any script, is not."""
    is_mark = token.isascii() or unicodedata.category(token[0]).startswith("P")
    return len(token) == 1 and is_mark and not token.isalnum() and not token.isspace()


def is_word(token: str) -> bool:
    return not (is_number(token) or token.isspace() or is_punctuation(token))


def words_of(text: str) -> Iterator[str]:
    return (token.casefold() for token in _TOKEN.findall(text) if is_word(token))


def value_of(number: str) -> int | float:
    digits = number.replace(",", "")
    return float(digits) if _is_float(digits) or len(digits) > 1_000 else int(digits)


def numbers_in(line: str) -> list[int | float]:
    return [value_of(token) for token in tokens_of(line) if is_number(token)]


def is_ignored(line: str, leeway: Leeway) -> bool:
    """Such as a blank line, or a row of dashes where punctuation does not count."""
    if line.strip():
        return not "".join(_counting(line, leeway)).strip()
    return BLANK_LINES in leeway.ignored


def same_line(expected: str, got: str, leeway: Leeway) -> bool:
    if expected == got:
        return True
    ours, theirs = _counting(expected, leeway), _counting(got, leeway)
    return len(ours) == len(theirs) and all(
        due == given or _is_same_float(due, given, leeway)
        for due, given in zip(ours, theirs, strict=True)
    )


def same_text(expected: str, got: str, leeway: Leeway) -> bool:
    ours, theirs = (
        [line for line in text.split("\n") if text and not is_ignored(line, leeway)]
        for text in (expected, got)
    )
    return len(ours) == len(theirs) and all(
        same_line(due, given, leeway) for due, given in zip(ours, theirs, strict=True)
    )


def _counting(line: str, leeway: Leeway) -> tuple[str, ...]:
    tokens = tokens_of(line.casefold() if CASE in leeway.ignored else line)
    if PUNCTUATION in leeway.ignored:
        tokens = _without_punctuation(tokens)
    if SPACING in leeway.ignored:
        tokens = tuple(token for token in tokens if not token.isspace())
    return tokens


def _without_punctuation(tokens: tuple[str, ...]) -> tuple[str, ...]:
    """A mark takes the spaces round it along, so that "a - b" is "a, b"."""
    kept, gap = list[str](), list[str]()
    for token in tokens:
        if token.isspace() or is_punctuation(token):
            gap.append(token)
            continue
        has_mark = any(map(is_punctuation, gap))
        kept += [" "] * bool(kept and any(map(str.isspace, gap))) if has_mark else gap
        kept.append(token.replace(",", "") if is_number(token) else token)
        gap = []
    return tuple(kept)


def _is_float(token: str) -> bool:
    return is_number(token) and ("." in token or "e" in token)


def _is_unrounded(token: str) -> bool:
    return len(re.sub(r"e.*|\D", "", token).lstrip("0")) >= UNROUNDED_DIGITS


def _is_same_float(expected: str, got: str, leeway: Leeway) -> bool:
    """Another order of sums gives other last digits. Its sign is not free, even on a zero."""
    if not (_is_float(expected) and _is_float(got)) or (expected[0] == "-") != (got[0] == "-"):
        return False
    is_free = _is_unrounded(expected) or (_is_unrounded(got) and not leeway.rounds)
    tolerance = leeway.tolerance
    return is_free and math.isclose(
        value_of(expected), value_of(got), rel_tol=tolerance, abs_tol=tolerance
    )
