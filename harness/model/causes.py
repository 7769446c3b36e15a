"""The kinds of finding that the grader itself acts on. Every other kind is only ever shown."""

from enum import StrEnum


class Cause(StrEnum):
    """Stored results hold these values, so none may be reworded."""

    # Why a member could not be tried.
    TO_DO = "not written yet"
    MISSING = "missing"
    NO_CLASS = "the class is missing"
    NO_FILE = "the file is missing"
    UNREAD = "could not be read"
    UNRUN = "set aside on import"

    # Why a criterion has no verdict of its own.
    MANUAL = "marked by a person"
    UNSETTLED = "cannot be judged by running it"
    WAITING = "waits for another method"

    FAILED_CELL = "a cell fails"
    REFUSED_FILE = "Python refuses the file"  # Of a note that is no flag.
