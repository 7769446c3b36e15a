"""Keeping to the kinds of input that the author shows. Others may be no part of the task."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from harness.drafting.inputs import Inputs
from harness.drafting.trials import Trial
from harness.model.tests import DirectCall


class Tested(NamedTuple):
    """What a course's tests do with the reference."""

    calls: Sequence[DirectCall]
    branches: frozenset[int]


def like_the_examples(
    candidates: Sequence[Inputs], examples: Iterable[Any], trial: Trial, reached: frozenset[int]
) -> list[Inputs]:
    """One of another kind is kept only if the reference has a branch of its own for it."""
    known = {trait for value in examples for trait in _traits(value)}

    def is_alike(given: Inputs) -> bool:
        *arguments, calls = given
        values = [*arguments, *(value for call in calls for value in call[1:])]
        return all(known.issuperset(_traits(value)) for value in values)

    with trial.tracing() as branches:
        runs = branches(candidates)
    pairs = [(given, run) for given, run in zip(candidates, runs, strict=True) if run]
    usual = reached.union(*(run for given, run in pairs if is_alike(given)))
    return [given for given, run in pairs if is_alike(given) or not run <= usual]


def has_a_form(value: Any) -> bool:
    """Whether it is text such as "3:15 PM", of which a changed copy may mean nothing."""
    return any(trait.startswith("form ") for trait in _traits(value))


def _traits(value: Any) -> Iterator[str]:
    if isinstance(value, list | tuple | set | frozenset | dict):
        yield from ["empty"] * (not value)
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        yield from (trait for part in parts for trait in _traits(part))
    elif type(value) in (int, float) and value <= 0:
        yield "negative" if value else "zero"
    elif type(value) is str and re.search(r"\d", value) and not value.isalnum():
        # Minutes, and numbers that are padded with zeros, have a width.
        widths = re.sub(r"(?<=:)\d+|\b0\d\d+", lambda digits: "#" * len(digits[0]), value)
        yield "form " + re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", widths))
        yield from (f"word {word}" for word in re.findall(r"[^\W\d]+", value))
    elif type(value) is str:
        yield from ["no text"] * (not value)
        yield from (f"mark {mark}" for mark in re.findall(r"[^\w ]", value))
