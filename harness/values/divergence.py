"""The path to the first place where two thawed values differ."""

import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from harness.values.display import show
from harness.values.equality import same
from harness.values.kinds.chains import Chain
from harness.values.kinds.descriptions import NOTHING
from harness.values.kinds.objects import Attribute
from harness.values.registry import kind_of

MAX_PATH = 40
MAX_COMPARED = 3_000  # Values that are searched for a path. Past them, the whole is shown.

Path = tuple[Any, ...]


class Divergence(NamedTuple):
    path: Path
    expected: Any
    got: Any


def path_text(root: str, path: Iterable[Any]) -> str:
    steps = (f".{step}" if isinstance(step, Attribute) else f"[{show(step)}]" for step in path)
    return root + "".join(steps)


def value_at(value: Any, path: Path) -> Any:
    for step in path:
        try:
            value = kind_of(value).part(value, step)
        except (LookupError, TypeError):
            return NOTHING
    return value


def first_divergence(expected: Any, got: Any, tolerance: float) -> Divergence:
    """A broken link comes before all else, because it makes the rest of its list look wrong."""
    ours, theirs = _Unfolder().unfold(expected, ()), _Unfolder().unfold(got, ())
    found = []
    if type(ours) is type(theirs) and isinstance(ours, dict | list | tuple):
        found = [
            Divergence(p, value_at(expected, p), value_at(got, p)) for p in _paths(ours, theirs)
        ]
    real = (
        divergence
        for divergence in found
        if kind_of(divergence.got).has_identity
        or not same(divergence.expected, divergence.got, tolerance)
    )

    def urgency(divergence: Divergence) -> tuple[Any, ...]:
        return (
            not (isinstance(divergence.got, Chain) and divergence.got.broken),
            _order(ours, divergence.path),
        )

    return min(real, key=urgency, default=Divergence((), expected, got))


def _paths(ours: Any, theirs: Any) -> list[Path]:
    # It is slow to import, and correct work never needs it. It would import these too.
    unwanted = [
        name for name in ("numpy", "pandas", "polars", "pydantic") if name not in sys.modules
    ]
    sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]
    try:
        from deepdiff import DeepDiff
    finally:
        for name in unwanted:
            del sys.modules[name]

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 3_000))
    try:
        report = DeepDiff(
            ours, theirs, view="tree", zip_ordered_iterables=True, threshold_to_diff_deeper=0
        )
    finally:
        sys.setrecursionlimit(limit)
    levels = (level for levels in report.values() for level in levels)
    return [_typed_path(ours, theirs, level.path(output_format="list")) for level in levels]


def _typed_path(ours: Any, theirs: Any, steps: list[Any]) -> Path:
    path = []
    for step in steps:
        keys = [key for side in (ours, theirs) if isinstance(side, dict) for key in side]
        path.append(next((key for key in keys if key == step), step))
        ours, theirs = value_at(ours, (step,)), value_at(theirs, (step,))
    return tuple(path)


def _order(tree: Any, path: Path) -> tuple[Any, ...]:
    order: list[tuple[int, str]] = []
    for step in path:
        keys = list(tree) if isinstance(tree, dict) else []
        place = keys.index(step) if step in keys else len(keys) if keys else step
        order.append((place if isinstance(place, int) else 0, show(step)))
        tree = value_at(tree, (step,))
    return tuple(order)


class _Unfolder:
    """Linked objects as a tree for DeepDiff: one that is met again becomes the path to it."""

    def __init__(self) -> None:
        self._room = MAX_COMPARED
        self._met: dict[int, Path] = {}

    def unfold(self, value: Any, path: Path) -> Any:
        self._room -= 1
        if self._room < 0 or len(path) > MAX_PATH:
            return None
        kind = kind_of(value)
        if kind.has_identity and self._met.setdefault(id(value), path) != path:
            return f"the object at {self._met[id(value)]}"
        parts = kind.parts(value)
        if parts is None:
            return repr(value) if kind.abbreviates else show(value)
        if isinstance(parts, dict):
            return {step: self.unfold(held, (*path, step)) for step, held in parts.items()}
        return type(parts)(self.unfold(held, (*path, index)) for index, held in enumerate(parts))
