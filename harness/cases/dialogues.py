"""Where a student's run of a program first leaves the reference's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness.cases.wording import Wording
from harness.model.dialogue import Dialogue, Ending, Line, Role
from harness.model.leeway import LABELS, Leeway
from harness.model.mismatch import WrongLine
from harness.model.printed_text import is_ignored, same_line


def as_compared(expected: Dialogue, got: Dialogue) -> Dialogue:
    # To want a line more than the reference is to be still asking, whatever Ctrl-D then did.
    is_asking = got.has_asked_past_end or got.ending == Ending.WAITING
    if is_asking and got.has_met_end and not (expected.has_met_end or _answers_at_the_end(got)):
        return got.until_end_of_input()
    # In `sys.exit("You win!")`, the words are the answer and only the ending is wrong.
    if (expected.ending, got.ending) == (Ending.NORMAL, Ending.FAILING_EXIT):
        return got._replace(said=(*got.said[:-1], got.said[-1] + got.last_words), last_words="")
    return got


def _answers_at_the_end(told: Dialogue) -> bool:
    """It reads all that there is before it says anything, as it might from `sys.stdin`."""
    has_asked = any(told.until_end_of_input().said)
    return told.ending == Ending.NORMAL and bool(told.said[-1].strip()) and not has_asked


def ends_alike(expected: Dialogue, got: Dialogue) -> bool:
    return as_compared(expected, got).ending == expected.ending


@dataclass(frozen=True)
class DialogueComparer:
    leeway: Leeway
    wording: Wording

    def wrong_line(self, expected: Dialogue, got: Dialogue) -> WrongLine | None:
        got, is_free = as_compared(expected, got), self.leeway.has_free_prompts
        return _first_wrong(
            self._due(expected, is_free),
            [line for line in got.lines() if not is_ignored(line.text, self.leeway)],
            lambda due, line: self.is_same(due, line.text, got) or (is_free and _holds(line, due)),
            lambda line: self._is_spare(line, got, is_free),
        )

    def wrong_answer(self, expected: Dialogue, got: Dialogue) -> WrongLine | None:
        """The first line that is wrong in more than its form."""
        got = as_compared(expected, got)
        return _first_wrong(
            [line for line in self._due(expected, True) if line.text],
            [line for line in got.lines() if line.text],
            lambda due, line: self.is_alike(due, line.text, got) or _holds(line, due),
            lambda line: (
                self._is_spare(line, got, True) or self.wording.is_remark(line.text, got.own_words)
            ),
        )

    def is_alike(self, expected: str, text: str, got: Dialogue) -> bool:
        is_same = self.is_same(expected, text, got)
        return is_same or self.wording.is_alike(expected, text, got.own_words)

    def is_same(self, expected: str, text: str, got: Dialogue) -> bool:
        return same_line(expected, text, self.leeway) or (
            LABELS in self.leeway.ignored
            and self.wording.is_relabelled(expected, text, got.own_words, self.leeway)
        )

    def _due(self, expected: Dialogue, has_free_prompts: bool) -> list[Line]:
        lines = [line for line in expected.lines() if not is_ignored(line.text, self.leeway)]
        if not has_free_prompts:
            return lines
        has_message = lines and lines[-1].role is Role.LAST_WORDS and not expected.last_words
        return [
            line for line in lines[: -1 if has_message else None] if line.role is not Role.PROMPT
        ]

    def _is_spare(self, line: Line, got: Dialogue, has_free_prompts: bool) -> bool:
        """Whether it is part of asking, or of failing, and no answer."""
        if line.role is Role.PROMPT:
            return has_free_prompts
        if LABELS in self.leeway.ignored and line.text.endswith(":"):
            return self.wording.is_remark(line.text, got.own_words)
        is_free = line.role is Role.LAST_WORDS or (
            has_free_prompts and line.role is Role.BEFORE_READ
        )
        is_message = line.role is Role.LAST_WORDS and has_free_prompts and not got.last_words
        return is_free and (
            (is_message and line == [*got.lines()][-1])
            or not self.wording.is_an_answer(line.text, got.own_words)
        )


def _holds(line: Line, due: str) -> bool:
    """An answer may be printed as the start of the next prompt."""
    return line.role is Role.PROMPT and bool(
        due and re.match(rf"{re.escape(due)}\s", f"{line.text} ")
    )


def _first_wrong(
    expected: Sequence[Line],
    got: Sequence[Line],
    matches: Callable[[str, Line], bool],
    is_spare: Callable[[Line], bool],
) -> WrongLine | None:
    due = [line.text for line in reversed(expected)]
    passed_over: Line | None = None  # If the next answer never comes, this may be a try at it.
    for line in got:
        if due and matches(due[-1], line):
            due.pop()
            passed_over = None
        elif not is_spare(line):
            return WrongLine(line, tuple(reversed(due)))
        elif line.text and line.role is not Role.PROMPT:
            passed_over = line
    return WrongLine(passed_over, tuple(reversed(due))) if due else None
