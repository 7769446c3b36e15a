"""For `solgrade play`: a deck however it was typed, and the one case that plays it."""

import re

from .game import CARDS, PROGRAM, START_DECK

PLAYING_CASE = f"""
from harness.authoring import case, look, run

@case("main.play")
def game():
    look(run({PROGRAM!r}, [{START_DECK!r}]))
"""
_PADDING = re.compile(r"""[\s"',;\u200b\ufeff]""")
_SYMBOLS = str.maketrans("♦♠♥♣♢♤♡♧", "DSHCDSHC", "\ufe0f")
_MOST_NAMED, _MOST_QUOTED = 8, 30


class DeckError(Exception):
    pass


def cards_in(text: str, origin: str) -> list[str]:
    """The 52 cards, top first."""
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        card = _PADDING.sub("", line).upper().translate(_SYMBOLS).replace("10", "T")
        if not card:
            continue
        if card not in CARDS:
            typed = line.strip()
            typed = typed if len(typed) <= _MOST_QUOTED else f"{typed[:_MOST_QUOTED]}..."
            raise DeckError(
                f'{origin}, line {number}: "{typed}" is not a card. Write one '
                "card a line: a rank (A 2-9 T J Q K), then a suit (D S H C), such as TH."
            )
        if card in lines:
            raise DeckError(
                f"{origin}, line {number}: {card} is already on line {lines[card]}. "
                "A deck holds each card once; remove or correct one of the two."
            )
        lines[card] = number
    if missing := [card for card in CARDS if card not in lines]:
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        raise DeckError(
            f"{origin} ends at line {max(lines.values(), default=1)} with {len(lines)} of the 52 "
            f"cards. Add {', '.join(missing[:_MOST_NAMED])}{more}."
        )
    return list(lines)
