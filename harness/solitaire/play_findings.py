"""The findings of main.reprompt and main.play, from what really happened. Printing is free here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from harness.authoring import Comparison, Finding

from .game import COLUMNS, DEAL, DRAW, PILE, PROGRAM

WIN, END = "win", "end"
_STAGES = (DEAL, DRAW, PILE, WIN, END)
_PHASES = {DEAL: 0, DRAW: 1, PILE: 2} | dict.fromkeys(COLUMNS, 3)
_UNITS = {DRAW: "draws", PILE: "moves from the playing pile", WIN: "moves from the columns"}
_OS_ERRORS = ("FileNotFoundError", "IsADirectoryError", "OSError")


class Play:
    """What `watching.watch` saw of one run. A killed run has seen nothing."""

    def __init__(self, comparison: Comparison, looks: list[Any]) -> None:
        seen = looks[0] if looks and isinstance(looks[0], dict) else {}

        def fact(name: str, blank: Any) -> Any:
            return seen[name] if type(seen.get(name)) is type(blank) else blank

        self.typed: list[str] = comparison.arguments[0]
        self.fault, self.crash, self._printers = (
            comparison.fault,
            comparison.crash,
            comparison.printers,
        )
        self.printed: str = fact("printed", "")
        self.printed_on_import: str = fact("printed on import", "").strip()[:200]
        self._lines_on_import: int = fact("printed on import", "").count("\n")
        self.moves = list(fact("moves", ""))
        self.dealt: list[Any] = fact("dealt", [])
        self.won: bool = fact("won", False)
        self.live_boards: int = fact("live boards", 0)
        self.opened: str = fact("opened", "")
        self.names_unread: int = min(fact("names unread", 0), len(self.typed))
        self.asked_at, self.extra_input, self.last_call, self.dealt_at = (
            fact(name, ()) for name in ("asked at", "extra input", "last call", "dealt at")
        )

    @classmethod
    def both(cls, comparison: Comparison) -> tuple["Play", "Play"]:
        """The student's run, and the reference's."""
        return cls(comparison, comparison.got), cls(comparison, comparison.expected)

    def finding(
        self,
        message: str,
        kind: str,
        at: Sequence[Any] = (),
        output_line: int = 0,
        misprinted: bool = False,
        **parts: Any,
    ) -> Finding:
        """Placed at the line that printed `output_line`, or else `at` a file and line.

        A board is placed at the call of displayTable, unless its own text is `misprinted`.
        """
        printers = self._printers[self._lines_on_import :][:output_line]
        frames = list(printers[-1]) if printers else []
        while not misprinted and any(frame.function.endswith("displayTable") for frame in frames):
            frames.pop()
        place = frames[-1][:2] if frames else at or self.last_call
        file, line = place if tuple(map(type, place)) == (str, int) else (PROGRAM, None)
        return Finding(message, file, line, kind, **parts)


def judge_loading(comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    finding = _loading(Play.both(comparisons[0])[0])
    return [finding] if finding else []


def judge_persistence(comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    """The first run has many bad names, and the last is the usual game, which all should match."""
    *runs, usual = (Play.both(comparison)[0] for comparison in comparisons)
    loaded = (run for run in runs if not _loading(run))
    findings = [_loading(runs[0]), *(_playing_on(run, usual) for run in loaded)]
    return [finding for finding in findings if finding][:1]


def _loading(run: Play) -> Finding | None:
    name, unread = run.typed[-1], run.names_unread
    if run.opened and run.opened != name:
        return run.finding(
            "The program does not open the file whose name was typed.",
            "the typed name is ignored",
            run.asked_at,
            expected=f"{name} is opened",
            got=f"{run.opened} is opened",
            hint="Give `populateDeck` the name that `input` returned.",
        )
    asks_again = run.fault and run.fault.kind == "input" and not run.moves
    if run.opened and not unread and not asks_again:
        return None
    if run.crash and run.fault and run.fault.error in _OS_ERRORS:
        hint = (
            "A missing file is only one kind of OSError, and any kind can come any number of "
            "times. Each try to open the file needs catching."
        )
        return replace(run.crash, kind="an OSError is not caught", hint=hint)
    if run.fault and not asks_again:
        return run.crash
    if unread == len(run.typed):
        return run.finding("The program never asks for a file name.", "never asks", run.asked_at)
    if unread:
        refused = run.typed[-unread - 1]
        message = f"{refused} cannot be opened, but the program does not ask for another name."
        return run.finding(message, "does not ask again", run.asked_at)
    message = f"{name} is a good deck, but the program does not go on with it."
    return run.finding(message, "a good name is not accepted", run.asked_at)


def _playing_on(run: Play, usual: Play) -> Finding | None:
    """A fault that the usual game has too belongs to the other criteria."""
    if run.fault:
        is_as_far = DEAL in run.moves or DEAL not in usual.moves
        return None if usual.fault and is_as_far else run.crash
    if run.moves == usual.moves and (usual.fault or _ending(run) == _ending(usual)):
        return None
    return run.finding(
        "After bad file names, the game does not go as it does when the first name is good.",
        "the game differs after a bad name",
        run.asked_at,
        hint="Once a deck has loaded, the game should be played once, on that deck.",
    )


def _ending(run: Play) -> tuple[int, list[str]]:
    return run.printed.count("|"), run.printed.rstrip().split("\n")[-2:] if run.moves else []


def judge_play(stage: str, comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    run, reference = Play.both(comparisons[0])
    if _problem(stage, run, reference) is None:
        return []
    # A later stage fails because of the first one that did, so that is the one to explain.
    problems = ((earlier, _problem(earlier, run, reference)) for earlier in _STAGES)
    first, finding = next((earlier, found) for earlier, found in problems if found)
    # A crash explains a game that stops short, but not one that was set up or played wrongly.
    is_unrigged = first == DEAL and DEAL in run.moves
    is_out_of_order = first == PILE and not _stops_short(PILE, run, reference)
    return [run.crash if run.crash and not is_unrigged and not is_out_of_order else finding]


def _problem(stage: str, run: Play, reference: Play) -> Finding | None:
    if DEAL not in run.moves:
        return run.finding("The program never deals a game on a Table.", "never deals")
    if stage == DEAL:
        return None if run.dealt == reference.dealt else unrigged(run)
    if stage == END:
        if run.extra_input:
            message = "The program waits for more input after the deck's name."
            return run.finding(message, "waits for more input", run.extra_input)
        return run.crash
    if _stops_short(stage, run, reference):
        wanted, made = (_count(stage, play.moves) for play in (reference, run))
        return run.finding(
            "The game stops before it is won.",
            f"too few {_UNITS[stage]}",
            expected=f"{wanted} {_UNITS[stage]}",
            got=str(made),
            hint="Keep going over the columns until no card can move."
            if stage == WIN and made
            else "",
            hint_needs=r"while|for |True|False",
        )
    phases = [_PHASES[move] for move in run.moves if move in _PHASES]
    if stage == PILE and phases != sorted(phases):
        message = "The handout's order is: all the draws, then the playing pile, then the columns."
        return run.finding(message, "the order of play")
    return None


def unrigged(run: Play) -> Finding:
    message = "The cards are dealt from a deck that is not rigged, so the game is not the sample's."
    hint = "Rig the deck once, before the deal."
    return run.finding(message, "never rigs", run.dealt_at, hint=hint, hint_needs="rigGame")


def _stops_short(stage: str, run: Play, reference: Play) -> bool:
    has_too_few = _count(stage, run.moves) < _count(stage, reference.moves)
    return not run.won and (has_too_few or stage == WIN)


def _count(stage: str, moves: list[str]) -> int:
    return sum(move in COLUMNS if stage == WIN else move == stage for move in moves)
