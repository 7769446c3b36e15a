"""The guard that works on every OS: an audit hook that refuses with a clear message."""

import os
import sys
from typing import Any

from harness.sandbox.worker.readable import Readable
from harness.sandbox.worker.refusals import (
    REACH_INTO_THE_SYSTEM,
    START_A_BARE_THREAD,
    START_A_PROGRAM,
    USE_THE_NETWORK,
)
from harness.sandbox.worker.scratch import Scratch

_REFUSED = {
    USE_THE_NETWORK: ("socket.", "webbrowser.", "syslog."),
    START_A_PROGRAM: (
        *("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn"),
        *("os.startfile", "os.kill", "pty.", "_winapi.", "_posixsubprocess.", "signal."),
    ),
    START_A_BARE_THREAD: ("_thread.start",),
    REACH_INTO_THE_SYSTEM: (
        *("ctypes.", "winreg.", "resource.", "sqlite3.", "os.link", "os.symlink", "msvcrt.open"),
        *("cpython.PyInterpreterState_New", "os.add_dll_directory"),
    ),
}
_READS = frozenset({"os.listdir", "os.scandir", "os.getxattr", "os.listxattr"})
_WRITES = frozenset(
    f"os.{name}"
    for name in (
        *("remove", "rename", "mkdir", "rmdir", "truncate", "chmod", "chown", "chflags"),
        *("utime", "setxattr", "removexattr", "chdir"),
    )
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def install_audit_hook(scratch: Scratch, readable: Readable) -> None:
    harmless: set[str] = set()  # Every `id()` is an event, so these are let through first.
    scratch.may_read, refusals = readable.allows, scratch.refusals

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in harmless:
            return
        if event == "open":
            path, mode, flags = arguments
            writing = bool(flags & _WRITE_FLAGS)
            if path != os.devnull:
                scratch.check(path, writing, as_file=mode is not None)
            # What is added to matters as much as what is read.
            if isinstance(path, str) and not flags & (os.O_TRUNC | os.O_EXCL):
                scratch.opened.append(os.path.basename(path))
        elif event in _READS:
            scratch.check(arguments[0], writing=False)
        elif event in _WRITES:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                scratch.check(path, writing=True)
        elif not (refusals.allowed and event.startswith(refusals.allowed)):
            for what, prefixes in _REFUSED.items():
                if event.startswith(prefixes):
                    refusals.refuse(what)
            harmless.add(event)

    sys.addaudithook(hook)
