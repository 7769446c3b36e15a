"""The notes that let a later run skip work. One that is lost or damaged only costs time."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from harness.runs.files import (
    digest,
    read_if_there,
    write_atomically,
)


@cache
def harness_digest() -> str:
    """Changes with Python, and with any file of the harness."""
    every = Path(__file__).parents[1].rglob("*.*")
    paths = sorted(path for path in every if path.suffix != ".pyc" and path.is_file())
    return digest(b"\0".join([sys.version.encode(), *(path.read_bytes() for path in paths)]))


def read_note(path: Path) -> dict[str, Any]:
    try:
        note = json.loads(read_if_there(path) or b"{}")
    except ValueError:
        return {}
    return note if isinstance(note, dict) else {}


def write_note(path: Path, note: dict[str, Any]) -> None:
    write_atomically(path, json.dumps(note))
