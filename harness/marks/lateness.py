"""How late work is, and what it loses."""

import math
from collections.abc import Mapping

from harness.model import marks
from harness.model.flags import Flag
from harness.model.lateness import DAY, LatePolicy
from harness.model.roster import EXTENSION, Adjustment, Entry
from harness.model.rubric import Rubric


def minutes_late(entry: Entry, numbers: Mapping[str, float]) -> float | None:
    """Past any extension. A TA's count of days overrules the LMS's; None if neither gives one."""
    minutes = numbers[Flag.LATE] * DAY if Flag.LATE in numbers else entry.minutes_late
    return minutes and max(0, minutes - numbers.get(EXTENSION, 0) * DAY)


def counts_days(rubric: Rubric, adjustments: Mapping[str, Adjustment]) -> bool:
    """Whether it matters how late the work is."""
    has_extension = EXTENSION in adjustments and bool(adjustments[EXTENSION].score)
    return rubric.late.policy == "per_day" or (has_extension and rubric.late.policy != "ignore")


def late_penalty(late: LatePolicy, earned: float, most: float, minutes: float) -> float:
    if late.policy != "per_day":
        return min(earned, {"zero": earned, "deduct": late.deduction}.get(late.policy, 0))
    days_begun = max(0, math.ceil((minutes - late.grace_minutes) / DAY))
    if 0 < late.cutoff_days < days_begun:
        return earned
    return min(earned, marks.tidy(days_begun * late.percent * most / 100))
