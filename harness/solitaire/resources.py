"""The reference, the fixtures and the default rubric, wherever this copy keeps them."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


@cache
def resource(path: str) -> bytes:
    return _locate(path).read_bytes()


def resource_names(folder: str) -> list[str]:
    return sorted(f"{folder}/{one.name}" for one in _locate(folder).iterdir() if one.is_file())


def _locate(path: str) -> Traversable:
    """A wheel and the kit hold `reference/` and `fixtures/` here; a checkout, at its root."""
    packaged = _package().joinpath(path)
    return packaged if packaged.is_file() or packaged.is_dir() else Path(__file__).parents[2] / path


@cache
def _package() -> Traversable:
    return files("harness.solitaire")
