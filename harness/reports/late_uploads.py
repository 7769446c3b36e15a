"""Canvas and Moodle can take a late penalty from whatever is uploaded, and no sheet says if so."""

from collections.abc import Iterator

from harness.model.flags import Flag
from harness.model.lateness import LatePolicy
from harness.model.messages import counted, listed
from harness.model.roster import TOTAL, FinalMark
from harness.runs.gradebook import Gradebook
from harness.uploads.upload import Lms

MAX_NAMED = 20


def may_go(mark: FinalMark, late: LatePolicy) -> bool:
    """Whether it is final, and cannot lose marks for lateness a second time."""
    return mark.is_uploadable and not (_is_in_doubt(mark, late) and _has_paid(mark))


def _is_in_doubt(mark: FinalMark, late: LatePolicy) -> bool:
    is_agreed = late.lms_penalty_off or late.policy == "ignore"
    return Flag.LATE in mark.flags and bool(mark.score) and not is_agreed


def _has_paid(mark: FinalMark) -> bool:
    """A total that a person lowered, or a bonus below 0, may well be their own penalty."""
    is_lowered = TOTAL in mark.decided and (mark.score or 0) - mark.bonus < (mark.earned or 0)
    return mark.lost_to_lateness or is_lowered or mark.bonus < 0


def _doubted(book: Gradebook) -> Iterator[tuple[Lms, list[FinalMark]]]:
    for lms in (Lms.MOODLE, Lms.CANVAS):
        doubted = [
            mark
            for mark in book.marks.values()
            if lms == (book.sheet.lms if book.sheet else mark.entry.lms)
            if mark.is_uploadable and _is_in_doubt(mark, book.rubric.late)
        ]
        yield lms, doubted


def left_out(book: Gradebook) -> Iterator[str]:
    for lms, doubted in _doubted(book):
        if left := [mark.student.id for mark in doubted if _has_paid(mark)]:
            yield (
                f"The upload leaves out {counted(len(left), 'late grade')} "
                f"({listed(left, MAX_NAMED)}), because {lms} may take a late penalty of its own "
                f"as well. If that is off in {lms}, write `lms_penalty_off = true` under `[late]` "
                'in a rubric file; to leave lateness to it, write `policy = "ignore"`. Then run '
                "`solgrade grade` again with --rubric."
            )


def warnings(book: Gradebook) -> Iterator[str]:
    yield from left_out(book)
    for lms, doubted in _doubted(book):
        if excused := [mark.student.id for mark in doubted if not _has_paid(mark)]:
            yield (
                f"Lateness costs {listed(excused, MAX_NAMED)} nothing here. If {lms} has a late "
                "penalty of its own, excuse them there too."
            )
