"""Why a call did not return, and where."""

import re
from collections.abc import Collection, Iterable, Sequence
from types import FrameType, TracebackType
from typing import Any

from harness.model.cases import CASES_FILE, AbnormalEnd, Frame
from harness.model.tests import is_case_file
from harness.values.kinds.text import without_addresses

MAX_MESSAGE = 200
MAX_FRAMES = 12
END_OF_INPUT = "EOF when reading a line"
# Python 3.11 gives several of these only in its text, and `.name` is the student's to set.
_LACKING = {
    "NameError": r"'(?P<name>\w+)'",
    "UnboundLocalError": r"'(?P<name>\w+)'",
    "AttributeError": r"attribute '(?P<name>\w+)'",
    "ImportError": r"^cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'",
    "KeyError": r"^'(?P<name>.+)'$",
    "ValueError": r"^'(?P<name>.+)'(?: is not in list)?$",
}


def stack_from(frame: FrameType | None) -> list[FrameType]:
    """A frame and its callers, outermost first."""
    frames = []
    while frame is not None:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def fault_at(
    kind: str, places: Sequence[tuple[FrameType, int]], files: Collection[str], message: str = ""
) -> AbnormalEnd:
    """Only the frames in `files` are kept, each once, outermost first."""
    frames = dict.fromkeys(
        Frame(frame.f_code.co_filename, line or 0, frame.f_code.co_qualname)
        for frame, line in places
        if frame.f_code.co_filename in files
    )
    stack = [(frame.f_code.co_filename, line or 0) for frame, line in places]
    return at_its_case(AbnormalEnd(kind, message, tuple(frames)[-MAX_FRAMES:]), stack)


def at_its_case(fault: AbnormalEnd, stack: Sequence[tuple[str, int]]) -> AbnormalEnd:
    """With the lines of the case or test. `stack` has files and lines, outermost first."""
    own = [place for place in stack if is_case_file(place[0])] or [(CASES_FILE, 0)]
    file = own[0][0]
    lines = [line for home, line in own if home == file]
    return fault._replace(line=lines[-1], case_line=lines[0], file=file * (file != CASES_FILE))


def fault_of(error: BaseException, files: Collection[str]) -> AbnormalEnd:
    places = list(_walk(error.__traceback__))
    if isinstance(error, SystemExit):
        return fault_at("exit", places, files)._replace(**exit_facts(error.code))
    if type(error) is EOFError and error.args == (END_OF_INPUT,):
        return fault_at("input", places, files)
    if isinstance(error, MemoryError):
        return fault_at("memory", places, files)
    if isinstance(error, RecursionError):
        # The last frames depend on where the limit happened to fall.
        return fault_at("recursion", places[: len(places) // 2], files)
    try:
        detail = without_addresses(str(error)[: MAX_MESSAGE * 4])[:MAX_MESSAGE]
    except BaseException:  # The student's own exception class may be broken too.
        detail = ""
    name = type(error).__name__[:MAX_MESSAGE]
    fault = fault_at("crash", places, files, f"{name}: {detail}" if detail else name)
    return fault._replace(error=name, **_what_is_lacking(name, detail))


def exit_facts(status: object) -> dict[str, Any]:
    """Nothing for a normal exit. Python prints any status that is not a number, and fails."""
    if status is None or (isinstance(status, int) and not status):
        return {}
    words = status[:MAX_MESSAGE] if type(status) is str else ""
    number = str(status % 256) if type(status) is int else ""
    return {"error": "SystemExit", "printed": words, "name": number}


def _what_is_lacking(error: str, detail: str) -> dict[str, Any]:
    found = re.search(_LACKING[error], detail) if error in _LACKING else None
    return found.groupdict() if found else {}


def _walk(traceback: TracebackType | None) -> Iterable[tuple[FrameType, int]]:
    while traceback is not None:
        yield traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next
