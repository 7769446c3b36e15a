"""Recognising common mistakes from what was observed. A hint never gives the code."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from harness.authoring import Chain, Difference, Finding, Instance, ListCode, line_diff

from .game import FOUNDATIONS, RANKS, RIGS_LATE, SUITS
from .views import board_lines, is_down, piles_in

Mistake = tuple[str, str]  # A phrase for the class report, and a hint.
Rule = Callable[[str, str], bool]
_CARD = re.compile(r"\(?\w\w\)?")
_RANK_AS_NUMBER = re.compile(rf"invalid literal for int.*'[{RANKS}]'")  # In Python's words.
# Scripts use only what the starter provides, so that no other fault can get in the way.
_NAME = "n.getRank() + n.getSuit()"
_NAME_AND_FACE = "('%s%s' if n.isFaceUp() else '(%s%s)') % (n.getRank(), n.getSuit())"
_GETTERS = (".getHead()", ".getNext()", ".getTail()", ".getSize()", ".getPrevious()")
# What a repair must touch, to bear out a hint that names a cause.
_PLACING = r"append|add|push|link|insert|set(?:next|prev)"
_CAUSES = {
    "any card starts a foundation": r"'A'|\"A\"|rank|ace|empty",
    "a suit is given the wrong foundation": "clubs|hearts|spades|diamonds",
    "the wrong foundation": "clubs|hearts|spades|diamonds|suit",
    "a card is in two lists": "pop|remove|set(?:next|prev)",
    "a card is lost": _PLACING,
    "a refused card is lost": f"{_PLACING}|pop",
}


def _rank(card: str) -> int:
    return RANKS.index(card[0])


def _suit(card: str) -> int:
    return SUITS.index(card[1])


_RANK_CHARACTERS = (
    "rank characters are compared",
    'The ranks are compared as characters, where "A" comes after "9" and "T" after "K". Their '
    "real order is their order in VALID_RANKS.",
)
_REVERSED = ("the comparison is reversed", "For {}, each answer was the opposite of the right one.")
# Each rule is written for `<`. For `>` the two cards change places.
_ORDER_MISTAKES: tuple[tuple[Rule, Mistake], ...] = (
    (lambda a, b: (a[0], _suit(a)) < (b[0], _suit(b)), _RANK_CHARACTERS),
    (
        lambda a, b: (_rank(a), _suit(a)) > (_rank(b), _suit(b)),
        _REVERSED,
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
    mistake, is_object = None, isinstance(difference.got, Instance)
    finding = replace(finding, calls=_pasteable(difference, _revealing(difference)))
    if "CardNode" in (getattr(side, "kind", "") for side in (difference.expected, difference.got)):
        finding = _as_cards(difference, finding)
    if difference.is_provided:
        pass
    elif difference.subject.startswith("CardNode."):
        finding, mistake = _one_pair(difference, finding), _wrong_rule(difference)
    elif difference.fault and _RANK_AS_NUMBER.search(difference.fault.message):
        hint = "A, T, J, Q and K are not digits. The class has a list of the ranks in order."
        mistake = "a rank is turned into a number", hint
    elif difference.path[:1] == ("miscounted",) and not difference.wrong_list:
        return _miscounted(difference)
    elif difference.path[:1] == ("misplaced",):
        finding, mistake = _misplaced(difference), _MISPLACED
    elif difference.kind == "printed":
        return _board(difference, finding)
    elif is_object and isinstance(difference.expected, Instance):
        mistake = _wrong_cards(difference)
    elif difference.got is True and difference.case == "not_won":
        mistake = "a win is declared early", "Cards are still in play. All 52 must be home."
    elif difference.case == "list_text_face_down" and difference.kind == "value":
        looks = difference.comparison.expected, difference.comparison.got
        expected, got = (repr(side[difference.index]) for side in looks)
        kind = "misprints a face-down card"
        finding = replace(finding, expected=expected, got=got, kind=kind, hint="")
    if mistake:
        kind, hint = mistake
        finding = replace(finding, kind=kind, hint=hint, hint_needs=_CAUSES.get(kind, ""))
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


_MISPLACED = ("a suit is given the wrong foundation", "Check which stack goes with each suit.")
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
    if not is_judged or len(fitting) != 1:
        return None
    tried = "cards of one rank" if difference.case.endswith("suit") else "cards of different ranks"
    return fitting[0][0], fitting[0][1].format(f"the {tried} that were tried")


def _as_cards(difference: Difference, finding: Finding) -> Finding:
    """A card is shown by its name, and not as the object that `describe` makes of it."""
    if difference.fault:
        return finding
    expected, got = (getattr(side, "card", "") for side in (difference.expected, difference.got))
    return replace(
        finding,
        message=finding.message.replace(".card`", "`"),
        expected=expected or finding.expected,
        got=got or finding.got,
    )


def _misplaced(difference: Difference) -> Finding:
    name = (difference.got.misplaced or difference.expected.misplaced)[0]
    call = difference.tried.last_call or "table.dealGame()"
    return Finding(f"After `{call}`, `self.{name}` does not give each suit its own foundation.")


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
        return _MISPLACED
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


def _revealing(difference: Difference) -> str | None:
    """What to print in place of an object, `{}`. None if the page shows no one part of it."""
    got, wrong = difference.got, difference.wrong_list
    if not isinstance(got, Instance):
        return ""
    label = _NAME_AND_FACE if any(map(is_down, _names_shown(difference))) else _NAME
    if got.kind == "CardNode":
        return f"n = {{}}\n{label}"
    if not wrong:
        return None
    owner, name = "{}", got.kind
    if got.kind == "Table":
        name, *index = wrong.path
        owner += f"._Table__{name}" + "".join(f"[{number}]" for number in index)
    if name == "CardStack" or name in FOUNDATIONS.values():
        owner, name = f"{owner}._CardStack__cards", "stack"
    is_backwards = {"playingPile": "pile", "columns": "column"}.get(name, name) in difference.notes
    code = ListCode(owner, label, *_GETTERS, is_backwards)
    return None if name == "lost" else wrong.reveal(code)


def _names_shown(difference: Difference) -> list[str]:
    wrong = difference.wrong_list
    return [*wrong.got.items, wrong.got.found] if wrong else _cards_in(difference.got)


def _pasteable(difference: Difference, reveal: str | None) -> tuple[str, ...]:
    script = [] if reveal is None else list(difference.script(reveal))
    if RIGS_LATE in difference.notes and "table = Table()" in script:
        rigging = "table.rigGame()  # It sets up attributes that are needed below."
        script.insert(script.index("table = Table()") + 1, rigging)
    return tuple(script)
