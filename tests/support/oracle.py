"""A second opinion that shares nothing with the cases: random public calls against plain lists.

It runs code in this process, so it is only for the project's own solutions and their mutants.
"""

import contextlib
import io
import random
import re
import tempfile
from pathlib import Path
from typing import Any

RANKS, SUITS = "A23456789TJQK", "DSHC"
DECK = [rank + suit for rank in RANKS for suit in SUITS]
PILE = 7


def load(text: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "riggedSolitaire"}
    exec(text, names)
    return names


def name_of(node: Any) -> str:
    name: str = node.getRank() + node.getSuit()
    return name if node.isFaceUp() else name.lower()


def shown(card: str) -> str:
    return f"[ {card} ]" if card.isupper() else "[ ]"


def node_of(lib: dict[str, Any], card: str) -> Any:
    return lib["CardNode"](card[0], card[1], card.isupper())


def check_nodes(lib: dict[str, Any], rng: random.Random) -> None:
    for first in rng.sample(DECK, 13):
        for second in DECK:
            a, b = node_of(lib, first), node_of(lib, second)
            assert (a < b) is (DECK.index(first) < DECK.index(second))
            assert (a > b) is (DECK.index(first) > DECK.index(second))
            assert a.isPreviousRank(b) is (RANKS.index(first[0]) + 1 == RANKS.index(second[0]))


def check_list(lib: dict[str, Any], rng: random.Random) -> None:
    cards, model = lib["CardList"](), list[str]()
    for _ in range(40):
        action = rng.choice(["add", "append", "append", "pop", "sort"])
        card = rng.choice([str.upper, str.lower])(rng.choice(DECK))
        if action == "pop" and model:
            assert name_of(cards.pop()) == model.pop()
        elif action == "sort":
            cards.sort()
            model.sort(key=lambda name: DECK.index(name.upper()))
        elif action != "pop" and card.swapcase() not in model:
            getattr(cards, action)(node_of(lib, card))
            model.insert(0 if action == "add" else len(model), card)
        for node, step, order in (
            (cards.getHead(), "getNext", 1),
            (cards.getTail(), "getPrevious", -1),
        ):
            for wanted in model[::order]:
                assert name_of(node) == wanted
                node = getattr(node, step)()
            assert node is None
        assert cards.getSize() == len(model)
        assert str(cards) == "| " + " ".join(map(shown, model)) + " |"


def check_stack(lib: dict[str, Any], rng: random.Random) -> None:
    stack, model = lib["CardStack"](), list[str]()
    for _ in range(40):
        following = RANKS[(RANKS.index(model[-1][0]) + 1) % 13] if model else "A"
        card = rng.choice([following, rng.choice(RANKS)]) + rng.choice(SUITS)
        if model and rng.random() < 0.3:
            assert name_of(stack.pop()) == model.pop()
        else:
            fits = not model or RANKS.index(card[0]) == RANKS.index(model[-1][0]) + 1
            assert stack.push(node_of(lib, card)) is fits
            model += [card] * fits
        assert stack.isEmpty() is (not model)
        assert str(stack) == shown(model[-1]) if model else str(stack).replace(" ", "") == "--"
        assert not model or name_of(stack.peak()) == model[-1]


def deal(deck: list[Any]) -> list[list[Any]]:
    """Seven columns and an empty playing pile, taken off the front of the deck."""
    places: list[list[Any]] = [[] for _ in range(8)]
    for row in range(7):
        for column in range(row, 7):
            places[column].append(deck.pop(0))
    return places


def winnable_deck(rng: random.Random) -> list[str]:
    slots, deck, heights = list(range(52)), [""] * 52, dict.fromkeys(SUITS, 0)
    places = deal(slots)
    while choices := [place for place in places if place] + [slots] * bool(slots):
        if (place := rng.choice(choices)) is slots:
            places[PILE] += [slots.pop(0) for _ in range(3)]
        else:
            suit = rng.choice([suit for suit in SUITS if heights[suit] < 13])
            deck[place.pop()] = RANKS[heights[suit]] + suit
            heights[suit] += 1
    return deck


def check_table(lib: dict[str, Any], rng: random.Random) -> None:
    deck, table = winnable_deck(rng), lib["Table"]()
    table.rigGame()  # With no cards yet, for any attribute that is first set there.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.txt")
        path.write_text("\n".join(deck))
        table.populateDeck(str(path))
    if rigged := rng.random() < 0.25:
        table.rigGame()
        deck = DECK[::-1]
    table.dealGame()
    places, heights = deal(deck), dict.fromkeys("CHSD", 0)
    for _ in range(700):
        index = rng.randrange(9)
        if index > PILE and deck and (rigged or rng.random() < 0.3):
            table.drawThree()
            places[PILE] += [deck.pop(0) for _ in range(3)]
        elif index <= PILE and places[index]:
            rank, suit = places[index][-1][0], places[index][-1][1]
            fits = RANKS.index(rank) == heights[suit]
            moved = (
                table.playPileToFoundation() if index == PILE else table.columnToFoundation(index)
            )
            assert moved is fits
            heights[suit] += fits
            del places[index][len(places[index]) - fits :]
        else:
            continue
        assert board(table) == model_board(places, heights)
        assert table.gameWon() is (sum(heights.values()) == 52)


def board(table: Any) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        table.displayTable()
    return re.sub(r"(?m)^-{3,}$| +$", "", screen.getvalue()).replace("- -", "--").strip()


def model_board(places: list[list[str]], heights: dict[str, int]) -> str:
    tops = [shown(RANKS[n - 1] + suit) if n else "--" for suit, n in heights.items()]
    lines = ["Foundation Piles:", ", ".join(tops), "", "Board:"]
    for index, column in enumerate(places[:PILE]):
        faces = ["[ ]"] * (len(column) - 1) + [shown(card) for card in column[-1:]]
        lines.append(f"Column {index}: | {' '.join(faces)} |")
    pile = shown(places[PILE][-1]) if places[PILE] else "--"
    return "\n".join([*lines, "", "Playing Cards:", pile])


CHECKS = (check_nodes, check_list, check_stack, check_table)
