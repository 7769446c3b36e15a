"""The reference's answers, kept between commands under a digest of all that they depend on.

An entry that is missing, damaged or cannot be written costs only the time to run the reference.
"""

import contextlib
import hashlib
import os
import socket
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from harness.assignment.plain_data import from_json, to_json
from harness.assignment.prepared import PreparedAssignment
from harness.model.cases import Case, CaseRun
from harness.model.environment import Environment
from harness.version import harness_digest

FOLDER_VARIABLE = "SOLGRADE_CACHE"
MAX_ENTRIES, MAX_BYTES = 200, 64 << 20


def digest_of(prepared: PreparedAssignment, environment: Environment) -> str:
    """It covers the cases themselves, since `each` may draw on what lies outside the folder."""
    # Machines may share a home folder, and differ in their C library or time zones.
    machine = (socket.gethostname(), sys.base_prefix)
    installed = [os.stat(file).st_mtime_ns for file in environment.packages.values()]
    inputs = (harness_digest(), machine, environment, installed, replace(prepared, answers=None))
    return hashlib.sha256(to_json(inputs)).hexdigest()


def cached_answers(digest: str) -> Mapping[Case, CaseRun] | None:
    with contextlib.suppress(OSError):
        entry = _private_folder() / digest
        checksum, _, body = entry.read_bytes().partition(b"\n")
        if checksum == _checksum(digest, body):
            with contextlib.suppress(OSError):
                entry.touch()  # Those that were used last are kept longest.
            answers: Mapping[Case, CaseRun] = from_json(body)
            return answers
    return None


def keep_answers(digest: str, answers: Mapping[Case, CaseRun]) -> None:
    with contextlib.suppress(OSError):
        folder, body = _private_folder(), to_json(answers)
        # Another command sees the whole entry or none. What a failure leaves is trimmed in time.
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(_checksum(digest, body) + b"\n" + body)
        os.replace(draft.name, folder / digest)
        _trim(folder)


def _checksum(digest: str, body: bytes) -> bytes:
    """With its name, so that one assignment's entry cannot pass for another's."""
    return hashlib.sha256(digest.encode() + body).hexdigest().encode()


def _private_folder() -> Path:
    """Raises OSError if anyone else could read the answers there, or plant some."""
    import platformdirs  # Not at the top: a bundle has its answers, and lacks this.

    try:
        home = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("solgrade", False)
        folder = Path(home, "solgrade-answers").resolve()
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
