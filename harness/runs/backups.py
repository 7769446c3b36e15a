"""The files that nothing else can make again are kept twice, so that damage is undone."""

from collections.abc import Mapping
from pathlib import Path

from harness.model.messages import InputError
from harness.runs.files import (
    PARTIAL_SUFFIX,
    as_bytes,
    read_if_there,
    write_atomically,
    write_tree,
)
from harness.uploads.file_names import is_litter

KEPT = "kept"


class Backups:
    """One that is missing or cut short is read from the other. Any other change is an edit."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def _paths(self, name: str) -> tuple[Path, Path]:
        return self._home / name, self._home / KEPT / name

    def read(self, name: str) -> bytes | None:
        own, kept = map(read_if_there, self._paths(name))
        return kept if _is_cut_from(own, kept) else own

    def restore(self, name: str) -> list[str]:
        """Make both what `read` gives. Returns what a person should be told of that."""
        own, kept = map(read_if_there, self._paths(name))
        if own == kept:
            return []
        self.write(name, self.read(name) or b"")
        if _is_cut_from(own, kept):
            return [f"{name} was missing or cut short, and has been restored."]
        is_edited = own and kept and not _starts(own, kept)
        return [f"{name} has been edited by hand, and is used as it now stands."] * bool(is_edited)

    def refuse_if_replaced(self, name: str) -> None:
        """For a file that nobody edits. Of two whole ones that differ, either may be the older."""
        path, backup = self._paths(name)
        own, kept = read_if_there(path) or b"", read_if_there(backup) or b""
        if not _starts(own, kept) and not _starts(kept, own):
            raise InputError(
                f'"{path}" is not as solgrade left it, so nothing was changed. If it was edited '
                f"or put back from an older copy, delete it, and it will be restored. If it is "
                f'the right one, delete "{backup}".'
            )

    def write(self, name: str, data: bytes | str) -> None:
        """If this is cut off, the first is whole, and its backup is gone or only a part of it."""
        data = as_bytes(data)
        path, backup = self._paths(name)
        if not data.startswith(read_if_there(backup) or b""):
            backup.unlink()
        for target in (path, backup):
            if read_if_there(target) != data:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, data, durable=True)

    def write_folder(self, name: str, files: Mapping[str, bytes]) -> None:
        """The backup goes first, so that a stop between cannot bring an old file back."""
        for folder in self._paths(name)[::-1]:
            write_tree(folder, files)

    def names_in(self, folder: str) -> list[str]:
        home = self._home / KEPT
        return [
            path.relative_to(home).as_posix()
            for path in sorted((home / folder).rglob("*"))
            if path.is_file() and path.suffix != PARTIAL_SUFFIX and not is_litter(path.name)
        ]

    def remove(self, name: str) -> None:
        for path in self._paths(name)[::-1]:
            path.unlink(missing_ok=True)


def _starts(whole: bytes, part: bytes) -> bool:
    """Copying a folder to another system may change its line endings."""
    return whole.replace(b"\r", b"").startswith(part.replace(b"\r", b""))


def _is_cut_from(own: bytes | None, kept: bytes | None) -> bool:
    return bool(kept and _starts(kept, own or b"") and not _starts(own or b"", kept))
