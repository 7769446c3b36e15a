"""Cases for CardStack. Stacks are built by the student's own `push`, at whichever end it uses."""

from collections.abc import Iterator

from harness.model.case import Aspect, Case, Step
from harness.solitaire.cases.scripts import REMEMBER, filled, node
from harness.solitaire.handout import RANKS, SUITS
from harness.solitaire.probes import observe

_POP = Step("stack.pop()", observe.answer_and_state)
_WHOLE_SUIT = " ".join(rank + "S" for rank in RANKS)
_STACKS = ("AH", "AH 2H", "9C TD JS", "KD", _WHOLE_SUIT)


def _stack(cards: str) -> Step:
    return filled("stack = CardStack()", "stack.push", cards)


def _accepts(cards: str) -> Case:
    pushes = (Step(f"stack.push({node(card)})", observe.answer_and_state) for card in cards.split())
    return Case((_stack(""), *pushes))


def _refuses(held: str, offered: str) -> Case:
    pushes = (Step(f"stack.push({node(card)})", observe.answer_only) for card in offered.split())
    return Case((_stack(held), REMEMBER, *pushes))


def _asked(question: Step, *stacks: str) -> tuple[Case, ...]:
    """Asked twice of each stack, and again as one stack grows, so that no stored answer passes."""
    growing = [_stack("4D"), REMEMBER, question, Step(f"stack.push({node('5D')})")]
    return (
        *(Case((_stack(cards), REMEMBER, question, question)) for cards in stacks),
        Case((*growing, REMEMBER, question)),
    )


def aspects() -> Iterator[Aspect]:
    mixed_suits = " ".join(rank + SUITS[index % 3] for index, rank in enumerate(RANKS))
    name = "CardStack.push"
    yield Aspect(name, "An empty stack takes any card.", tuple(map(_accepts, ["AH", "7C", "KD"])))
    next_ranks = tuple(map(_accepts, ["AH 2H", "AC 2C 3C", "AD 2S", _WHOLE_SUIT, mixed_suits]))
    yield Aspect(name, "The next rank is taken, whatever its suit.", next_ranks)
    refusals = (
        _refuses("AH", "3H AC AH KH"),
        _refuses("AH 2H", "2C 4H AD"),
        _refuses("AS 2S 3S", "2S 3C 5S TS"),
        _refuses(_WHOLE_SUIT, "AS KC QS 2S"),
    )
    yield Aspect(name, "Any other card is refused, and the stack is unchanged.", refusals, 2)

    refill = Step(f"stack.push({node('2C')})", observe.answer_and_state)
    several = (
        Case((_stack("AH 2H"), _POP)),
        Case((_stack("9C TD JS"), _POP, _POP)),
        Case((_stack("AH 2H"), _POP, refill, _POP)),
        Case((_stack(_WHOLE_SUIT), *[_POP] * 3)),
    )
    last = (Case((_stack("AH"), _POP)), Case((_stack("7H 8H"), _POP, _POP, refill)))
    yield Aspect("CardStack.pop", "The top node is removed and returned.", several)
    yield Aspect("CardStack.pop", "Popping the only card leaves an empty stack.", last)

    peak = Step("stack.peak()", observe.answer_only)
    same_node = Case((_stack("AH"), Step("stack.peak() is stack.peak()", observe.answer)))
    peaks = (*_asked(peak, *_STACKS), same_node)
    yield Aspect("CardStack.peak", "The top node is returned, and stays on the stack.", peaks)

    empty = Step("stack.isEmpty()", observe.answer_only)
    yield Aspect("CardStack.isEmpty", "It is True only with no cards.", _asked(empty, "", *_STACKS))

    text = Step("str(stack)", observe.stack_text)
    nothing = (Case((_stack(""), REMEMBER, text, text)),)
    yield Aspect("CardStack.__str__", "An empty stack is two dashes.", nothing)
    yield Aspect("CardStack.__str__", "Otherwise it is the top card.", _asked(text, *_STACKS))
