"""From what was found to marks. Grading and reweighting both come here, so they cannot differ."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from harness.feedback.dialogues import FORM_TITLE
from harness.model import marks
from harness.model.result import AspectResult, Basis, CriterionResult, Result, Status
from harness.model.rubric import Rubric

SMALLEST_MARK = 0.01
Bases = Sequence[Sequence[Any] | None]  # Each criterion's `Basis`, as JSON keeps it.


def with_marks(found: CriterionResult, basis: Basis, rubric: Rubric) -> CriterionResult:
    """Whatever numbers `found` has are replaced."""
    worth, cost = rubric.marks.get(found.id, 0), rubric.deductions.get(found.id)
    aspects: tuple[AspectResult, ...] = ()
    if basis.parts:
        weights, earned, hoped = zip(*basis.parts, strict=True)
        shares = marks.split(worth, weights)
        scores = [
            share if is_earned else 0 for share, is_earned in zip(shares, earned, strict=True)
        ]
        aspects = tuple(
            AspectResult(aspect.title, aspect.status, score, share, aspect.cases)
            for aspect, score, share in zip(found.aspects, scores, shares, strict=False)
        )
        is_broken = cost is not None and found.status is Status.FAIL
        score = -(cost or 0) if is_broken else marks.total(scores)
        if basis.form_share and is_broken and all(earned):
            score = -max(SMALLEST_MARK, marks.tidy(min(1, basis.form_share) * (cost or 0)))
        elif basis.form_share and worth:
            loss = min(score, max(SMALLEST_MARK, marks.tidy(min(1, basis.form_share) * score)))
            aspects += (AspectResult(FORM_TITLE, Status.FAIL, -loss, 0),) * bool(loss)
            score = marks.total([score, -loss])
        likeliest = marks.total([score, *compress(shares, hoped)])
        if cost is not None and basis.is_likely_broken:
            likeliest = -cost
    else:
        loss = min(1, max(0, basis.lost)) * (worth if cost is None else cost)
        loss = loss if basis.at_most is None else min(loss, basis.at_most)
        likeliest = score = 0 if found.status is Status.BLOCKED else marks.total([worth, -loss])
    marked = replace(
        found,
        score=score,
        max_score=worth,
        aspects=aspects,
        likeliest=likeliest if found.is_unsettled else None,
        basis=basis,
    )
    return with_floor(marked, basis.kept_share) if basis.kept_share else marked


def with_floor(criterion: CriterionResult, share: float) -> CriterionResult:
    """For one that a single verified edit puts right."""
    basis = criterion.basis
    criterion = replace(criterion, basis=basis and basis._replace(kept_share=share))
    floor = marks.tidy(min(1, share) * criterion.max_score)
    if not floor or floor <= criterion.score:
        return criterion
    title = f"It is one small change from right, so it keeps {floor} of its marks."
    given_back = AspectResult(title, Status.PASS, marks.total([floor, -criterion.score]), 0)
    return replace(criterion, score=floor, aspects=(*criterion.aspects, given_back))


def resting_on(criterion: CriterionResult, others: Iterable[str]) -> CriterionResult:
    basis = criterion.basis
    if basis and others:
        return replace(criterion, basis=basis._replace(rests_on=sorted({*basis.rests_on, *others})))
    return criterion


def bases_of(result: Result) -> Bases:
    return [criterion.basis for criterion in result.criteria]


def reweighted(
    result: Result, bases: Bases, changed: Collection[str], rubric: Rubric
) -> Result | None:
    """What grading would give with the `changed` weights. None if only grading can tell."""
    criteria = []
    for old, stored in zip(result.criteria, bases, strict=True):
        basis = stored and Basis(*stored)
        if not basis or any(name in changed for name in basis.rests_on):
            return None
        new = with_marks(old, basis, rubric) if old.id in changed else old
        # Whether a file that Python refuses has cost anything decides if the grade is held.
        if result.refusals and (new.score < new.max_score) != (old.score < old.max_score):
            return None
        criteria.append(new)
    return replace(result, criteria=tuple(criteria))
