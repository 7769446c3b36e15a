"""The findings of main.transcript: each kind of slip once, with its count and its place."""

from collections.abc import Sequence
from functools import lru_cache

from harness.authoring import Comparison, Finding, line_diff

from . import transcript_slips as slips
from .game import COLUMNS, LAST_TURN, LIBRARY
from .play_findings import Play, unrigged
from .transcript_lines import parse, tidy_lines
from .transcript_replay import script_for
from .transcript_slips import Alignment, Slip, align

MAX_KINDS_OF_SLIP = 3
MIN_BOARDS_TO_BE_STORED = 10


def judge_transcript(part: str, comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    run, reference = Play.both(comparisons[0])
    column_moves = tuple(move for move in run.moves if move in COLUMNS)
    alignment, boards = _aligned(reference.printed, column_moves, run.printed)
    if boards >= MIN_BOARDS_TO_BE_STORED and run.live_boards < boards / 2:
        message = "The boards that are printed do not come from a Table: they are stored text."
        hint = "Let `displayTable` print each board, after the move that leads to it."
        return [run.finding(message, "the transcript is stored text", hint=hint)]
    unfinished = alignment.reached < LAST_TURN or (run.fault and run.fault.kind == "endless")
    found = [slip for slip in alignment.slips if slip.part == part]
    is_unrigged = run.dealt and run.dealt != reference.dealt
    if is_unrigged and part in (slips.GAME, slips.ENDING) and alignment.slips:
        return [unrigged(run)]
    # What was never printed cannot earn the marks for being printed well.
    unseen = unfinished if part == slips.ENDING else alignment.reached < 1 and part != slips.OPENING
    never_reached = alignment.reached < 0 and found and not any(slip.got for slip in found)
    cut_off = part == slips.ENDING or (part == slips.GAME and unfinished) or never_reached
    if run.crash and (unseen or cut_off):
        return [run.crash]
    if unseen:
        found = [slip for slip in alignment.slips if slip.part == slips.GAME]
    elif part == slips.STRAY and run.printed_on_import:
        message = f"{LIBRARY} prints something when it is imported, above the game's title."
        hint = 'Put your tests and their calls under `if __name__ == "__main__":`.'
        got = run.printed_on_import.partition("\n")[0]
        return [Finding(message, LIBRARY, None, "prints on import", got=got, hint=hint)]
    repeats: dict[str, list[Slip]] = {}
    for slip in found:
        repeats.setdefault(slip.what, []).append(slip)
    return [_finding(run, same) for same in list(repeats.values())[:MAX_KINDS_OF_SLIP]]


@lru_cache(maxsize=4)
def _aligned(wanted: str, column_moves: tuple[str, ...], printed: str) -> tuple[Alignment, int]:
    if printed != wanted:
        script = script_for(wanted, column_moves)
        if tidy_lines(printed) != script.lines:
            transcript = parse(printed)
            alignment = align(script, transcript)
            return alignment, min(len(transcript.boards), alignment.reached + 1)
    return Alignment([], LAST_TURN), LAST_TURN + 1


def _finding(run: Play, repeats: list[Slip]) -> Finding:
    slip = repeats[0]
    count = f" This happens {len(repeats)} times, and counts once." if len(repeats) > 1 else ""
    stage = f"move {slip.turn} of {LAST_TURN}" if slip.turn else "the start"
    if slip.turn > LAST_TURN:
        stage = "the end"
    diff = line_diff([line.text for line in slip.expected], [line.text for line in slip.got])
    return run.finding(
        f"{slip.what[0].upper()}{slip.what[1:]}.{count}",
        slip.what,
        output_line=slip.near,
        misprinted=slip.part == slips.BOARDS and bool(slip.expected and slip.got),
        diff=(f"@ {stage}, at line {slip.near} of your output", *diff),
    )
