"""What the sandbox or this Python would not do. A case that then fails is for a person to judge."""

import contextlib
import errno
from collections.abc import Callable, Iterator
from typing import NoReturn

LEAD = "the grader does not let a program "
USE_THE_NETWORK, START_A_PROGRAM = "use the network", "start or signal another program"
REACH_INTO_THE_SYSTEM, WRITE_A_LARGE_FILE = "reach into the system", "write so large a file"
START_A_BARE_THREAD = "start a thread except through `threading`"
# Where the kernel refuses, no audit event need come first.
_BY_ERRNO = {
    errno.EPERM: REACH_INTO_THE_SYSTEM,
    errno.EACCES: REACH_INTO_THE_SYSTEM,
    errno.EFBIG: WRITE_A_LARGE_FILE,
    errno.EXDEV: "move a folder into another",
}


class Refusals:
    """Each is a phrase that completes `LEAD`. It counts even if the error is swallowed."""

    def __init__(self) -> None:
        self.in_case = self.on_import = ""
        self.allowed = ""  # The audit events that the worker itself is causing.

    @property
    def first(self) -> str:
        return self.in_case or self.on_import

    def note(self, what: str) -> None:
        self.in_case = self.in_case or what

    def note_error(self, error: BaseException) -> None:
        """One that student code made up has no number."""
        if isinstance(error, OSError) and type(error.errno) is int and error.errno in _BY_ERRNO:
            self.note(_BY_ERRNO[error.errno])

    def refuse(self, what: str) -> NoReturn:
        self.note(what)
        raise PermissionError(LEAD + what)

    def refuser(self, what: str) -> Callable[..., NoReturn]:
        return lambda *_, **__: self.refuse(what)

    @contextlib.contextmanager
    def allowing(self, events: str) -> Iterator[None]:
        self.allowed = events
        try:
            yield
        finally:
            self.allowed = ""
