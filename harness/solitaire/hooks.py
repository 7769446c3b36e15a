"""What Rigged Solitaire needs beyond its cases: one of each hook. Most assignments need none."""

from collections.abc import Callable
from itertools import compress
from typing import Any

from harness.authoring import Difference, Evidence, Finding, StudentCode, Verdict, hook, judge

from . import watched_run  # noqa: F401  (Loaded once with the hooks, and not for each case.)
from .attributes import described
from .class_choices import prepare_classes
from .free_choices import keeping_free_choices
from .hints import with_hints
from .insertion_sort import judge_sort
from .own_counts import miscounts


@hook
def describe(code: StudentCode, value: Any) -> dict[str, Any] | None:
    """Compare a pile by its cards, bottom first, whichever end the student made its top."""
    parts = described(code, value)
    if parts and "tops" in code.memo and any(tops := code.memo["tops"]):
        code.note(*compress(tops._fields, tops))
    return parts | {"miscounted": miscounts(code, value)} if parts and "deck" in parts else parts


@hook
def prepare(code: StudentCode) -> None:
    """Before any case runs, allow for what the handout leaves free in a class."""
    prepare_classes(code)


@hook
def stand_in(code: StudentCode, member: str, model: Callable[..., Any]) -> Callable[..., Any]:
    """When the reference's method replaces a faulty one, it must still suit the student's rest."""
    return keeping_free_choices(code, member, model)


@hook
def explain(difference: Difference, finding: Finding) -> Finding:
    """Name the common mistake that a wrong answer points to."""
    return with_hints(difference, finding)


@judge("rules.insertion_sort")
def insertion_sort(evidence: Evidence) -> Verdict:
    """Every sort gives the same answer, so no case can tell this. An experiment watches it."""
    return judge_sort(evidence)
