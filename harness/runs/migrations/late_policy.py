"""The late policy of a run from before there could be none."""

from dataclasses import replace

from harness.model.rubric import Rubric


def without_default_zero(stored: Rubric, unedited: Rubric, current: Rubric) -> Rubric:
    """Runs once stored the policy "zero" where no one had set any. It must not hide an author's."""
    if stored.late.policy == "zero" and not unedited.late.policy and current.late.policy:
        return replace(stored, late=stored.late._replace(policy=""))
    return stored
