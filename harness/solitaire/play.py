"""The reference, playing one deck."""

from harness.model.case import Case, Step
from harness.run.runner import Runner, Workshop
from harness.solitaire.assignment import assignment
from harness.solitaire.cases.scripts import sort_patience
from harness.solitaire.decks import fixture_bytes, parse_deck
from harness.solitaire.handout import LIBRARY, START_DECK
from harness.solitaire.probes.program import play
from harness.solitaire.solution import solution
from harness.source.read import read_source
from harness.views.text import harmless


def reference_game(deck_name: str = START_DECK, deck: bytes | None = None) -> str:
    """The transcript, with the deck's name echoed as typed."""
    cards = parse_deck(fixture_bytes("shuffled") if deck is None else deck, deck_name)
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
    return observation["printed"].replace("deck.txt", harmless(deck_name), 1)
