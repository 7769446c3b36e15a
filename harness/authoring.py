"""What an assignment's cases.py and hooks.py import. Every name in `__all__` is public.

docs/reference/cases.md describes the names that cases use, and docs/reference/hooks.md the rest.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from harness.feedback.diffs import line_diff
from harness.model.cases import CASE_MARK, MAX_CASES, Comparison, Declaration
from harness.model.evidence import Evidence, Verdict
from harness.model.hooks import HOOK_MARK
from harness.model.mismatch import ListCode, Mismatch
from harness.model.result import Finding
from harness.sandbox.worker.code import StudentCode
from harness.sandbox.worker.looking import (
    figures,
    given,
    look,
    make_calls,
    raises,
    student_code,
    unchanged,
)
from harness.sandbox.worker.programs import run
from harness.values.kinds.chains import Chain
from harness.values.kinds.objects import Instance

__all__ = [
    "Chain",
    "Comparison",
    "Difference",
    "Evidence",
    "Finding",
    "Instance",
    "ListCode",
    "StudentCode",
    "Verdict",
    "case",
    "figures",
    "given",
    "hook",
    "judge",
    "line_diff",
    "look",
    "make_calls",
    "raises",
    "run",
    "student_code",
    "unchanged",
]

Difference = Mismatch  # Its name in an `explain` hook.
_Function = TypeVar("_Function", bound=Callable[..., Any])


def case(
    criterion: str,
    weight: int = 1,
    each: Iterable[Any] | None = None,
    *,
    view: Callable[[Any], Any] | None = None,
    compare: Callable[[Sequence[Comparison]], Sequence[Finding]] | None = None,
    hidden: bool | Iterable[Any] = False,
) -> Callable[[_Function], _Function]:
    """Make a function one aspect of a criterion. Its docstring is what the student reads.

    It is called once with each value of `each`. `view` picks the part of every value that counts.
    `compare` replaces the comparison altogether, and returns no findings for a pass. `hidden=True`
    keeps the aspect out of the kit, and `hidden=[...]` adds values to `each` that the kit lacks.
    """
    if not isinstance(criterion, str):
        raise TypeError('@case needs its criterion in quotes, as in @case("average")')
    # It may never end, and one value too many is enough for the loader to refuse it.
    values = None if each is None else list(islice(each, MAX_CASES + 1))
    if values and isinstance(each, set | frozenset):
        values.sort(key=repr)
    more = hidden if isinstance(hidden, bool) else list(islice(hidden, MAX_CASES))

    def declare(function: _Function) -> _Function:
        declaration = Declaration(criterion, weight, values, view, compare, more)
        setattr(function, CASE_MARK, [declaration, *getattr(function, CASE_MARK, ())])
        return function

    return declare


def hook(function: _Function) -> _Function:
    """Mark `describe`, `prepare`, `stand_in` or `explain` in hooks.py."""
    setattr(function, HOOK_MARK, "")
    return function


def judge(criterion: str) -> Callable[[_Function], _Function]:
    """Mark a function in hooks.py that gives a criterion its `Verdict`, from the `Evidence`."""
    if not isinstance(criterion, str) or not criterion:
        raise TypeError('@judge needs its criterion in quotes, as in @judge("rules.recursion")')

    def mark(function: _Function) -> _Function:
        setattr(function, HOOK_MARK, criterion)
        return function

    return mark
