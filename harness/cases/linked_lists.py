"""Recognising a linked list in the snapshot of an object."""

from typing import Any

from harness.model.messages import clipped
from harness.model.mismatch import ListCode
from harness.model.required_interface import bare_name
from harness.values.display import show
from harness.values.kinds.chains import USUAL_NAMES, Chain
from harness.values.kinds.objects import Instance


def chain_in(value: Any) -> Chain | None:
    """The linked list that an object is, if it looks like one."""
    if not isinstance(value, Instance):
        return value if isinstance(value, Chain) else None
    head, tail, size = (_named(value, part) for part in ("head", "tail", "size"))
    first = value.attributes.get(head)
    links = _links_of(first) if first is not None else ["next"]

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


def list_code(owner: str, expected: Instance, got: Instance) -> ListCode:
    """For two objects that `chain_in` takes. Either may have no node to learn the names from."""
    ends = {part: _named(got, part) for part in ("head", "tail", "size")}
    nodes = (side.attributes.get(ends[end]) for side in (got, expected) for end in ("head", "tail"))
    node = next((node for node in nodes if isinstance(node, Instance)), Instance(""))
    following, back = links = _links_of(node)
    held = ",".join(f"{{n.{name}!r}}" for name in node.attributes if name not in links)
    steps = {part: f".{name}" for part, name in ends.items()}
    steps |= {"next": f".{following or 'next'}", "previous": f".{back}"}
    return ListCode(owner, f"f'{held}'", is_backwards=False, **steps)


def _links_of(node: Any) -> list[str]:
    return [_named(node, "next"), _named(node, "previous")]


def _named(value: Any, part: str) -> str:
    held = value.attributes if isinstance(value, Instance) else ()
    return next((name for name in held if bare_name(name) in USUAL_NAMES[part]), "")
