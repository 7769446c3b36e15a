"""Sorting a deck only once. Three cases do it, and it is the slowest thing students write."""

import sys
from typing import Any

from harness.run.worker.scene import Scene
from harness.solitaire.handout import CARDS
from harness.solitaire.probes.bytecode import extra_attributes_set
from harness.solitaire.probes.layout import BREAK, describe_list, nodes_of

_SORT, _SORTS_SEEN = "CardList.sort", "sorts seen"


def remember_whole_deck_sorts(scene: Scene) -> None:
    """A sort is replayed only if all that it did was to relink the same nodes, in silence."""
    members, entered = scene.library.members, scene.bench.entered
    if extra_attributes_set(scene, _SORT) or _SORT in scene.unwritten:
        return
    sort = members.current(_SORT)
    seen: dict[str, tuple[list[int], bool, dict[str, None]]] = scene.memo.setdefault(
        _SORTS_SEEN, {}
    )

    def sort_once(cards: Any, *arguments: Any, **keywords: Any) -> Any:
        if arguments or keywords or vars(cards).get("_CardList__size") != len(CARDS):
            return sort(cards, *arguments, **keywords)
        before, nodes = describe_list(cards), nodes_of(cards)
        if before in seen:
            order, returns_itself, ran = seen[before]
            entered.update(ran)
            _relink(cards, [nodes[index] for index in order])
            return cards if returns_itself else None
        position, places = sys.stdout.tell(), {object.__hash__(n): i for i, n in enumerate(nodes)}
        value = sort(cards)
        order = [places.get(object.__hash__(node), -1) for node in nodes_of(cards)]
        after = describe_list(cards)
        is_plain = sorted(after.split()) == sorted(before.split()) and BREAK not in before + after
        is_plain &= sys.stdout.tell() == position and not scene.bench.meter.budget.stopped
        if is_plain and -1 not in order and (value is None or value is cards):
            seen[before] = order, value is cards, dict(entered)
        return value

    members.replace(_SORT, sort_once)


def _relink(cards: Any, nodes: list[Any]) -> None:
    for previous, node, following in zip([None, *nodes], nodes, [*nodes[1:], None], strict=False):
        node._CardNode__previous, node._CardNode__next = previous, following
    cards._CardList__head, cards._CardList__tail = nodes[0], nodes[-1]
