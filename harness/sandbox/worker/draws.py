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
        fixes: dict[str, Callable[..., Any]] = {
            "randrange": self._randrange,
            "choice": self._choice,
            "choices": self._several,
            "sample": self._several,
            "uniform": self._uniform,
        }
        for name, fix in fixes.items():
            usual = getattr(random.Random, name)
            setattr(random.Random, name, partialmethod(self._draw_by(fix), usual))
            setattr(random, name, getattr(vars(random)["_inst"], name))

    def begin(self, chosen: Sequence[int]) -> None:
        self._chosen, self._made = list(reversed(chosen)), []
        self._state = random.getstate() if chosen else None

    def end(self) -> tuple[int, ...]:
        if self._chosen and self._state != random.getstate():
            # As by `random()` or `shuffle`, which do not say what number they are for.
            self._refusals.note("draw a whole number in a way that it cannot choose")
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

    def _next(self, usual: int, among: Sequence[int]) -> int:
        number = self._chosen.pop() if self._chosen else usual
        if number not in among:
            ends = (among[0], among[-1]) if isinstance(among, range) else among
            self._meter.stop("draw", message=f"from {min(ends)} to {max(ends)}", name=str(number))
        if self._made is not None and len(self._made) < MAX_NOTED:
            self._made.append(number)
        return number

    def _randrange(self, usual: int, start: int, stop: int | None = None, step: int = 1) -> int:
        bounds = (0, start) if stop is None else (start, stop)
        return self._next(usual, range(int(bounds[0]), int(bounds[1]), int(step)))

    def _choice(self, usual: Any, seq: Sequence[Any]) -> Any:
        return self._next(usual, seq) if _are_whole(seq) else self._other(usual)

    def _several(self, usual: list[Any], population: Sequence[Any], *_: Any, **__: Any) -> Any:
        return [self._choice(item, population) for item in usual]

    def _uniform(self, usual: float, a: float, b: float) -> float:
        if not self._chosen:
            return usual
        return float(self._next(0, range(int(min(a, b)), int(max(a, b)) + 1)))

    def _other(self, usual: Any) -> Any:
        """A word or a card is no whole number, but may have been drawn in place of one."""
        self._state = None
        return usual


def _are_whole(items: Sequence[Any]) -> bool:
    return isinstance(items, range) or all(type(item) is int for item in items)
