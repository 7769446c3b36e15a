"""style.decomposition: length stands in for having one purpose."""

from harness.model.inspection import Evidence, Verdict
from harness.model.result import Finding
from harness.solitaire.handout import LIBRARY
from harness.solitaire.rules.authorship import (
    Work,
    names_in,
)
from harness.solitaire.style.measures import MAX_FINDINGS, first_line, once_started, size_of

_GAME_JOBS = frozenset(
    {"input", "dealGame", "drawThree", "playPileToFoundation", "columnToFoundation"}
)


@once_started
def decomposition(evidence: Evidence, work: Work) -> Verdict:
    findings, too_long = [], 0
    for source, scope in work.solution:
        size = size_of(scope)
        whole_game = source.name != LIBRARY and _GAME_JOBS.issubset(names_in(scope))
        prefix = "decomposition." + "whole_game_" * whole_game
        review, fail = (evidence.thresholds[f"{prefix}{x}_statements"] for x in ("review", "fail"))
        if size >= min(review, fail):
            too_long += int(size // max(1, fail))
            what = f"`{scope.name}`" if scope.function else "The code outside any function"
            jobs = ", and asks for the deck, deals, draws and makes every move" * whole_game
            findings.append(
                Finding(
                    f"{what} is {size} statements long{jobs}.",
                    source.name,
                    first_line(scope),
                    "one function does too much",
                    hint="Give each job its own function, such as `askForDeck` and `emptyColumns`, "
                    "and write a repeated block only once.",
                )
            )
    lost = min(1, too_long * evidence.thresholds["decomposition.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=bool(findings))
