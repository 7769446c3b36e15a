"""Writing files so that a kill or a full disk never leaves half of one."""

import contextlib
import errno
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

PARTIAL_SUFFIX = ".partial"
_PLAIN_KEY = re.compile(r"\w(?:[\w .@~-]{0,62}\w)?")
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_MAX_KEY_BYTES = 120
MIN_SCRATCH_BYTES = 8 << 20


def as_bytes(data: bytes | str) -> bytes:
    """A student's text may hold lone surrogates, which are spelled out."""
    return data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data


def write_atomically(path: Path, data: bytes | str, durable: bool = False) -> None:
    """`durable` also survives a power cut; it is for what people typed."""
    partial = f"{path}{PARTIAL_SUFFIX}"
    try:
        with open(partial, "wb") as file:
            file.write(as_bytes(data))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(partial)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def write_if_changed(path: Path, data: bytes | str) -> None:
    data = as_bytes(data)
    if read_if_there(path) != data:
        write_atomically(path, data)


def read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def keep_only(folder: Path, names: Collection[str]) -> None:
    """Remove all else from one of the run's own folders."""
    for name in os.listdir(folder) if folder.is_dir() else ():
        if name not in names:
            path = folder / name
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make a folder hold these files and no others. Their paths have forward slashes."""
    inside: dict[str, dict[str, bytes]] = {}
    for path, data in files.items():
        name, _, rest = path.partition("/")
        inside.setdefault(name, {})[rest] = data
    keep_only(folder, inside)
    folder.mkdir(parents=True, exist_ok=True)
    for name, held in inside.items():
        if "" in held:
            write_if_changed(folder / name, held[""])
        else:
            write_tree(folder / name, held)


def need_scratch_room() -> None:
    """Stop before the workers' disk is full, because a case that cannot write its files fails."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < MIN_SCRATCH_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)


def digest(data: bytes | str) -> str:
    return hashlib.sha256(as_bytes(data)).hexdigest()[:32]


class Keys:
    """File names for ids: the id itself where that is safe, and distinct in any letter case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {key.casefold() for key in taken}

    def for_id(self, text: str) -> str:
        key = text
        if not is_safe_key(key) or key.casefold() in self._taken:
            key = f"{re.sub(r'[^A-Za-z0-9]+', '_', text)[:40]}_{digest(text)[:10]}"
        self._taken.add(key.casefold())
        return key


def is_safe_key(key: str) -> bool:
    plain = _PLAIN_KEY.fullmatch(key) and len(key.encode("utf-8", "replace")) <= _MAX_KEY_BYTES
    return bool(plain) and not _RESERVED_ON_WINDOWS.fullmatch(key)
