"""Two values that differ, cut to fit beside each other."""

from typing import Any

from harness.model.messages import clipped, first_different
from harness.values.display import show
from harness.values.kinds.chains import Chain, chain_text

MAX_WIDTH = 160


def side_by_side(expected: Any, got: Any) -> tuple[str, str]:
    """Long values are cut round their first difference, never before it."""
    if isinstance(expected, Chain) and isinstance(got, Chain):
        around = first_different(expected.items, got.items)
        return chain_text(expected, around), chain_text(got, around)
    ours, theirs = show(expected), show(got)
    if max(len(ours), len(theirs)) > MAX_WIDTH:
        start = first_different(ours, theirs) - MAX_WIDTH // 4
        if start > 0:
            ours, theirs = "..." + ours[start:], "..." + theirs[start:]
    return clipped(ours, MAX_WIDTH), clipped(theirs, MAX_WIDTH)
