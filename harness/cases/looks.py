"""The values of a look, as the reference made it and as the student's code did."""

import contextlib
from typing import Any

from harness.model.cases import Aspect, Observation, Seen
from harness.values.kinds.descriptions import NOTHING


def viewed(aspect: Aspect, ours: Observation | None, theirs: Observation | None) -> tuple[Any, Any]:
    """The two values that are compared."""
    whole, parts = _whole_and_viewed(aspect, ours, theirs)
    return whole if parts[1] is ... else parts


def is_disowned(aspect: Aspect, ours: Observation, theirs: Observation) -> bool:
    """Whether the aspect's view says, by giving `...`, that the fault is another aspect's."""
    return _whole_and_viewed(aspect, ours, theirs)[1][1] is ...


def _whole_and_viewed(
    aspect: Aspect, ours: Observation | None, theirs: Observation | None
) -> tuple[tuple[Any, Any], tuple[Any, Any]]:
    expected, got = (seen.value if seen else NOTHING for seen in (ours, theirs))
    if ours and theirs and ours.kind != Seen.RAISED:
        if ours.kind == Seen.CHANGED and type(got) is tuple and len(got) == 2:
            expected, got = got
        # A view is written for right answers, and this may be far from one.
        with contextlib.suppress(Exception):
            if aspect.view:
                return (expected, got), (aspect.view(expected), aspect.view(got))
    return (expected, got), (expected, got)
