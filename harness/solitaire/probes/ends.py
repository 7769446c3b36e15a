"""Which end a student treats as the top, by a vote among their own methods (rulings 4 and 16).

Each method is shown a pile that was built for it, so that no vote depends on another. The odd one
out then fails its cases. A tie goes to the tail, the end that `CardList.pop` takes from.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from harness.run.worker.bench import Outcome
from harness.run.worker.scene import Scene
from harness.solitaire.handout import START_DECK
from harness.solitaire.probes.layout import Ends, card_name, nodes_of

VOTING_STEPS = 5_000
_ENDS, _DEAL = "ends", "Table.dealGame"
Vote = int  # 1 for the head, -1 for the tail, 0 for neither.


def ends_of(scene: Scene) -> Ends:
    if _ENDS not in scene.memo:
        entered, remarks = dict(scene.bench.entered), set(scene.remarks)
        scene.memo[_ENDS] = Ends()
        scene.memo[_ENDS] = Ends(stack=_poll(scene, _push, _pop, _peak, _stack_text))
        scene.memo[_ENDS] = scene.memo[_ENDS]._replace(
            pile=_poll(scene, _draw, _pile_move, _pile_display),
            column=_poll(scene, _deal, _column_move, _column_display),
        )
        scene.bench.entered.clear()
        scene.bench.entered.update(entered)
        scene.remarks = remarks
    ends: Ends = scene.memo[_ENDS]
    return ends


def _poll(scene: Scene, *voters: Callable[[Scene], Vote]) -> bool:
    votes = 0
    for index, voter in enumerate(voters):
        votes += scene.bench.attempt(lambda: voter(scene)).value or 0  # noqa: B023
        if abs(votes) > len(voters) - index - 1:
            break
    return votes > 0


def _call(scene: Scene, member: str, *arguments: Any) -> Outcome:
    call = partial(scene.own_version(member) or _abstain, *arguments)
    return scene.bench.attempt(partial(scene.at_risk, member, call), VOTING_STEPS)


def _abstain(*_: object) -> None:
    pass


def _fill(scene: Scene, cards: Any, names: str) -> Any:
    if type(cards) is list:
        cards.clear()
    else:
        cards.__init__()
    for name in names.split():
        cards.append(scene.library.members.classes["CardNode"](*name))
    return cards


def _names(cards: Any) -> str:
    return " ".join(card_name(node).upper() for node in nodes_of(cards))


def _vote(seen: object, if_head: object, if_tail: object) -> Vote:
    return (seen == if_head) - (seen == if_tail)


def _stack(scene: Scene, names: str) -> Any:
    stack = scene.library.members.classes["CardStack"]()
    _fill(scene, stack._CardStack__cards, names)
    return stack


def _push(scene: Scene) -> Vote:
    stack = _stack(scene, "")
    for rank in "56":
        _call(scene, "CardStack.push", stack, scene.library.members.classes["CardNode"](rank, "H"))
    return _vote(_names(stack._CardStack__cards), "6H 5H", "5H 6H")


def _pop(scene: Scene) -> Vote:
    stack = _stack(scene, "5H 6H 7H")
    _call(scene, "CardStack.pop", stack)
    return _vote(_names(stack._CardStack__cards), "6H 7H", "5H 6H")


def _peak(scene: Scene) -> Vote:
    return _vote(
        card_name(_call(scene, "CardStack.peak", _stack(scene, "5H 6H")).value), "5H", "6H"
    )


def _stack_text(scene: Scene) -> Vote:
    stack = _stack(scene, "5H 6H")
    scene.bench.entered.clear()
    text = _call(scene, "CardStack.__str__", stack).value
    echoes_another = {"CardStack.peak", "CardStack.pop"} & set(scene.library.members.touched())
    return 0 if echoes_another else _vote(text, "[ 5H ]", "[ 6H ]")


def _table(scene: Scene, dealt: bool = True) -> Any:
    table = scene.library.members.classes["Table"]()
    table.populateDeck(START_DECK)
    if dealt and _DEAL in scene.grafted:
        scene.bench.attempt(table.dealGame, VOTING_STEPS)
    elif dealt:
        _call(scene, _DEAL, table)
    return table


def _draw(scene: Scene) -> Vote:
    table = _table(scene)
    unused = _names(table._Table__deck)[:2]
    _fill(scene, table._Table__playingPile, unused)
    _call(scene, "Table.drawThree", table)
    drawn = _names(table._Table__playingPile)
    return _vote(unused, drawn[-2:], drawn[:2])


def _pile_move(scene: Scene) -> Vote:
    table = _table(scene)
    _fill(scene, table._Table__playingPile, "AD 5C AS")
    _call(scene, "Table.playPileToFoundation", table)
    return _vote(_names(table._Table__playingPile), "5C AS", "AD 5C")


def _pile_display(scene: Scene) -> Vote:
    table = _table(scene)
    _fill(scene, table._Table__playingPile, "AD 5C AS")
    shown = re.findall(r"\b[2-9TJQKA][DSHC]\b", _call(scene, "Table.displayTable", table).printed)
    return _vote(shown[-1], "AD", "AS")


def _deal(scene: Scene) -> Vote:
    table = _table(scene, dealt=False)
    dealt_first = _names(table._Table__deck).split()[-2]
    _call(scene, _DEAL, table)
    column = _names(table._Table__columns[1])
    return _vote(dealt_first, column[-2:], column[:2])


def _column_move(scene: Scene) -> Vote:
    table = _table(scene)
    _fill(scene, table._Table__columns[2], "AD 5C AS")
    _call(scene, "Table.columnToFoundation", table, 2)
    return _vote(_names(table._Table__columns[2]), "5C AS", "AD 5C")


def _column_display(scene: Scene) -> Vote:
    table = _table(scene)
    _fill(scene, table._Table__columns[2], "AD 5C AS")
    printed = _call(scene, "Table.displayTable", table).printed
    return ("[ AS ] [ 5C ] [ AD ]" in printed) - ("[ AD ] [ 5C ] [ AS ]" in printed)
