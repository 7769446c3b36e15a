"""Random walks through a class's methods: which of them change an object, and to what states."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from harness.drafting.classes import CALLS, ClassPlan, History, indented
from harness.drafting.inputs import Inputs, drawn_for, size_of
from harness.drafting.targets import Target
from harness.drafting.trials import Bench
from harness.explain.values import literal
from harness.model.cases import Seen

WALKS, DRAWN_FOR_A_METHOD, MAX_CALLS = 120, 40, 6
LONG_WALKS, LONG_CALLS = 24, 18  # Enough to go round a ring, or to sell twice.
# The text does not show every change: `bisect.insort(self.values, value)` stores nothing.
_STATE = [
    "import pickle",
    "def state(value):",
    "    try:",
    "        return pickle.dumps(value)",
    "    except Exception:",
    "        return None",
]


class _Step(NamedTuple):
    method: Target
    given: Inputs
    is_accepted: bool
    has_changed: bool


def explore(owner: ClassPlan, bench: Bench) -> None:
    """Settles which methods are changers, and fills in `owner.histories`."""
    chance = random.Random(0)
    methods = [one for one in owner.methods if not one.unknown]
    routes = [chance.choices(methods, k=12) for _ in range(WALKS // 3)] if methods else []
    _walked(owner, routes, bench, chance)
    owner.use_fewer_texts()
    builder, steps = owner.builder, owner.steps
    sizes = [chance.choice((0, 1, 1, 2, 2, 3, 4, 5)) if builder else 0 for _ in range(WALKS)]
    filling = [builder] if builder else []
    longest = [LONG_CALLS] * LONG_WALKS + [MAX_CALLS] * (WALKS - LONG_WALKS)
    routes = [
        filling * size + chance.choices(steps, k=2 * most * bool(steps))
        for size, most in zip(sizes, longest, strict=True)
    ]
    found = []
    for size, most, walk in zip(sizes, longest, _walked(owner, routes, bench, chance), strict=True):
        if walk:
            made_from, taken = walk
            given = [one.given for one in taken[:size] if one.is_accepted]
            items = [one[0] if len(one) == 1 else one for one in given]
            calls = [one.method.as_data(one.given) for one in taken[size:] if one.is_accepted]
            lengths = (0, 1, chance.randint(2, 3), most)
            found += [History(made_from, items, calls[:length]) for length in lengths]
    owner.histories = sorted(
        {literal(tuple(one)): one for one in found}.values(), key=lambda one: size_of(tuple(one))
    )


def _walked(
    owner: ClassPlan, routes: Sequence[Sequence[Target]], bench: Bench, chance: random.Random
) -> list[tuple[Inputs, list[_Step]] | None]:
    """For each route: how its object was made and how each call went, unless it went nowhere."""
    methods = list({id(one): one for route in routes for one in route}.values())
    places = {id(one): index for index, one in enumerate(methods)}
    starts = drawn_for(list(owner.made_from.values()), owner.constants, WALKS)
    pools = [
        drawn_for(list(one.parameters.values()), owner.constants, DRAWN_FOR_A_METHOD)
        for one in methods
    ]
    inputs = [
        (
            chance.choice(starts),
            [(places[id(one)], chance.choice(pools[places[id(one)]])) for one in route],
        )
        for route in routes
    ]
    runs = bench.trial(["given", CALLS], _script(owner, methods)).runs_of(inputs)
    walks: list[tuple[Inputs, list[_Step]] | None] = []
    for (made_from, calls), run in zip(inputs, runs, strict=True):
        outcomes = [one.value for one in run.observations if one.kind == Seen.VALUE]
        taken = [
            _Step(methods[index], given, *outcome)
            for (index, given), outcome in zip(calls, outcomes, strict=False)
        ]
        for step in taken:
            step.method.changes_state |= step.has_changed and step.is_accepted
            step.method.changes_on_refusal |= step.has_changed and not step.is_accepted
        walks.append(None if run.faults and not taken else (made_from, taken))
    return walks


def _script(owner: ClassPlan, methods: Sequence[Target]) -> list[str]:
    def parts(count: int) -> list[str]:
        return [f"given[{index}]" for index in range(count)]

    branches = ["pass"]
    for index, one in enumerate(methods):
        branches += [f"if method == {index}:", f"    {one.call('it', parts(len(one.parameters)))}"]
    turn = [
        "before, is_accepted = state(it), True",
        *("try:", *indented(branches), "except Exception:", "    is_accepted = False"),
        "look((is_accepted, state(it) != before))",
    ]
    making = f"it = {owner.making(parts(len(owner.made_from)))}"
    return [*_STATE, making, f"for method, given in {CALLS}:", *indented(turn)]
