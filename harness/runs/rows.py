"""Checking one decision as it was typed, in adjustments.csv or at the desk."""

import re
from collections.abc import Iterable

from harness.model import marks
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import clipped, did_you_mean
from harness.model.roster import ACCEPTED, BONUS, COPY, EXTENSION, TOTAL, WAIVED, ZERO, Value
from harness.model.rubric import Rubric
from harness.uploads.tables import (
    read_id,
    read_number,
)

MAX_DAYS = 365
_WORDS: dict[str, tuple[str, ...]] = {
    Flag.LATE: (ZERO, WAIVED, ACCEPTED, "the number of days late"),
    Flag.RIVAL_COPIES: (ACCEPTED, 'one such as "copy 2"'),
}


class BadRowError(Exception):
    """Says what is wrong with a row, and how to put it right."""


class RowReader:
    def __init__(self, rubric: Rubric, student_ids: Iterable[str]) -> None:
        self._rubric = rubric
        self._ids = set(student_ids)
        self._loose_ids: dict[str, list[str]] = {}
        for student_id in self._ids:
            self._loose_ids.setdefault(_loose(student_id), []).append(student_id)
        names = (*rubric.criterion_ids, TOTAL, BONUS, EXTENSION, *map(str, sorted(DECIDABLE)))
        self._criteria = {name.casefold(): name for name in names}

    def students_like(self, text: str) -> list[str]:
        return [text] if text in self._ids else self._loose_ids.get(_loose(text), [])

    def recognises(self, student: str, criterion: str) -> bool:
        return bool(self.students_like(student)) or criterion.casefold() in self._criteria

    def knows(self, criterion: str) -> bool:
        return self._criteria.get(criterion.casefold()) == criterion

    def student(self, text: str) -> str:
        matches = self.students_like(text)
        if len(matches) != 1:
            raise BadRowError(
                f'no one student has the id "{clipped(text, 60)}". Copy it from grades.csv.'
            )
        return matches[0]

    def criterion(self, text: str) -> str:
        if text.casefold() not in self._criteria:
            raise BadRowError(
                f'"{clipped(text, 60)}" is not a criterion of this rubric, "total", "bonus" or '
                '"late".' + did_you_mean(text[:60], self._criteria.values())
            )
        return self._criteria[text.casefold()]

    def value(self, criterion: str, score: str, comment: str) -> Value:
        if not score.strip():
            if not comment:
                raise BadRowError("there is no score and no comment. Add one, or remove the row.")
            return Value(None, comment)
        number, word = read_number(score), " ".join(score.casefold().split())
        if criterion in DECIDABLE and (number is None or criterion != Flag.LATE):
            words = _WORDS.get(criterion, (ACCEPTED,))
            is_copy = criterion == Flag.RIVAL_COPIES and re.fullmatch(rf"{COPY}[1-9]", word)
            if word not in (ACCEPTED, *[WAIVED, ZERO] * (criterion == Flag.LATE)) and not is_copy:
                raise BadRowError(f'the score for "{criterion}" must be {" or ".join(words)}.')
            return Value(word, comment)
        low, high = self.range_of(criterion)
        if number is None or not low <= number <= high or marks.tidy(number) != number:
            what = "a number of days" if criterion in (EXTENSION, Flag.LATE) else "a number"
            raise BadRowError(
                f'the score "{clipped(score, 30)}" for {criterion} must be {what} from {low} to '
                f"{high}, with at most two decimals."
            )
        return Value(marks.tidy(number), comment)

    def range_of(self, criterion: str) -> tuple[float, float]:
        rubric = self._rubric
        if criterion in rubric.deductions:
            return -rubric.deductions[criterion], 0
        if criterion in (EXTENSION, Flag.LATE):
            return 0, MAX_DAYS
        low = -rubric.max_score if criterion == BONUS else 0
        return low, rubric.marks.get(criterion, rubric.max_score)


def _loose(text: str) -> str:
    """A spreadsheet drops leading zeros, and people copy "Participant 501" whole."""
    bare = read_id(text.removeprefix("'")).casefold()
    return re.sub(r"^(?:participant\s*)?0*(?=\d+$)", "", bare)
