"""The guard that works on every OS: an audit hook that refuses with a clear message."""

import os
import sys
from typing import Any

from harness.sandbox.worker.scratch import Scratch

THIRD_PARTY_FOLDERS = ("site-packages", "dist-packages")

_REFUSED = {
    "use the network": ("socket.", "webbrowser.", "syslog."),
    "start or signal another program": (
        *("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn"),
        *("os.startfile", "os.kill", "pty.", "_winapi.", "_posixsubprocess.", "signal."),
    ),
    "start a thread": ("_thread.start",),
    "reach into the system": (
        *("ctypes.", "winreg.", "resource.", "sqlite3.", "os.link", "os.symlink", "msvcrt.open"),
        *("cpython.PyInterpreterState_New", "os.add_dll_directory"),
    ),
}
_READS = frozenset({"os.listdir", "os.scandir", "os.chdir", "os.getxattr", "os.listxattr"})
_WRITES = frozenset(
    f"os.{name}"
    for name in (
        *("remove", "rename", "mkdir", "rmdir", "truncate", "chmod", "chown", "chflags"),
        *("utime", "setxattr", "removexattr"),
    )
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def library_folders() -> list[str]:
    return [os.path.realpath(entry) for entry in sys.path if os.path.exists(entry)]


def install_audit_hook(scratch: Scratch, library: list[str]) -> None:
    harmless: set[str] = set()  # Every `id()` is an event, so these are let through first.

    def check_path(path: Any, writing: bool) -> None:
        if path is None or isinstance(path, int):
            return
        name = os.fsdecode(path)
        # Links cannot be made and the working directory stays inside, so a bare name is safe.
        if os.path.basename(name) != name or name == "..":
            real = os.path.realpath(name)
            if not _inside(real, scratch.path) and (writing or not _in_library(real, library)):
                raise PermissionError(
                    f"the grader does not let a program {'write' if writing else 'read'} "
                    "outside its own folder"
                )
        if writing:
            scratch.note_write()

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in harmless:
            return
        if event == "open":
            path, _, flags = arguments
            writing = bool(flags & _WRITE_FLAGS)
            check_path(path, writing)
            if not writing and isinstance(path, str):
                scratch.opened.append(os.path.basename(path))
        elif event in _READS:
            check_path(arguments[0], writing=event == "os.chdir")
        elif event in _WRITES:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                check_path(path, writing=True)
        else:
            for what, prefixes in _REFUSED.items():
                if event.startswith(prefixes):
                    raise PermissionError(f"the grader does not let a program {what}")
            harmless.add(event)

    sys.addaudithook(hook)


def _inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def _in_library(path: str, library: list[str]) -> bool:
    # An installed harness, reference included, may sit inside the standard library's folder.
    return any(_inside(path, folder) for folder in library) and not any(
        part in THIRD_PARTY_FOLDERS for part in path.split(os.sep)
    )
