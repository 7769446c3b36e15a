"""What `solgrade grade` was asked for. Whatever is left out, a regrade takes from the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    out: Path
    paths: Sequence[Path] = ()
    assignment: Path | None = None
    rubric: Path | None = None
    starter: Path | None = None
    sheet: Path | None = None
    sheet_columns: str = ""
    roster: Path | None = None  # GitHub Classroom's.
    archive: Sequence[Path] = ()
    forget: Sequence[str] = ()  # The fields above that are not to be taken from the run.
    drop_absent: bool = False
    dry_run: bool = False
    jobs: int | None = None
