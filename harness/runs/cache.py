"""The notes that let a later run skip work. One that is lost or damaged only costs time."""

import json
from pathlib import Path
from typing import Any

from harness.runs.files import (
    read_if_there,
    write_atomically,
)


def read_note(path: Path) -> dict[str, Any]:
    try:
        note = json.loads(read_if_there(path) or b"{}")
    except ValueError:
        return {}
    return note if isinstance(note, dict) else {}


def write_note(path: Path, note: dict[str, Any]) -> None:
    write_atomically(path, json.dumps(note))
