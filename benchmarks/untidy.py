"""Beginners' solutions with several faults each, against labels that were written before grading.

python -m benchmarks.untidy
"""

from harness.judge.grader import Grader
from harness.model.result import Result, Status
from tests.support.programs import SOLITAIRE
from tests.support.untidy import UNTIDY, behaviour_lost


def blocked_marks(result: Result) -> float:
    return sum(
        aspect.max_score
        for one in result.criteria
        if one.status is Status.BLOCKED or one.waits_for
        for aspect in one.aspects
        if aspect.status is Status.BLOCKED
    )


def main() -> None:
    agreeing, doubted, blocked = 0, 0, 0.0
    with Grader(SOLITAIRE) as grader, Grader(SOLITAIRE.for_students()) as kit:
        for name, (program, labelled) in UNTIDY.items():
            result = grader.grade(program.submission())
            lost = behaviour_lost(result)
            review = {
                one.id for one in result.criteria if one.status is Status.REVIEW and one.aspects
            }
            agreeing += lost == labelled
            doubted += bool(review)
            if lost != labelled or review:
                extra, missed = sorted(lost - labelled), sorted(labelled - lost)
                print(f"{name}: also lost {extra}, kept {missed}, review {sorted(review)}")
            blocked += blocked_marks(kit.grade(program.submission()))
    print(f"{agreeing} of {len(UNTIDY)} lose just what their labels say; {doubted} have a review")
    print(f"the kit blocks {blocked / len(UNTIDY):.1f} marks on average")


if __name__ == "__main__":
    main()
