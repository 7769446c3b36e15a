"""Where two values differ, and how much of them to show."""

from dataclasses import replace
from typing import Any

from harness.cases.kind import Context
from harness.cases.linked_lists import chain_in
from harness.cases.reveals import list_reveal, prints_whole, reveal_of
from harness.model.mismatch import LOOKED_AT, Mismatch, Misprint, WrongList
from harness.values.display import show
from harness.values.divergence import Divergence, first_divergence, path_text, value_at
from harness.values.kinds.chains import Chain
from harness.values.kinds.objects import Attribute, Instance

MAX_SHOWN_WHOLE = 66


def with_value_facts(mismatch: Mismatch, context: Context, tolerance: float) -> Mismatch:
    expected, got, fixed = mismatch.expected, mismatch.got, context.interface.fixed
    found = first_divergence(expected, got, tolerance)
    ends = [n for n, step in enumerate(found.path, 1) if isinstance(step, Attribute)]
    if context.hooks.describe and ends and found.path[ends[-1] - 1] in fixed:
        # The hook may have reordered what that attribute holds, so a path into it would mislead.
        path = found.path[: ends[-1]]
        found = Divergence(path, value_at(expected, path), value_at(got, path))
    mismatch = replace(
        mismatch,
        path=found.path,
        tolerance=tolerance,
        parts=(found.expected, found.got),
    )
    if wrong := _wrong_list_behind(found, mismatch):
        return replace(mismatch, wrong_list=wrong, reveal=list_reveal(wrong, expected, got, fixed))
    ours, theirs = show(expected), show(got)
    is_short = max(len(ours), len(theirs)) <= MAX_SHOWN_WHOLE
    is_small = is_short and (not ends or (not mismatch.tried.is_variable and ours != theirs))
    is_small = is_small and (not found.path or prints_whole(got))
    mismatch = replace(mismatch, is_small=is_small)
    reveal = reveal_of(got, () if is_small else found.path, mismatch.shown[1], fixed)
    mismatch = replace(mismatch, reveal=reveal)
    if type(found.expected) is type(found.got) is str and "\n" in found.expected:
        misprint = Misprint.between(found.expected.split("\n"), found.got.split("\n"))
        return replace(mismatch, misprint=misprint, reveal=path_text(LOOKED_AT, found.path))
    return mismatch


def _wrong_list(found: Divergence, expected: Any, got: Any) -> WrongList | None:
    for length in range(len(found.path), -1, -1):
        path = found.path[:length]
        ours, theirs = chain_in(value_at(expected, path)), chain_in(value_at(got, path))
        if ours and theirs and ours != theirs and not ours.broken:
            holder = value_at(expected, path[:-1])
            is_only_part = isinstance(holder, Instance) and len(holder.attributes) == 1
            return WrongList(path[:-1] if is_only_part else path, ours, theirs)
    return None


def _wrong_list_behind(found: Divergence, mismatch: Mismatch) -> WrongList | None:
    """A view may have hidden the broken link that makes a list look wrong."""
    wrong = _wrong_list(found, mismatch.expected, mismatch.got)
    if wrong.got.broken if wrong else not isinstance(found.got, Chain):
        return wrong
    looks = mismatch.comparison.expected, mismatch.comparison.got
    ours, theirs = (value_at(side, (mismatch.index,)) for side in looks)
    cause = _wrong_list(first_divergence(ours, theirs, mismatch.tolerance), ours, theirs)
    return cause if cause and cause.got.broken else wrong
