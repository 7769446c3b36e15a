"""Pieces of script that many cases share. In a list of cards, lower case means face down."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from harness.model.case import Case, Observation, Step
from harness.run.worker.scene import ANSWER
from harness.solitaire.decks import fixture_bytes, parse_deck
from harness.solitaire.game import Game
from harness.solitaire.handout import COLUMNS, DRAW, PILE
from harness.solitaire.probes import observe

MAX_CARDS_SPELLED_OUT = 4
CODE_WIDTH = 60
REMEMBER = Step(probe=observe.remember)


def node(card: str) -> str:
    face = "" if card.isupper() else ", False"
    return f'CardNode("{card[0].upper()}", "{card[1].upper()}"{face})'


def names_assignment(cards: Sequence[str]) -> str:
    """`names = "..."`, in lines short enough for a terminal."""
    lines = textwrap.wrap(" ".join(cards), CODE_WIDTH)
    quoted = "\n         ".join(f'"{line} "' for line in lines).removesuffix(' "') + '"'
    return f"names = ({quoted})" if len(lines) > 1 else f"names = {quoted}"


def filled(creation: str, method: str, cards: str) -> Step:
    """Make a container and put cards in it, one call each."""
    names = cards.split()
    if len(names) <= MAX_CARDS_SPELLED_OUT or not (cards.isupper() or cards.islower()):
        return Step("\n".join([creation, *(f"{method}({node(card)})" for card in names)]))
    face = "" if cards.isupper() else ", False"
    loop = f"for rank, suit in names.split():\n    {method}(CardNode(rank, suit{face}))"
    return Step("\n".join([creation, names_assignment(cards.upper().split()), loop]))


def card_list(cards: str) -> Step:
    return filled("cards = CardList()", "cards.append", cards)


def sorting(code: str, size: int) -> Step:
    """Even an insertion sort that takes n**4 steps is right, and must be given the time."""
    return Step(code, observe.state, budget=5_000 + 30 * size**2, patience=sort_patience(size))


def sort_patience(size: int) -> int:
    return 20_000 + 40 * size**3 + size**4


@cache
def deck(name: str) -> list[str]:
    return parse_deck(fixture_bytes(name), name)


def deck_file(name: str) -> str:
    return f"testDeck_{name}.txt"


def table_case(deck_name: str, *steps: Step) -> Case:
    file = deck_file(deck_name)
    setup = Step(f'table = Table()\ntable.populateDeck("{file}")')
    return Case((setup, *steps), {file: fixture_bytes(deck_name)})


def call_for(move: str) -> str:
    if move in COLUMNS:
        return f"table.columnToFoundation({move})"
    return "table.drawThree()" if move == DRAW else "table.playPileToFoundation()"


Policy = Callable[[Game], str | None]


def prefer(*moves: str, keeping: Sequence[str] = ()) -> Policy:
    """Make the first allowed move, but never take the last card from the places in `keeping`."""

    def choose(game: Game) -> str | None:
        allowed = (move for move in moves if game.allows(move))
        return next((m for m in allowed if m not in keeping or len(game.places[m]) > 1), None)

    return choose


ANY_MOVE = (PILE, *COLUMNS, DRAW)


def playing(deck_name: str, policy: Policy) -> Iterator[tuple[Game, str | None]]:
    """Each position of a game with the move made from it, which is None for the last."""
    game = Game(deck(deck_name))
    while move := policy(game):
        yield game, move
        game.make(move)
    yield game, None


def game_case(
    deck_name: str, policy: Policy, steps_at: Callable[[Game, str | None], Sequence[Step]]
) -> Case:
    """A dealt game. At each position come `steps_at` it, then the move, unless they made it."""
    steps = [Step("table.dealGame()")]
    for game, move in playing(deck_name, policy):
        added = steps_at(game, move)
        steps += added
        if move and not any(step.code == call_for(move) for step in added):
            steps.append(Step(call_for(move)))
    while steps and not steps[-1].probe:
        steps.pop()
    return table_case(deck_name, *steps)


def only_answer(observation: Observation) -> Observation:
    return {ANSWER: observation.get(ANSWER, "")}


def without_answer(observation: Observation) -> Observation:
    return {key: value for key, value in observation.items() if key != ANSWER}
