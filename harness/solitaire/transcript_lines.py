"""Cutting a transcript into boards and the lines between them, however it is misspelled."""

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache

from .game import GAPS

CARD = re.compile(r"\b[2-9TJQKA][DSHC]\b")
MAX_LINE = 300


class Kind(Enum):
    """The value names the line to a student."""

    FOUNDATION_HEADING = "the foundations' heading"
    FOUNDATIONS = "the line of foundations"
    BOARD_HEADING = "the board's heading"
    COLUMN = "a column's line"
    PILE_HEADING = "the playing pile's heading"
    PILE = "the playing pile's line"
    BLANK = "a blank line"
    DASHES = "the dashed line"
    DEALING = 'the "Dealing" message'
    MOVING = 'the "Moving" message'
    STARS = "the row of stars"
    TITLE = "the title"
    PROMPT = "the prompt"
    WINNER = 'the "WINNER!" line'
    GOODBYE = "the goodbye line"
    OTHER = "a line that the sample does not have"


BOARD_KINDS = tuple(Kind)[:6]
_GAP = re.compile("|".join(GAPS))
_SLOT = r"(?:\[[^\]]{0,8}\]|- ?-?|None)"
_PATTERNS = tuple(
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (Kind.BLANK, r"$"),
        (Kind.COLUMN, r"col\w*\W{0,3}\d"),
        (Kind.DASHES, r"[-=_]{3,}$"),
        (Kind.PILE, rf"{_SLOT}$"),
        (Kind.FOUNDATIONS, rf"{_SLOT}(?:[ ,]+{_SLOT}){{2,4}}[ ,]*$"),
        (Kind.MOVING, r"mov\w* |.* to (?:the )?foundation"),
        (Kind.DEALING, r"(?:deal|draw)\w* .*(?:three|3|pile)|.*three cards"),
        (Kind.FOUNDATION_HEADING, r"found\w*\W*(?:pile|$)"),
        (Kind.BOARD_HEADING, r"board\W*$"),
        (Kind.PILE_HEADING, r"play\w* (?:card|pile)s?\b"),
        (Kind.STARS, r"\*+$"),
        (Kind.PROMPT, r".*(?:enter|file).*:|please"),
        (Kind.TITLE, r".*(?:klondike|solitaire)"),
        (Kind.WINNER, r"\W*win\w*\W*$"),
        (Kind.GOODBYE, r"thank|.*good ?bye"),
    )
)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    kind: Kind


@dataclass
class Interlude:
    """The lines before the first board, between two boards, or after the last."""

    lines: list[Line] = field(default_factory=list)
    gaps: str = ""  # What faulty methods, now replaced, may have printed here.


@dataclass(frozen=True)
class Transcript:
    boards: list[list[Line]]
    interludes: list[Interlude]  # One more than there are boards.


def tidy_lines(text: str) -> list[str]:
    """Line ends, trailing spaces and blank lines at the very end are free (ruling 8)."""
    return [line.rstrip() for line in text.replace("\r\n", "\n").rstrip().split("\n")]


@lru_cache(maxsize=1024)
def kind_of(text: str) -> Kind:
    text = text.strip()
    return next((kind for kind, pattern in _PATTERNS if pattern.match(text)), Kind.OTHER)


def cards_on(board: list[Line]) -> tuple[str, ...]:
    return tuple(CARD.findall(" ".join(line.text for line in board if line.kind is not Kind.OTHER)))


def parse(text: str) -> Transcript:
    transcript = Transcript([], [Interlude()])
    board: list[Line] | None = None
    for number, raw in enumerate(tidy_lines(text), 1):
        gaps = "" if raw.isascii() else "".join(_GAP.findall(raw))
        if gaps:
            raw = _GAP.sub("", raw).rstrip()
        line = Line(number, raw[:MAX_LINE], kind_of(raw[:MAX_LINE]))
        interlude = transcript.interludes[-1]
        interlude.gaps += gaps
        if board and line.kind in BOARD_KINDS and _continues(board, line):
            # The blank or unknown lines since the board's last one were part of it after all.
            board += [*interlude.lines, line]
            interlude.lines.clear()
        elif line.kind in BOARD_KINDS[:4]:
            board = [line]
            transcript.boards.append(board)
            transcript.interludes.append(Interlude())
        else:
            if line.kind not in (Kind.BLANK, Kind.OTHER):
                board = None
            interlude.lines.append(line)
    closing = transcript.interludes[-1].lines
    while closing and closing[-1].kind is Kind.BLANK:
        closing.pop()
    return transcript


def _continues(board: list[Line], line: Line) -> bool:
    last = board[-1].kind
    return (
        BOARD_KINDS.index(line.kind) > BOARD_KINDS.index(last) or last is line.kind is Kind.COLUMN
    )
