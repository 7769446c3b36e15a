"""Students who have the same fault, and alike work that people have marked differently."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from harness.feedback.final_mark import standing
from harness.model.causes import Cause
from harness.model.result import CriterionResult, Finding, Repair, Status
from harness.model.roster import TOTAL, FinalMark

_BY_HAND = Finding("", kind="marked down by a person")


@dataclass
class FaultGroup:
    criterion: str
    kind: str
    messages: set[str] = field(default_factory=set)
    file: str | None = None  # If the fault is the file's, and not one criterion's.
    students: list[FinalMark] = field(default_factory=list)
    repair: Repair | None = None  # An example of the one edit that puts all of them right.

    @property
    def shared_message(self) -> str:
        """Empty unless all are told the same: one student's may quote their own names."""
        return next(iter(self.messages)) if len(self.messages) == 1 else ""


def kind_of(criterion: CriterionResult) -> str:
    """What sets a criterion's fault or doubt apart; empty if it has none."""
    if criterion.status is Status.PASS or not criterion.findings:
        return ""
    return criterion.findings[0].kind


def repair_of(mark: FinalMark, criterion: str) -> str:
    repair = mark.result and mark.result.repairs.get(criterion)
    return repair.pattern if repair else ""


def _failed(marks: Collection[FinalMark]) -> Iterator[tuple[FinalMark, CriterionResult]]:
    for mark in marks:
        total = mark.adjustments.get(TOTAL)
        if total and isinstance(total.score, int | float) and total.score >= mark.max_score:
            continue
        manual = {criterion.id for criterion in mark.criteria if criterion.is_manual}
        failed = (criterion for criterion in standing(mark) if criterion.status is Status.FAIL)
        yield from ((mark, criterion) for criterion in failed if criterion.id not in manual)


def _commonest_first(groups: Mapping[Any, FaultGroup]) -> list[FaultGroup]:
    return sorted(
        groups.values(), key=lambda group: (-len(group.students), group.criterion, group.kind)
    )


def fault_groups(marks: Collection[FinalMark]) -> list[FaultGroup]:
    """Every finding counts. A missing file is one fault, however many criteria it fails."""
    groups: dict[tuple[str | None, str], FaultGroup] = {}
    for mark, criterion in _failed(marks):
        for finding in criterion.findings or (_BY_HAND,):
            file = finding.file if finding.kind in (Cause.NO_FILE, Cause.UNREAD) else None
            blank = FaultGroup(criterion.id, finding.kind, file=file)
            group = groups.setdefault((file or criterion.id, finding.kind), blank)
            group.messages.add(finding.message)
            group.students += [] if group.students and group.students[-1] is mark else [mark]
    return _commonest_first(groups)


def repair_groups(marks: Collection[FinalMark]) -> list[FaultGroup]:
    groups: dict[tuple[str, str], FaultGroup] = {}
    for mark, criterion in _failed(marks):
        if mark.result and (repair := mark.result.repairs.get(criterion.id)):
            blank = FaultGroup(criterion.id, repair.pattern, repair=repair)
            groups.setdefault((criterion.id, repair.pattern), blank).students.append(mark)
    return _commonest_first(groups)


def uneven_marks(
    marks: Collection[FinalMark], similarity: Mapping[str, Any]
) -> Iterator[tuple[str, str, list[FinalMark]]]:
    """Each criterion, in what way the work is alike, and the students. Someone has decided each."""
    alike: dict[tuple[str, str, object], list[FinalMark]] = {}
    by_upload: dict[str, list[FinalMark]] = {}
    for mark in (mark for mark in marks if mark.result):
        by_upload.setdefault(mark.entry.upload, []).append(mark)
        for criterion in mark.result.criteria if mark.result else ():
            if criterion.status is not Status.PASS and not criterion.is_manual:
                way = repair_of(mark, criterion.id) or kind_of(criterion)
                alike.setdefault((criterion.id, way, criterion.score), []).append(mark)
    by_id = {mark.student.id: mark for mark in marks}
    circles = [("the same upload", circle) for circle in by_upload.values() if circle[1:]]
    circles += [
        ("similar work", [by_id[pair["a"]], by_id[pair["b"]]])
        for pair in similarity["pairs"]
        if pair["score"] >= similarity["threshold"] and {pair["a"], pair["b"]} <= by_id.keys()
        if by_id[pair["a"]].entry.upload != by_id[pair["b"]].entry.upload
    ]
    for number, (way, circle) in enumerate(circles):
        for criterion in circle[0].result.criteria if circle[0].result else ():
            if criterion.is_manual:
                alike[criterion.id, way, number] = [
                    mark for mark in circle if criterion.id in mark.decided
                ]
    for (name, way, _), students in alike.items():
        # One that still waits in the queue has not been marked yet.
        settled = [mark for mark in students if name not in mark.open_items]
        if len({mark.scores.get(name) for mark in settled}) > 1:
            yield name, way, sorted(settled, key=lambda mark: mark.scores.get(name, 0))
