"""A student's final mark: the result, then adjustments, then lateness, then any bonus."""

from collections.abc import Mapping

from harness.model import marks
from harness.model.flags import DECIDABLE, HOLDING, Flag
from harness.model.lateness import DAY
from harness.model.result import Result, Status
from harness.model.roster import BONUS, EXTENSION, TOTAL, WAIVED, Adjustment, Entry, FinalMark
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

    minutes, penalty = _minutes_late(entry, numbers), 0.0
    flags.update([Flag.LATE] if numbers.get(Flag.LATE) else [])
    is_excused = decided.get(Flag.LATE) == WAIVED or TOTAL in decided or minutes == 0
    if earned and Flag.LATE in flags and not is_excused:
        penalty = rubric.late.penalty(earned, rubric.max_score, minutes or DAY)
    score = numbers.get(TOTAL, earned and marks.total([earned, -penalty]))
    bonus = 0 if score is None else numbers.get(BONUS, 0)
    score = None if score is None else max(0, marks.total([score, bonus]))

    doubts = {
        one.id: _DOUBTS.get(one.status, Flag.REVIEW)
        for one in criteria
        if one.status in _DOUBTS or one.has_doubted_part
    }
    doubts |= {one.id: Flag.UNMARKED for one in criteria if one.is_manual}
    settled = {*decided, *([Flag.LATE] if minutes == 0 else [])}
    waiting = [name for name in (*sorted(flags & DECIDABLE), *doubts) if name not in settled]
    waiting = [] if TOTAL in decided else waiting
    flags.update(doubts[name] for name in waiting if name in doubts)
    stale = [name for name, one in adjustments.items() if one.stale]
    conflicts = [name for name, one in adjustments.items() if one.rivals]
    needs_days = [Flag.LATE] * (minutes is None and counts_days(rubric, adjustments))
    needs_a_mark = [name for name, flag in doubts.items() if flag != Flag.REVIEW]
    holding = [
        *(name for name in waiting if name in (*HOLDING, *needs_days, *needs_a_mark)),
        *conflicts,
        *(x for x in stale if x == TOTAL and x in decided and not adjustments[x].had_upload),
        *[Flag.BAD_ADJUSTMENT] * has_bad_row,
    ]
    reasons = {
        Flag.ADJUSTED: decided,
        Flag.UPLOAD_CHANGED: stale,
        Flag.BAD_ADJUSTMENT: has_bad_row,
        Flag.CONFLICT: conflicts,
        Flag.HELD: holding,
    }
    flags.update(flag for flag, reason in reasons.items() if reason)
    return FinalMark(
        entry,
        result,
        adjustments,
        scores,
        earned,
        score,
        rubric.max_score,
        tuple(sorted(map(str, flags))),
        tuple(dict.fromkeys(map(str, (*waiting, *stale, *holding)))),
        tuple(map(str, holding)),
        penalty,
        bonus,
    )


def _minutes_late(entry: Entry, numbers: Mapping[str, float]) -> float | None:
    """Past any extension. A TA's count of days overrules the LMS's; None if neither gives one."""
    minutes = numbers[Flag.LATE] * DAY if Flag.LATE in numbers else entry.minutes_late
    return minutes and max(0, minutes - numbers.get(EXTENSION, 0) * DAY)


def counts_days(rubric: Rubric, adjustments: Mapping[str, Adjustment]) -> bool:
    """Whether it matters how late the work is."""
    has_extension = EXTENSION in adjustments and bool(adjustments[EXTENSION].score)
    return rubric.late.policy == "per_day" or (has_extension and rubric.late.policy != "ignore")
