"""The similarity of a run's uploads, from fingerprints that are kept in its cache."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness.model.required_interface import RequiredInterface
from harness.model.roster import Entry, Roster
from harness.reports.publish import SIMILARITY_FILE
from harness.runs.cache import read_note, write_note
from harness.runs.files import digest, read_if_there
from harness.runs.folder import RunFolder
from harness.similarity.fingerprints import Fingerprint, fingerprints
from harness.similarity.ranked_pairs import Work, compare
from harness.source.read import read_source
from harness.values.kinds.objects import unmangled
from harness.version import harness_digest


def _common(interface: RequiredInterface) -> tuple[tuple[str, ...], list[str]]:
    """The provided members, and the names that everyone has and so a copy cannot change."""
    names = {part for member in interface.members for part in member.split(".")}
    return interface.provided, sorted({*names, *map(unmangled, interface.fixed), "self"})


def _stamp(interface: RequiredInterface, of: object) -> str:
    return digest(harness_digest() + ascii((_common(interface), of)))


def prints_of(interface: RequiredInterface, files: Mapping[str, bytes]) -> list[Fingerprint]:
    sources = [read_source(name, data) for name, data in files.items()]
    provided, names = _common(interface)
    return fingerprints(sources, provided, frozenset(names))


def store_prints(
    run: RunFolder, interface: RequiredInterface, entry: Entry, prints: list[Fingerprint]
) -> None:
    write_note(run.prints_note(entry), {"of": _stamp(interface, entry.upload), "prints": prints})


def similarity_of(
    run: RunFolder, interface: RequiredInterface, roster: Roster, afresh: bool
) -> dict[str, Any]:
    everyone = [(run.sources, entry) for entry in roster.entries if entry.upload]
    everyone += [(run.archive, entry) for entry in roster.archive]
    inputs = [(entry.student.id, entry.upload, entry.team) for _, entry in everyone]
    stamp, note_file = _stamp(interface, inputs), run.similarity_note
    stored = read_if_there(run.path / SIMILARITY_FILE)
    if stored and not afresh and read_note(note_file) == {"of": stamp, "is": digest(stored)}:
        return dict(json.loads(stored))
    run.cache.mkdir(exist_ok=True)
    similarity = compare(
        [_work(run, interface, roster, *home_and_entry) for home_and_entry in everyone]
    )
    write_note(note_file, {"of": stamp, "is": digest(json.dumps(similarity) + "\n")})
    return similarity


def _work(
    run: RunFolder, interface: RequiredInterface, roster: Roster, home: Path, entry: Entry
) -> Work:
    note = read_note(run.prints_note(entry))
    if note.get("of") == _stamp(interface, entry.upload):
        prints = [Fingerprint(*fields) for fields in note["prints"]]
    else:
        prints = prints_of(interface, run.read_sources(home, entry, roster.required_files))
        store_prints(run, interface, entry, prints)
    circle = f"team {entry.team.id}" if entry.team else f"student {entry.student.id}"
    return Work(entry.student.id, prints, "archive" if home == run.archive else circle)
