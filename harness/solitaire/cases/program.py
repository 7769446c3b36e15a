"""Cases for assignment3.py, and for importing riggedSolitaire.py."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harness.model.case import Aspect, Case, Comparison, Step
from harness.model.result import Finding
from harness.run.worker.scene import import_faults
from harness.solitaire.cases.scripts import sort_patience
from harness.solitaire.decks import fixture_bytes
from harness.solitaire.feedback import importing, playing, prompting
from harness.solitaire.handout import CARDS, START_DECK
from harness.solitaire.probes.program import play
from harness.solitaire.transcript import report

# In lower case, so that a program that lower-cases names fares the same on every OS.
OTHER_DECK, MISSING, ALSO_MISSING, FOLDER = "my_deck2.txt", "missing.txt", "typo.txt", "decks"


def _run(*typed: str, detail: str = "loading") -> Case:
    files = {OTHER_DECK: fixture_bytes("shuffled"), FOLDER: None}
    return Case((Step("", play, (typed, sort_patience(len(CARDS)), detail)),), files)


GAME = _run(START_DECK, detail="game")
_TRACED_GAME = _run(START_DECK, detail="lines")


def _of_the_game(
    criterion: str, title: str, weight: int, judge: Callable[[Comparison], Sequence[Finding]]
) -> Aspect:
    return Aspect(
        criterion,
        title,
        (GAME,),
        weight,
        judge=lambda comparisons: judge(comparisons[0]),
        runs_program=True,
        closer_look=_TRACED_GAME,
    )


def aspects() -> Iterator[Aspect]:
    asking = partial(Aspect, "main.reprompt", judge=prompting.judge, runs_program=True)
    yield asking("It opens the file whose name is typed.", (_run(OTHER_DECK),))
    yield asking("It asks again when the file is missing.", (_run(MISSING, OTHER_DECK),))
    yield asking("It asks again after any OSError, as for a folder.", (_run(FOLDER, OTHER_DECK),))
    persistent = _run(MISSING, ALSO_MISSING, MISSING, MISSING, MISSING, OTHER_DECK)
    yield asking("It keeps asking, and then plays as usual.", (persistent, GAME))

    for stage, (title, weight) in playing.STAGES.items():
        yield _of_the_game("main.play", title, weight, partial(playing.judge, stage))
    for part, (title, weight) in report.PARTS.items():
        yield _of_the_game("main.transcript", title, weight, partial(report.judge, part))

    imported = (Case((Step(probe=import_faults),)),)
    yield Aspect("rules.runs", "The module imports.", imported, judge=importing.judge)
