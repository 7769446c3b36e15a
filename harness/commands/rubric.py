"""`solgrade rubric`: the rubric as TOML."""

from pathlib import Path

from harness.wiring.course import default_rubric
from harness.wiring.settings import load_settings


def run_rubric(rubric_file: Path | None, starter_file: Path | None) -> int:
    settings = load_settings(rubric_file, starter_file)
    print(settings.rubric_toml() if rubric_file else default_rubric(), end="")
    return 0
