"""The run folder's layout, its lock and its roster."""

import contextlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from harness.model.messages import InputError
from harness.model.records import RecordError, structure, why_damaged
from harness.model.result import RESULT_FORMAT, Repair, Result
from harness.model.roster import Entry, Roster
from harness.model.rubric import ASSIGNMENT_FILE
from harness.runs.backups import KEPT, Backups
from harness.runs.cache import read_note
from harness.runs.files import (
    PARTIAL_SUFFIX,
    is_safe_key,
    keep_only,
    read_if_there,
    write_atomically,
    write_tree,
)
from harness.runs.migrations.referrals import with_referral

RUN_FORMAT = 1
LOCK_WAIT_SECONDS = 3  # Long enough for an open desk to finish writing its pages.
_KIND = "solgrade run"
RUBRIC, SHEET, STARTER = "rubric.toml", "sheet.csv", "starter.py"
CLASSROOM = "classroom.csv"  # GitHub Classroom's roster.
ASSIGNMENT = "assignment"
OWN_RUBRIC = f"{ASSIGNMENT}/{ASSIGNMENT_FILE}"  # As the author wrote it; `RUBRIC` has a TA's edits.
ROSTER, _LOCK = "run.json", ".lock"
_HARMLESS = {_LOCK, ROSTER + PARTIAL_SUFFIX, ".DS_Store", "Thumbs.db", "desktop.ini"}
_CURRENT_RESULT = f'{{"format": {RESULT_FORMAT},'.encode()  # How each result's file starts.
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.roster_file = path / ROSTER
        self.backups = Backups(path)
        self.notes: list[str] = []  # What `recover` and `upgrade` did, for a person to be told.
        self.adjustments_file = path / "adjustments.csv"
        self.last_adjustments_file = path / KEPT / "adjustments.csv"  # As it was last written.
        self.grades_file = path / "grades.csv"
        self.assignment = path / ASSIGNMENT
        self.results = path / "results"
        self.repairs = path / "repairs"  # Apart from the results, which students may be sent.
        self.sources = path / "sources"
        self.rivals = path / "rivals"  # For each rival choice of copies: its files and its result.
        self.previous = path / "previous"  # What a re-upload replaced.
        self.added = path / KEPT / "added"
        self.archive = path / "archive"
        self.cache = path / "cache"  # Only saves time; safe to delete.
        self.pages_note = self.cache / "pages.note"
        self.similarity_note = self.cache / "similarity.note"

    @cached_property
    def displaced(self) -> "RunFolder":
        """The sources and rivals of the uploads that added ones replaced."""
        return RunFolder(self.path / KEPT / "displaced")

    @cached_property
    def set_aside(self) -> "RunFolder":
        """The uploads that the roster on disk still names, while new ones are written over them."""
        return RunFolder(self.path / KEPT / "set-aside")

    @contextlib.contextmanager
    def claimed(self, create: bool = False) -> Iterator[Roster]:
        """Hold the lock. A folder that is not ours is refused before anything is written."""
        if self.is_begun or not create:
            self.read_roster()
        self.path.mkdir(parents=True, exist_ok=True)
        with self.locked():
            if not self.backups.read(ROSTER):
                self.write_roster(Roster())
            yield self.read_roster()

    @contextlib.contextmanager
    def locked(self, seconds: float = LOCK_WAIT_SECONDS) -> Iterator[None]:
        """The system drops the lock when its process dies, so none is ever left stale."""
        try:
            held = FileLock(self.path / _LOCK).acquire(timeout=seconds)
        except Timeout:
            raise InputError(
                f'Another solgrade is writing to "{self.path}". Wait for it, then try again.'
            ) from None
        with held:
            yield

    @property
    def is_begun(self) -> bool:
        if not self.path.is_dir():
            return self.path.exists()
        return any(child.name not in _HARMLESS for child in self.path.iterdir())

    @property
    def is_a_run(self) -> bool:
        """Even a damaged one."""
        return self.roster_file.is_file() or self.adjustments_file.is_file()

    def read_roster(self) -> Roster:
        foreign = InputError(
            f'"{self.path}" is not a run folder of solgrade, so it was left untouched. '
            "Give `solgrade grade` a new or empty folder as --out."
        )
        try:
            stored = json.loads(self.backups.read(ROSTER) or b"")
            if stored["kind"] != _KIND:
                raise foreign
            _refuse_newer(stored["format"], RUN_FORMAT, self.path)
            self.backups.refuse_if_replaced(ROSTER)
            roster = structure(stored, Roster)
            _refuse_unsafe_keys([*roster.entries, *roster.archive, *roster.dropped])
            return roster
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, *_DAMAGE) as error:
            if self.results.is_dir() and self.adjustments_file.is_file():
                raise InputError(
                    f'"{self.roster_file}" is missing or damaged{why_damaged(error)}, so the '
                    "folder was left untouched. Grade into a new folder, then copy "
                    "adjustments.csv there."
                ) from None
            raise foreign from None

    def write_roster(self, roster: Roster) -> None:
        stored = {"format": RUN_FORMAT, "kind": _KIND} | vars(roster)
        self.backups.write(ROSTER, json.dumps(stored, default=vars) + "\n")

    def remove_all_but(self, roster: Roster) -> None:
        """Remove what is stored about uploads that the roster no longer has."""
        keys = {entry.key for entry in roster.entries if entry.upload}
        past = {entry.key for entry in roster.archive}
        for folder in (self.results, self.repairs):
            keep_only(folder, {f"{key}.json" for key in keys})
        displaced = self.displaced.sources, self.displaced.rivals
        for folder in (self.sources, self.rivals, self.previous, self.added, *displaced):
            keep_only(folder, keys)
        keep_only(self.archive, past)
        shutil.rmtree(self.set_aside.path, ignore_errors=True)
        entries = [*(entry for entry in roster.entries if entry.upload), *roster.archive]
        notes = [note(entry) for entry in entries for note in (self.graded_note, self.prints_note)]
        keep_only(
            self.cache, {path.name for path in (*notes, self.pages_note, self.similarity_note)}
        )

    def graded_note(self, entry: Entry) -> Path:
        return self.cache / f"{entry.key}.graded"

    def prints_note(self, entry: Entry) -> Path:
        return self.cache / f"{entry.key}.prints"

    def result_file(self, entry: Entry, copy: int = 0) -> Path:
        rival = self.rivals / entry.key / f"{copy + 1}.json"
        return rival if copy else self.results / f"{entry.key}.json"

    def read_result(self, entry: Entry, copy: int = 0) -> Result:
        path = self.result_file(entry, copy)
        try:
            stored = json.loads(path.read_bytes())
            _refuse_newer(stored["format"], RESULT_FORMAT, path)
            repairs = {} if copy else self._read_repairs(entry)
            result = replace(
                Result.from_dict(stored).with_each_finding(with_referral), repairs=repairs
            )
        except (FileNotFoundError, *_DAMAGE) as error:
            raise InputError(
                f'"{path}" is missing or damaged{why_damaged(error)}. '
                "Run `solgrade grade` again to restore it."
            ) from None
        if not copy and entry.earned not in (None, result.score):
            raise InputError(
                f'"{path}" has the mark {result.score}, but grading gave {entry.earned}, so it is '
                "an old or edited copy. Run `solgrade grade` again to restore it."
            )
        return result

    def repairs_file(self, entry: Entry) -> Path:
        return self.repairs / f"{entry.key}.json"

    def write_repairs(self, entry: Entry, repairs: Mapping[str, Repair]) -> None:
        if repairs:
            self.repairs.mkdir(exist_ok=True)
            write_atomically(self.repairs_file(entry), json.dumps(repairs, default=vars) + "\n")
        else:
            self.repairs_file(entry).unlink(missing_ok=True)

    def _read_repairs(self, entry: Entry) -> dict[str, Repair]:
        """They change no mark, so a damaged file is as good as none."""
        with contextlib.suppress(*_DAMAGE):
            return structure(read_note(self.repairs_file(entry)), dict[str, Repair])
        return {}

    def refuse_newer_results(self) -> None:
        for path in self.results.glob("*.json"):
            with path.open("rb") as file:
                start = file.read(len(_CURRENT_RESULT))
            if start != _CURRENT_RESULT:
                with contextlib.suppress(*_DAMAGE):
                    _refuse_newer(json.loads(path.read_bytes())["format"], RESULT_FORMAT, path)

    def write_sources(self, home: Path, entry: Entry, files: Mapping[str, bytes]) -> None:
        write_tree(home / entry.key, files)

    def read_copy(self, entry: Entry, copy: int, names: tuple[str, ...]) -> dict[str, bytes]:
        """The files that were graded, or those of a rival choice of copies."""
        if not copy:
            return self.read_sources(self.sources, entry, names)
        return self.read_sources(self.rivals, replace(entry, key=f"{entry.key}/{copy + 1}"), names)

    def read_sources(self, home: Path, entry: Entry, names: tuple[str, ...]) -> dict[str, bytes]:
        """The required files in their order, and then the student's own helpers."""
        folder = home / entry.key
        stored = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
        helpers = (name for name in stored if re.fullmatch(r"[\w/]+\.py", name))
        found = ((name, read_if_there(folder / name)) for name in dict.fromkeys((*names, *helpers)))
        return {name: data for name, data in found if data is not None}


def _refuse_newer(found: int, known: int, path: Path) -> None:
    if found > known:
        raise InputError(
            f'"{path}" was written by a newer solgrade (format {found}; this one reads {known}), '
            "so it was left untouched. Upgrade solgrade."
        )


def _refuse_unsafe_keys(entries: Iterable[Entry]) -> None:
    """Files are written and removed under these names."""
    for entry in entries:
        if not is_safe_key(entry.key):
            raise RecordError(f"the key {entry.key!r:.40} is not a plain file name")
        if entry.displaced:
            _refuse_unsafe_keys([entry.displaced])
