"""Recognising a linked list in the snapshot of an object."""

from collections.abc import Iterable
from typing import Any

from harness.model.messages import clipped
from harness.model.required_interface import bare_name
from harness.values.display import show
from harness.values.kinds.chains import Chain
from harness.values.kinds.objects import Instance

# What the parts of a linked list are usually called. Names choose a picture, never a verdict.
_HEADS, _TAILS = ("head", "first", "front", "top"), ("tail", "last", "rear", "back")
_SIZES = ("size", "count", "length")
_NEXTS, _PREVIOUSES = ("next", "nextnode", "link"), ("previous", "prev", "prevnode")


def chain_in(value: Any) -> Chain | None:
    """The linked list that an object is, if it looks like one."""
    if not isinstance(value, Instance):
        return value if isinstance(value, Chain) else None
    head, tail, size = (_named(value, names) for names in (_HEADS, _TAILS, _SIZES))
    first = value.attributes.get(head)
    links = (
        [_named(first, names) for names in (_NEXTS, _PREVIOUSES)] if first is not None else ["next"]
    )

    def label(node: Any) -> str:
        parts = (show(held) for name, held in node.attributes.items() if name not in links)
        return clipped(",".join(parts), 12)

    if not links[0]:
        return None
    try:
        ends = value.attributes[head], value.attributes.get(tail, ...)
        return Chain.read(*ends, value.attributes.get(size, ...), tuple(filter(None, links)), label)
    except (AttributeError, KeyError):
        return None


def _named(value: Any, names: Iterable[str]) -> str:
    held = value.attributes if isinstance(value, Instance) else ()
    return next((name for name in held if bare_name(name) in names), "")
