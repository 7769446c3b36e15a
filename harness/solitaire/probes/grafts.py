"""Putting the reference's methods over faulty ones, while keeping the student's free choices.

A graft keeps the student's top end, their own attributes, what they return where that is free, and
what they do when there is no card. It prints a gap wherever their version might have printed.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from harness.run.worker.console import Screen
from harness.run.worker.scene import CHOICE_MADE, UNSURE, Scene
from harness.solitaire.handout import ANY_GAP, CLASSES, METHODS, SPACING_GAP
from harness.solitaire.probes.bytecode import (
    extra_attributes_set,
    names_used,
    own_code,
    returns_something,
)
from harness.solitaire.probes.ends import ends_of
from harness.solitaire.probes.layout import nodes_of, size_of, table_sizes
from harness.solitaire.probes.parameters import specified_arguments
from harness.solitaire.probes.rehearsal import extras_of, rehearse

# With no card to take: do as the student's version does, raise, or return None or False.
OWN, RAISES, RETURNS = MANNERS = ("own", "raises", "returns")

_REFERENCE = "reference"
_COMPARISONS = ("CardNode.__lt__", "CardNode.__gt__", "CardNode.isPreviousRank")
_FREE_RETURN = ("CardList.sort", "Table.rigGame", "Table.dealGame", "Table.drawThree")
_PRINTING = frozenset({"print", "displayTable", "write"})
# For each method that needs cards: the list that it takes them from, and how many it needs.
_SUPPLIES: dict[str, tuple[Callable[..., Any], int]] = {
    "CardList.pop": (lambda cards: cards, 1),
    "CardStack.pop": (lambda stack: stack._CardStack__cards, 1),
    "CardStack.peak": (lambda stack: stack._CardStack__cards, 1),
    "Table.drawThree": (lambda table: table._Table__deck, 3),
    "Table.playPileToFoundation": (lambda table: table._Table__playingPile, 1),
    "Table.columnToFoundation": (lambda table, index: table._Table__columns[index], 1),
}


def graft(scene: Scene, class_name: str, reference: CodeType, manner: str) -> None:
    if _REFERENCE not in scene.memo:
        names: dict[str, Any] = {"__name__": _REFERENCE}
        names |= {"__begin__": lambda _: True, "__finish__": lambda *_: None}
        exec(reference, names)
        scene.memo[_REFERENCE] = names, {name: names[name] for name in CLASSES}
    names, classes = scene.memo[_REFERENCE]
    members = scene.library.members
    names[class_name] = members.classes[class_name]
    for member in set(members.of(class_name)).intersection(scene.grafted):
        model = vars(classes[class_name])[member.partition(".")[2]]
        if member in METHODS:
            model = _Graft(scene, member, model, manner).as_method()
        elif member.endswith(".__init__"):
            model = _repaired_init(scene, member, model)
        members.replace(member, model)


def _repaired_init(scene: Scene, member: str, model: Callable[..., None]) -> Callable[..., None]:
    own = scene.library.members.own.get(member, object.__init__)

    def initialise(made: Any, *arguments: Any, **keywords: Any) -> None:
        scene.bench.attempt(lambda: own(made, *arguments, **keywords))
        theirs = dict(vars(made))
        model(made, *arguments, **keywords)
        # The student's own attributes may refer to the stacks that their version made.
        stacks = {n: held for n, held in theirs.items() if hasattr(held, "_CardStack__cards")}
        if extras_of(made) and len(set(map(id, stacks.values()))) == len(stacks):
            vars(made).update(stacks)

    return initialise


class _Graft:
    def __init__(self, scene: Scene, member: str, model: Callable[..., Any], manner: str) -> None:
        self._scene, self._member, self._model, self._manner = scene, member, model, manner
        self._facts: tuple[set[str], bool, bool] | None = None

    def as_method(self) -> Callable[..., Any]:
        if self._member in _COMPARISONS:
            model = self._model
            return lambda card, *others, **named: model(card, [*others, *named.values()][0])
        return lambda owner, *arguments, **keywords: self._call(owner, arguments, keywords)

    def _own_habits(self) -> tuple[set[str], bool, bool]:
        """The attributes it sets, whether its free return value matters, and whether it prints."""
        if self._facts is None:
            scene, member = self._scene, self._member
            returns = member in _FREE_RETURN and any(
                map(returns_something, own_code(scene, member)[:1])
            )
            prints = member in scene.unwritten or bool(_PRINTING & names_used(scene, member))
            self._facts = extra_attributes_set(scene, member), returns, prints
        return self._facts

    def _call(self, owner: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        scene, member = self._scene, self._member
        scene.bench.entered[member] = None
        own = None if member in scene.unwritten else scene.library.members.own.get(member)
        given = specified_arguments(member, own, [*arguments, *keywords.values()])

        def own_call() -> Any:
            return own(owner, *arguments, **keywords) if own else None

        if member in _SUPPLIES:
            supply, needed = _SUPPLIES[member]
            if size_of(supply(owner, *given)) < needed:
                return self._without_cards(own_call if own else None)
        attributes, returns, prints = self._own_habits()
        if member == "Table.displayTable":
            with _tops_at_tail(scene, owner):
                sys.stdout.write(SPACING_GAP)
                self._model(owner)
                sys.stdout.write(SPACING_GAP)
            return None
        if attributes or (returns and member != "CardList.sort"):
            value, own_value = self._after_rehearsal(owner, own_call, given, attributes)
        else:
            value, own_value = self._quietly(owner, given), None
        if prints and value is not False and member.startswith("Table."):
            sys.stdout.write(ANY_GAP)
        return self._free_value(owner, own_value) if member in _FREE_RETURN else value

    def _quietly(self, owner: Any, arguments: list[Any]) -> Any:
        if self._member.startswith("CardList."):
            return self._model(owner, *arguments)
        with _tops_at_tail(self._scene, owner), contextlib.redirect_stdout(Screen()):
            return self._model(owner, *arguments)

    def _after_rehearsal(
        self, owner: Any, own_call: Callable[[], Any], arguments: list[Any], attributes: set[str]
    ) -> tuple[Any, Any]:
        scene, own_effect = self._scene, []
        extras, before = extras_of(owner), _sizes(owner)

        def own_call_measured() -> Any:
            own_effect.append((own_call(), _sizes(owner)))

        rehearse(scene, owner, own_call_measured)
        own_value, own_sizes = own_effect[0] if own_effect else (None, None)
        value = self._quietly(owner, arguments)
        if own_sizes != _sizes(owner) == before:
            vars(owner).update(extras)
        elif own_sizes != _sizes(owner):
            # A count that the student's version keeps is now out of step with the cards.
            stale = attributes & set(extras)
            for reader in scene.library.members.of(self._member.partition(".")[0]):
                if (stale & names_used(scene, reader)) - extra_attributes_set(scene, reader):
                    scene.remarks.add(UNSURE + reader)
        return value, own_value

    def _free_value(self, owner: Any, own_value: Any) -> Any:
        if self._member == "CardList.sort":
            return owner
        if self._scene.running_program:
            self._scene.remarks.add(CHOICE_MADE)
        return own_value if self._manner == OWN else True

    def _without_cards(self, own_call: Callable[[], Any] | None) -> Any:
        self._scene.remarks.add(CHOICE_MADE)
        if self._manner == OWN and own_call:
            return own_call()
        if self._manner == RAISES:
            raise _any_exception(self._scene)("there is no card")
        return False if self._member.startswith("Table.") else None


def _sizes(owner: Any) -> list[int]:
    if hasattr(owner, "_Table__deck"):
        return table_sizes(owner)
    return [size_of(getattr(owner, "_CardStack__cards", owner))]


def _any_exception(scene: Scene) -> type[Exception]:
    """An exception that whichever `except` the student wrote will catch."""
    common = (AssertionError, IndexError, ValueError, RuntimeError, TypeError, AttributeError)
    theirs = [
        value
        for value in vars(scene.library.module).values()
        if isinstance(value, type) and issubclass(value, Exception)
    ]
    plain = {"__init__": Exception.__init__, "__str__": Exception.__str__}
    try:
        return type("AssertionError", (*theirs[::-1], *common), plain)
    except TypeError:
        return type("AssertionError", common, plain)


@contextlib.contextmanager
def _tops_at_tail(scene: Scene, owner: Any) -> Iterator[None]:
    """Turn the student's piles to face the reference's way, for the length of one call."""
    ends = ends_of(scene)
    if hasattr(owner, "_CardStack__cards"):
        turned = [owner._CardStack__cards] * ends.stack
    else:
        turned = [owner._Table__playingPile] * ends.pile + owner._Table__columns * ends.column
    for cards in turned:
        _reverse(cards)
    try:
        yield
    finally:
        for cards in turned:
            _reverse(cards)


def _reverse(cards: Any) -> None:
    for node in nodes_of(cards):
        following = node._CardNode__next
        node._CardNode__next, node._CardNode__previous = node._CardNode__previous, following
    cards._CardList__head, cards._CardList__tail = cards._CardList__tail, cards._CardList__head
