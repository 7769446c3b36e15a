"""Reading a deck file, however it was saved or typed."""

import re

from harness.model.errors import InputError
from harness.model.phrases import clipped, listed
from harness.solitaire.handout import CARDS
from harness.solitaire.resources import resource
from harness.source.decode import decode_text

MAX_DECK_BYTES = 64 * 1024
_PADDING = re.compile(r"""[\s"',;\u200b\ufeff]""")
_SYMBOLS = str.maketrans("♦♠♥♣♢♤♡♧", "DSHCDSHC", "\ufe0f")


def parse_deck(data: bytes, origin: str) -> list[str]:
    """The 52 cards, top first."""
    lines: dict[str, int] = {}
    for number, line in enumerate(decode_text(data).split("\n"), 1):
        card = _PADDING.sub("", line).upper().translate(_SYMBOLS).replace("10", "T")
        if not card:
            continue
        if card not in CARDS:
            raise InputError(
                f'{origin}, line {number}: "{clipped(line.strip(), 30)}" is not a card. Write one '
                "card a line: a rank (A 2-9 T J Q K), then a suit (D S H C), such as TH."
            )
        if card in lines:
            raise InputError(
                f"{origin}, line {number}: {card} is already on line {lines[card]}. "
                "A deck holds each card once; remove or correct one of the two."
            )
        lines[card] = number
    if missing := [card for card in CARDS if card not in lines]:
        raise InputError(
            f"{origin} ends at line {max(lines.values(), default=1)} with {len(lines)} of the 52 "
            f"cards. Add {listed(missing)}."
        )
    return list(lines)


def fixture_bytes(name: str) -> bytes:
    return resource(f"fixtures/decks/{name}.txt")
