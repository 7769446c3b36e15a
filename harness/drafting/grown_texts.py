"""Texts that are grown from the examples, by small changes that make the reference run more."""

import ast
import contextlib
import random
import re
import string
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from harness.drafting.inputs import Inputs, drawn_matching, replaced, size_of
from harness.drafting.plans import Plan
from harness.drafting.trials import Trial
from harness.model.cases import Case
from harness.model.required_interface import helpers_of
from harness.model.source import Source, descendants, is_bare_constant
from harness.values.literals import literal

ROUNDS, PER_ROUND, PATIENCE = 14, 150, 4
MAX_SEEDS, MAX_AT_LIMITS, MAX_LENGTH, MAX_WAYS = 30, 400, 60, 16
RAISES = -1  # Among a run's instructions.
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)
_USUAL = ("a", "e", "B", "CS", "cat", "0", "1", "5", "12", "50", " ", ".", "!")


def grown_inputs(
    plan: Plan, trial: Trial, candidates: Sequence[Inputs], source: Source
) -> list[Inputs]:
    """Those that reach something new, and then those with a number or a length at each limit."""
    places = [
        at
        for at, name in enumerate(plan.shapes)
        if name in plan.own and _has_text(plan.shapes[name])
    ]
    if not places:
        return []
    grower = _Grower(plan.target.name, source, places)
    plain = [given for given in candidates if not given[-1] and any(given[at] for at in places)]
    examples = [given for given in plain if given[:-1] in plan.target.examples]
    seeds = [*examples, *plain[:: len(plain) // MAX_SEEDS + 1]]
    seeds += [] if examples or not plain else grower.seeds_like(plain[0])
    kept, reached, idle_rounds = list[Inputs](), set[int](), 0
    with trial.tracing() as branches:
        accepted: list[Inputs] = []
        for _ in range(ROUNDS):
            before = len(reached)
            for given, run in zip(seeds, branches(seeds), strict=True):
                if run and (not run <= reached or given in examples):
                    kept.append(given)
                    accepted += [given] * (RAISES not in run)
                    reached |= run
            idle_rounds = 0 if len(reached) > before else idle_rounds + 1
            if idle_rounds == PATIENCE or not kept:
                break
            seeds = sorted(
                (grower.changed([*kept, *accepted, *kept[-3:] * 3]) for _ in range(PER_ROUND)),
                key=size_of,
            )
    near = {
        literal(other): other
        for given in (*examples, *accepted[::-1])
        for other in grower.at_limits(given)
    }
    return [*kept, *list(near.values())[:MAX_AT_LIMITS]]


def for_each_way(plan: Plan, trial: Trial, answers: Collection[Case]) -> list[Case]:
    """The smallest text for each way through the reference: 12 PM is neither 12 AM nor 1 PM."""
    if plan.receiver or not any(map(_has_text, plan.shapes.values())):
        return []
    cases = sorted(answers, key=lambda case: size_of(case.arguments))
    with trial.tracing() as branches:
        runs = branches([case.arguments for case in cases])
    by_way = dict(reversed(list(zip(runs, cases, strict=True))))
    return [case for case in cases if case in by_way.values()][:MAX_WAYS]


def _has_text(shape: Any) -> bool:
    return bool(shape.kind == "str" or (shape.kind == "list" and shape.parts[0].kind == "str"))


class _Grower:
    def __init__(self, function: str, source: Source, places: Sequence[int]) -> None:
        self._places, self._chance = places, random.Random(0)
        roots = [source.functions[name] for name in helpers_of(function, source.usages, ())]
        roots += [node for scope, node in source.find(ast.Assign) if not scope.function]
        nodes = [node for root in roots for node in descendants(root)]
        messages = (node for node in nodes if is_bare_constant(node) or isinstance(node, ast.Raise))
        apart = {id(part) for node in messages for part in descendants(node)}
        values = [
            node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in apart
        ]
        self._texts = list(dict.fromkeys(value for value in values if type(value) is str and value))
        limits = {value for value in values if type(value) is int and 0 <= value < 10_000}
        self._numbers = sorted({max(0, limit + step) for limit in limits for step in (-1, 0, 1)})
        self._words = [text for text in self._texts if len(text) <= 12]
        self._is_matching = any(getattr(node, "id", "") == "re" for node in nodes)

    def seeds_like(self, given: Inputs) -> list[Inputs]:
        """With no example: what its patterns match, and numbers with its marks between them."""
        marks = [word for word in self._words if not word.strip(string.punctuation + " ")]
        texts = [mark.join(parts) for mark in marks for parts in (("10", "30"), ("1", "2", "3"))]
        texts += [text for pattern in self._texts * self._is_matching for text in _matches(pattern)]
        return [self._with_text(given, partial(_instead, text)) for text in texts]

    def changed(self, parents: Sequence[Inputs]) -> Inputs:
        given = self._chance.choice(parents)
        for _ in range(self._chance.choice((1, 1, 2, 3))):
            given = self._with_text(given, self._changed_text)
        return given

    def _with_text(self, given: Inputs, change: Callable[[str], str]) -> Inputs:
        at = self._chance.choice(self._places)
        value = given[at]
        if type(value) is list and value:
            place = self._chance.randrange(len(value))
            value = [*value[:place], change(str(value[place])), *value[place + 1 :]]
        return replaced(given, at, change(value) if type(value) is str else value)

    def _changed_text(self, text: str) -> str:
        chance = self._chance
        parts = _TOKEN.findall(text) if chance.random() < 0.7 else list(text)
        at = chance.randint(0, len(parts))
        old = "".join(parts[at : at + 1])
        new = chance.choice(chance.choice((self._words or _USUAL, _USUAL)))
        if old.isdecimal() and self._numbers and chance.random() < 0.6:
            options = [str(chance.choice(self._numbers)).zfill(len(old))]
        else:
            options = [new, new + old, old + new, f"{old} {new}", "", old.swapcase(), old * 2]
        parts[at : at + 1] = [chance.choice(options)]
        return "".join(parts)[:MAX_LENGTH]

    def at_limits(self, given: Inputs) -> Iterator[Inputs]:
        for at in self._places:
            value = given[at]
            for text in self._near(value) if type(value) is str else ():
                yield replaced(given, at, text)
            for text in self._near(value[0]) if type(value) is list and value else ():
                yield replaced(given, at, [text, *value[1:]])

    def _near(self, text: str) -> Iterator[str]:
        for found in re.finditer(r"\d+", str(text)):
            for number in self._numbers:
                width = (
                    len(found[0]) if found[0][0] == "0" or text[: found.start()][-1:] == ":" else 0
                )
                yield text[: found.start()] + str(number).zfill(width) + text[found.end() :]
        for length in (number for number in self._numbers if text and 0 < number <= 20):
            yield str(text)[:length].ljust(length, str(text)[-1])


def _instead(text: str, _: str) -> str:
    return text


def _matches(pattern: str) -> list[str]:
    with contextlib.suppress(re.error):
        return (
            drawn_matching(re.compile(pattern), MAX_SEEDS) if re.search(r"[\\\[(]", pattern) else []
        )
    return []
