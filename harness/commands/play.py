"""`solgrade play`: the reference game's transcript."""

from pathlib import Path

from harness.commands.settings import read_file
from harness.model.case import Case, Step
from harness.run.runner import Runner, Workshop
from harness.solitaire.assignment import assignment
from harness.solitaire.cases.scripts import sort_patience
from harness.solitaire.decks import MAX_DECK_BYTES, fixture_bytes, parse_deck
from harness.solitaire.handout import LIBRARY, START_DECK
from harness.solitaire.probes.program import play
from harness.solitaire.solution import solution
from harness.source.read import read_source
from harness.views.text import harmless


def transcript(deck_file: Path | None) -> str:
    data = read_file(deck_file, MAX_DECK_BYTES) if deck_file else fixture_bytes("shuffled")
    cards = parse_deck(data, str(deck_file))
    # The starter's `populateDeck` reads only a tidy file, so the reference is given one.
    step = Step("", play, (("deck.txt",), sort_patience(len(cards)), "game"))
    case = Case((step,), {"deck.txt": "\n".join(cards).encode()})
    codes = {name: read_source(name, text).code for name, text in solution().files.items()}
    workshop = Workshop(assignment(None))
    runner = Runner(workshop, codes, [LIBRARY.removesuffix(".py")])
    try:
        (observation,) = runner.run_one(case).observations
    finally:
        runner.close()
        workshop.launcher.close()
    assert observation
    return observation["printed"].replace("deck.txt", harmless(str(deck_file or START_DECK)), 1)


def run_play(deck_file: Path | None) -> int:
    print(transcript(deck_file), end="")
    return 0
