"""A student's final mark: the result, then adjustments, then lateness, then any bonus."""

from collections.abc import Mapping

from harness.marks.lateness import counts_days, late_penalty, minutes_late
from harness.model import marks
from harness.model.doubts import flag_for
from harness.model.flags import DECIDABLE, HOLDING, Flag
from harness.model.lateness import DAY, LatePolicy
from harness.model.result import Result
from harness.model.roster import BONUS, TOTAL, WAIVED, ZERO, Adjustment, Entry, FinalMark
from harness.model.rubric import Rubric

# Each lasts until its criteria are decided.
_OF_CRITERIA = {Flag.REVIEW, Flag.UNSETTLED, Flag.ERROR}


def final_mark(
    entry: Entry,
    result: Result | None,
    adjustments: Mapping[str, Adjustment],
    rubric: Rubric,
    has_bad_row: bool,
) -> FinalMark:
    decided = {
        name: decision.score for name, decision in adjustments.items() if decision.score is not None
    }
    numbers = {name: score for name, score in decided.items() if not isinstance(score, str)}
    criteria = result.criteria if result else ()
    scores = {criterion.id: numbers.get(criterion.id, criterion.score) for criterion in criteria}
    earned = max(0, marks.total(scores.values())) if result else None
    flags = {*entry.flags, *(result.flags if result else ())} - _OF_CRITERIA

    minutes, penalty = minutes_late(entry, numbers), 0.0
    policy = LatePolicy(ZERO) if decided.get(Flag.LATE) == ZERO else rubric.late
    flags.update([Flag.LATE] if numbers.get(Flag.LATE) else [])
    is_excused = decided.get(Flag.LATE) == WAIVED or TOTAL in decided or minutes == 0
    if earned and Flag.LATE in flags and not is_excused:
        penalty = late_penalty(policy, earned, rubric.max_score, minutes or DAY)
    score = numbers.get(TOTAL, earned and marks.total([earned, -penalty]))
    bonus = 0 if score is None else numbers.get(BONUS, 0)
    score = None if score is None else max(0, marks.total([score, bonus]))

    doubts = {criterion.id: flag for criterion in criteria if (flag := flag_for(criterion))}
    settled = set(decided)
    # To accept the penalty, or to count the days, settles nothing while there is no policy.
    lacks_policy = not rubric.late.policy and decided.get(Flag.LATE) not in (WAIVED, ZERO)
    if minutes == 0:
        settled.add(Flag.LATE)
    elif lacks_policy:
        settled.discard(Flag.LATE)
    waiting = [name for name in (*sorted(flags & DECIDABLE), *doubts) if name not in settled]
    waiting = [] if TOTAL in decided else waiting
    flags.update(doubts[name] for name in waiting if name in doubts)
    stale = [name for name, decision in adjustments.items() if decision.stale]
    conflicts = [name for name, decision in adjustments.items() if decision.rivals]
    lacks_days = minutes is None and counts_days(rubric, adjustments)
    needs_a_penalty = [Flag.LATE] * (lacks_policy or lacks_days)
    needs_a_mark = [name for name, flag in doubts.items() if flag != Flag.REVIEW]
    in_force = {TOTAL} if TOTAL in decided else decided.keys() - (DECIDABLE - flags)
    holding = [
        *(name for name in waiting if name in (*HOLDING, *needs_a_penalty, *needs_a_mark)),
        *conflicts,
        # A decision about other work still applies, but no one has seen the mark that it gives.
        *(name for name in stale if name in in_force),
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
        tuple(dict.fromkeys(map(str, holding))),
        penalty,
        bonus,
        minutes,
        policy,
    )
