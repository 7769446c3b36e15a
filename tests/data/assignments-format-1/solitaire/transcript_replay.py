"""The transcript that is right for a student's own order of column moves."""

from dataclasses import dataclass
from functools import lru_cache

from .game import CARDS, COLUMNS, DRAW, PILE, RANKS, Game
from .transcript_lines import CARD, Kind, Transcript, kind_of, parse, tidy_lines


@dataclass(frozen=True)
class Script:
    lines: list[str]
    legal_moves: list[set[str]]  # For each board: the cards that could move from it.

    @property
    def parsed(self) -> Transcript:
        return _parsed("\n".join(self.lines))


_parsed = lru_cache(maxsize=4)(parse)


@lru_cache(maxsize=8)
def script_for(reference_text: str, column_moves: tuple[str, ...]) -> Script:
    """The reference's own lines, with the cards of this game put in.

    The student's moves are followed while they are legal, and the sample's sweep finishes the game.
    """
    lines = tidy_lines(reference_text)
    game, wished = Game(CARDS[::-1]), list(column_moves)
    legal: list[set[str]] = []
    column = -1
    for index, line in enumerate(lines):
        kind = kind_of(line)
        if kind is Kind.DEALING:
            game.make(DRAW)
        elif kind is Kind.MOVING and game.allows(PILE):
            game.make(PILE)
        elif kind is Kind.MOVING:
            if not (wished and game.allows(wished[0])):
                sweep = [*COLUMNS[column + 1 :], *COLUMNS]
                wished = [next(move for move in sweep if game.allows(move))]
            column = int(wished.pop(0))
            before, _, after = CARD.sub(game.make(str(column)), line).partition("column ")
            lines[index] = f"{before}column {column}{after[1:]}"
        elif kind is Kind.FOUNDATIONS:
            legal.append({game.places[p][-1] for p in game.places if game.allows(p)})
            if column >= 0:
                tops = (f"[ {RANKS[height - 1]}{suit} ]" for suit, height in game.heights.items())
                lines[index] = ", ".join(tops)
        elif kind is Kind.COLUMN and column >= 0:
            label = line.partition(":")[0]
            cards = game.places[label[-1]]
            faces = ["[ ]"] * (len(cards) - 1) + [f"[ {card} ]" for card in cards[-1:]]
            lines[index] = f"{label}: | {' '.join(faces)} |"
    return Script(lines, legal)
