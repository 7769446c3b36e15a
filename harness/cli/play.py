"""`solgrade play`: Rigged Solitaire's reference, playing a deck however it was saved or typed."""

from argparse import Namespace
from dataclasses import replace

from harness.assignment.loader import load_assignment
from harness.grading.grader import checked
from harness.model.cases import CASES_FILE
from harness.model.hooks import HOOKS_FILE
from harness.model.messages import InputError
from harness.reports.terminal import harmless
from harness.solitaire.deck_file import PLAYING_CASE, DeckError, cards_in
from harness.solitaire.game import START_DECK
from harness.source.decode import decode_text
from harness.uploads.items import read_file

MAX_DECK_BYTES = 64 * 1024


def run_play(options: Namespace) -> int:
    deck = (str(options.deck), read_file(options.deck, MAX_DECK_BYTES)) if options.deck else ()
    print(reference_game(*deck), end="")
    return 0


def reference_game(deck_name: str = START_DECK, deck: bytes | None = None) -> str:
    """The transcript, with the deck's name echoed as typed."""
    solitaire = load_assignment()
    files = {path: data for path, data in solitaire.folder.files.items() if path != HOOKS_FILE}
    files[CASES_FILE] = PLAYING_CASE.encode()
    if deck is not None:
        # The starter's `populateDeck` reads only a tidy file, so the reference is given one.
        files[f"files/{START_DECK}"] = "\n".join(parse_deck(deck, deck_name)).encode()
    rubric = replace(solitaire.rubric, marks={}, deductions={})
    game = checked(replace(solitaire, folder=replace(solitaire.folder, files=files), rubric=rubric))
    assert game.answers
    transcript: str = game.answers[game.aspects[0].cases[0]].observations[0].value
    return transcript.replace(START_DECK, harmless(deck_name), 1) + "\n"


def parse_deck(data: bytes, origin: str) -> list[str]:
    try:
        return cards_in(decode_text(data), origin)
    except DeckError as error:
        raise InputError(str(error)) from None
