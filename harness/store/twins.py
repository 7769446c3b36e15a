"""The files that nothing else can make again are kept twice, so that damage is undone."""

from collections.abc import Mapping
from pathlib import Path

from harness.intake.file_names import is_litter
from harness.model.messages import InputError
from harness.store.files import (
    PARTIAL_SUFFIX,
    as_bytes,
    read_if_there,
    write_atomically,
    write_tree,
)

KEPT = "kept"


class Twins:
    """One that is missing or cut short is restored from the other. Any other change is an edit."""

    def __init__(self, home: Path, is_read_only: bool = False) -> None:
        self._home, self._is_read_only = home, is_read_only
        self.notes: list[str] = []

    def _paths(self, name: str) -> tuple[Path, Path]:
        return self._home / name, self._home / KEPT / name

    def read(self, name: str, may_restore: bool = True) -> bytes | None:
        path, twin = self._paths(name)
        own, kept = read_if_there(path), read_if_there(twin)
        is_damaged = kept and own != kept and kept.startswith(own or b"")
        if own != kept and may_restore and not self._is_read_only:
            self.write(name, (kept if is_damaged else own) or b"")
            if is_damaged:
                self.notes.append(f"{name} was missing or cut short, and has been restored.")
            elif own and kept and not own.startswith(kept):
                self.notes.append(f"{name} has been edited by hand, and is used as it now stands.")
        return kept if is_damaged else own

    def refuse_if_replaced(self, name: str) -> None:
        """For a file that nobody edits. Of two whole ones that differ, either may be the older."""
        path, twin = self._paths(name)
        own, kept = read_if_there(path) or b"", read_if_there(twin) or b""
        if not own.startswith(kept) and not kept.startswith(own):
            raise InputError(
                f'"{path}" is not as solgrade left it, so nothing was changed. If it was edited '
                f"or put back from an older copy, delete it, and it will be restored. If it is "
                f'the right one, delete "{twin}".'
            )

    def write(self, name: str, data: bytes | str) -> None:
        """If this is cut off, the first is whole, and its twin is gone or is only a part of it."""
        data = as_bytes(data)
        path, twin = self._paths(name)
        if not data.startswith(read_if_there(twin) or b""):
            twin.unlink()
        for one in (path, twin):
            if read_if_there(one) != data:
                one.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(one, data, durable=True)

    def write_folder(self, name: str, files: Mapping[str, bytes]) -> None:
        """The twin goes first, so that a stop between cannot bring an old file back."""
        for folder in self._paths(name)[::-1]:
            write_tree(folder, files)

    def restore_folder(self, name: str) -> None:
        home = self._home / KEPT
        for twin in sorted((home / name).rglob("*")):
            if twin.is_file() and twin.suffix != PARTIAL_SUFFIX and not is_litter(twin.name):
                self.read(twin.relative_to(home).as_posix())

    def remove(self, name: str) -> None:
        for path in self._paths(name)[::-1]:
            path.unlink(missing_ok=True)
