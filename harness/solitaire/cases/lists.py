"""Cases for CardList."""

from collections.abc import Iterator
from itertools import permutations

from harness.model.case import Aspect, Case, Observation, Step
from harness.solitaire.cases.scripts import (
    REMEMBER,
    card_list,
    deck,
    node,
    only_answer,
    sorting,
    without_answer,
)
from harness.solitaire.probes import observe
from harness.solitaire.probes.layout import BREAK

_POP = Step("cards.pop()", observe.answer_and_state)
_TEXT = Step("str(cards)", observe.answer_only)


def _whole_deck() -> str:
    """As `populateDeck` leaves it, so that what rigGame and main ask of a list is asked here."""
    return " ".join(reversed(deck("shuffled"))).lower()


def _append(card: str) -> Step:
    return Step(f"cards.append({node(card)})", observe.state)


def _pop_aspects() -> Iterator[Aspect]:
    longer = (
        Case((card_list("7H 2C"), _POP)),
        Case((card_list("7H KC 2d"), _POP, _POP)),
        Case((card_list("9S 4d"), _POP, _append("QH"), _POP)),
        Case((card_list("as 5c th 3d 8s"), *[_POP] * 4)),
        Case((card_list(_whole_deck()), _POP, Step("for _ in range(49):\n    cards.pop()"), _POP)),
    )
    same_node = Case(
        (
            card_list("7H 2C"),
            Step("last = cards.getTail()"),
            Step("cards.pop() is last", observe.answer),
        )
    )
    only_card = (
        Case((card_list("7H"), _POP)),
        Case((card_list("kd"), _POP, _append("3C"), _POP)),
        Case((card_list("7H 2C"), Step("cards.pop()"), _POP)),
    )
    name = "CardList.pop"
    yield Aspect(name, "It returns the tail node.", (*longer, same_node), 1, view=only_answer)
    yield Aspect(name, "The rest of the list stays linked.", longer, 2, view=without_answer)
    yield Aspect(name, "Popping the only card leaves an empty list.", only_card, 2)


def _sorted(cards: str) -> Case:
    return Case((card_list(cards), sorting("cards.sort()", len(cards.split()))))


def _orders(cards: str) -> list[str]:
    return [" ".join(order) for order in permutations(cards.split())][::-1]


def _order_only(observation: Observation) -> Observation:
    return {key: cards.partition(BREAK)[0].upper() for key, cards in observation.items()}


def _sort_aspects() -> Iterator[Aspect]:
    ranks = tuple(
        map(
            _sorted,
            [
                *_orders("2H 5H"),
                *_orders("2C 5H 9D"),
                *_orders("AC 9H TS KD"),
                "qd 3H ac JS 7h",
                "kd qs jh tc 9d 8s 7h 6c",
                "6D KS 2H 9C AD JS 4H QC 8D 3S TH 5C 7D",
            ],
        )
    )
    suits = tuple(map(_sorted, [*_orders("7D 7S 7H"), "7C 7H", "QC 4H QD 4C 4S QH 4D QS"]))
    again = Case((*_sorted("9S 4D").steps, _append("2C"), sorting("cards.sort()", 3)))
    edges = (*map(_sorted, ["", "7H", "kd", "8S 3D", "7H 7H", "7H 2C 7H", "2C 7H 2C 7H"]), again)
    name = "CardList.sort"
    yield Aspect(name, "Ranks ascend from head to tail.", ranks, 3, view=_order_only)
    yield Aspect(name, "Head, tail, size, links and faces are right afterwards.", ranks, 2)
    yield Aspect(name, "Cards of one rank are ordered by suit.", suits, 2, view=_order_only)
    yield Aspect(name, "Empty and tiny lists, and equal cards, are sorted.", edges)
    yield Aspect(name, "A whole deck is sorted.", (*suits, _sorted(_whole_deck())))


def _text_aspects() -> Iterator[Aspect]:
    def shown(*lists: str) -> tuple[Case, ...]:
        return tuple(Case((card_list(cards), REMEMBER, _TEXT, _TEXT)) for cards in lists)

    changing = Case((card_list("7H"), Step("str(cards)"), _append("2C"), REMEMBER, _TEXT))
    face_up = (*shown("7H", "7H 2C", "KS AD TH", " ".join(deck("sorted"))), changing)
    name = "CardList.__str__"
    yield Aspect(name, "Cards are shown head first, between bars.", face_up)
    yield Aspect(name, "Face-down cards stay hidden.", shown("7h", "7h 2C", "2c 3d 4s 5h 6c 7d 8S"))
    yield Aspect(name, "An empty list is two spaces between bars.", shown(""))


def aspects() -> Iterator[Aspect]:
    yield from _pop_aspects()
    yield from _sort_aspects()
    yield from _text_aspects()
