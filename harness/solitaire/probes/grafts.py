"""Putting the reference's methods over faulty ones, while keeping the student's free choices.

A graft keeps the student's top end, their own attributes, what they return where that is free, and
what they do when there is no card. It prints a gap wherever their version might have printed.
"""

import contextlib
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness.run.worker.console import Screen
from harness.run.worker.scene import CHOICE_MADE, Scene
from harness.solitaire.handout import CLASSES, METHODS, SPACING_GAP
from harness.solitaire.probes.bytecode import extra_attributes_set
from harness.solitaire.probes.ends import ends_of
from harness.solitaire.probes.habits import FREE_RETURN, Habits, awaited_error, error_like
from harness.solitaire.probes.layout import nodes_of, size_of, table_sizes
from harness.solitaire.probes.parameters import specified_arguments
from harness.solitaire.probes.rehearsal import extras_of, rehearse
from harness.solitaire.probes.suit_tables import wrong_suit_tables

# With no card to take: do as the student's version does; raise if a caller is ready to catch it;
# return None or False; or raise.
OWN, AS_AWAITED, RETURNS, RAISES = MANNERS = ("own", "as awaited", "returns", "raises")

BOARD_LINES = 14
_REFERENCE = "reference"
_COMPARISONS = ("CardNode.__lt__", "CardNode.__gt__", "CardNode.isPreviousRank")
_SPACING = re.compile(r"\s*(?:-{3,}\s*)?")
# For each method that needs cards: the list that it takes them from, and how many it needs.
_SUPPLIES: dict[str, tuple[Callable[..., Any], int]] = {
    "CardList.pop": (lambda cards: cards, 1),
    "CardStack.pop": (lambda stack: stack._CardStack__cards, 1),
    "CardStack.peak": (lambda stack: stack._CardStack__cards, 1),
    "Table.drawThree": (lambda table: table._Table__deck, 3),
    "Table.playPileToFoundation": (lambda table: table._Table__playingPile, 1),
    "Table.columnToFoundation": (lambda table, index: table._Table__columns[index], 1),
}


def graft(scene: Scene, class_name: str, supplies: dict[str, Any], manner: str) -> None:
    if _REFERENCE not in scene.memo:
        names: dict[str, Any] = {"__name__": _REFERENCE}
        names |= {"__begin__": lambda *_: True, "__finish__": lambda *_: None}
        exec(supplies["reference"], names)
        scene.memo[_REFERENCE] = names, {name: names[name] for name in CLASSES}
    names, classes = scene.memo[_REFERENCE]
    members = scene.library.members
    names[class_name] = members.classes[class_name]
    for member in set(members.of(class_name)).intersection(scene.grafted):
        model = vars(classes[class_name])[member.partition(".")[2]]
        if member in METHODS:
            model = _Graft(scene, member, model, manner, supplies["catching"]).as_method()
        elif member.endswith(".__init__"):
            model = _repaired_init(scene, member, model)
        members.replace(member, model)


def _repaired_init(scene: Scene, member: str, model: Callable[..., None]) -> Callable[..., None]:
    own = scene.own_version(member)
    if not own or not extra_attributes_set(scene, member):
        return model
    failures: list[Any] = []

    def initialise(made: Any, *arguments: Any, **keywords: Any) -> None:
        call = partial(scene.at_risk, member, partial(own, made, *arguments, **keywords))
        fault = None if failures else scene.bench.attempt(call).fault
        if fault and fault["kind"] != "crash":
            failures.append(fault)
        theirs = dict(vars(made))
        model(made, *arguments, **keywords)
        # The student's own attributes may refer to the stacks that their version made.
        stacks = {n: held for n, held in theirs.items() if hasattr(held, "_CardStack__cards")}
        if extras_of(made) and len(set(map(id, stacks.values()))) == len(stacks):
            vars(made).update(stacks)

    return initialise


class _Graft:
    def __init__(
        self, scene: Scene, member: str, model: Callable[..., Any], manner: str, catching: Any
    ) -> None:
        self._scene, self._member, self._model, self._manner = scene, member, model, manner
        self._catching = catching
        self._habits = Habits(scene, member)
        self._display_gap: str | None = None

    def as_method(self) -> Callable[..., Any]:
        model = self._model
        if self._member in _COMPARISONS:
            return lambda card, *others, **named: model(card, [*others, *named.values()][0])
        return lambda owner, *arguments, **keywords: self._call(owner, arguments, keywords)

    def _call(self, owner: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        scene, member, habits = self._scene, self._member, self._habits
        scene.bench.entered[member] = None
        own = scene.own_version(member)
        given = specified_arguments(member, own, [*arguments, *keywords.values()])
        own_call = own and partial(
            scene.at_risk, member, partial(own, owner, *arguments, **keywords)
        )
        if member in _SUPPLIES:
            supply, needed = _SUPPLIES[member]
            if size_of(supply(owner, *given)) < needed:
                return self._without_cards(own_call)
        if member == "Table.displayTable":
            return self._display(owner, own_call)
        if own_call and (habits.attributes or habits.has_return_value):
            value, own_value = self._after_rehearsal(owner, own_call, given)
        else:
            value, own_value = self._quietly(owner, given), None
            if value is not False:
                habits.doubt_readers(owner)
        if value is not False:
            sys.stdout.write(habits.gaps)
        return self._free_value(owner, own_value) if member in FREE_RETURN else value

    def _display(self, table: Any, own_call: Callable[[], Any] | None) -> None:
        if self._display_gap is None:
            shown = rehearse(self._scene, table, own_call or str)
            lines = shown.printed.split("\n")[:-1]
            is_bare = len(lines) >= BOARD_LINES and not shown.fault
            is_bare = is_bare and not any(map(_SPACING.fullmatch, (lines[0], lines[-1])))
            self._display_gap = "" if is_bare else SPACING_GAP
        with _tops_at_tail(self._scene, table):
            sys.stdout.write(self._display_gap)
            self._model(table)
            sys.stdout.write(self._display_gap)

    def _quietly(self, owner: Any, arguments: list[Any]) -> Any:
        if self._member.startswith("CardList."):
            return self._model(owner, *arguments)
        with _tops_at_tail(self._scene, owner), contextlib.redirect_stdout(Screen()):
            return self._model(owner, *arguments)

    def _after_rehearsal(
        self, owner: Any, own_call: Callable[[], Any], arguments: list[Any]
    ) -> tuple[Any, Any]:
        """The reference's value and the student's. Their own attributes follow their version."""
        extras, before = extras_of(owner), _sizes(owner)
        rehearsed = rehearse(self._scene, owner, lambda: (own_call(), _sizes(owner)))
        own_value, own_sizes = rehearsed.value or (None, None)
        value = self._quietly(owner, arguments)
        if own_sizes != _sizes(owner) == before:
            vars(owner).update(extras)
        elif own_sizes != _sizes(owner):
            self._habits.doubt_readers(owner)
        if self._member in ("Table.rigGame", "Table.dealGame"):
            vars(owner).update(list(wrong_suit_tables(self._scene, self._member, owner)))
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
        if self._manner != RETURNS:
            awaited = awaited_error(self._scene, self._catching)
            if awaited or self._manner == RAISES:
                raise (awaited or error_like())("no card is left")
        return False if self._member.startswith("Table.") else None


def _sizes(owner: Any) -> list[int]:
    if hasattr(owner, "_Table__deck"):
        return table_sizes(owner)
    return [size_of(getattr(owner, "_CardStack__cards", owner))]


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
