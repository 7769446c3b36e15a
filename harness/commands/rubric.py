"""`solgrade rubric`: the rubric as TOML."""

from pathlib import Path

from harness.commands.settings import load_settings
from harness.solitaire.course import default_rubric


def run_rubric(rubric_file: Path | None, starter_file: Path | None) -> int:
    settings = load_settings(rubric_file, starter_file)
    print(settings.rubric_toml() if rubric_file else default_rubric(), end="")
    return 0
