"""Values of a shape: drawn by Hypothesis, or made from another by a small change."""

import contextlib
import re
import string
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, product
from typing import Any

from harness.drafting.input_edges import in_order
from harness.drafting.shapes import CONTAINERS, SCALARS, Shape, numbers_near
from harness.values.literals import literal

MAX_ITEMS = 6
Inputs = tuple[Any, ...]  # The arguments of one run of a case.
_DRAWN: dict[str, list[Inputs]] = {}  # Drawing is slow, and many methods take the same shapes.


def strategy_for(shape: Shape, constants: Iterable[Any]) -> Any:
    """Small, ordinary values that often coincide. `constants` are what the code compares to."""
    from hypothesis import strategies

    parts = [strategy_for(part, constants) for part in shape.parts]
    if shape.kind in SCALARS:
        return strategies.sampled_from(_pool(shape, constants))
    if shape.kind == "one of":
        return strategies.sampled_from(shape.values)
    if shape.kind == "either":
        return strategies.one_of(parts)
    if shape.kind == "dict":
        return strategies.dictionaries(*parts, max_size=MAX_ITEMS - 2)
    least = int(bool(shape.maker))  # An empty array has no mean, and an empty frame no types.
    if shape.kind == "list" and shape.parts[0].kind == "list" and not shape.is_ragged:
        cells = strategy_for(shape.parts[0].parts[0], constants)
        rows = (strategies.lists(cells, min_size=width, max_size=width) for width in (1, 2, 3))
        return strategies.one_of(
            [strategies.lists(row, min_size=least, max_size=3) for row in rows]
        )
    if shape.kind in CONTAINERS:
        return strategies.lists(parts[0], min_size=least, max_size=MAX_ITEMS).map(
            CONTAINERS[shape.kind]
        )
    return strategies.tuples(*parts)


def _pool(shape: Shape, constants: Iterable[Any]) -> list[Any]:
    usual, own = SCALARS[shape.kind], list(shape.values[:12])
    if shape.kind in ("int", "float"):
        own += numbers_near(constants, shape.kind)
    elif shape.kind == "str":
        # The author's own text says what kind of text the task is about.
        usual = usual[: max(0, 3 - len(own))] if own else usual
        own += [
            constant for constant in constants if type(constant) is str and 0 < len(constant) <= 12
        ][:6]
    return list(dict.fromkeys([*usual, *own]))


def drawn_for(shapes: Sequence[Shape], constants: Sequence[Any], count: int) -> list[Inputs]:
    """Tuples with a value of each shape, the same on every run."""
    from hypothesis import strategies

    if not shapes:
        return [()]
    key = repr((shapes, constants, count))
    if key not in _DRAWN:
        parts = (strategy_for(shape, constants) for shape in shapes)
        _DRAWN[key] = _drawn(strategies.tuples(*parts), count)
    return list(_DRAWN[key])


def drawn_matching(pattern: re.Pattern[str], count: int) -> list[str]:
    from hypothesis import errors, strategies

    keys = string.ascii_letters + string.digits + string.punctuation + " "
    try:
        return _drawn(strategies.from_regex(pattern, fullmatch=True, alphabet=keys), count)
    except errors.HypothesisException:  # It matches nothing that can be typed.
        return []


def _drawn(strategy: Any, count: int) -> list[Any]:
    import hypothesis
    from hypothesis.configuration import set_hypothesis_home_dir

    values: list[Any] = []
    settings = hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    given: Any = hypothesis.given(strategy)
    test = hypothesis.seed(0)(settings(given(lambda value: values.append(value))))
    with tempfile.TemporaryDirectory() as home:  # It would leave a folder of its own behind.
        set_hypothesis_home_dir(home)
        test()
        set_hypothesis_home_dir(None)
    return values


def with_indices(drawn: Sequence[Inputs], shapes: Sequence[Shape]) -> list[Inputs]:
    """Each way to make several whole numbers small at once, which chance seldom does."""
    places = [index for index, shape in enumerate(shapes) if shape.kind == "int"][:3]
    ways = product(range(3), repeat=len(places)) if len(places) > 1 else ()
    return [
        tuple(dict(zip(places, way, strict=True)).get(at, value) for at, value in enumerate(rest))
        for way, rest in zip(ways, cycle(drawn))
    ]


def rearrangements(arguments: Inputs, shapes: Sequence[Shape]) -> Iterator[Inputs]:
    """What chance rarely gives: in order, reversed, without repeats, and items that match."""
    for index, (value, shape) in enumerate(zip(arguments, shapes, strict=True)):
        if type(value) not in (list, tuple) or shape.kind in ("tuple", "object", "one of"):
            continue
        ascending = in_order(value) or []
        orders = [list(value), ascending, ascending[::-1]]
        for field in range(len(value[0])) if value and type(value[0]) is tuple else [None]:
            with contextlib.suppress(IndexError, TypeError):
                unique = {
                    literal(element if field is None else element[field]): element
                    for element in value
                }
                ordered = [unique[key] for key in sorted(unique)]
                orders += [list(unique.values()), ordered, ordered[1::2] + ordered[::2][::-1]]
        for order in orders:
            base = replaced(arguments, index, type(value)(order))
            yield base
            ends = [*order[:1], *order[-1:]]
            fields = [part for end in ends if type(end) is tuple for part in end]
            for other, given in enumerate(arguments):
                for item in (*ends, *fields):
                    fits = shapes[other].kind != "one of" or item in shapes[other].values
                    if other != index and type(item) is type(given) and fits:
                        yield replaced(base, other, item)


def neighbours_of(value: Any, is_record: bool = True) -> Iterator[Any]:
    """Values one small change away. A tuple of arguments keeps its length."""
    if type(value) is bool:
        yield not value
    elif type(value) in (int, float):
        yield from (value + 1, value - 1, type(value)(0), -value)
    elif type(value) is str:
        yield from (value[1:], value[:-1], value + value[-1:], value.swapcase(), value[::-1])
    elif type(value) in (list, tuple):
        kind, items = type(value), list(value)
        if not is_record:
            yield from map(kind, (items[::-1], items + items[:1], items + items[-1:]))
            yield from (kind(items[:i] + items[i + 1 :]) for i in range(len(items)))
        for index, item in enumerate(items):
            alike = [sibling for sibling in items if type(sibling) is type(item) and not is_record]
            for changed in (*neighbours_of(item, is_record=False), *alike[:1], *alike[-1:]):
                yield kind([*items[:index], changed, *items[index + 1 :]])


def shortened(arguments: Inputs) -> Iterator[Inputs]:
    """With one item of one list left out."""
    for index, value in enumerate(arguments):
        for place in range(len(value)) if type(value) is list and len(value) > 1 else ():
            yield replaced(arguments, index, value[:place] + value[place + 1 :])


def replaced(arguments: Inputs, index: int, value: Any) -> Inputs:
    return (*arguments[:index], value, *arguments[index + 1 :])


def size_of(arguments: Inputs) -> tuple[int, int, str]:
    text = literal(arguments)
    return text.count(",") + text.count("-"), len(text), text


def scalars_in(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | set | frozenset | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        yield from (scalar for part in parts for scalar in scalars_in(part))
    else:
        yield value
