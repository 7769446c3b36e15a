"""Every file of one upload, through its folders and zips, and within the limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.model.messages import clipped
from harness.uploads import limits
from harness.uploads.file_names import is_litter, is_other_archive
from harness.uploads.items import Item, UnreadableError
from harness.uploads.limits import TooLargeError, size_in_words


@dataclass(frozen=True, eq=False)
class Found:
    path: str
    item: Item
    depth: int

    @property
    def shown(self) -> str:
        return clipped(self.path, 120)


@dataclass
class Contents:
    files: list[Found] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)  # Things that might have held the code.
    entries: int = 0
    unpacked_bytes: int = 0

    def add(self, items: Sequence[Item], prefix: str = "", depth: int = 0, zips: int = 0) -> None:
        if prefix.count("/") > limits.MAX_FOLDER_DEPTH:
            raise TooLargeError(f"its folders are nested more than {limits.MAX_FOLDER_DEPTH} deep")
        is_repository = any(item.name == ".git" for item in items)
        for item in items:
            self._count(1, item.size)
            if not is_litter(item.name) and not (is_repository and item.name == "README.md"):
                self._add_one(Found(prefix + item.name, item, depth), zips)

    def _count(self, entries: int, size: int) -> None:
        self.entries += entries
        self.unpacked_bytes += size
        if self.entries > limits.MAX_ENTRIES:
            raise TooLargeError(f"it holds more than {limits.MAX_ENTRIES:,} entries")
        if self.unpacked_bytes > limits.MAX_UNPACKED_BYTES:
            raise TooLargeError(f"it unpacks to over {size_in_words(limits.MAX_UNPACKED_BYTES)}")

    def _add_one(self, found: Found, zips: int) -> None:
        item = found.item
        if item.is_zip and zips >= limits.MAX_ARCHIVE_DEPTH:
            raise TooLargeError(f"its zips are nested more than {limits.MAX_ARCHIVE_DEPTH} deep")
        try:
            if item.is_folder or item.is_zip:
                folder = item.unzipped() if item.is_zip else item
                self._count(0, folder.size - item.size)  # A zip on disk is now in memory.
                prefix = (found.path + "/").lstrip("/")
                self.add(folder.children(), prefix, found.depth + 1, zips + item.is_zip)
                return
            if is_other_archive(item.name):
                raise UnreadableError("is not a zip, the one kind of archive that is opened")
            if item.opener is None:
                item.read(0)  # Raises the error that says why it cannot be read.
        except UnreadableError as error:
            self.troubles.append(f'"{found.shown}" {error}')
        self.files.append(found)
