"""`solgrade play`: Rigged Solitaire's reference, playing a deck however it was saved or typed."""

import re
from argparse import Namespace
from dataclasses import replace

from harness.assignment.loading import load_assignment
from harness.grading.grader import checked
from harness.model.cases import CASES_FILE
from harness.model.hooks import HOOKS_FILE
from harness.model.messages import InputError, clipped, listed
from harness.reports.terminal import harmless
from harness.solitaire.game import CARDS, PROGRAM, START_DECK
from harness.source.decode import decode_text
from harness.uploads.items import read_file

MAX_DECK_BYTES = 64 * 1024
_PADDING = re.compile(r"""[\s"',;\u200b\ufeff]""")
_SYMBOLS = str.maketrans("♦♠♥♣♢♤♡♧", "DSHCDSHC", "\ufe0f")
_ONE_GAME = f"""
from harness.authoring import case, look, run

@case("main.play")
def game():
    look(run({PROGRAM!r}, [{START_DECK!r}]))
"""


def run_play(options: Namespace) -> int:
    deck = (str(options.deck), read_file(options.deck, MAX_DECK_BYTES)) if options.deck else ()
    print(reference_game(*deck), end="")
    return 0


def reference_game(deck_name: str = START_DECK, deck: bytes | None = None) -> str:
    """The transcript, with the deck's name echoed as typed."""
    solitaire = load_assignment()
    files = {path: data for path, data in solitaire.folder.files.items() if path != HOOKS_FILE}
    files[CASES_FILE] = _ONE_GAME.encode()
    if deck is not None:
        # The starter's `populateDeck` reads only a tidy file, so the reference is given one.
        files[f"files/{START_DECK}"] = "\n".join(parse_deck(deck, deck_name)).encode()
    rubric = replace(solitaire.rubric, marks={}, deductions={})
    game = checked(replace(solitaire, folder=replace(solitaire.folder, files=files), rubric=rubric))
    assert game.answers
    transcript: str = game.answers[game.aspects[0].cases[0]].observations[0].value
    return transcript.replace(START_DECK, harmless(deck_name), 1) + "\n"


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
