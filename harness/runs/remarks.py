"""Reusable comments that were combined: one points to another, and counts as that one.

No student's decision is rewritten. So a marker who is still ticking the old comment in another
copy of the run loses nothing at the merge, whichever way round it is made.
"""

from collections.abc import Callable, Iterable

from harness.model.roster import Value


def kept_ids(ids: Iterable[str], value_of: Callable[[str], Value | None]) -> list[str]:
    """The comments that these now count as, each once."""
    return list(dict.fromkeys(_kept_id(remark_id, value_of) for remark_id in ids))


def _kept_id(key: str, value_of: Callable[[str], Value | None]) -> str:
    path: list[str] = []
    while key not in path:
        path.append(key)
        value = value_of(key)
        if not value or not value.same_as:
            return key
        key = value.same_as
    # Two markers combined the same comments in opposite directions.
    return min(path[path.index(key) :])
