"""The findings of main.play, from what really happened to the Table. Printing plays no part."""

from collections.abc import Sequence

from harness.model.case import Comparison
from harness.model.result import Finding
from harness.solitaire.feedback.programs import ProgramRun
from harness.solitaire.handout import COLUMNS, DEAL, DRAW, PILE

_WIN, _END = "win", "end"
STAGES = {
    DEAL: ("It rigs the deck, then deals.", 1),
    DRAW: ("It draws until the deck is empty.", 1),
    PILE: ("It then empties the playing pile.", 1),
    _WIN: ("It then empties the columns, and wins.", 2),
    _END: ("It ends by itself, without a crash.", 1),
}
_PHASES = {DEAL: 0, DRAW: 1, PILE: 2} | dict.fromkeys(COLUMNS, 3)
_UNITS = {DRAW: "draws", PILE: "moves from the playing pile", _WIN: "moves from the columns"}


def judge(stage: str, comparison: Comparison) -> Sequence[Finding]:
    run = ProgramRun(comparison.case, comparison.got)
    reference = ProgramRun(comparison.case, comparison.expected)
    if _problem(stage, run, reference) is None:
        return []
    # A later stage fails because of the first one that did, so that is the one to explain.
    first = next(filter(None, (_problem(earlier, run, reference) for earlier in STAGES)))
    if run.fault and first.kind not in ("never rigs", "the order of play"):
        return [run.fault_finding()]
    return [first]


def _problem(stage: str, run: ProgramRun, reference: ProgramRun) -> Finding | None:
    if DEAL not in run.moves:
        return run.finding("The program never deals a game on a Table.", "never deals")
    if stage == DEAL:
        if run["dealt"] == reference["dealt"]:
            return None
        message = "The cards are dealt from a deck that is not rigged."
        return run.finding(message, "never rigs", hint="Rig the deck once, before the deal.")
    if stage == _END:
        if run["extra input"]:
            message = "The program waits for more input after the deck's name."
            return run.finding(message, "waits for more input", "extra input")
        return run.fault_finding() if run.fault else None
    wanted, made = (_count(stage, one.moves) for one in (reference, run))
    if run["won"] != "yes" and (made < wanted or stage == _WIN):
        return run.finding(
            "The game stops before it is won.",
            f"too few {_UNITS[stage]}",
            expected=f"{wanted} {_UNITS[stage]}",
            got=str(made),
            hint="Keep going over the columns until no card can move." * (stage == _WIN),
        )
    phases = [_PHASES[move] for move in run.moves if move in _PHASES]
    if stage == PILE and phases != sorted(phases):
        message = "The handout's order is: all the draws, then the playing pile, then the columns."
        return run.finding(message, "the order of play")
    return None


def _count(stage: str, moves: list[str]) -> int:
    return sum(move in COLUMNS if stage == _WIN else move == stage for move in moves)
