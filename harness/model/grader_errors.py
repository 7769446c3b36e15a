"""What is kept of a bug of ours, when grading goes on without what it broke."""

import traceback
from pathlib import PurePath


def cause_of(error: Exception) -> str:
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {PurePath(where.filename).name}, line {where.lineno}"
