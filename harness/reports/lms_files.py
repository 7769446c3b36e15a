"""The files that go back to the LMS, and the steps that upload them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from harness.model.messages import listed
from harness.model.roster import FinalMark
from harness.reports.canvas_files import bare_gradebook, filled_gradebook, new_column
from harness.reports.late_uploads import may_go
from harness.reports.moodle_files import bare_worksheet, feedback_zip, filled_worksheet, recipients
from harness.reports.moodle_groups import addressed
from harness.reports.upload_warnings import MAX_NAMED, upload_warnings
from harness.runs.gradebook import Gradebook
from harness.uploads.upload import Lms


@dataclass(frozen=True)
class Step:
    text: str
    file: Path

    def __str__(self) -> str:
        return f"{self.text} The file is {self.file}"


@dataclass
class LmsFiles:
    files: dict[str, bytes | str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def lms_files(book: Gradebook, page_of: Callable[[FinalMark], bytes]) -> LmsFiles:
    sheet = book.sheet
    uploads = LmsFiles(warnings=list(upload_warnings(book)))
    used = {sheet.lms} if sheet else {entry.lms for entry in book.roster.entries}
    folder = book.run.path / "upload"
    if Lms.MOODLE in used:
        ready = _ready(book, Lms.MOODLE)
        pages, unsent = recipients(book, ready)
        worksheet = filled_worksheet(sheet, ready) if sheet else bare_worksheet(ready)
        uploads.files["worksheet.csv"] = worksheet
        copies, at_risk, unfiled = addressed(book, pages)
        uploads.files["feedback.zip"] = feedback_zip(copies, page_of)
        uploads.steps += [
            Step(
                'First "Upload grading worksheet". If you have graded or uploaded since '
                'downloading the sheet, tick "Allow updating records".',
                folder / "worksheet.csv",
            ),
            Step(
                'Then "Upload multiple feedback files in a zip". In the other order, Moodle '
                "silently skips the grades.",
                folder / "feedback.zip",
            ),
        ]
        if unsent:
            uploads.warnings.append(
                f"feedback.zip has no page for {listed(unsent)}: Moodle needs a group's id, and "
                "one page that is right for all its members. Each student's own is in feedback/."
            )
        if unfiled:
            uploads.warnings.append(
                f"feedback.zip has no page for {listed(unfiled, most=MAX_NAMED)}: in group work, "
                "Moodle could take the id for someone else's. Attach each student's own by hand, "
                "from feedback/."
            )
        if at_risk:
            uploads.warnings.append(
                f"Some versions of Moodle will skip the page of {listed(at_risk)}: the id that "
                "they go by could be someone else's, so it is not used. Check after the upload. "
                "Each student's own page is in feedback/."
            )
    if Lms.CANVAS in used:
        ready = _ready(book, Lms.CANVAS)
        gradebook = filled_gradebook(sheet, ready) if sheet else bare_gradebook(book, ready)
        uploads.files["gradebook.csv"] = gradebook
        column = sheet.grade_heading if sheet else new_column(book)
        step = f'In Canvas, choose Grades, then Import. It fills the column "{column}".'
        uploads.steps.append(Step(step, folder / "gradebook.csv"))
    return uploads


def _ready(book: Gradebook, lms: Lms) -> list[FinalMark]:
    ready = [mark for mark in book.marks.values() if may_go(mark, book.rubric.late)]
    if not book.sheet:
        return [mark for mark in ready if mark.entry.lms == lms and mark.student.id.isdecimal()]
    # Moodle keeps a locked grade by itself, but Canvas would overwrite an excused one.
    known = {
        key
        for key, listing in book.sheet.listings.items()
        if lms is Lms.MOODLE or not listing.locked
    }
    return [mark for mark in ready if mark.student.id in known]
