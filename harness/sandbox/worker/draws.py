"""Whole numbers from `random` that a case has chosen, whichever function draws them."""

import random
from collections.abc import Callable, Sequence
from functools import partialmethod
from typing import Any

from harness.sandbox.worker.meter import Meter
from harness.sandbox.worker.refusals import Refusals

MAX_NOTED = 200


class Draws:
    """Between `begin` and `end`, the chosen numbers come first, and every draw is noted."""

    def __init__(self, meter: Meter, refusals: Refusals) -> None:
        self._meter, self._refusals = meter, refusals
        self._chosen: list[int] = []
        self._made: list[int] | None = None
        self._state: object = None
        self._due: Sequence[int] = ()
        self.bounds: list[int] = []  # The least and the greatest that each draw could have been.
        fixes: dict[str, Callable[..., Any]] = {
            "randrange": self._randrange,
            "choice": self._choice,
            "choices": self._several,
            "sample": self._sample,
            "uniform": self._uniform,
        }
        for name, fix in fixes.items():
            usual = getattr(random.Random, name)
            setattr(random.Random, name, partialmethod(self._draw_by(fix), usual))
            setattr(random, name, getattr(vars(random)["_inst"], name))

    def begin(self, chosen: Sequence[int], due: Sequence[int]) -> None:
        """`due` are the reference's `bounds`."""
        self._due, self.bounds = due, []
        self._chosen, self._made = list(reversed(chosen)), []
        self._state = random.getstate() if chosen else None

    def end(self) -> tuple[int, ...]:
        if self._chosen and self._state != random.getstate():
            # As by `random()` or `shuffle`, which do not say what number they are for.
            self._refusals.note("use `random()` or `shuffle` where the check picks the number")
        made, self._made, self._chosen = self._made or [], None, []
        return tuple(made[:MAX_NOTED])

    def _draw_by(self, fix: Callable[..., Any]) -> Callable[..., Any]:
        def draw(generator: Any, usual: Any, /, *given: Any, **named: Any) -> Any:
            if self._made is None:
                return usual(generator, *given, **named)
            # A spare generator refuses wrong arguments as Python does, and disturbs no later draw.
            value = usual(
                random.Random(len(self._made)) if self._chosen else generator, *given, **named
            )
            return fix(value, *given, **named)

        return draw

    def _next(self, usual: int, among: Sequence[int], is_exact: bool = True) -> int:
        ends = (among[0], among[-1]) if isinstance(among, range) else among
        low, high, number = min(ends), max(ends), usual
        due = self._due[len(self.bounds) :][:2] if is_exact else ()
        asked = f"from {low} to {high}"
        if self._chosen:
            number = self._chosen.pop()
            if due and high - low == due[1] - due[0]:
                number += low - due[0]  # `randrange(6) + 1` is as good as `randint(1, 6)`.
            elif due and low <= due[0] <= due[1] <= high:
                self._meter.stop("draw", message=asked, printed=f"from {due[0]} to {due[1]}")
        if number not in among:
            self._meter.stop("draw", message=asked, name=str(number))
        if self._made is not None and len(self._made) < MAX_NOTED:
            self._made.append(number)
            self.bounds += [low, high]
        return number

    def _randrange(self, usual: int, start: int, stop: int | None = None, step: int = 1) -> int:
        bounds = (0, start) if stop is None else (start, stop)
        return self._next(usual, range(int(bounds[0]), int(bounds[1]), int(step)))

    def _choice(self, usual: Any, seq: Sequence[Any]) -> Any:
        return self._next(usual, seq) if _are_whole(seq) else self._other(usual)

    def _several(self, usual: list[Any], population: Sequence[Any], *_: Any, **__: Any) -> Any:
        return [self._choice(item, population) for item in usual]

    def _sample(self, usual: list[Any], population: Sequence[Any], *_: Any, **named: Any) -> Any:
        drawn = self._several(usual, population)
        for item in drawn if _are_whole(population) and not named.get("counts") else ():
            if drawn.count(item) > population.count(item):
                self._meter.stop("draw", message="that differs from the last", name=str(item))
        return drawn

    def _uniform(self, usual: float, a: float, b: float) -> float:
        if not self._chosen:
            return usual
        # Whether its upper end counts depends on how it is rounded.
        return float(self._next(0, range(int(min(a, b)), int(max(a, b)) + 1), is_exact=False))

    def _other(self, usual: Any) -> Any:
        """A word or a card is no whole number, but may have been drawn in place of one."""
        self._state = None
        return usual


def _are_whole(items: Sequence[Any]) -> bool:
    return isinstance(items, range) or all(type(item) is int for item in items)
