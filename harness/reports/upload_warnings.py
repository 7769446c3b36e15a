"""What a TA must know before uploading, because the LMS itself will say nothing."""

from collections.abc import Iterator

from harness.model.flags import DECIDABLE
from harness.model.messages import counted, listed
from harness.model.roster import EXTENSION, TOTAL
from harness.reports import late_uploads
from harness.runs.gradebook import Gradebook
from harness.uploads.sheets import Sheet
from harness.uploads.tables import read_amount
from harness.uploads.upload import Lms

MAX_NAMED = 200
_WITHOUT_SHEET = {
    Lms.MOODLE: "Without --sheet, late work, drafts and missing students cannot be told, and a "
    "group's id may be taken for a student's: give it for any group work. Existing grades and "
    "comments will be replaced.",
    Lms.CANVAS: "Without --sheet, gradebook.csv makes a new assignment, and leaves out anonymous "
    "uploads. To fill an assignment that Canvas has, give its exported gradebook as --sheet.",
}
_UNTOLD = {
    "status": "The sheet has no status column, so no one is late. Download it again, or name the "
    'column with --sheet-columns "status=...".',
    "maximum": "The sheet gives no maximum grade, so grades are not scaled. Check that the LMS's "
    'is the rubric\'s, or name the column with --sheet-columns "maximum=...".',
    "comment": 'The sheet has no comments column, so comments are left out. Enable "Feedback '
    'comments" in Moodle, or name the column with --sheet-columns "comment=...".',
    "draft": 'Drafts cannot be told. Give the word for one with --sheet-columns "draft=...".',
    "late": "No row's status has your word for late work, so no one is late. If someone should be, "
    'correct the word in --sheet-columns "late=...".',
    "changeable": "Locked grades cannot be told, and Moodle will skip them. Name the column that "
    'says if a grade can be changed with --sheet-columns "changeable=...".',
    "modified": "Moodle cannot read this language's dates, and skips the row of anyone who has a "
    'grade already. Tick "Allow updating records" when you upload.',
}


def upload_warnings(book: Gradebook) -> Iterator[str]:
    yield from late_uploads.warnings(book)
    if book.sheet:
        yield from (_UNTOLD[key] for key in book.sheet.untold)
        yield from _about_grades(book, book.sheet)
        yield from _out_of_step(book, book.sheet)
    else:
        used = {entry.lms for entry in book.roster.entries}
        yield from (text for lms, text in _WITHOUT_SHEET.items() if lms in used)
        ready = (
            mark
            for mark in book.marks.values()
            if mark.entry.lms == Lms.MOODLE and mark.is_uploadable
        )
        yield from _about_zeros([mark.student.id for mark in ready if mark.score == 0])
    absent = [mark for mark in book.marks.values() if not mark.result and mark.score is None]
    if unused := [mark.student.id for mark in absent if mark.decided - DECIDABLE - {EXTENSION}]:
        yield (
            f"There is no upload from {listed(unused)}, so their criteria cannot be adjusted. "
            f'Set a "{TOTAL}" instead.'
        )


def _about_grades(book: Gradebook, sheet: Sheet) -> Iterator[str]:
    sent = (mark for mark in book.marks.values() if late_uploads.may_go(mark, book.rubric.late))
    scores = {mark.student.id: mark.score or 0 for mark in sent}
    ready = [listing for who, listing in sheet.listings.items() if who in scores]
    most = book.rubric.max_score
    if locked := [listing.student.id for listing in ready if listing.locked]:
        kind = "locked" if sheet.lms is Lms.MOODLE else "excused"
        kept = counted(len(locked), f"{kind} grade")
        yield f"{sheet.lms} will keep {kept} unchanged: {listed(locked)}."
    grades = {
        listing.student.id: listing.scaled(book.marks[listing.student.id])
        for listing in ready
        if not listing.locked
    }
    if sheet.lms is Lms.MOODLE:
        yield from _about_zeros([who for who, grade in grades.items() if grade == 0])
    if over := [listing.student.id for listing in ready if scores[listing.student.id] > most]:
        keeps = (
            "Moodle refuses that, so they are uploaded as"
            if sheet.lms is Lms.MOODLE
            else "Check that Canvas allows more than"
        )
        yield f"A bonus takes {listed(over)} over the maximum. {keeps} full marks."
    old = {who: sheet.listings[who].row[sheet.columns["grade"]] for who in grades}
    if replaced := [
        f"{who} ({was})" for who, was in old.items() if read_amount(was) not in (None, grades[who])
    ]:
        names = listed(replaced, MAX_NAMED)
        yield f"The upload replaces the grade that {sheet.lms} has for {names}."
    if said := [who for who in grades if sheet.listings[who].row[sheet.columns.get("comment")]]:
        yield f"The upload replaces the comment that {sheet.lms} has for {listed(said, MAX_NAMED)}."
    if other := next(
        (listing.maximum for listing in ready if listing.maximum and listing.maximum != most), None
    ):
        yield (
            f"The sheet's maximum is {other:g} and the rubric's is {most}, so the uploaded "
            "grades are scaled."
        )


def _about_zeros(students: list[str]) -> Iterator[str]:
    if students:
        yield (
            "Moodle 5.3 skips a grade of 0 on import. After the upload, type the 0 into its "
            f"grading table for {listed(students, MAX_NAMED)}."
        )


def _out_of_step(book: Gradebook, sheet: Sheet) -> Iterator[str]:
    """The sheet and the files are downloaded apart, and a student can upload in between."""
    disagreeing = [
        entry
        for entry in book.roster.entries
        if (listing := sheet.listings.get(entry.student.id))
        and entry.lms != Lms.CLASSROOM  # Nothing is handed in to the sheet's LMS.
        and listing.has_work not in (None, bool(entry.upload))
    ]
    if unlisted := [entry.student.id for entry in disagreeing if entry.upload]:
        yield (
            f'The sheet says "No submission" for {listed(unlisted)}, who uploaded files, perhaps '
            "late. Download the sheet again."
        )
    if absent := [entry.student.id for entry in disagreeing if not entry.upload]:
        yield (
            f'The sheet says "Submitted" for {listed(absent)}, but the download has no files of '
            "theirs. Download the submissions again, with no group filter."
        )
