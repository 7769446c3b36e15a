"""`solgrade play`: the reference game's transcript."""

from pathlib import Path

from harness.solitaire.decks import MAX_DECK_BYTES
from harness.solitaire.play import reference_game
from harness.wiring.settings import read_file


def run_play(deck_file: Path | None) -> int:
    deck = (str(deck_file), read_file(deck_file, MAX_DECK_BYTES)) if deck_file else ()
    print(reference_game(*deck), end="")
    return 0
