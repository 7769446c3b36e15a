"""Noting whose marks an author's judge looks at, since its verdict then depends on the weights."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from harness.model.evidence import Evidence
from harness.model.result import AspectResult, CriterionResult
from harness.model.rubric import Rubric

_MARKS = frozenset({"score", "max_score", "likeliest", "marks", "deductions"})


class _Watched:
    _read: set[str] | None = None  # None in a copy, whose making has already read everything.
    _about: Iterable[str] = ()

    def __getattribute__(self, name: str) -> Any:
        if name in _MARKS and self._read is not None:
            self._read.update(self._about)
        return super().__getattribute__(name)


class _Criterion(_Watched, CriterionResult):
    pass


class _Aspect(_Watched, AspectResult):
    pass


class _Rubric(_Watched, Rubric):
    pass


_Kind = TypeVar("_Kind", bound=_Watched)


def watched(evidence: Evidence, read: set[str]) -> Evidence:
    """The same evidence, which adds to `read` as it is used."""

    def copy(kind: type[_Kind], record: object, about: Iterable[str], **changes: Any) -> _Kind:
        made = object.__new__(kind)
        vars(made).update(vars(record), _read=read, _about=about, **changes)
        return made

    results = {
        name: copy(
            _Criterion,
            criterion,
            [name],
            aspects=tuple(copy(_Aspect, aspect, [name]) for aspect in criterion.aspects),
        )
        for name, criterion in evidence.results.items()
    }
    rubric = copy(_Rubric, evidence.rubric, evidence.rubric.criterion_ids)
    return replace(evidence, results=results, rubric=rubric)
