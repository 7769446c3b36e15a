"""Reading the student's objects through the starter's attributes, without running their code.

A card is written "7H", or "7h" if it is face down. A list is its cards, head first, and then, if
its links are broken, " !" and the first break.
"""

from typing import Any, NamedTuple

from harness.solitaire.handout import FOUNDATIONS

BREAK = " !"
MAX_CARDS = 120
STARTER_TABLE_ATTRIBUTES = 7


class Ends(NamedTuple):
    """For each kind of pile, whether this student keeps its top at the head (ruling 4)."""

    stack: bool = False
    pile: bool = False
    column: bool = False


def card_name(node: Any) -> str:
    if not hasattr(node, "_CardNode__rank"):
        return "None" if node is None else "?"
    name = f"{node._CardNode__rank}{node._CardNode__suit}"
    return name if node._CardNode__faceUp else name.lower()


def nodes_of(cards: Any) -> list[Any]:
    """Following `next` from the head, and stopping short of any loop."""
    if type(cards) is list:
        return cards
    seen: dict[int, Any] = {}
    node = cards._CardList__head
    while node is not None and len(seen) < MAX_CARDS and object.__hash__(node) not in seen:
        seen[object.__hash__(node)] = node
        node = node._CardNode__next
    return list(seen.values())


def describe_list(cards: Any, top_at_head: bool = False) -> str:
    if type(cards) is list:
        names = [card_name(node) for node in cards]
    else:
        names, previous, node = [], None, cards._CardList__head
        # A loop always shows as a wrong `previous`, so this ends.
        while node is not None and node._CardNode__previous is previous:
            name = node._CardNode__rank + node._CardNode__suit
            names.append(name if node._CardNode__faceUp else name.lower())
            previous, node = node, node._CardNode__next
        whole = node is None and cards._CardList__tail is previous
        if not whole or cards._CardList__size != len(names) or len(names) > MAX_CARDS:
            return _describe_broken(cards)
    return " ".join(names[::-1] if top_at_head else names)


def _describe_broken(cards: Any) -> str:
    nodes = nodes_of(cards)
    last = nodes[-1] if nodes else None
    wrong = [
        index
        for index, (node, before) in enumerate(zip(nodes, [None, *nodes], strict=False))
        if node._CardNode__previous is not before
    ]
    if last is not None and last._CardNode__next is not None:
        fault = f"next {len(nodes) - 1} {card_name(last._CardNode__next)}"
    elif wrong:
        fault = f"previous {wrong[0]} {card_name(nodes[wrong[0]]._CardNode__previous)}"
    elif cards._CardList__tail is not last:
        fault = f"tail {len(nodes) - 1} {card_name(cards._CardList__tail)}"
    else:
        size = cards._CardList__size
        fault = f"size 0 {size if type(size) is int else '?'}"
    return " ".join(map(card_name, nodes)) + BREAK + fault


def size_of(cards: Any) -> int:
    return len(cards) if type(cards) is list else int(cards._CardList__size)


def foundations_of(table: Any) -> list[Any]:
    """The four foundations' lists, in the order in which they are displayed."""
    stacks = [table._Table__clubs, table._Table__hearts, table._Table__spades]
    stacks.append(table._Table__diamonds)
    piles = [stack._CardStack__cards for stack in stacks]
    if len(vars(table)) > STARTER_TABLE_ATTRIBUTES:
        # Some students keep stacks of their own, and leave the starter's empty.
        for value in vars(table).values():
            held = value.values() if type(value) is dict else value
            for stack in held if type(value) in (dict, list, tuple) else ():
                if type(stack) is type(stacks[0]) and stack not in stacks:
                    for node in nodes_of(stack._CardStack__cards)[:1]:
                        piles[list(FOUNDATIONS).index(node._CardNode__suit)] = (
                            stack._CardStack__cards
                        )
    return piles


def describe_table(table: Any, ends: Ends) -> dict[str, str]:
    """Every place, bottom card first."""
    places = {
        "deck": describe_list(table._Table__deck),
        "playing pile": describe_list(table._Table__playingPile, ends.pile),
    }
    for index, column in enumerate(table._Table__columns):
        places[f"column {index}"] = describe_list(column, ends.column)
    for name, cards in zip(FOUNDATIONS.values(), foundations_of(table), strict=True):
        places[name] = describe_list(cards, ends.stack)
    return places


def table_sizes(table: Any) -> list[int]:
    """The deck, the playing pile and each column."""
    return [
        size_of(cards)
        for cards in (table._Table__deck, table._Table__playingPile, *table._Table__columns)
    ]
