"""The findings of main.reprompt. What is printed after a bad name is free (ruling 8)."""

from collections.abc import Sequence
from dataclasses import replace

from harness.model.case import Comparison
from harness.model.result import Finding
from harness.solitaire.feedback.programs import ProgramRun

_OS_ERRORS = ("FileNotFoundError", "IsADirectoryError", "OSError")


def judge(comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    """A second comparison is the usual game, which this run should go on to match."""
    run, *usual = (ProgramRun(comparison.case, comparison.got) for comparison in comparisons)
    finding = _loading(run) or (_playing_on(run, usual[0]) if usual else None)
    return [finding] if finding else []


def _loading(run: ProgramRun) -> Finding | None:
    name, unread = run.typed[-1], run.number("names unread")
    if run["opened"] and run["opened"] != name:
        return run.finding(
            "The program does not open the file whose name was typed.",
            "the typed name is ignored",
            "asked at",
            expected=f"{name} is opened",
            got=f"{run['opened']} is opened",
            hint="Give `populateDeck` the name that `input` returned.",
        )
    asks_again = run.fault and run.fault.kind == "input" and not run.moves
    if run["opened"] and not unread and not asks_again:
        return None
    if run.fault and run.fault.message.startswith(_OS_ERRORS):
        hint = (
            "A missing file is only one kind of OSError, and any kind can come any number of "
            "times. Each try to open the file needs catching."
        )
        return replace(run.fault_finding(), kind="an OSError is not caught", hint=hint)
    if run.fault and not asks_again:
        return run.fault_finding()
    if unread == len(run.typed):
        return run.finding("The program never asks for a file name.", "never asks", "asked at")
    if unread:
        refused = run.typed[-unread - 1]
        message = f"{refused} cannot be opened, but the program does not ask for another name."
        return run.finding(message, "does not ask again", "asked at")
    message = f"{name} is a good deck, but the program does not go on with it."
    return run.finding(message, "a good name is not accepted", "asked at")


def _playing_on(run: ProgramRun, usual: ProgramRun) -> Finding | None:
    """A fault that the usual game has too belongs to the other criteria."""
    if run["rejoined"]:
        return None
    if run.fault and not usual.fault:
        return run.fault_finding()
    if run.moves == usual.moves and (usual.fault or _ending(run) == _ending(usual)):
        return None
    return run.finding(
        "After bad file names, the game does not go as it does when the first name is good.",
        "the game differs after a bad name",
        "asked at",
        hint="Once a deck has loaded, the game should be played once, on that deck.",
    )


def _ending(run: ProgramRun) -> tuple[int, list[str]]:
    printed = run["printed"]
    return printed.count("|"), printed.rstrip().split("\n")[-2:] if run.moves else []
