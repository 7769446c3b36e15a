"""Which assignment this harness grades. To grade another, change the imports here."""

from harness.model.assignment import Assignment
from harness.solitaire.course import (
    BUNDLED_DATA,
    HANDOUT,
    PROVIDED,
    SOLUTION_PARTS,
    STARTER_NAMES,
    TITLE,
    WRITTEN,
    default_rubric,
)
from harness.solitaire.resources import resource, resource_names

__all__ = [
    "BUNDLED_DATA",
    "FOLDER",
    "HANDOUT",
    "PROVIDED",
    "SOLUTION_PARTS",
    "STARTER_NAMES",
    "TITLE",
    "WRITTEN",
    "default_rubric",
    "load_assignment",
    "resource",
    "resource_names",
]

FOLDER = "solitaire"


def load_assignment(with_solution: bool) -> Assignment:
    """Imported late: the cases take time to build, and the kit has no solution to import."""
    from harness.solitaire.assignment import assignment

    if not with_solution:
        return assignment(None)
    from harness.solitaire.solution import solution

    return assignment(solution())
