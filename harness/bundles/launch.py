"""The settings that a bundle was built with."""

import json
from importlib.resources import files

from harness.commands.settings import Settings
from harness.model.rubric import parse_rubric
from harness.solitaire.course import default_rubric

SETTINGS_FILE = "settings.json"


def bundled_settings() -> tuple[Settings, tuple[int, ...]]:
    """Also the version of the Python that built the bundle."""
    stored = json.loads(files("harness.bundles").joinpath(SETTINGS_FILE).read_bytes())
    starter = stored["starter"] and stored["starter"].encode("latin-1")
    rubric = parse_rubric(default_rubric(), stored["rubric"])
    return Settings(rubric, starter, stored["answers"]), tuple(stored["python"])
