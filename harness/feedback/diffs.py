"""Short diffs of printed text, in which spacing can be seen."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from harness.model.messages import clipped, first_different

MAX_DIFF_LINES = 4
MAX_DIFF_WIDTH = 120
MAX_LINES_MATCHED = 200
BLANK_LINE = "(a blank line)"


def line_diff(expected: Sequence[str], got: Sequence[str]) -> tuple[str, ...]:
    """The first stretch of lines that differ, after one line of context."""
    # Matching takes quadratic time, so it starts where they part and looks only so far.
    skipped = max(0, first_different(expected, got) - 1)
    expected, got = (lines[skipped : skipped + MAX_LINES_MATCHED] for lines in (expected, got))
    opcodes = SequenceMatcher(None, expected, got, autojunk=False).get_opcodes()
    for tag, start, end, got_start, got_end in opcodes:
        if tag == "equal":
            continue
        ours, theirs = expected[start:end], got[got_start:got_end]
        spacing_only = any(_squeezed(ours)) and _squeezed(ours) == _squeezed(theirs)
        context = [clipped(line, MAX_DIFF_WIDTH) for line in expected[max(0, start - 1) : start]]
        return (
            *(f"  {line}" for line in context if line),
            *_marked("-", ours, spacing_only),
            *_marked("+", theirs, spacing_only),
            *(["@ only the spacing differs; each space is shown as a dot"] if spacing_only else []),
        )
    return ()


def _squeezed(lines: Sequence[str]) -> list[str]:
    return ["".join(line.split()) for line in lines]


def _marked(sign: str, lines: Sequence[str], show_spaces: bool) -> list[str]:
    shown = [line.replace(" ", "·") if show_spaces else line for line in lines[:MAX_DIFF_LINES]]
    more = [f"{sign} (and {len(lines) - len(shown)} more)"] if len(lines) > len(shown) else []
    return [f"{sign} {clipped(line, MAX_DIFF_WIDTH) or BLANK_LINE}" for line in shown] + more
