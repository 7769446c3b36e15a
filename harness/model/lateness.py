"""The late policy, as a rubric sets it."""

import math
from typing import Annotated, NamedTuple

from harness.model.messages import counted, did_you_mean
from harness.model.setting_types import Form, Mark, Switch

POLICIES = ("zero", "deduct", "per_day", "ignore")
DAY = 24 * 60
HOW_TO_SET = (
    'To set a policy, write `policy = "zero"` (or "ignore", "deduct" or "per_day") under `[late]` '
    "in a rubric file, and run `solgrade grade` again with `--rubric`."
)
_USED = {"deduct": ("deduction",), "per_day": ("percent", "grace_minutes", "cutoff_days")}
_OUTCOMES = {"": "is held", "zero": "gets 0", "ignore": "loses nothing"}


def _unknown(policy: str) -> str:
    problem = f"the late policy {policy!r} is not one of {', '.join(POLICIES)}."
    return "" if policy in POLICIES else problem + did_you_mean(policy, POLICIES)


Policy = Annotated[str, Form(f"one of {', '.join(POLICIES)}, in quotes", objection=_unknown)]


class LatePolicy(NamedTuple):
    """The settings under [late]. A `cutoff_days` of 0 is none."""

    policy: Policy = ""  # Until someone sets one, late work is held.
    deduction: Mark = 0
    percent: Mark = 0
    grace_minutes: Mark = 0
    cutoff_days: Mark = 0
    lms_penalty_off: Switch = False  # Someone has seen that the LMS takes none of its own.

    @property
    def warnings(self) -> list[str]:
        used = _USED.get(self.policy, ())
        outcome = _OUTCOMES.get(self.policy, f"is judged by {used[0] if used else ''}")
        cause = f'the policy is "{self.policy}"' if self.policy else "no policy is set"
        said = [
            f"[late] {name} = {value} does nothing, because {cause}: late "
            f'work {outcome}. To use it, write policy = "{policy}".'
            for policy, names in _USED.items()
            for name in names
            if (value := getattr(self, name)) and name not in used
        ]
        if used and not getattr(self, used[0]):
            unless = " before the cutoff" if self.cutoff_days and self.policy == "per_day" else ""
            said.append(
                f'[late] policy = "{self.policy}" has no {used[0]}, so late work loses nothing'
                f"{unless}. Add a line such as {used[0]} = 10."
            )
        return said


def in_words(minutes: float) -> str:
    """ "2 days 3 hours"."""
    days, rest = divmod(math.ceil(minutes), DAY)
    parts = zip((days, *divmod(rest, 60)), ("day", "hour", "minute"), strict=True)
    return " ".join([counted(number, unit) for number, unit in parts if number][:2]) or "0 minutes"
