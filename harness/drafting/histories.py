"""Random walks through a class's methods: which of them change an object, and to what states."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from harness.drafting.classes import CALLS, ClassPlan, History, indented
from harness.drafting.inputs import Inputs, drawn_for, replaced, size_of, with_indices
from harness.drafting.targets import Target
from harness.drafting.trials import ScriptRunner
from harness.model.cases import Seen
from harness.values.literals import literal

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


_Walk = tuple[Inputs, list[_Step]] | None


def find_histories(owner: ClassPlan, runner: ScriptRunner) -> None:
    """Settles which methods are changers, and fills in `owner.histories`."""
    chance = random.Random(0)
    methods = [method for method in owner.methods if not method.unknown]
    routes = [chance.choices(methods, k=12) for _ in range(WALKS // 3)] if methods else []
    _walked(owner, routes, runner, chance)
    owner.use_fewer_texts()
    _find_greatest(owner, runner)
    trips = _walked(owner, 2 * routes, runner, chance)
    _learn_from(trips, methods)
    builder, steps = owner.builder, owner.steps
    sizes = [chance.choice((0, 1, 1, 2, 2, 3, 4, 5)) if builder else 0 for _ in range(WALKS)]
    filling = [builder] if builder else []
    if not steps and any(
        step.method is builder and not step.is_accepted
        for trip in trips
        if trip
        for step in trip[1]
    ):
        # Its one action may often be refused, and much may happen only near the end.
        sizes[:LONG_WALKS] = [chance.randint(MAX_CALLS, 2 * LONG_CALLS) for _ in range(LONG_WALKS)]
    longest = [LONG_CALLS] * LONG_WALKS + [MAX_CALLS] * (WALKS - LONG_WALKS)
    routes = [
        filling * size + chance.choices(steps, k=2 * most * bool(steps))
        for size, most in zip(sizes, longest, strict=True)
    ]
    found = []
    for size, most, walk in zip(
        sizes, longest, _walked(owner, routes, runner, chance), strict=True
    ):
        if walk:
            made_from, taken = walk
            given = [step.given for step in taken[:size] if step.is_accepted]
            items = [arguments[0] if len(arguments) == 1 else arguments for arguments in given]
            calls = [step.method.as_data(step.given) for step in taken[size:] if step.is_accepted]
            lengths = (0, 1, chance.randint(2, 3), most)
            found += [History(made_from, items, calls[:length]) for length in lengths]
    owner.histories = sorted(
        {literal(tuple(history)): history for history in found}.values(),
        key=lambda history: size_of(tuple(history)),
    )


def _find_greatest(owner: ClassPlan, runner: ScriptRunner) -> None:
    """Each number in turn is made as large as the constructor allows."""
    shapes = list(owner.made_from.values())
    if (
        not any(_is_large(value) for shape in shapes for value in shape.values)
        or not owner.changers
    ):
        return
    trial = runner.trial(["given"], [owner.making(_parts(len(shapes))), "look(0)"])

    def allowed(starts: list[Inputs]) -> list[Inputs]:
        runs = trial.runs_of([(start,) for start in starts])
        return [start for start, run in zip(starts, runs, strict=True) if not run.faults]

    for start in allowed(drawn_for(shapes, owner.constants, WALKS))[:1]:
        for index, shape in enumerate(shapes):
            if large := sorted(filter(_is_large, shape.values)):
                start = [start, *allowed([replaced(start, index, value) for value in large])][-1]
        owner.greatest = start if any(map(_is_large, start)) else ()


def _is_large(value: object) -> bool:
    return isinstance(value, int | float) and value > 10


def _learn_from(walks: Sequence[_Walk], methods: Sequence[Target]) -> None:
    """Which methods can begin to fill an object, and what the choosy ones take."""
    for _, taken in filter(None, walks):
        if first := next((step for step in taken if step.has_changed and step.is_accepted), None):
            first.method.changes_new = True
    steps = [step for walk in walks if walk for step in walk[1]]
    for method in methods:
        own = [step for step in steps if step.method is method]
        accepted = [step.given for step in own if step.is_accepted]
        if method.parameters and 2 * len(accepted) < len(own):
            method.accepted = accepted


def _starts(owner: ClassPlan) -> list[Inputs]:
    """Mostly small, so that a few calls fill an object, and now and then the greatest."""
    starts = drawn_for(list(owner.made_from.values()), owner.constants, WALKS)
    small = [start for start in starts if not any(map(_is_large, start))]
    if small and len(small) < len(starts):
        starts += small * (len(starts) // len(small))
    return starts + [owner.greatest] * (-(-len(starts) // 6) if owner.greatest else 0)


def _arguments(method: Target, owner: ClassPlan) -> list[Inputs]:
    shapes = list(method.parameters.values())
    drawn = drawn_for(shapes, owner.constants, DRAWN_FOR_A_METHOD)
    if method.accepted:
        return drawn + method.accepted * -(-3 * len(drawn) // len(method.accepted))
    return drawn + 3 * with_indices(drawn, shapes)


def _walked(
    owner: ClassPlan,
    routes: Sequence[Sequence[Target]],
    runner: ScriptRunner,
    chance: random.Random,
) -> list[_Walk]:
    """For each route: how its object was made and how each call went, unless it went nowhere."""
    methods = list({id(method): method for route in routes for method in route}.values())
    places = {id(method): index for index, method in enumerate(methods)}
    starts, pools = _starts(owner), [_arguments(method, owner) for method in methods]
    inputs = [
        (
            chance.choice(starts),
            [(places[id(method)], chance.choice(pools[places[id(method)]])) for method in route],
        )
        for route in routes
    ]
    runs = runner.trial(["given", CALLS], _script(owner, methods)).runs_of(inputs)
    walks: list[_Walk] = []
    for (made_from, calls), run in zip(inputs, runs, strict=True):
        outcomes = [
            observation.value for observation in run.observations if observation.kind == Seen.VALUE
        ]
        taken = [
            _Step(methods[index], given, *outcome)
            for (index, given), outcome in zip(calls, outcomes, strict=False)
        ]
        for step in taken:
            step.method.changes_state |= step.has_changed and step.is_accepted
            step.method.changes_on_refusal |= step.has_changed and not step.is_accepted
        walks.append(None if run.faults and not taken else (made_from, taken))
    return walks


def _parts(count: int) -> list[str]:
    return [f"given[{index}]" for index in range(count)]


def _script(owner: ClassPlan, methods: Sequence[Target]) -> list[str]:
    branches = ["pass"]
    for index, method in enumerate(methods):
        branches += [
            f"if method == {index}:",
            f"    {method.call('it', _parts(len(method.parameters)))}",
        ]
    turn = [
        "before, is_accepted = state(it), True",
        *("try:", *indented(branches), "except Exception:", "    is_accepted = False"),
        "look((is_accepted, state(it) != before))",
    ]
    making = f"it = {owner.making(_parts(len(owner.made_from)))}"
    return [*_STATE, making, f"for method, given in {CALLS}:", *indented(turn)]
