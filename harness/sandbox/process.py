"""Starting, hearing and ending worker processes."""

import contextlib
import copy
import os
import queue
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import IO, Any, Protocol

from harness.model.cases import CaseRun
from harness.model.environment import Environment
from harness.sandbox.protocol import NoAnswerError, Reply, Setup, decode_reply, encode_message
from harness.sandbox.worker_code import BOOTSTRAP, code_message
from harness.values.kinds.text import SCRATCH_PREFIX

CAN_FORK = sys.platform == "linux"
SCRATCH_FILES_NEEDED = 32
CHUNK_BYTES = 1 << 16
# Python may not start without these.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
MAX_LINE_BYTES = 16 << 20
POLL_SECONDS = 0.25
# Where the kernel tells, a worker that only waits is soon known from one that is short of CPU.
MAX_POLLS_ASLEEP = 3
# Windows has no CPU timer that kills, so there this is also what ends a loop inside C code.
MAX_POLLS_SILENT = 24 if sys.platform == "win32" else 240
_LAST_WORDS, _PLACE = b"Stack (most recent", re.compile(rb'  File "(.*)", line (\d{1,8}) in ')
MAX_LAST_FRAMES = 101  # As in faulthandler.
_Spawner = Callable[[Any], "subprocess.Popen[bytes]"]  # It is given the channel to talk on.


class WorkerStartError(Exception):
    """A worker failed before it had seen any student code."""


class Process(Protocol):
    pid: int

    def send(self, data: bytes) -> None: ...

    def read(self, timeout: float) -> bytes | None:
        """Some bytes; none at the end; None after `timeout` seconds of silence."""

    def end(self) -> None: ...


class Replies:
    def __init__(
        self, process: Process, answers: Mapping[bytes, CaseRun], patience: float = 1
    ) -> None:
        self._process, self._answers = process, answers
        self._most_polls = MAX_POLLS_SILENT * patience
        self._lines: deque[bytes] = deque()
        self._partial = b""

    def next(self) -> Reply:
        line = self._line()
        if not line.startswith(_LAST_WORDS):
            return decode_reply(line, self._answers)
        error, stack = NoAnswerError(), list[tuple[str, int]]()
        with contextlib.suppress(NoAnswerError):
            while len(stack) < MAX_LAST_FRAMES and (place := _PLACE.match(self._line())):
                stack.append((place[1].decode("unicode_escape", "replace"), int(place[2])))
                if place[1].endswith(b"boot.py") or place.string.endswith(b" _life_of_thread"):
                    break  # Nothing outside that is the student's.
        error.stack = stack
        raise error

    def _line(self) -> bytes:
        silent = asleep = 0
        while not self._lines:
            chunk = self._process.read(POLL_SECONDS)
            if chunk:
                *lines, self._partial = (self._partial + chunk).split(b"\n")
                self._lines += lines
            elif chunk is None:
                silent += 1
                asleep = asleep + 1 if _is_asleep(self._process.pid) else 0
            given_up = asleep > MAX_POLLS_ASLEEP or silent > self._most_polls
            if chunk == b"" or given_up or len(self._partial) > MAX_LINE_BYTES:
                raise NoAnswerError
        return self._lines.popleft()


def _is_asleep(pid: int) -> bool:
    """Whether all of its threads are."""
    try:
        reports = (
            thread.joinpath("stat").read_bytes() for thread in Path(f"/proc/{pid}/task").iterdir()
        )
        return all(report.rpartition(b")")[2].split()[0] == b"S" for report in reports)
    except (OSError, IndexError):
        return False


class Launcher:
    """Starts one worker at a time, each in the same emptied scratch folder.

    On Linux, workers are forked from a spawned template that holds no answers, no submission and
    no other worker's pipe. Elsewhere each is spawned.
    """

    def __init__(self, environment: Environment, forking: bool, setup: Callable[[], Setup]) -> None:
        """The template starts at once, and loads its own code while `setup` is being made."""
        self._forking = forking
        self.answers: Mapping[bytes, CaseRun] = {}  # For reading replies. No worker is sent them.
        self.patience = environment.cpu_seconds[0]
        self.other_setup: Setup | None = None
        self._scratch = tempfile.mkdtemp(prefix=SCRATCH_PREFIX)
        self._spawn = partial(_spawn, environment, self._scratch)
        self._templates: list[_Template] = []
        self.close: Callable[[], object] = weakref.finalize(
            self, _clean_up, self._templates, self._scratch
        )
        try:
            if forking:
                self._templates.append(_Template(self._spawn))
            self._setup_message = encode_message(setup())
            for template in self._templates:
                template.send(self._setup_message)
        except BaseException:
            self.close()
            raise

    def lent_for(self, setup: Setup) -> "Launcher":
        """Its template, for an assignment with the same environment and files."""
        lent = copy.copy(self)
        lent.other_setup = setup._replace(files={})
        lent.close = lambda: None
        return lent

    def start(self) -> Process:
        self._empty_scratch()
        if not self._forking:
            return _Spawned(self._spawn, code_message() + self._setup_message)
        if self._templates:
            with contextlib.suppress(OSError, WorkerStartError):
                return _Forked(self._templates[0])
            self._templates.pop().close()
        self._templates.append(_Template(self._spawn))
        self._templates[0].send(self._setup_message)
        return _Forked(self._templates[0])

    def check_scratch(self) -> None:
        """Raises the OSError of a full or read-only disk."""
        self._empty_scratch()
        for number in range(SCRATCH_FILES_NEEDED):
            with open(os.path.join(self._scratch, str(number)), "wb") as file:
                file.write(b"room")

    def _empty_scratch(self) -> None:
        for entry in list(os.scandir(self._scratch)):
            if entry.is_dir(follow_symlinks=False):
                _remove_tree(entry.path)
            else:
                os.remove(entry.path)


def _clean_up(templates: list["_Template"], scratch: str) -> None:
    for template in templates:
        template.close()
    with contextlib.suppress(OSError):
        _remove_tree(scratch)


def _remove_tree(folder: str) -> None:
    """Student code may have made folders that even their owner cannot list."""
    os.chmod(folder, 0o700)
    for parent, folders, _ in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders):
            if not os.path.islink(path):
                os.chmod(path, 0o700)
    shutil.rmtree(folder)


def _spawn(environment: Environment, scratch: str, channel: Any) -> "subprocess.Popen[bytes]":
    inherited = (*_INHERITED, "PATH") if sys.platform == "win32" else _INHERITED
    variables = {name: os.environ[name] for name in inherited if name in os.environ}
    # A virtual environment's launcher on Windows would leave its child running when killed.
    python = getattr(sys, "_base_executable", "") or sys.executable
    return subprocess.Popen(
        [python, "-S", "-s", "-P", "-B", "-X", "utf8", "-W", "ignore", "-c", BOOTSTRAP],
        stdin=channel,
        stdout=channel,
        cwd=scratch,
        env={**variables, **environment.variables},
        start_new_session=True,  # Ctrl-C must not look like the student's crash.
    )


class _Spawned:
    def __init__(self, spawn: _Spawner, boot_message: bytes) -> None:
        self._process = spawn(subprocess.PIPE)
        self.pid = self._process.pid
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=64)
        # Pipes on Windows cannot be read with a timeout.
        self._reader = threading.Thread(target=self._pump, args=[self._process.stdout], daemon=True)
        self._reader.start()
        with contextlib.suppress(OSError):
            self.send(boot_message)
        if self._chunks.get() != b"+":
            self.end()
            raise WorkerStartError("Python could not start a worker process")

    def _pump(self, output: IO[bytes]) -> None:
        with output:
            while chunk := os.read(output.fileno(), CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def send(self, data: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(data)
        self._process.stdin.flush()

    def read(self, timeout: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None

    def end(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        while self._reader.is_alive():
            self.read(0.001)


class _Template:
    def __init__(self, spawn: _Spawner) -> None:
        self.control, theirs = socket.socketpair()
        with theirs:
            self._process = spawn(theirs)
        self._is_ready = False
        self.send(code_message())

    def send(self, message: bytes) -> None:
        with contextlib.suppress(OSError):  # If it has died, `ask` says so.
            self.control.sendall(message)

    def ask(self, descriptors: list[int]) -> int:
        if not self._is_ready and self.control.recv(1) != b"+":
            raise WorkerStartError("Python could not start a worker process")
        self._is_ready = True
        if sys.platform != "win32":
            socket.send_fds(self.control, [b"?"], descriptors)
        answer = self.control.recv(4)
        if len(answer) != 4:
            raise WorkerStartError("the process that starts workers has gone")
        return int.from_bytes(answer, "big")

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)
        self.control.close()
        self._process.wait()


class _Forked:
    def __init__(self, template: _Template) -> None:
        self._template = template
        self._channel, theirs = socket.socketpair()
        with theirs:
            self.pid = template.ask([theirs.fileno()])

    def send(self, data: bytes) -> None:
        self._channel.settimeout(30)
        self._channel.sendall(data)

    def read(self, timeout: float) -> bytes | None:
        if self._channel.gettimeout() != timeout:
            self._channel.settimeout(timeout)
        try:
            return self._channel.recv(CHUNK_BYTES)
        except TimeoutError:
            return None
        except OSError:
            return b""

    def end(self) -> None:
        self._channel.close()
        with contextlib.suppress(OSError, WorkerStartError):
            self._template.ask([])
