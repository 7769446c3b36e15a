"""What may differ from the reference's answers at no cost."""

from typing import NamedTuple

IGNORABLE = ("case", "spacing", "blank_lines", "punctuation", "labels")
CASE, SPACING, BLANK_LINES, PUNCTUATION, LABELS = IGNORABLE


class Leeway(NamedTuple):
    tolerance: float = 0
    ignored: frozenset[str] = frozenset()  # Of printed text: some of `IGNORABLE`.
    has_free_prompts: bool = False
    rounds: bool = True  # The reference rounds somewhere, so a short float may be meant to be.


EXACT = Leeway()
