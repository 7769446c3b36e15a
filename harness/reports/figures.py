"""The numbers of the class report, worked out once."""

import statistics
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.feedback.final_mark import standing
from harness.model.flags import Flag
from harness.model.marks import hundredths
from harness.model.result import CriterionResult, Finding, Status
from harness.model.roster import FinalMark
from harness.model.rubric import Rubric

BANDS = 10
MIN_AGREEING, STRONG_SHARE = 3, 0.8


@dataclass(frozen=True)
class Counts:
    graded: int
    flagged: int
    missing: int
    held: int
    open_items: int


@dataclass(frozen=True)
class DoubtfulCase:
    """Most of the otherwise strong uploads fail it with one answer, so it may itself be wrong."""

    criterion: str
    finding: Finding
    agreeing: int
    strong: int

    @property
    def warning(self) -> str:
        return (
            f"{self.agreeing} of the {self.strong} otherwise strong uploads fail a case of "
            f"{self.criterion} with the same answer. The case or the model answer may be wrong."
        )


def count(marks: Collection[FinalMark]) -> Counts:
    """Graded, flagged and missing sum to the class."""
    missing = sum(mark.result is None for mark in marks)
    flagged = sum(needs_a_look(mark) for mark in marks if mark.result)
    held = sum(Flag.HELD in mark.flags for mark in marks)
    open_items = sum(len(mark.open_items) for mark in marks)
    return Counts(len(marks) - missing - flagged, flagged, missing, held, open_items)


def needs_a_look(mark: FinalMark) -> bool:
    return bool(mark.open_items) or Flag.HELD in mark.flags


def pairs_standing_out(similarity: Mapping[str, Any]) -> int:
    return sum(pair["stands_out"] for pair in similarity["pairs"])


def final_scores(marks: Collection[FinalMark]) -> list[float]:
    """A grade that is held is not known yet."""
    return [mark.score for mark in marks if mark.score is not None and Flag.HELD not in mark.flags]


def averages(marks: Collection[FinalMark]) -> tuple[float, float]:
    """The mean and the median."""
    scores = final_scores(marks) or [0]
    return round(statistics.fmean(scores), 1), round(statistics.median(scores), 1)


def histogram(marks: Collection[FinalMark], most: float) -> list[tuple[str, int]]:
    counts = [0] * BANDS
    for score in final_scores(marks):
        counts[min(BANDS - 1, hundredths(score) * BANDS // (hundredths(most) or 1))] += 1
    return [(f"{most * band / BANDS:g}+", counts[band]) for band in range(BANDS)]


def pass_rates(marks: Collection[FinalMark], rubric: Rubric) -> list[tuple[str, int]]:
    """The percentage with full marks, of those whose mark is known. A near miss is not 100."""
    graded = [mark for mark in marks if mark.result and mark.result.files]
    rates = []
    unsettled = {(mark.student.id, criterion.id) for mark in graded for criterion in mark.unsettled}
    for name in rubric.criterion_ids:
        known = [mark for mark in graded if (mark.student.id, name) not in unsettled]
        passed = sum(mark.scores.get(name) == rubric.marks.get(name, 0) for mark in known)
        rates.append((name, 100 * passed // len(known) if known else 0))
    return rates


def doubtful_cases(marks: Collection[FinalMark], rubric: Rubric) -> list[DoubtfulCase]:
    by_criterion: dict[str, list[CriterionResult]] = {name: [] for name in rubric.marks}
    for mark in marks:
        for criterion in _where_otherwise_strong(mark):
            by_criterion.get(criterion.id, []).append(criterion)
    doubtful = []
    for name, strong in by_criterion.items():
        answers: dict[object, list[Finding]] = {}
        for criterion in (criterion for criterion in strong if criterion.status is Status.FAIL):
            shown = {(f.calls, f.expected, f.got, f.diff, f.picture): f for f in criterion.findings}
            for answer, finding in shown.items():
                if finding.calls:
                    answers.setdefault(answer, []).append(finding)
        same = max(answers.values(), key=len, default=[])
        if len(same) >= MIN_AGREEING and 2 * len(same) > len(strong):
            doubtful.append(DoubtfulCase(name, _in_common(same), len(same), len(strong)))
    return doubtful


def _in_common(same: Sequence[Finding]) -> Finding:
    """The case and its answer, with nothing that points into one student's code."""
    first = same[0]
    is_shared = all(finding.message == first.message for finding in same)
    return Finding(
        first.message if is_shared else "They all fail in this way.",
        calls=first.calls,
        expected=first.expected,
        got=first.got,
        picture=first.picture,
        diff=first.diff,
    )


def _where_otherwise_strong(mark: FinalMark) -> Iterator[CriterionResult]:
    """Each criterion as it stands, if the other cases went well. With none: some of its own."""
    pairs = zip(mark.criteria, standing(mark), strict=True)
    with_cases = [(graded, now) for graded, now in pairs if graded.aspects]
    earned = sum(graded.score for graded, _ in with_cases)
    worth = sum(graded.max_score for graded, _ in with_cases)
    for graded, now in with_cases:
        if len(with_cases) > 1:
            spare = earned - graded.score - STRONG_SHARE * (worth - graded.max_score)
            is_strong = spare > -1e-9  # Exactly that share is enough, however floats round.
        else:
            is_strong = bool(graded.score) or len(graded.aspects) == 1
        if is_strong and not graded.todo:
            yield now
