"""Where two values differ, and how a student could see that for themselves."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from harness.cases.kind import Context
from harness.cases.linked_lists import chain_in
from harness.model.mismatch import LOOKED_AT, Mismatch, Misprint, WrongList
from harness.values.display import show
from harness.values.divergence import Divergence, first_divergence, path_text, value_at
from harness.values.equality import same
from harness.values.kinds.descriptions import NOTHING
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
        reveal=_reveal(found, expected, fixed, tolerance),
    )
    if wrong_list := _wrong_list(found, expected, got):
        return replace(mismatch, wrong_list=_cause_of(wrong_list, mismatch, tolerance))
    ours, theirs = show(expected), show(got)
    is_short = max(len(ours), len(theirs)) <= MAX_SHOWN_WHOLE
    is_small = is_short and (not ends or (not mismatch.tried.is_variable and ours != theirs))
    if type(found.expected) is type(found.got) is str and "\n" in found.expected:
        misprint = Misprint.between(found.expected.split("\n"), found.got.split("\n"))
        return replace(mismatch, is_small=is_small, misprint=misprint)
    is_printable = is_small and found.path and not ends and not _holds_objects(got)
    reveal = LOOKED_AT if is_printable else mismatch.reveal
    return replace(mismatch, is_small=is_small, reveal=reveal)


def _wrong_list(found: Divergence, expected: Any, got: Any) -> WrongList | None:
    for length in range(len(found.path), -1, -1):
        path = found.path[:length]
        ours, theirs = chain_in(value_at(expected, path)), chain_in(value_at(got, path))
        if ours and theirs and ours != theirs and not ours.broken:
            holder = value_at(expected, path[:-1])
            is_only_part = isinstance(holder, Instance) and len(holder.attributes) == 1
            return WrongList(path[:-1] if is_only_part else path, ours, theirs)
    return None


def _cause_of(wrong: WrongList, mismatch: Mismatch, tolerance: float) -> WrongList:
    """A view may have hidden the broken link that makes a list look wrong."""
    if wrong.got.broken:
        return wrong
    looks = mismatch.comparison.expected, mismatch.comparison.got
    ours, theirs = (value_at(side, (mismatch.index,)) for side in looks)
    cause = _wrong_list(first_divergence(ours, theirs, tolerance), ours, theirs)
    return cause if cause and cause.got.broken else wrong


def _reveal(found: Divergence, root: Any, fixed: Collection[str], tolerance: float) -> str:
    if isinstance(root, Instance) and root.kind == "iterator":
        return f"list({LOOKED_AT})"
    if any(isinstance(step, Attribute) and step not in fixed for step in found.path):
        # A hook has described it, in names that the real object does not have.
        return LOOKED_AT
    if NOTHING in (found.expected, found.got):
        holder = path_text(LOOKED_AT, found.path[:-1])
        return f"len({holder})" if _holds_objects([*found[1:]]) and found.path else holder
    place = path_text(LOOKED_AT, found.path)
    if isinstance(found.expected, Instance) and isinstance(found.got, Instance):
        for length in range(len(found.path)):
            if value_at(root, found.path[:length]) is found.expected:
                return f"{place} is {path_text(LOOKED_AT, found.path[:length])}"
        for name, held in found.expected.attributes.items():
            if name in fixed and not same(held, found.got.attributes.get(name), tolerance):
                return f"{place}.{name}"
    if isinstance(found.expected, Instance) or isinstance(found.got, Instance):
        # Printed as it is, an object shows only its address.
        return f"type({place}).__name__"
    return f"repr({place})" if type(found.expected) is str else place


def _holds_objects(value: Any) -> bool:
    parts = value.values() if type(value) is dict else value
    is_holder = type(value) in (dict, list, tuple, frozenset)
    return any(map(_holds_objects, parts)) if is_holder else isinstance(value, Instance)
