"""Short diffs of printed text, in which spacing can be seen."""

from collections.abc import Iterable, Sequence

from harness.model.messages import clipped
from harness.model.mismatch import Misprint

MAX_DIFF_LINES = 4
MAX_DIFF_WIDTH = 120


class _DiffLine(str):
    """An author's finding holds only text, so each line brings the facts that it was made from."""

    misprint: Misprint


def line_diff(expected: Sequence[str], got: Sequence[str]) -> tuple[str, ...]:
    """The first stretch of lines that differ, after one line of context."""
    return diff_of(Misprint.between(expected, got))


def diff_of(misprint: Misprint | None) -> tuple[str, ...]:
    if misprint is None:
        return ()
    _, before, ours, theirs = misprint
    spacing_only = any(_squeezed(ours)) and _squeezed(ours) == _squeezed(theirs)
    texts = (
        *([f"  {clipped(before, MAX_DIFF_WIDTH)}"] if before else []),
        *_marked("-", ours, spacing_only),
        *_marked("+", theirs, spacing_only),
        *(["@ only the spacing differs; each space is shown as a dot"] if spacing_only else []),
    )
    lines = tuple(map(_DiffLine, texts))
    for line in lines:
        line.misprint = misprint
    return lines


def misprint_behind(diff: Iterable[str]) -> Misprint | None:
    """What an author gave to `line_diff`."""
    return next((line.misprint for line in diff if isinstance(line, _DiffLine)), None)


def _squeezed(lines: Sequence[str]) -> list[str]:
    return ["".join(line.split()) for line in lines]


def _marked(sign: str, lines: Sequence[str], show_spaces: bool) -> list[str]:
    shown = [line.replace(" ", "·") if show_spaces else line for line in lines[:MAX_DIFF_LINES]]
    more = [f"{sign} (and {len(lines) - len(shown)} more)"] if len(lines) > len(shown) else []
    return [f"{sign} {clipped(line, MAX_DIFF_WIDTH) or '(a blank line)'}" for line in shown] + more
