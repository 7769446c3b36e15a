"""Folders and zips as one kind of tree. Nothing is ever unpacked, and no link is followed."""

import io
import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from harness.model.messages import InputError
from harness.uploads import limits
from harness.uploads.limits import TooLargeError, size_in_words

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, struct.error, OverflowError)
_BYTES_PER_LISTED_ENTRY = 300
_MAX_NAME = 600  # Twice what any disk allows, and it bounds the time that patterns take.


class UnreadableError(Exception):
    """Says why, as the end of a sentence that starts with the item's name."""


@dataclass(frozen=True)
class Item:
    name: str
    size: int = 0  # Unpacked. Known for files in zips only.
    lister: Callable[[], Sequence["Item"]] | None = None
    opener: Callable[[], IO[bytes]] | None = None  # With neither, it is a link or a device.

    @property
    def is_folder(self) -> bool:
        return self.lister is not None

    @property
    def is_zip(self) -> bool:
        return self.opener is not None and self.name.lower().endswith(".zip")

    def children(self) -> Sequence["Item"]:
        try:
            return self.lister() if self.lister else ()
        except OSError as error:
            raise UnreadableError(f"cannot be opened: {error.strerror}") from None

    def read(self, most: int) -> bytes:
        if self.opener is None:
            raise UnreadableError("is a link or a device, which is never followed")
        try:
            with self.opener() as file:
                data = _read_past(file, most) if self.size <= most else None
        except (OSError, RuntimeError, *_ZIP_ERRORS) as error:
            raise UnreadableError(_why(error)) from None
        if data is None or len(data) > most:
            raise TooLargeError(f'"{self.name}" is larger than {size_in_words(most)}')
        return data

    def unzipped(self) -> "Item":
        """A student's zip, as a folder."""
        data = self.read(limits.MAX_ARCHIVE_BYTES)
        return replace(_zip_tree(self.name, io.BytesIO(data), limits.MAX_ENTRIES), size=len(data))


def item_at(path: Path) -> Item:
    """A path that the user gave, which may well be a link."""
    if not path.exists():
        raise InputError(f'There is no file or folder "{path}". Check its spelling and location.')
    name = clean_name(path.resolve().name)
    if path.is_dir():
        return Item(name, lister=partial(_list_folder, str(path)))
    return Item(clean_name(path.name), opener=partial(_open_file, str(path)))


def open_download(item: Item) -> Item:
    """A whole class's zip, read in place."""
    assert item.opener
    try:
        # Inside another zip, each step backwards would unpack it from the start.
        fits = 0 < item.size <= limits.MAX_ARCHIVE_BYTES
        file = io.BytesIO(item.read(limits.MAX_ARCHIVE_BYTES)) if fits else item.opener()
        return _zip_tree(item.name, file, limits.MAX_DOWNLOAD_ENTRIES)
    except (OSError, RuntimeError, *_ZIP_ERRORS) as error:
        raise UnreadableError(_why(error)) from None


def clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())


def _read_past(file: IO[bytes], most: int) -> bytes:
    """In pieces, because one read of `most` bytes would reserve them all for a small file."""
    data = io.BytesIO()
    while data.tell() <= most and (piece := file.read(1 << 18)):
        data.write(piece)
    return data.getvalue()


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def _list_folder(path: str) -> list[Item]:
    items = []
    with os.scandir(path) as entries:
        for entry in entries:
            name = clean_name(entry.name)
            if entry.is_dir(follow_symlinks=False):
                items.append(Item(name, lister=partial(_list_folder, entry.path)))
            elif entry.is_file(follow_symlinks=False):
                items.append(Item(name, opener=partial(_open_file, entry.path)))
            else:
                items.append(Item(name))
    return sorted(items, key=lambda item: item.name)


def _zip_tree(name: str, file: IO[bytes], most_entries: int) -> Item:
    too_many = TooLargeError(f'"{name}" holds more than {most_entries:,} entries')
    try:
        if _listing_bytes(file) > most_entries * _BYTES_PER_LISTED_ENTRY:
            raise too_many
        archive = zipfile.ZipFile(file)
    except (OSError, NotImplementedError, *_ZIP_ERRORS):
        raise UnreadableError("is not a whole zip file; it may have been cut short") from None
    if len(archive.infolist()) > most_entries:
        raise too_many
    root: dict[Any, Any] = {}
    for entry in archive.infolist():
        path = _entry_name(entry)
        parts = [p[-_MAX_NAME:] for p in re.split(r"[/\\]", path) if p not in ("", ".", "..")]
        is_folder = path.endswith(("/", "\\"))
        folder = root
        for part in (parts if is_folder else parts[:-1])[: limits.MAX_FOLDER_DEPTH + 8]:
            folder = folder.setdefault(part, {})
        if parts and not is_folder:
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            opener = None if is_link else partial(_open_entry, archive, entry)
            folder[entry] = Item(parts[-1], entry.file_size, opener=opener)
    return _folder_item(name, root)


def _folder_item(name: str, held: dict[Any, Any]) -> Item:
    def lister() -> list[Item]:
        items = [_folder_item(k, v) if isinstance(v, dict) else v for k, v in held.items()]
        return sorted(items, key=lambda item: item.name)

    return Item(name, lister=lister)


def _listing_bytes(file: IO[bytes]) -> int:
    """The size of a zip's table of contents, which `zipfile` would read whole."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - (1 << 16) - 100))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail[end - 76 : end - 72] == b"PK\x06\x06":
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800 and not name.isascii():
        try:  # Re-zipping can lose the flag that says UTF-8.
            name = name.encode("cp437").decode("utf-8")
        except UnicodeError:
            name = entry.filename
    return clean_name(name)


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise UnreadableError("is locked with a password")
    # `zipfile` unpacks the other methods without any bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("is packed with an unusual method; zip it again in the usual way")
    return archive.open(entry)


def _why(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    return "is damaged inside its zip"


def read_file(path: Path, most: int) -> bytes:
    item = item_at(path)
    if item.is_folder:
        raise InputError(f'"{path}" is a folder, and a file is needed here.')
    try:
        return item.read(most)
    except UnreadableError as error:
        raise InputError(f'"{path}" {error}.') from None
    except TooLargeError as error:
        raise InputError(f"{error}. Check that it is the right file.") from None
