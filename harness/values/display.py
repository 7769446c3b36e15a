"""A thawed value as a student is shown it, which is mostly as Python would write it."""

from typing import Any

from harness.values.registry import kind_of


def show(value: Any, depth: int = 0) -> str:
    return kind_of(value).show(value, lambda part: show(part, depth + 1), depth)
