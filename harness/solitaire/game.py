"""The facts of the handout, and the rules of its game on plain lists."""

from collections.abc import Sequence

LIBRARY, PROGRAM, START_DECK = "riggedSolitaire.py", "assignment3.py", "startDeck.txt"
# The cases, hints and plans all follow these. cases.py checks them against the model answer.
RANKS, SUITS = "A23456789TJQK", "DSHC"  # Ascending.
DRAW_SIZE = 3
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)  # Ascending.
FOUNDATIONS = {"C": "clubs", "H": "hearts", "S": "spades", "D": "diamonds"}  # As displayed.
# A move is one of these letters, or a column's number.
DEAL, DRAW, PILE = "D", "d", "p"
COLUMNS = tuple("0123456")
_DEALT_TO = "0123456123456234563456456566"  # The column that gets each card.
DRAW_COUNT = (len(CARDS) - len(_DEALT_TO)) // DRAW_SIZE
LAST_TURN = DRAW_COUNT + len(CARDS)
# A stand-in prints one of these where the method that it replaces might have printed something: a
# message with its spacing, a board with its spacing, blank or dashed lines, or the last lines.
MESSAGE_GAP, BOARD_GAP, SPACING_GAP, ENDING_GAP = GAPS = ("\ue000", "\ue001", "\ue002", "\ue003")
RIGS_LATE = "rigs"  # A note on a case: it needed an attribute that the student sets in rigGame.


class Game:
    """A dealt table. The last card of each list is its top."""

    def __init__(self, deck_top_first: Sequence[str]) -> None:
        self.deck = list(reversed(deck_top_first))
        self.places: dict[str, list[str]] = {place: [] for place in (PILE, *COLUMNS)}
        self.heights = dict.fromkeys(FOUNDATIONS, 0)
        for column in _DEALT_TO:
            self.places[column].append(self.deck.pop())

    def gap(self, place: str) -> int:
        """How many cards must reach the foundation before this place's top card can."""
        rank, suit = self.places[place][-1][0], self.places[place][-1][1]
        return RANKS.index(rank) - self.heights[suit]

    def allows(self, move: str) -> bool:
        if move == DRAW:
            return len(self.deck) >= DRAW_SIZE
        return bool(self.places.get(move)) and self.gap(move) == 0

    def make(self, move: str) -> str:
        """Make an allowed move, and return the card that ends up on top."""
        if move == DRAW:
            self.places[PILE] += [self.deck.pop() for _ in range(DRAW_SIZE)]
            return self.places[PILE][-1]
        card = self.places[move].pop()
        self.heights[card[1]] += 1
        return card
