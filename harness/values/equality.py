"""Whether two thawed values agree."""

from typing import Any

from harness.values.kind import Matching
from harness.values.registry import kind_of


def same(expected: Any, got: Any, tolerance: float) -> bool:
    matching = Matching(tolerance, lambda ours, theirs: same(ours, theirs, tolerance))
    matching.waiting.append((expected, got))
    while matching.waiting:  # Not by recursion, since a linked list is as deep as it is long.
        ours, theirs = matching.waiting.pop()
        kind = kind_of(ours)
        is_of_kind = type(ours) is type(theirs) or kind is kind_of(theirs)
        if not is_of_kind or not kind.same(ours, theirs, matching):
            return False
    return True
