"""Explaining a wrong comparison, by finding a mistaken rule that gives the same answers."""

from collections.abc import Callable
from dataclasses import replace

from harness.model.case import Difference
from harness.model.result import Finding
from harness.run.worker.scene import ANSWER
from harness.solitaire.cases.scripts import node
from harness.solitaire.feedback.faults import fault_finding
from harness.solitaire.feedback.mistakes import Mistake, wrong_type
from harness.solitaire.feedback.pasting import with_import
from harness.solitaire.handout import RANKS, SUITS

Rule = Callable[[str, str], bool]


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
        ("the comparison is reversed", "Every answer is the opposite of the right one."),
    ),
    (
        lambda a, b: (_rank(a), _suit(a)) <= (_rank(b), _suit(b)),
        ("an equal card gives True", "A card is neither lower nor higher than its equal."),
    ),
    (
        lambda a, b: _rank(a) < _rank(b),
        ("the suit is ignored", "When the ranks are equal, the suits decide."),
    ),
    (
        lambda a, b: (_rank(a), a[1]) < (_rank(b), b[1]),
        ("suit characters are compared", "Suits go D, S, H, C, which is not alphabetical order."),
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
        ("the suit is not ignored", "Only the ranks matter here."),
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


def explain_comparison(difference: Difference) -> Finding:
    method, pair_text, face_up = difference.case.steps[0].arguments
    pairs = [(pair[:2], pair[2:]) for pair in pair_text.split()]
    wanted = difference.expected[ANSWER].split("\t")
    given = list(filter(None, difference.got.get(ANSWER, "").split("\t")))[: len(pairs)]
    wrong = [index for index, answer in enumerate(given) if answer != wanted[index]]
    index = wrong[0] if wrong else len(given) % len(pairs)
    first, second = pairs[index]
    operator = {"__lt__": "<", "__gt__": ">"}.get(method)
    call = f"{{}} {operator} {{}}" if operator else f"{{}}.{method}({{}})"
    made = [node(card if face_up else card.lower()) for card in (first, second)]
    calls = with_import(
        [f"first = {made[0]}", f"second = {made[1]}", f"print({call.format('first', 'second')})"]
    )
    what = f"`{call.format(first, second)}`" + ("" if face_up else ", face down,")
    if not wrong and difference.fault:
        return replace(fault_finding(difference.fault, what, difference.subject), calls=calls)
    if not wrong:
        message = "Comparing two cards changes one of them."
        return Finding(message, kind="a comparison changes a card", calls=calls)
    if method == "__gt__":
        pairs = [pair[::-1] for pair in pairs]
    matching = (
        mistake
        for rule, mistake in (_ORDER_MISTAKES if operator else _RANK_MISTAKES)
        if given == [str(rule(*pair)) for pair in pairs]
    )
    kind, hint = wrong_type(wanted[index], given[index]) or next(matching, ("a wrong answer", ""))
    message = f"{what} gives the wrong answer."
    return Finding(message, None, None, kind, "", calls, wanted[index], given[index], hint=hint)
