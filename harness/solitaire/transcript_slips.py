"""Lining a transcript up with the right one, board by board, and listing what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest

from .game import BOARD_GAP, DRAW_COUNT, ENDING_GAP, GAPS, MESSAGE_GAP
from .transcript_lines import (
    CARD,
    Interlude,
    Kind,
    Line,
    Transcript,
    cards_on,
)
from .transcript_replay import Script

GAME, BOARDS, MESSAGES, SPACING, OPENING, ENDING, STRAY = (
    "game",
    "boards",
    "messages",
    "spacing",
    "opening",
    "ending",
    "stray",
)
_PART_OF = {
    Kind.BLANK: SPACING,
    Kind.DASHES: SPACING,
    Kind.DEALING: MESSAGES,
    Kind.MOVING: MESSAGES,
    Kind.STARS: OPENING,
    Kind.TITLE: OPENING,
    Kind.PROMPT: OPENING,
    Kind.WINNER: ENDING,
    Kind.GOODBYE: ENDING,
}
_EXCUSING = {SPACING: GAPS, MESSAGES: (MESSAGE_GAP,), ENDING: (ENDING_GAP,)}
_SPACERS = (Kind.BLANK, Kind.DASHES)
_ANNOUNCEMENTS = (Kind.DEALING, Kind.MOVING)
MAX_LINES_BETWEEN_BOARDS = 60
OTHER_DEAL = "the first board has other cards than the sample"


@dataclass(frozen=True)
class Slip:
    part: str
    what: str  # The same for each repeat of one mistake.
    turn: int  # How many moves have been made, or are being made.
    near: int  # The student's output line.
    expected: Sequence[Line] = ()
    got: Sequence[Line] = ()


@dataclass
class Alignment:
    slips: list[Slip]
    reached: int = -1  # The last turn that was shown.


def align(script: Script, got: Transcript) -> Alignment:
    if got.boards and _is_another_deal(script.parsed.boards[0], got.boards[0]):
        return _on_another_deck(script, got)
    return _board_by_board(script, got)


def _board_by_board(script: Script, got: Transcript, last_turn: int | None = None) -> Alignment:
    wanted = script.parsed
    turns = {cards_on(board): turn for turn, board in enumerate(wanted.boards)}
    result = Alignment([])
    held: list[Interlude] = []
    for before, board in zip(got.interludes, got.boards, strict=False):
        held.append(before)
        turn, near = turns.get(cards_on(board)), board[0].number
        if turn is None or turn < result.reached:
            turn = min(result.reached + 1, len(wanted.boards) - 1)
            what = "a board shows cards that no legal move puts there"
            result.slips.append(Slip(GAME, what, turn, near, wanted.boards[turn], board))
            if result.reached < 0:
                result.slips += _between(script, -1, 0, held, near)
            return result
        if turn == result.reached:
            what = "the table is shown again although no card moved"
            result.slips.append(Slip(BOARDS, what, turn, near, (), board[:2]))
            continue
        result.slips += _between(script, result.reached, turn, held, near)
        result.slips += _differences(wanted.boards[turn], board, turn, near, BOARDS)
        result.reached, held = turn, []
        if turn == last_turn:
            return result
    held.append(got.interludes[-1])
    _finish(script, got, held, result)
    return result


def _is_another_deal(wanted: Sequence[Line], got: Sequence[Line]) -> bool:
    ours, theirs = cards_on([*wanted]), cards_on([*got])
    return len(ours) == len(theirs) and set(ours) != set(theirs)


def _on_another_deck(script: Script, got: Transcript) -> Alignment:
    """Until the draws end, every game looks alike but for its cards, so that much is judged."""
    wanted, first = script.parsed.boards, got.boards[0]
    names: dict[str, str] = {}
    for board in got.boards[: 2 * (DRAW_COUNT + 1)]:
        # Each draw shows one card that is new.
        due = (card for own in wanted[: DRAW_COUNT + 1] for card in cards_on(own))
        unnamed = dict.fromkeys(card for card in due if card not in names.values())
        names |= zip((card for card in cards_on(board) if card not in names), unnamed, strict=False)

    def renamed(line: Line) -> Line:
        return replace(line, text=CARD.sub(lambda card: names.get(card[0], card[0]), line.text))

    boards = [list(map(renamed, board)) for board in got.boards]
    found = _board_by_board(script, replace(got, boards=boards), last_turn=DRAW_COUNT)
    as_printed = {line.number: line for board in got.boards for line in board}
    slips = (
        replace(slip, got=[as_printed.get(line.number, line) for line in slip.got])
        for slip in found.slips
        if slip.part != GAME
    )
    other = Slip(GAME, OTHER_DEAL, 0, first[0].number, wanted[0], first)
    return Alignment([other, *slips], found.reached)


def _finish(script: Script, got: Transcript, held: list[Interlude], result: Alignment) -> None:
    last_turn = len(script.parsed.boards) - 1
    lines = [line for interlude in held for line in interlude.lines]
    everything = lines or (got.boards[-1] if got.boards else [])
    near = everything[-1].number if everything else 1
    gaps = "".join(interlude.gaps for interlude in held)
    announced = gaps.count(MESSAGE_GAP) + sum(line.kind in _ANNOUNCEMENTS for line in lines)
    shown = max(gaps.count(BOARD_GAP), announced)
    if max(result.reached, 0) + shown >= last_turn:
        result.slips += _between(script, result.reached, last_turn + 1, held, near)
        result.reached = last_turn
        return
    turn = result.reached + 1
    missing = [line for line in script.parsed.interludes[turn].lines if line.kind not in _SPACERS]
    result.slips.append(Slip(GAME, "the game stops early", turn, near, missing[-1:], lines[-3:]))
    if result.reached < 0:
        result.slips += _between(script, -1, 0, held, near)


def _between(
    script: Script, reached: int, turn: int, held: list[Interlude], near: int
) -> Iterator[Slip]:
    """The slips in the lines from one turn's board to a later one's."""
    wanted = script.parsed
    expected = [line for part in wanted.interludes[reached + 1 : turn + 1] for line in part.lines]
    lines = [line for interlude in held for line in interlude.lines]
    gaps = "".join(interlude.gaps for interlude in held)
    skipped = turn - reached - 1
    if skipped > gaps.count(BOARD_GAP):
        announced = gaps.count(MESSAGE_GAP) + sum(line.kind in _ANNOUNCEMENTS for line in lines)
        unseen = announced < sum(line.kind in _ANNOUNCEMENTS for line in expected)
        if unseen and reached >= 0:
            missing = [line for line in expected if line.kind in _ANNOUNCEMENTS][:1]
            yield Slip(GAME, "a move is missing", reached + 1, near, missing)
            return
        yield Slip(BOARDS, "a board is missing", reached + 1, near, wanted.boards[reached + 1][:2])
    if skipped or len(held) > 1:
        # The spacing round a missing or repeated board is part of that one mistake.
        expected = [line for line in expected if line.kind not in _SPACERS]
        lines = [line for line in lines if line.kind not in _SPACERS]
    lines = lines[: MAX_LINES_BETWEEN_BOARDS + len(expected)]
    if MESSAGE_GAP in gaps:
        expected, lines = _without_matches(expected, lines)
    for slip in _differences(expected, lines, turn, near):
        if not slip.got:
            if any(gap in gaps for gap in _EXCUSING.get(slip.part, ())):
                continue
        elif not slip.expected and slip.got[0].kind is Kind.MOVING and reached >= 0:
            cards = set(CARD.findall(slip.got[0].text))
            if cards and cards.isdisjoint(_moved_or_movable(script, reached)):
                what = "a move is announced that the rules do not allow"
                yield Slip(GAME, what, turn, slip.near, (), slip.got)
                continue
        yield slip


def _without_matches(expected: list[Line], got: list[Line]) -> tuple[list[Line], list[Line]]:
    """With gaps, any of the expected lines may be absent, so only the others need pairing."""
    spare, unmatched = list(expected), []
    for line in got:
        match = next((ours for ours in spare if ours.text == line.text), None)
        if match:
            spare.remove(match)
        else:
            unmatched.append(line)
    return spare, unmatched


def _moved_or_movable(script: Script, turn: int) -> set[str]:
    """A message that comes late, or twice, is a slip of format and not an illegal move."""
    return set().union(*script.legal_moves[max(0, turn - 1) : turn + 1])


def _differences(
    expected: Sequence[Line], got: Sequence[Line], turn: int, near: int, part: str = ""
) -> Iterator[Slip]:
    if [line.text for line in expected] == [line.text for line in got]:
        return
    kinds = tuple(line.kind for line in expected), tuple(line.kind for line in got)
    for our_index, their_index in _paired(*kinds):
        ours = None if our_index is None else expected[our_index]
        theirs = None if their_index is None else got[their_index]
        if ours and theirs:
            if ours.text != theirs.text:
                what = f"{ours.kind.value} differs from the sample"
                yield Slip(part or _part(ours), what, turn, theirs.number, [ours], [theirs])
        elif ours:
            yield Slip(part or _part(ours), f"{ours.kind.value} is missing", turn, near, [ours])
        elif theirs:
            stray = theirs.kind is Kind.OTHER
            what = f"{theirs.kind.value} is printed" + ("" if stray else " where none belongs")
            yield Slip(part or _part(theirs), what, turn, theirs.number, (), [theirs])
        near = theirs.number if theirs else near


def _part(line: Line) -> str:
    return _PART_OF.get(line.kind, STRAY)


@lru_cache(maxsize=256)
def _paired(
    ours: tuple[Kind, ...], theirs: tuple[Kind, ...]
) -> list[tuple[int | None, int | None]]:
    """Pair lines of one kind, and an unknown line with the one that it may be a misspelling of."""
    pairs: list[tuple[int | None, int | None]] = []
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for tag, our_start, our_end, their_start, their_end in matcher.get_opcodes():
        left, right = range(our_start, our_end), range(their_start, their_end)
        if tag == "equal":
            pairs += zip(left, right, strict=True)
            continue
        worded = [index for index in left if ours[index] is not Kind.BLANK]
        unknown = [index for index in right if theirs[index] is not Kind.BLANK]
        pairs += zip_longest(worded, unknown)
        pairs += zip_longest(sorted({*left} - {*worded}), sorted({*right} - {*unknown}))
    return pairs
