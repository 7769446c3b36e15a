"""Reading what a worker says. Student code shares its process, so nothing is taken on trust."""

import json
import sys
from collections import deque
from pathlib import Path
from typing import Any

from harness.model.case import CaseRun, Fault, Frame
from harness.run.process import Process

MAX_LINE_BYTES = 4 << 20
POLL_SECONDS = 0.25
# Where the kernel tells, a worker that only waits is soon known from one that is short of CPU.
MAX_POLLS_ASLEEP = 3
# Windows has no CPU timer that kills, so there this is also what ends a loop inside C code.
MAX_POLLS_SILENT = 24 if sys.platform == "win32" else 240


class NoAnswerError(Exception):
    """The worker died, hung, or said something malformed."""


class Replies:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._lines: deque[bytes] = deque()
        self._partial = b""

    def next(self) -> dict[str, Any]:
        silent = asleep = 0
        while not self._lines:
            chunk = self._process.read(POLL_SECONDS)
            if chunk:
                *lines, self._partial = (self._partial + chunk).split(b"\n")
                self._lines += lines
            elif chunk is None:
                silent += 1
                asleep = asleep + 1 if _is_asleep(self._process.pid) else 0
            given_up = asleep > MAX_POLLS_ASLEEP or silent > MAX_POLLS_SILENT
            if chunk == b"" or given_up or len(self._partial) > MAX_LINE_BYTES:
                raise NoAnswerError
        try:
            message = json.loads(self._lines.popleft())
        except (ValueError, RecursionError):
            raise NoAnswerError from None
        return dict(_checked(message, dict))


def _is_asleep(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0] == b"S"
    except (OSError, IndexError):
        return False


def parse_case_run(message: dict[str, Any]) -> CaseRun:
    observations = _checked(message.get("observations"), list)
    for observation in observations:
        if observation is not None:
            _all_text(_checked(observation, dict).values())
    return CaseRun(
        tuple(observations),
        tuple(map(_parse_fault, _checked(message.get("faults"), list))),
        frozenset(_all_text(_checked(message.get("touched"), list))),
        frozenset(_all_text(_checked(message.get("remarks"), list))),
    )


def _parse_fault(message: Any) -> Fault:
    frames = []
    for frame in _checked(_checked(message, dict).get("frames"), list):
        if [type(part) for part in _checked(frame, list)] != [str, int, str]:
            raise NoAnswerError
        frames.append(Frame(*frame))
    kind, text = _all_text([message.get("kind"), message.get("message")])
    return Fault(kind, text, tuple(frames), _checked(message.get("statement", 0), int) or None)


def _all_text(values: Any) -> Any:
    try:
        "".join(values)
    except TypeError:
        raise NoAnswerError from None
    return values


def _checked(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise NoAnswerError
    return value
