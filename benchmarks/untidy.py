"""Beginners' solutions with several faults each, against labels that were written before grading.

python -m benchmarks.untidy
"""

import argparse
import json

from harness.assignment.loader import Assignment
from harness.batch.pool import all_cores
from harness.batch.results import grade_all
from harness.grading.grader import checked
from harness.model.result import Result, Status
from tests.support.programs import SOLITAIRE
from tests.support.untidy import UNTIDY, behaviour_lost


def blocked_marks(result: Result) -> float:
    return sum(
        aspect.max_score
        for criterion in result.criteria
        if criterion.status is Status.BLOCKED or criterion.waits_for
        for aspect in criterion.aspects
        if aspect.status is Status.BLOCKED
    )


def graded(assignment: Assignment) -> dict[str, Result]:
    uploads = (program.submission(name) for name, (program, _) in UNTIDY.items())
    every = grade_all(assignment, uploads, all_cores())
    return {
        outcome.student_id: Result.from_dict(json.loads(outcome.result_json)) for outcome in every
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    final, at_home = graded(checked(SOLITAIRE)), graded(SOLITAIRE.for_students())
    agreeing = doubted = differing = 0
    for name, (_, labelled) in UNTIDY.items():
        result, lost = final[name], behaviour_lost(final[name])
        review = [
            criterion.id
            for criterion in result.criteria
            if criterion.status is Status.REVIEW and criterion.aspects
        ]
        agreeing += lost == labelled
        doubted += bool(review)
        if lost != labelled or review:
            extra, missed = sorted(lost - labelled), sorted(labelled - lost)
            print(f"{name}: also lost {extra}, kept {missed}, review {review}")
        for ours, kit in zip(result.criteria, at_home[name].criteria, strict=True):
            is_open = kit.status is Status.BLOCKED or any(
                a.status is Status.BLOCKED for a in kit.aspects
            )
            if kit.score > ours.score or (kit.score < ours.score and not is_open):
                differing += 1
                print(f"{name}: the kit gives {kit.id} {kit.score}, and grading {ours.score}")
    blocked = sum(map(blocked_marks, at_home.values())) / sum("/" in name for name in UNTIDY)
    print(f"{agreeing} of {len(UNTIDY)} lose just what their labels say; {doubted} have a review")
    print(
        f"the kit blocks {blocked:.1f} marks of a faulty one, and differs on {differing} criteria"
    )


if __name__ == "__main__":
    main()
