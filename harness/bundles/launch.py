"""The settings that a bundle was built with."""

import json
from importlib.resources import files

from harness.model.rubric import parse_rubric
from harness.wiring.course import default_rubric
from harness.wiring.settings import Settings

SETTINGS_FILE = "settings.json"


def bundled_settings() -> tuple[Settings, tuple[int, ...]]:
    """Also the version of the Python that built the bundle."""
    stored = json.loads(files("harness.bundles").joinpath(SETTINGS_FILE).read_bytes())
    starter = stored["starter"] and stored["starter"].encode("latin-1")
    rubric = parse_rubric(default_rubric(), stored["rubric"])
    return Settings(rubric, starter, stored["answers"]), tuple(stored["python"])
