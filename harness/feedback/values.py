"""Showing a value, and finding the path to the first place where two differ."""

import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from harness.model.messages import clipped, first_different
from harness.model.outline import unmangled
from harness.model.snapshots import NOTHING, UNFIXED, Chain, Instance, Other, same

MAX_WIDTH = 160
MAX_ITEMS_SHOWN = 7
MAX_PATH = 40
MAX_COMPARED = 3_000  # Values that are searched for a path. Past them, the whole is shown.


class Attribute(str):
    """A step of a path that is `.name`, where any other is `[key]`."""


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
            value = value.attributes[step] if isinstance(value, Instance) else value[step]
        except (LookupError, TypeError):
            return NOTHING
    return value


def show(value: Any, depth: int = 0) -> str:
    """As Python would write it. An object shows its attributes, but not the objects they hold."""

    def joined(items: Iterable[Any]) -> str:
        return ", ".join(show(item, depth + 1) for item in list(items)[:MAX_WIDTH])

    match value:
        case Other():
            return value.text
        case Chain():
            return chain_text(value)
        case Instance() if UNFIXED in value.attributes or depth > 2:
            return f"a {value.kind}"
        case Instance():
            plain = {
                n: held for n, held in value.attributes.items() if not isinstance(held, Instance)
            }
            plain = {n: held for n, held in plain.items() if held is not None} or plain
            parts = (
                f"{unmangled(n).lstrip('_')}={show(held, depth + 1)}" for n, held in plain.items()
            )
            return f"{value.kind}({', '.join(parts)})"
        case list():
            return f"[{joined(value)}]"
        case tuple():
            return f"({joined(value)}{',' if len(value) == 1 else ''})"
        case frozenset():
            return f"{{{joined(sorted(value, key=show))}}}" if value else "set()"
        case dict():
            pairs = (f"{show(key)}: {show(held, depth + 1)}" for key, held in value.items())
            return f"{{{', '.join(pairs)}}}"
    return repr(value)


def literal(value: Any) -> str:
    """Like `repr`, but the same in every process, and with nothing that needs a name."""
    if isinstance(value, float) and value - value != 0:
        return f"float('{value}')"
    if isinstance(value, set | frozenset) and value:
        text = f"{{{', '.join(sorted(map(literal, value)))}}}"
        return text if isinstance(value, set) else f"frozenset({text})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(held)}' for key, held in value.items())}}}"
    if isinstance(value, list | tuple):
        inner = ", ".join(map(literal, value))
        comma = "," if len(value) == 1 else ""
        return f"[{inner}]" if isinstance(value, list) else f"({inner}{comma})"
    return repr(value)


def side_by_side(expected: Any, got: Any) -> tuple[str, str]:
    """Long values are cut round their first difference, never before it."""
    if isinstance(expected, Chain) and isinstance(got, Chain):
        around = first_different(expected.items, got.items)
        return chain_text(expected, around), chain_text(got, around)
    ours, theirs = show(expected), show(got)
    if max(len(ours), len(theirs)) > MAX_WIDTH:
        start = first_different(ours, theirs) - MAX_WIDTH // 4
        if start > 0:
            ours, theirs = "..." + ours[start:], "..." + theirs[start:]
    return clipped(ours, MAX_WIDTH), clipped(theirs, MAX_WIDTH)


def chain_text(chain: Chain, around: int = 0) -> str:
    items = chain.items
    start = max(0, min(around - 2, len(items) - MAX_ITEMS_SHOWN))
    window = items[start : start + MAX_ITEMS_SHOWN]
    if len(window) == len(items):
        return ", ".join(window) or "an empty list"
    before, after = "... " if start else "", " ..." if start + len(window) < len(items) else ""
    return f"{before}{', '.join(window)}{after} [{len(items)} in all]"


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
        if isinstance(divergence.got, Instance)
        or not same(divergence.expected, divergence.got, tolerance)
    )

    def urgency(divergence: Divergence) -> tuple[Any, ...]:
        return (
            not (isinstance(divergence.got, Chain) and divergence.got.broken),
            _order(ours, divergence.path),
        )

    return min(real, key=urgency, default=Divergence((), expected, got))


def _paths(ours: Any, theirs: Any) -> list[Path]:
    from deepdiff import DeepDiff  # Slow to import, and correct work never needs it.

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
        if isinstance(value, Instance):
            if self._met.setdefault(id(value), path) != path:
                return f"the object at {self._met[id(value)]}"
            steps = {Attribute(name): held for name, held in value.attributes.items()}
            return {step: self.unfold(held, (*path, step)) for step, held in steps.items()}
        if isinstance(value, dict) and all(type(key) in (str, int) for key in value):
            return {key: self.unfold(held, (*path, key)) for key, held in value.items()}
        if type(value) in (list, tuple):
            return type(value)(self.unfold(held, (*path, i)) for i, held in enumerate(value))
        return repr(value) if isinstance(value, Chain) else show(value)
