"""The flags that a result or a final mark can carry."""

from enum import StrEnum


class Flag(StrEnum):
    # From intake.
    EMPTY = "empty"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"
    RIVAL_COPIES = "rival-copies"
    # From grading.
    MISSING_FILE = "missing-file"
    WRONG_FILE = "wrong-file"
    PRIES = "pries"
    RENAMED = "renamed"
    SPELLED_OUT = "spelled-out"
    DOES_NOT_RUN = "does-not-run"
    REVIEW = "review"
    UNSETTLED = "unsettled"
    ERROR = "error"
    # From the LMS.
    LATE = "late"
    DRAFT = "draft"
    MISSING = "missing"
    NOT_IN_SHEET = "not-in-sheet"
    # From adjustments.
    UNMARKED = "unmarked"
    ADJUSTED = "adjusted"
    UPLOAD_CHANGED = "upload-changed"
    BAD_ADJUSTMENT = "bad-adjustment"
    CONFLICT = "conflict"
    HELD = "held"


# What was graded may not be the student's work, or not all of it.
UNSOUND_UPLOAD = frozenset(
    {Flag.EMPTY, Flag.UNREADABLE, Flag.TOO_LARGE, Flag.RIVAL_COPIES, Flag.WRONG_FILE, Flag.RENAMED}
    | {Flag.DOES_NOT_RUN, Flag.SPELLED_OUT}
)
# The grade stays out of the LMS's upload files until a person has decided.
HOLDING = UNSOUND_UPLOAD | {Flag.DRAFT}
FROM_LMS = frozenset({Flag.LATE, Flag.DRAFT, Flag.MISSING, Flag.NOT_IN_SHEET})
# A person can settle these with a row of their own in adjustments.csv.
DECIDABLE = HOLDING | FROM_LMS | {Flag.MISSING_FILE, Flag.PRIES}

MEANINGS: dict[str, str] = {
    Flag.EMPTY: "Nothing was uploaded but litter, or nothing at all.",
    Flag.UNREADABLE: "A file of the upload, or most of its code, could not be read or run.",
    Flag.TOO_LARGE: "The upload, or a file that may be its code, is past a limit and was not read.",
    Flag.RIVAL_COPIES: "There are differing copies of a file.",
    Flag.MISSING_FILE: "One of the required files is not in the upload.",
    Flag.WRONG_FILE: "A required file is missing, and the one in its place may be other work.",
    Flag.PRIES: "The code reaches into Python's or the grader's insides.",
    Flag.RENAMED: "A class lacks a name that its checks rely on, so its marks may be wrong.",
    Flag.SPELLED_OUT: "The code holds the visible checks' inputs and answers, and none is hidden.",
    Flag.DOES_NOT_RUN: "Python refuses a file as it stands, and no rule says what that costs.",
    Flag.UNMARKED: "A criterion that a person marks has no mark yet.",
    Flag.REVIEW: "A criterion is doubtful, and keeps its marks unless a person takes them.",
    Flag.UNSETTLED: "The checks cannot tell if some marks are earned, so those are not counted.",
    Flag.ERROR: "The grader failed on a criterion, so its mark is not known.",
    Flag.LATE: "The LMS says that the work was late.",
    Flag.DRAFT: "The work was uploaded as a draft, and never submitted.",
    Flag.MISSING: "The student is in the sheet, but the download has no files of theirs.",
    Flag.NOT_IN_SHEET: "The sheet has no row with this id, so the grade cannot be uploaded.",
    Flag.ADJUSTED: "A person has changed or confirmed a mark.",
    Flag.UPLOAD_CHANGED: "The upload has changed since a decision was made about it.",
    Flag.BAD_ADJUSTMENT: "A row of adjustments.csv for this student cannot be applied.",
    Flag.CONFLICT: "Two people have decided one thing differently.",
    Flag.HELD: "The grade is left out of the upload files until a person decides.",
}
