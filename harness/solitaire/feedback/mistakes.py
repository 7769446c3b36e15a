"""Recognising common mistakes from what was observed. A hint never gives the code."""

from collections.abc import Mapping

from harness.solitaire.feedback.pictures import Cards
from harness.solitaire.handout import FOUNDATIONS
from harness.solitaire.probes.observe import PRINTED_INSTEAD

Mistake = tuple[str, str]  # A phrase for the class report, and a hint.

_LINK_MISTAKES = {
    "tail": ("the tail is stale", "When the last card changes, the list's tail must change too."),
    "size": ("the size is wrong", "The size must change by one for each card that comes or goes."),
    "previous": (
        "a previous link is stale",
        "Each link has two ends: when a card's next changes, so does some card's previous.",
    ),
    "next": (
        "the links form a loop",
        "A card keeps an old link when it moves. The last card's next must be None.",
    ),
}


def wrong_type(expected: str, got: str) -> Mistake | None:
    if got == PRINTED_INSTEAD:
        return "prints instead of returning", "The answer is printed, but it must be returned."
    if got.startswith("the method"):
        return "a method is named but not called", "The () after the method's name is missing."
    if got == "None" and expected == "False":
        return "None for False", "None is not False. Some path ends without a `return`."
    if got == "None":
        return "nothing is returned", "A method that ends without a `return` gives None."
    if expected in ("True", "False") and got not in ("True", "False"):
        return "the answer is not a bool", "The answer must be exactly True or False."
    if expected.startswith("the node") and not got.startswith("the node"):
        return "the answer is not a node", "Return the CardNode itself, not text or a part of it."
    return None


def wrong_answer(subject: str, expected: str, got: str, starts_foundation: bool) -> Mistake:
    if mistake := wrong_type(expected, got):
        return mistake
    if expected.startswith("the node") and expected.upper() == got.upper():
        return "a card is turned over", "The card must keep its face."
    if expected.startswith("the node"):
        return "the wrong card is returned", "Check which end it takes, and at which moment."
    if expected.replace(" ", "") == got.replace(" ", ""):
        return "the spacing differs", "Only the spaces differ. Count them in both."
    if subject.endswith("ToFoundation") and expected == "False" and starts_foundation:
        hint = "`push` takes any card on an empty stack, so the move must check for an ace itself."
        return "any card starts a foundation", hint
    if subject == "Table.gameWon" and expected == "False":
        return "a win is declared early", "Cards are still in play here. All 52 must be home."
    return (f"{got} instead of {expected}" if expected in ("True", "False") else "wrong text"), ""


def wrong_cards(
    subject: str, place: str, expected: Mapping[str, Cards], got: Mapping[str, Cards], still: bool
) -> Mistake:
    """`still` means that the call should have changed nothing."""
    ours, theirs = expected[place], got[place]
    if subject.endswith(".pop") and theirs.broken and len(theirs.names) == len(ours.names) + 1:
        if not ours.names:
            return "the head is stale", "When the last card goes, both ends of the list change."
        hint = "The card before it must stop pointing at the card that has gone."
        return "the popped card is still linked", hint
    if theirs.broken and _still_linked_elsewhere(got):
        hint = "Adding a card to a list overwrites its links, so take it off its old list first."
        return "a card is in two lists", hint
    if theirs.broken in _LINK_MISTAKES and (theirs.upper == ours.upper or theirs.broken != "size"):
        return _LINK_MISTAKES[theirs.broken]
    if theirs.upper == ours.upper:
        if subject == "Table.columnToFoundation" and not still:
            return "the uncovered card stays face down", "The card that is uncovered turns over."
        return "a card faces the wrong way", "`turnOver` flips a card, whichever way it faces."
    lost = _count(got) < _count(expected)
    if still and lost and subject.endswith("ToFoundation"):
        return "a refused card is lost", "A card that is refused must go back where it was."
    if still:
        return "it changes what it should leave alone", "This call must not move any card."
    if lost:
        return "a card is lost", "A card was taken out and never put anywhere."
    if place in FOUNDATIONS.values() and _count(got) == _count(expected) and subject[:5] == "Table":
        return "the wrong foundation", "Check which foundation goes with each suit."
    if len(ours.names) > 1 and theirs.upper == ours.upper[::-1]:
        return "the order is reversed", "The right cards are there, back to front."
    if sorted(theirs.upper) == sorted(ours.upper):
        return "the order is wrong", ""
    if _count(got) > _count(expected):
        return "a card is not removed", "The card is still in the list that it should have left."
    if subject == "Table.dealGame":
        return "the deal's pattern is wrong", "Each row starts one column further to the right."
    return "the wrong cards", ""


def _count(places: Mapping[str, Cards]) -> int:
    return sum(len(cards.names) for cards in places.values())


def _still_linked_elsewhere(places: Mapping[str, Cards]) -> bool:
    names = [name for cards in places.values() for name in set(cards.upper)]
    return len(set(names)) < len(names)
