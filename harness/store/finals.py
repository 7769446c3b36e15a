"""A student's final mark: the result, then adjustments, then lateness."""

from collections.abc import Mapping

from harness.model import marks
from harness.model.flags import DECIDABLE, HOLDING, Flag
from harness.model.result import Result, Status
from harness.model.roster import TOTAL, WAIVED, Adjustment, Entry, FinalMark
from harness.model.rubric import Rubric

_DOUBTS = {Status.REVIEW: Flag.REVIEW, Status.ERROR: Flag.ERROR}


def final_mark(
    entry: Entry,
    result: Result | None,
    adjustments: Mapping[str, Adjustment],
    rubric: Rubric,
    has_bad_row: bool,
) -> FinalMark:
    decided = {name: one.score for name, one in adjustments.items() if one.score is not None}
    numbers = {name: score for name, score in decided.items() if not isinstance(score, str)}
    criteria = result.criteria if result else ()
    scores = {one.id: numbers.get(one.id, one.score) for one in criteria}
    earned = max(0, marks.total(scores.values())) if result else None

    flags = {*entry.flags, *(result.flags if result else ())} - set(_DOUBTS.values())
    score = earned
    if earned and Flag.LATE in flags and decided.get(Flag.LATE) != WAIVED:
        penalty = {"zero": earned, "deduct": rubric.late_deduction, "ignore": 0}[rubric.late_policy]
        score = max(0, marks.total([earned, -penalty]))
    score = numbers.get(TOTAL, score)

    doubts = {c.id: _DOUBTS[c.status] for c in criteria if c.status in _DOUBTS}
    doubts |= {one.id: Flag.UNMARKED for one in criteria if one.is_manual}
    waiting = [name for name in (*sorted(flags & DECIDABLE), *doubts) if name not in decided]
    waiting = [] if TOTAL in decided else waiting
    flags.update(doubts[name] for name in waiting if name in doubts)
    stale = [name for name, adjustment in adjustments.items() if adjustment.stale]
    for flag, applies in (
        (Flag.ADJUSTED, decided),
        (Flag.UPLOAD_CHANGED, stale),
        (Flag.BAD_ADJUSTMENT, has_bad_row),
        (
            Flag.HELD,
            has_bad_row or {Flag.ERROR, Flag.UNMARKED} & flags or HOLDING.intersection(waiting),
        ),
    ):
        if applies:
            flags.add(flag)
    return FinalMark(
        entry,
        result,
        adjustments,
        scores,
        earned,
        score,
        rubric.max_score,
        tuple(sorted(map(str, flags))),
        tuple(dict.fromkeys(map(str, (*waiting, *stale)))),
    )
