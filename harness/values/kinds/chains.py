"""Linked lists, read as their items and the first place where their links disagree."""

from collections.abc import Callable
from typing import Any, NamedTuple

from harness.values.kind import Kind, Snapshot, Taker, Thawer

MAX_LINKS = 1_000
MAX_ITEMS_SHOWN = 7
EMPTY_CHAIN = "an empty list"
# What the parts of a linked list are called. Names choose a picture or a hint, never a verdict.
USUAL_NAMES = {
    "head": ("head", "first", "front", "top"),
    "tail": ("tail", "last", "rear", "back"),
    "size": ("size", "count", "length"),
    "next": ("next", "nextnode", "link"),
    "previous": ("previous", "prev", "prevnode"),
}


class Chain(NamedTuple):
    """A linked list: its items from the head, and the first place where its links disagree."""

    items: list[str]
    broken: str = ""  # "next", "previous", "tail" or "size".
    position: int = 0
    found: str = ""  # What the broken link or size holds.

    @classmethod
    def read(
        cls, head: Any, tail: Any, size: Any, links: tuple[str, ...], label: Callable[[Any], str]
    ) -> "Chain":
        """`links` names the next attribute, then any previous. Give `...` for no tail or size."""
        following, back = links[0], links[1] if len(links) > 1 else ""
        nodes: list[Any] = []
        last, node = None, head
        # As far as the links back are right. A loop always shows as a wrong one.
        while back and node is not None and getattr(node, back) is last:
            nodes.append(node)
            last, node = node, getattr(node, following)
        sound, seen = len(nodes), set(map(id, nodes))
        while node is not None and id(node) not in seen and len(nodes) < MAX_LINKS:
            seen.add(id(node))
            nodes.append(node)
            last, node = node, getattr(node, following)
        items, end = list(map(label, nodes)), max(0, len(nodes) - 1)
        if node is not None:
            return cls(items, "next", end, label(node))
        if back and sound < len(nodes):
            found = getattr(nodes[sound], back)
            return cls(items, "previous", sound, "None" if found is None else label(found))
        if tail is not ... and tail is not last:
            return cls(items, "tail", end, "None" if tail is None else label(tail))
        if size is not ... and size != len(items):
            return cls(items, "size", 0, str(size) if type(size) is int else "not a whole number")
        return cls(items)


def window_of(chain: Chain, around: int) -> tuple[int, int]:
    """The slice of its items that is shown."""
    start = max(0, min(around - 2, len(chain.items) - MAX_ITEMS_SHOWN))
    return start, min(start + MAX_ITEMS_SHOWN, len(chain.items))


def chain_text(chain: Chain, around: int = 0) -> str:
    items, (start, end) = chain.items, window_of(chain, around)
    if end - start == len(items):
        return ", ".join(items) or EMPTY_CHAIN
    before, after = "... " if start else "", " ..." if end < len(items) else ""
    return f"{before}{', '.join(items[start:end])}{after} [{len(items)} in all]"


class Chains(Kind):
    types = (Chain,)
    tags = ("chain",)
    abbreviates = True

    def take(self, value: Chain, taker: Taker) -> Snapshot:
        return {"chain": [*value]}

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Chain:
        items, broken, position, found = body
        if (type(broken), type(position), type(found)) != (str, int, str):
            raise TypeError
        return Chain(list(map(str, items)), broken, min(max(0, position), len(items)), found)

    def show(self, value: Chain, show_part: Callable[[Any], str], depth: int) -> str:
        return chain_text(value)
