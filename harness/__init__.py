"""A grader for Rigged Solitaire.

`__all__`, the `solgrade` commands and the file formats are public. All else may change.
"""

import os
from typing import Any

from harness.model.errors import InputError
from harness.version import VERSION as __version__

__all__ = ["InputError", "__version__", "check"]


def check(
    path: str | os.PathLike[str],
    *,
    rubric: str | os.PathLike[str] | None = None,
    starter: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Grade one submission, and return what `solgrade check --json` prints."""
    from pathlib import Path

    from harness.intake.single import read_submission
    from harness.wiring.course import HANDOUT
    from harness.wiring.settings import load_settings

    settings = load_settings(Path(rubric) if rubric else None, Path(starter) if starter else None)
    with settings.grader() as grader:
        return grader.grade(read_submission([Path(path)], HANDOUT)).to_dict()
