"""The reference and its grafts. The students' kit leaves this module out."""

from harness.model.assignment import Solution
from harness.solitaire.handout import LIBRARY, PROGRAM
from harness.solitaire.probes.grafts import MANNERS, graft
from harness.solitaire.resources import resource


def solution() -> Solution:
    return Solution(
        {name: resource(f"reference/{name}") for name in (LIBRARY, PROGRAM)}, graft, MANNERS
    )
