"""Reading the student's objects through the starter's attributes, with free choices taken out.

Which end of a pile is its top is put to a vote of the student's own methods (rulings 4 and 16).
Each is shown a pile that was built for it, so that no vote depends on another. The odd one out
then fails its cases. A tie goes to the tail, the end that `CardList.pop` takes from.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from harness.authoring import Chain, StudentCode

from .game import FOUNDATIONS, START_DECK

PEAK, DRAWING = "CardStack.pe", "Table.draw"  # For `named`.
MAX_CARDS = 120
VOTING_STEPS = 5_000
STARTER_TABLE_ATTRIBUTES = 7
SETTING_UP = ("Table.rigGame", "Table.dealGame")
MOVES = ("Table.playPileToFoundation", "Table.columnToFoundation")
_LINKS = ("_CardNode__next", "_CardNode__previous")
_stacks_of = attrgetter(*(f"_Table__{name}" for name in FOUNDATIONS.values()))

Vote = int  # 1 for the head, -1 for the tail, 0 for neither.


class Tops(NamedTuple):
    """For each kind of pile, whether this student keeps its top at the head."""

    stack: bool = False
    pile: bool = False
    column: bool = False


def card_name(node: Any) -> str:
    """ "7H", or "(7H)" if it is face down."""
    try:
        name = f"{node._CardNode__rank}{node._CardNode__suit}"
    except AttributeError:
        return "None" if node is None else "?"
    return name if node._CardNode__faceUp else f"({name})"


def nodes_of(cards: Any) -> list[Any]:
    """Following `next` from the head, and stopping short of any loop."""
    if type(cards) is list:
        return cards
    seen: dict[int, Any] = {}
    node = cards._CardList__head
    while node is not None and len(seen) < MAX_CARDS and id(node) not in seen:
        seen[id(node)] = node
        node = node._CardNode__next
    return list(seen.values())


def size_of(cards: Any) -> int:
    return len(cards) if type(cards) is list else int(cards._CardList__size)


def filled(code: StudentCode, cards: Any, names: str) -> Any:
    cards.__init__()
    for name in names.split():
        cards.append(code.classes["CardNode"](*name))
    return cards


def _chain(cards: Any, top_at_head: bool = False) -> Chain:
    if type(cards) is list:
        names = list(map(card_name, cards))
    elif (sound := _names_if_sound(cards)) is not None:
        names = sound
    else:
        ends = cards._CardList__head, cards._CardList__tail
        chain = Chain.read(*ends, cards._CardList__size, _LINKS, card_name)
        if chain.broken:
            return chain
        names = chain.items
    return Chain(names[::-1] if top_at_head else names)


def _names_if_sound(cards: Any) -> list[str] | None:
    """As `Chain.read` and `card_name` would give, but faster: an upload has 10,000 piles read."""
    names, last, node = [], None, cards._CardList__head
    try:
        # A loop always shows as a wrong link back.
        while node is not None and node._CardNode__previous is last:
            rank, suit = node._CardNode__rank, node._CardNode__suit
            names.append(f"{rank}{suit}" if node._CardNode__faceUp else f"({rank}{suit})")
            last, node = node, node._CardNode__next
    except AttributeError:
        return None
    is_sound = node is None and cards._CardList__tail is last
    return names if is_sound and cards._CardList__size == len(names) else None


def described(code: StudentCode, value: Any) -> dict[str, Any] | None:
    """Every pile is given bottom card first."""
    classes = code.classes
    if isinstance(value, classes["CardNode"]):
        return {"card": card_name(value)}
    if isinstance(value, classes.get("CardList", ())):
        return {"cards": _chain(value)}
    if isinstance(value, classes.get("CardStack", ())):
        return {"cards": _chain(value._CardStack__cards, tops_of(code).stack)}
    if not isinstance(value, classes.get("Table", ())):
        return None
    tops = tops_of(code)
    foundations = zip(FOUNDATIONS.values(), foundations_of(value), strict=True)
    return {
        "columns": [_chain(column, tops.column) for column in value._Table__columns],
        "playingPile": _chain(value._Table__playingPile, tops.pile),
        **{name: _chain(cards, tops.stack) for name, cards in foundations},
        "deck": _chain(value._Table__deck),
        "misplaced": [name.removeprefix("_Table") for name, _ in misplaced_stacks(code, value)],
    }


def foundations_of(table: Any) -> list[Any]:
    """The four foundations' lists, in the order in which they are displayed."""
    stacks = _stacks_of(table)
    piles = [stack._CardStack__cards for stack in stacks]
    # Some students keep stacks of their own, and leave the starter's empty.
    for value in vars(table).values() if len(vars(table)) > STARTER_TABLE_ATTRIBUTES else ():
        held = value.values() if type(value) is dict else value
        for stack in held if type(value) in (dict, list, tuple) else ():
            if type(stack) is type(stacks[0]) and stack not in stacks:
                for node in nodes_of(stack._CardStack__cards)[:1]:
                    piles[list(FOUNDATIONS).index(node._CardNode__suit)] = stack._CardStack__cards
    return piles


def misplaced_stacks(code: StudentCode, table: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Look-ups by suit that setting up got wrong (ruling 5), each with its right value.

    The moves then misbehave, but the fault is in the method that built the look-up.
    """
    for name, held in vars(table).items():
        if type(held) is dict and any(name in code.usage(member).stores for member in SETTING_UP):
            right = dict(zip(FOUNDATIONS, _stacks_of(table), strict=True))
            agreeing = sum(held.get(suit) is stack for suit, stack in right.items())
            is_near = agreeing == len(right) - 1 or (agreeing == 2 and held.keys() == right.keys())
            if is_near and any(name in code.usage(move).names for move in MOVES):
                yield name, right


def named(code: StudentCode, start: str) -> str:
    """The method whose name starts so. A term may spell it `peek`, or have a `drawTwo`."""
    return next(name for name in code.written if name.startswith(start))


def tops_of(code: StudentCode) -> Tops:
    if "tops" not in code.memo:
        code.memo["tops"] = Tops()
        code.memo["tops"] = Tops(stack=_poll(code, _push, _pop, _peak, _stack_text))
        code.memo["tops"] = code.memo["tops"]._replace(
            pile=_poll(code, _draw, _pile_move, _pile_display),
            column=_poll(code, _deal, _column_move, _column_display),
        )
    tops: Tops = code.memo["tops"]
    return tops


def _poll(code: StudentCode, *voters: Callable[[StudentCode], Vote]) -> bool:
    votes = 0
    for index, voter in enumerate(voters):
        votes += code.attempt(partial(voter, code)).value or 0
        if abs(votes) > len(voters) - index - 1:
            break
    return votes > 0


def call_own(code: StudentCode, member: str, *arguments: Any) -> Any:
    return code.attempt(partial(code.own(member) or (lambda *_: None), *arguments), VOTING_STEPS)


def _names(cards: Any) -> str:
    return " ".join(card_name(node).strip("()") for node in nodes_of(cards))


def _vote(seen: object, if_head: object, if_tail: object) -> Vote:
    return (seen == if_head) - (seen == if_tail)


def _stack(code: StudentCode, names: str) -> Any:
    stack = code.classes["CardStack"]()
    filled(code, stack._CardStack__cards, names)
    return stack


def _push(code: StudentCode) -> Vote:
    stack = _stack(code, "")
    for rank in "56":
        call_own(code, "CardStack.push", stack, code.classes["CardNode"](rank, "H"))
    return _vote(_names(stack._CardStack__cards), "6H 5H", "5H 6H")


def _pop(code: StudentCode) -> Vote:
    stack = _stack(code, "5H 6H 7H")
    call_own(code, "CardStack.pop", stack)
    return _vote(_names(stack._CardStack__cards), "6H 7H", "5H 6H")


def _peak(code: StudentCode) -> Vote:
    top = call_own(code, named(code, PEAK), _stack(code, "5H 6H")).value
    return _vote(card_name(top), "5H", "6H")


def _stack_text(code: StudentCode) -> Vote:
    if named(code, PEAK).partition(".")[2] in code.usage("CardStack.__str__").names:
        return 0  # It would only repeat that vote.
    return _vote(
        call_own(code, "CardStack.__str__", _stack(code, "5H 6H")).value, "[ 5H ]", "[ 6H ]"
    )


def dealt_table(code: StudentCode, dealt: bool = True) -> Any:
    table = code.classes["Table"]()
    table.populateDeck(START_DECK)
    if dealt and "Table.dealGame" in code.stood_in:
        code.attempt(table.dealGame, VOTING_STEPS)
    elif dealt:
        call_own(code, "Table.dealGame", table)
    return table


def _draw(code: StudentCode) -> Vote:
    table = dealt_table(code)
    unused = _names(table._Table__deck)[:2]
    filled(code, table._Table__playingPile, unused)
    call_own(code, named(code, DRAWING), table)
    drawn = _names(table._Table__playingPile)
    return _vote(unused, drawn[-2:], drawn[:2])


def _pile_move(code: StudentCode) -> Vote:
    table = dealt_table(code)
    filled(code, table._Table__playingPile, "AD 5C AS")
    call_own(code, "Table.playPileToFoundation", table)
    return _vote(_names(table._Table__playingPile), "5C AS", "AD 5C")


def _pile_display(code: StudentCode) -> Vote:
    table = dealt_table(code)
    filled(code, table._Table__playingPile, "AD 5C AS")
    shown = re.findall(r"\b[2-9TJQKA][DSHC]\b", call_own(code, "Table.displayTable", table).printed)
    return _vote(shown[-1], "AD", "AS")


def _deal(code: StudentCode) -> Vote:
    table = dealt_table(code, dealt=False)
    dealt_first = _names(table._Table__deck).split()[-2]
    call_own(code, "Table.dealGame", table)
    column = _names(table._Table__columns[1])
    return _vote(dealt_first, column[-2:], column[:2])


def _column_move(code: StudentCode) -> Vote:
    table = dealt_table(code)
    filled(code, table._Table__columns[2], "AD 5C AS")
    call_own(code, "Table.columnToFoundation", table, 2)
    return _vote(_names(table._Table__columns[2]), "5C AS", "AD 5C")


def _column_display(code: StudentCode) -> Vote:
    table = dealt_table(code)
    filled(code, table._Table__columns[2], "AD 5C AS")
    printed = call_own(code, "Table.displayTable", table).printed
    return ("[ AS ] [ 5C ] [ AD ]" in printed) - ("[ AD ] [ 5C ] [ AS ]" in printed)
