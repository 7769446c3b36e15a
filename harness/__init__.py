"""A grader for Python assignments that have a model answer.

`__all__`, `harness.authoring`, the `solgrade` commands and the file formats are public. All else
may change.
"""

import os
from typing import Any

from harness.model.messages import InputError
from harness.version import VERSION as __version__

__all__ = ["InputError", "__version__", "check"]


def check(
    path: str | os.PathLike[str],
    *,
    assignment: str | os.PathLike[str] | None = None,
    rubric: str | os.PathLike[str] | None = None,
    starter: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Grade one submission, and return what `solgrade check --json` prints."""
    from pathlib import Path

    from harness.assignment.loader import load_assignment
    from harness.grading.grader import Grader
    from harness.uploads.downloads import read_submission

    loaded = load_assignment(
        *(Path(file) if file else None for file in (assignment, rubric, starter))
    )
    submission = read_submission([Path(path)], loaded.handout)
    with Grader(loaded) as grader:
        return grader.grade(submission).to_dict()
