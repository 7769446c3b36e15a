"""One run of a program, as a terminal would show it, and how it ended."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

CTRL_D = "^D"
_ASKING = (":", "?", ">")


class Ending(StrEnum):
    NORMAL = "normal"
    FAILING_EXIT = "failing exit"
    WAITING = "waiting"  # It is still asking.
    RAISED = "raised"  # With an exception that the reference raises on purpose here.
    EOF_ERROR = "eof error"  # It was given Ctrl-D, and did not handle that.
    ABNORMAL = "abnormal"  # The case's fault says how.


class Role(Enum):
    OUTPUT = auto()
    BEFORE_READ = auto()  # Output after which the program reads: it may be part of the asking.
    PROMPT = auto()
    LAST_WORDS = auto()  # Output after which it fails: it may be the error's message.

    @property
    def is_output(self) -> bool:
        return self is not Role.PROMPT


class Line(NamedTuple):
    text: str
    role: Role
    row: int  # Among `Dialogue.rows`.
    number: int  # On the program's screen, from 0. Ctrl-D starts no new line there.


class Dialogue(NamedTuple):
    said: tuple[str, ...]  # What it printed before each read, and after the last.
    typed: tuple[str | None, ...]  # What each read was given. None is Ctrl-D.
    ending: str
    last_words: str = ""  # The message of a failing exit or an exception.
    error: str = ""  # The name of that exception.
    line: int = 0  # Of the program's file: where it exits, raises or waits.
    has_asked_past_end: bool = False  # By `input`. Reading all of `sys.stdin` asks for nothing.
    args: tuple[str, ...] = ()
    draws: tuple[int, ...] = ()  # The whole numbers that `random` gave it.
    opened: tuple[str, ...] = ()  # The files that it read, or tried to.
    written: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()  # The words that it printed from its own text, and not as data.
    looks: int = 0  # How many observations the case had made when it ended.
    # Only if it was traced: the last exception that it caught since its last typed line.
    caught: tuple[str, str, int] = ("", "", 0)  # The name, the message and the line.
    bounds: tuple[int, ...] = ()  # For each of `draws`: the least and the greatest it could be.

    @property
    def text(self) -> str:
        """With the typed lines echoed."""
        echoes = ("" if line is None else f"{line}\n" for line in (*self.typed, None))
        return tidy("".join(said + echo for said, echo in zip(self.said, echoes, strict=False)))

    @property
    def has_met_end(self) -> bool:
        return None in self.typed

    def until_end_of_input(self) -> "Dialogue":
        """As someone who does not press Ctrl-D would see it."""
        turns = self.typed.index(None)
        return self._replace(
            said=self.said[: turns + 1], typed=self.typed[:turns], ending=Ending.WAITING
        )

    def rows(self) -> list[str]:
        echoes = [f"{CTRL_D if line is None else line}\n" for line in self.typed]
        pairs = zip(self.said, [*echoes, ""], strict=False)
        text = tidy("".join(said + echo for said, echo in pairs))
        return text.split("\n") if text else []

    def lines(self) -> Iterator[Line]:
        """What the program printed, without the typed lines, or the spacing round a prompt."""
        row = ends = 0
        for turn, said in enumerate(self.said):
            texts = [text.rstrip() for text in said.split("\n")]
            is_read = turn < len(self.typed) or self.ending == Ending.WAITING
            has_failed = self.ending in (Ending.FAILING_EXIT, Ending.RAISED)
            role = Role.BEFORE_READ if is_read else Role.LAST_WORDS if has_failed else Role.OUTPUT
            full = [index for index, text in enumerate(texts) if text]
            is_asking = is_read and full and (texts[-1] or texts[full[-1]].endswith(_ASKING))
            prompt = full.pop() if is_asking else None
            # After Ctrl-D, a blank line only ends the prompt's.
            follows_end = turn and self.typed[turn - 1 : turn] == (None,) and not texts[0]
            for index in range(bool(follows_end), full[-1] + 1 if full else 0):
                yield Line(texts[index], role, row + index, row + index - ends)
            if prompt is not None:
                yield Line(texts[prompt].strip(), Role.PROMPT, row + prompt, row + prompt - ends)
            row += len(texts)
            ends += self.typed[turn : turn + 1] == (None,)


def tidy(text: str) -> str:
    """Line ends, trailing spaces and blank lines at the very end are free."""
    return "\n".join(line.rstrip() for line in text.replace("\r\n", "\n").rstrip().split("\n"))
