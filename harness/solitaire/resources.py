"""The reference, the fixtures and the default rubric, wherever this copy keeps them."""

from importlib.resources import files
from pathlib import Path


def resource(path: str) -> bytes:
    """A wheel and the kit hold `reference/` and `fixtures/` here; a checkout, at its root."""
    packaged = files("harness.solitaire").joinpath(path)
    if packaged.is_file():
        return packaged.read_bytes()
    return (Path(__file__).parents[2] / path).read_bytes()
