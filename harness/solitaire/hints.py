"""Recognising common mistakes from what was observed. A hint never gives the code."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.authoring import Chain, Difference, Finding, Instance, line_diff

from .game import FOUNDATIONS, RANKS, SUITS
from .views import board_lines, is_down, piles_in

Mistake = tuple[str, str]  # A phrase for the class report, and a hint.
Rule = Callable[[str, str], bool]
# Hooks are imported in a folder that holds the assignment's files.
DECKS = {path.name: " ".join(path.read_text().split()) for path in Path().glob("*.txt")}
_CARD = re.compile(r"\(?\w\w\)?")
_RANK_AS_NUMBER = re.compile(rf"invalid literal for int.*'[{RANKS}]'")  # In Python's words.
# It uses only what the starter provides, so that no other fault can get in the way.
_NAMES = """
def cardsFrom(node, most=52):
    if node is None or most == 0:
        return []
    name = node.getRank() + node.getSuit()
    name = name if node.isFaceUp() else f'({name})'
    return [name] + cardsFrom(node.getNext(), most - 1)
"""


def _rank(card: str) -> int:
    return RANKS.index(card[0])


def _suit(card: str) -> int:
    return SUITS.index(card[1])


_RANK_CHARACTERS = (
    "rank characters are compared",
    'The ranks are compared as characters, where "A" comes after "9" and "T" after "K". Their '
    "real order is their order in VALID_RANKS.",
)
# Each rule is written for `<`. For `>` the two cards change places.
_ORDER_MISTAKES: tuple[tuple[Rule, Mistake], ...] = (
    (lambda a, b: (a[0], _suit(a)) < (b[0], _suit(b)), _RANK_CHARACTERS),
    (
        lambda a, b: (_rank(a), _suit(a)) > (_rank(b), _suit(b)),
        (
            "the comparison is reversed",
            "In this check, each answer is the opposite of the right one.",
        ),
    ),
    (
        lambda a, b: (_rank(a), a[1]) < (_rank(b), b[1]),
        ("suit characters are compared", f"Suits go {', '.join(SUITS)}, not as characters do."),
    ),
    (
        lambda a, b: (_suit(a), _rank(a)) < (_suit(b), _rank(b)),
        ("the suit is compared first", "Rank decides first. The suit only breaks a tie."),
    ),
    (
        lambda a, b: _rank(a) < _rank(b) or _suit(a) < _suit(b),
        ("the suit overrules the rank", "The suits matter only when the ranks are equal."),
    ),
)
_RANK_MISTAKES: tuple[tuple[Rule, Mistake], ...] = (
    (
        lambda a, b: (_rank(a) + 1) % len(RANKS) == _rank(b),
        ("ranks wrap from king to ace", "No rank comes after the king, or before the ace."),
    ),
    (
        lambda a, b: _rank(a) == _rank(b) + 1,
        ("the two cards are swapped", "It asks whether `self` is the lower of the two."),
    ),
    (
        lambda a, b: _rank(a) + 1 == _rank(b) and a[1] == b[1],
        ("the suit is not ignored", "Only the ranks matter."),
    ),
    (lambda a, b: ord(a[0]) + 1 == ord(b[0]), _RANK_CHARACTERS),
    (
        lambda a, b: _rank(a) < _rank(b),
        ("any lower rank gives True", "The rank must be exactly one lower."),
    ),
    (
        lambda a, b: abs(_rank(a) - _rank(b)) == 1,
        ("one rank higher gives True", "One rank higher is not one rank lower."),
    ),
)


_TIE = ("the suit does not break a tie", "When the ranks are equal, the suits decide.")
_EQUAL = ("an equal card gives True", "A card is neither lower nor higher than its equal.")
_ONE_ANSWER = dict.fromkeys(["lower_by_suit", "higher_by_suit"], _TIE)
_ONE_ANSWER |= dict.fromkeys(["lower_when_equal", "higher_when_equal"], _EQUAL)


def with_hints(difference: Difference, finding: Finding) -> Finding:
    mistake, reveal = None, ""
    is_object = isinstance(difference.got, Instance)
    if is_object:
        reveal = _revealing(difference)
    finding = replace(finding, calls=_pasteable(difference, reveal))
    if difference.is_provided:
        pass
    elif difference.subject.startswith("CardNode."):
        finding, mistake = _one_pair(difference, finding), _wrong_rule(difference)
    elif difference.fault and _RANK_AS_NUMBER.search(difference.fault.message):
        hint = "A, T, J, Q and K are not digits. The class has a list of the ranks in order."
        mistake = "a rank is turned into a number", hint
    elif difference.path[:1] == ("miscounted",) and not difference.wrong_list:
        return _miscounted(difference)
    elif difference.kind == "printed":
        return _board(difference, finding)
    elif is_object and isinstance(difference.expected, Instance):
        mistake = _wrong_cards(difference)
    elif difference.got is True and difference.case == "not_won":
        mistake = "a win is declared early", "Cards are still in play. All 52 must be home."
    elif difference.case == "list_text_face_down" and difference.kind == "value":
        looks = difference.comparison.expected, difference.comparison.got
        expected, got = (repr(side[difference.index]) for side in looks)
        finding = replace(
            finding, expected=expected, got=got, kind="misprints a face-down card", hint=""
        )
    if mistake:
        finding = replace(finding, kind=mistake[0], hint=mistake[1])
    return replace(finding, message=" ".join([finding.message, *_legends(difference)]))


def _legends(difference: Difference) -> Iterator[str]:
    """How to read the cards that are shown."""
    ours, theirs = (_cards_in(side) for side in difference.shown)
    if any(map(is_down, (*ours, *theirs))):
        yield "A card in brackets is face down."
    is_pile = isinstance(difference.got, Instance) and difference.got.kind in ("CardStack", "Table")
    if is_pile and len(theirs) > 1 and not _is_drawn(difference):
        yield "A pile is listed from the bottom up."


def _cards_in(value: Any) -> list[str]:
    if isinstance(value, Chain):
        return value.items
    if isinstance(value, Instance):
        value = list(value.attributes.values())
    if isinstance(value, list | tuple):
        return [card for part in value for card in _cards_in(part)]
    return [value] if isinstance(value, str) and _CARD.fullmatch(value) else []


def _is_drawn(difference: Difference) -> bool:
    """Whether the links of a list disagree, so that a picture takes the place of its cards."""
    return bool(difference.wrong_list and difference.wrong_list.got.broken)


def _place(difference: Difference) -> tuple[Any, ...]:
    """The attribute that is wrong, and then its index if it is a column."""
    return difference.wrong_list.path if difference.wrong_list else difference.path


_ACES = (
    "any card starts a foundation",
    "`push` takes any card on an empty stack, so the move must check for an ace itself.",
)


def _one_pair(difference: Difference, finding: Finding) -> Finding:
    """No pair depends on those before it, so the one that failed is enough."""
    (pairs,) = difference.comparison.arguments
    first, second = pairs[min(difference.index, len(pairs) - 1)].split()
    method = difference.subject.partition(".")[2]
    call = {"__lt__": "{} < {}", "__gt__": "{} > {}"}.get(method, f"{{}}.{method}({{}})")
    face = "" if first.isupper() else ", False"
    calls = (
        "from riggedSolitaire import CardNode",
        f'first = CardNode("{first[0].upper()}", "{first[1].upper()}"{face})',
        f'second = CardNode("{second[0].upper()}", "{second[1].upper()}"{face})',
        f"print({call.format('first', 'second')})",
    )
    if difference.index >= len(pairs):
        message, kind = "Comparing two cards changes one of them.", "a comparison changes a card"
        return replace(finding, message=message, kind=kind, calls=(*calls, "print(first, second)"))
    what = f"`{call.format(first.upper(), second.upper())}`" + (", face down," if face else "")
    return replace(difference.worded_as(what) if difference.worded_as else finding, calls=calls)


def _wrong_rule(difference: Difference) -> Mistake | None:
    """A mistaken rule that gives every one of the student's answers."""
    pairs = [pair.upper().split() for pair in difference.comparison.arguments[0]]
    given = difference.comparison.got[: len(pairs)]
    if difference.subject.endswith("__gt__"):
        pairs = [pair[::-1] for pair in pairs]
    rules = _ORDER_MISTAKES if difference.subject.endswith("__") else _RANK_MISTAKES
    is_judged = all(type(answer) is bool for answer in given) and difference.index < len(pairs)
    fitting = [mistake for rule, mistake in rules if given == [rule(*pair) for pair in pairs]]
    if len(set(map(repr, given))) == 1:  # One answer to all of these fits too many mistakes.
        fitting = [_ONE_ANSWER[difference.case]] if difference.case in _ONE_ANSWER else []
    return fitting[0] if is_judged and len(fitting) == 1 else None


def _miscounted(difference: Difference) -> Finding:
    name, held, right = (difference.got.miscounted or difference.expected.miscounted)[0]
    call = difference.tried.last_call
    after = f"After `{call}`" if call else "After these lines"
    message = (
        f"{after}, `{name.removeprefix('_Table')}` does not match the cards on the foundations."
    )
    return Finding(
        message,
        kind="a count of cards is wrong",
        calls=_pasteable(difference, f"table.{name}"),
        expected=str(right),
        got=str(held),
        hint="Your `gameWon` goes by this count, so it must change just when a card goes home.",
    )


def _board(difference: Difference, finding: Finding) -> Finding:
    comparison, index = difference.comparison, difference.index
    expected, got = (
        board_lines(str(side[index])) for side in (comparison.expected, comparison.got)
    )
    if not got:
        message = "`table.displayTable()` prints nothing, and must print the table."
        return Finding(message, kind="prints nothing", calls=finding.calls)
    part = difference.case.removeprefix("display_")
    kind = "misprints the " + {"frame": "headings", "pile": "playing pile"}.get(part, part)
    message = "`table.displayTable()` does not print what the sample does."
    return Finding(message, kind=kind, calls=finding.calls, diff=line_diff(expected, got))


def _wrong_cards(difference: Difference) -> Mistake | None:
    if difference.got.attributes.get("misplaced"):
        return "a suit is given the wrong foundation", "Check which stack goes with each suit."
    if difference.got.kind == "CardNode":
        if str(difference.got.card).strip("()") == difference.expected.card.strip("()"):
            return "a card is turned over", "The card must keep its face."
        return "the wrong card is returned", ""
    if difference.case.endswith("_aces"):
        return _ACES
    is_still = difference.kind == "changed"
    comparison = difference.comparison
    whole = comparison.expected[difference.index], comparison.got[difference.index]
    piles = list(map(piles_in, (difference.expected, difference.got) if is_still else whole))
    ours, theirs = ([[card.strip("()") for card in pile.items] for pile in side] for side in piles)
    cards = [card for pile in theirs for card in set(pile)]
    missing = sum(map(len, ours)) - sum(map(len, theirs))
    if _is_drawn(difference):
        hint = "Adding a card to a list overwrites its links, so take it off its old list first."
        return ("a card is in two lists", hint) if len(set(cards)) < len(cards) else None
    ends_face_down = any(map(is_down, _cards_in(difference.shown[1])[-1:]))
    if ours == theirs and difference.case == "column_uncovers" and ends_face_down:
        return "the uncovered card stays face down", "The card that is uncovered turns over."
    if ours == theirs:
        return "a card faces the wrong way", ""
    if missing > 0 and is_still and difference.subject.endswith("ToFoundation"):
        return "a refused card is lost", "A card that is refused must go back where it was."
    if is_still:
        return "it changes what it should leave alone", "This call must not move any card."
    if missing > 0:
        return "a card is lost", "A card was taken out and never put anywhere."
    if missing == 0 and any(step in FOUNDATIONS.values() for step in _place(difference)):
        return "the wrong foundation", "Check which foundation goes with each suit."
    return None


def _revealing(difference: Difference) -> str:
    """What to print in place of an object, `{}`, which would show only its address."""
    got, wrong = difference.got, difference.wrong_list
    if got.kind == "CardNode":
        return "*cardsFrom({}, 1)"
    cards, name = "{}", ""
    if got.kind == "Table":
        place = _place(difference)
        name = place[0] if place and place[0] not in ("lost", "misplaced") else "deck"
        index = place[1] if len(place) > 1 and type(place[1]) is int else 0
        cards += f"._Table__{name}[{index}]" if name == "columns" else f"._Table__{name}"
    if got.kind == "CardStack" or name in FOUNDATIONS.values():
        cards += "._CardStack__cards"
    broken = wrong.got.broken if wrong and not wrong.is_still_linked else ""
    if wrong and broken == "previous":
        return f"cardsFrom({cards}.getHead(){'.getNext()' * wrong.got.position}.getPrevious(), 1)"
    if broken == "tail":
        return f"'tail:', cardsFrom({cards}.getTail(), 1)"
    return f"{cards}.getSize()" if broken == "size" else f"*cardsFrom({cards}.getHead()), sep=', '"


def _pasteable(difference: Difference, reveal: str) -> tuple[str, ...]:
    """With what the student lacks: the deck, written out, and the function that `reveal` calls."""
    deck = next((text for text in difference.tried.texts if text in DECKS), "")
    file = f"testDeck_{deck}"
    script = difference.script(reveal, {deck: file} if deck else {})
    if not script:
        return ()
    preparation = [*_writing(deck, file)] if deck else []
    if "cardsFrom(" in reveal:
        preparation += _NAMES.removeprefix("\n").split("\n")
    return (script[0], *preparation, *script[1:])  # The first line is the import.


def _writing(deck: str, file: str) -> Iterator[str]:
    first, *others = textwrap.wrap(DECKS[deck], 60)
    yield f"cardNames = '{first}'"
    yield from (f"cardNames += ' {line}'" for line in others)
    yield f"with open('{file}', 'w') as deckFile:"
    yield "    deckFile.write('\\n'.join(cardNames.split()))"
    yield ""
