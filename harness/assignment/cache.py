"""What is slow to work out from an assignment, kept between commands in the user's cache folder.

An entry's name is a digest of all that it was made from, so none is ever out of date. One that is
missing, damaged or cannot be written costs only the time to make it again.
"""

import contextlib
import hashlib
import marshal
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from harness.assignment.plain_data import from_json, to_json
from harness.version import harness_digest

FOLDER_VARIABLE = "SOLGRADE_CACHE"
MAX_ENTRIES, MAX_BYTES = 500, 64 << 20

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Cache:
    """`inputs` are plain data: a name for what `make` makes, and everything that it reads."""

    is_on: bool

    def data(self, inputs: tuple[object, ...], make: Callable[[], _Made]) -> _Made:
        return _kept(inputs, make, to_json, from_json) if self.is_on else make()

    def code(self, inputs: tuple[object, ...], make: Callable[[], _Made]) -> _Made:
        """For code objects, in dictionaries and tuples."""
        return _kept(inputs, make, marshal.dumps, marshal.loads) if self.is_on else make()


USER_CACHE, NO_CACHE = Cache(is_on=True), Cache(is_on=False)


def _kept(
    inputs: object,
    make: Callable[[], _Made],
    encode: Callable[[Any], bytes],
    decode: Callable[[bytes], _Made],
) -> _Made:
    # Machines may share a home folder, and differ in their C library or time zones.
    maker = (harness_digest(), socket.gethostname(), sys.base_prefix)
    digest = hashlib.sha256(to_json((maker, inputs))).hexdigest()
    if body := _read(digest):
        return decode(body)
    made = make()
    _write(digest, encode(made))
    return made


def _read(digest: str) -> bytes | None:
    with contextlib.suppress(OSError):
        entry = _private_folder() / digest
        checksum, _, body = entry.read_bytes().partition(b"\n")
        if checksum == _checksum(digest, body):
            with contextlib.suppress(OSError):
                os.utime(entry)  # Those that were used last are kept longest.
            return body
    return None


def _write(digest: str, body: bytes) -> None:
    with contextlib.suppress(OSError):
        folder = _private_folder()
        # Another command sees the whole entry or none. What a failure leaves is trimmed in time.
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(_checksum(digest, body) + b"\n" + body)
        os.replace(draft.name, folder / digest)
        _trim(folder)


def _checksum(digest: str, body: bytes) -> bytes:
    """With its name, so that one assignment's entry cannot pass for another's."""
    return hashlib.sha256(digest.encode() + body).hexdigest().encode()


def _private_folder() -> Path:
    """Raises OSError if anyone else could read the answers there, or plant code."""
    import platformdirs  # Not at the top: a bundle keeps no cache, and lacks this.

    try:
        home = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("solgrade", False)
        folder = Path(home, "solgrade-assignments").resolve()
    except RuntimeError as error:  # There is no home folder, or a link leads to itself.
        raise OSError from error
    if folder.is_relative_to(Path(os.__file__).resolve().parent):
        raise PermissionError("workers can read the standard library's folder")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if sys.platform != "win32" and (status.st_uid != os.geteuid() or status.st_mode & 0o077):
        raise PermissionError("the folder is not private")
    return folder


def _trim(folder: Path) -> None:
    entries = sorted(os.scandir(folder), key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
    size = 0
    for count, entry in enumerate(entries, 1):
        size += entry.stat().st_size
        if count > MAX_ENTRIES or size > MAX_BYTES:
            Path(entry).unlink(missing_ok=True)
