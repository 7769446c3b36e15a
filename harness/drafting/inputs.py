"""What to pass: a parameter's shape, values of that shape, and the edges among them."""

import ast
import contextlib
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from harness.explain.pasting import literal

MAX_ITEMS = 6
_SCALARS: dict[str, list[Any]] = {
    "int": [1, 2, 3, 0, 4, 5, 7, 10, 12, -1, -3],
    "float": [1.0, 2.5, 0.0, 0.5, 4.0, 10.0, 0.25, -1.5],
    "str": ["a", "b", "c", "ab", "abc", "aba", "B", "a b", "b a b", "Education", ""],
    "bool": [True, False],
    "None": [None],
}
_SYNONYMS = {
    **dict.fromkeys(("Any", "object", "T", "Hashable"), "int"),
    **dict.fromkeys(("List", "Sequence", "Iterable", "Collection", "MutableSequence"), "list"),
    **dict.fromkeys(("Dict", "Mapping"), "dict"),
    **{"Tuple": "tuple", "Set": "set", "Optional": "either", "Union": "either"},
}
_CONTAINERS = {"list": list, "tuples": tuple, "set": set}


@dataclass(frozen=True)
class Shape:
    """A scalar, list, set, dict, tuple (of these parts), tuples (of any length), either, or one of
    some values. An `object` is made from its parts by the class that `values` names."""

    kind: str
    parts: tuple["Shape", ...] = ()
    values: tuple[Any, ...] = ()  # For a scalar: the author's own examples.
    is_ragged: bool = False  # A list of lists is a grid, unless an example shows otherwise.


def shape_in(annotation: ast.expr | None, known: Mapping[str, Shape]) -> Shape | None:
    """`known` has the reference's own classes and aliases."""
    match annotation:
        case ast.Constant(value=str(text)):
            with contextlib.suppress(SyntaxError):
                return shape_in(ast.parse(text, mode="eval").body, known)
        case ast.Constant(value=None):
            return Shape("None")
        case ast.BinOp(left=left, right=right):
            return _made_of("either", [left, right], known)
        case ast.Subscript(value=generic, slice=inner):
            name, parts = _name_of(generic), list(getattr(inner, "elts", [inner]))
            if name == "Literal":
                return Shape("one of", values=tuple(map(ast.literal_eval, parts)))
            if name == "tuple" and getattr(parts[-1], "value", None) is ...:
                return _made_of("tuples", parts[:1], known)
            if ast.unparse(generic).endswith("Optional"):
                parts.append(ast.Constant(None))
            if name in ("list", "set", "dict", "tuple", "either"):
                return _made_of(name, parts, known)
        case ast.Name() | ast.Attribute():
            name = _name_of(annotation)
            return Shape(name) if name in _SCALARS else known.get(name)
    return None


def _name_of(node: ast.expr) -> str:
    name = ast.unparse(node).rpartition(".")[2]
    return _SYNONYMS.get(name, name)


def _made_of(kind: str, nodes: list[ast.expr], known: Mapping[str, Shape]) -> Shape | None:
    parts = [shape_in(node, known) for node in nodes]
    plain = tuple(part for part in parts if part and part.kind != "object")
    wanted = {"dict": 2, "list": 1, "set": 1}.get(kind, len(parts))
    return Shape(kind, plain) if len(plain) == len(parts) == wanted else None


def shape_of(examples: Sequence[Any], declared: Shape | None = None) -> Shape | None:
    """The shape that these values have, or the declared one with them as its examples."""
    if declared and (declared.kind in ("one of", "object") or not examples):
        return declared
    kinds = list(dict.fromkeys(map(type, examples)))
    kinds = [float] if set(kinds) == {int, float} else kinds
    if declared and declared.kind == "either":
        return Shape("either", tuple(shape_of(examples, one) or one for one in declared.parts))
    if not declared and len(kinds) != 1:
        parts = [shape_of([one for one in examples if type(one) is kind]) for kind in kinds]
        return Shape("either", tuple(filter(None, parts))) if any(parts) else None
    kind = declared.kind if declared else kinds[0].__name__.replace("NoneType", "None")
    if kind in _SCALARS:
        own = (
            one for one in examples if type(one).__name__ in (kind, kind.replace("float", "int"))
        )
        return Shape(kind, values=tuple(dict.fromkeys(own)))
    held: list[Any] = [one for one in examples if isinstance(one, list | tuple | set | dict)]
    if not declared and kind == "tuple":
        is_record = len(set(map(len, held))) == 1 and 1 < len(held[0]) <= 3
        kind = "tuple" if is_record and not isinstance(held[0][0], tuple) else "tuples"
    columns: list[list[Any]] = [[item for one in held for item in sorted(one, key=repr)]]
    if kind == "dict":
        columns.append([item for one in held if isinstance(one, dict) for item in one.values()])
    elif kind == "tuple":
        size = len(declared.parts) if declared else len(held[0])
        columns = [[list(one)[i] for one in held if len(one) == size] for i in range(size)]
    given = declared.parts if declared else [None] * len(columns)
    parts = [shape_of(column, part) for column, part in zip(columns, given, strict=False)]
    is_known = all(parts) and kind in (*_CONTAINERS, "dict", "tuple")
    is_ragged = any(len({len(row) for row in one if type(row) is list}) > 1 for one in held)
    return Shape(kind, tuple(filter(None, parts)), is_ragged=is_ragged) if is_known else declared


def without_none(shape: Shape) -> Shape:
    parts = tuple(part for part in shape.parts if part.kind != "None")
    return (
        shape if shape.kind != "either" else parts[0] if len(parts) == 1 else Shape("either", parts)
    )


def fewer_texts(shape: Shape) -> Shape:
    """For a class, whose calls must often be about the same key or name."""
    if shape.kind == "str":
        return Shape("one of", values=tuple(dict.fromkeys([*shape.values, "a", "b", "c"]))[:3])
    return (
        shape
        if shape.kind == "object"
        else replace(shape, parts=tuple(map(fewer_texts, shape.parts)))
    )


def positive(shape: Shape) -> Shape:
    """A number's shape, kept to the author's own examples and a few values above zero."""
    usual = {"int": (1, 2, 3, 5), "float": (1.0, 2.5, 10.0)}.get(shape.kind)
    return Shape("one of", values=tuple(dict.fromkeys(usual + shape.values))) if usual else shape


def strategy_for(shape: Shape, constants: Iterable[Any] = ()) -> Any:
    """Small, ordinary values that often coincide. `constants` are what the code compares to."""
    from hypothesis import strategies

    parts = [strategy_for(part, constants) for part in shape.parts]
    if shape.kind in _SCALARS:
        return strategies.sampled_from(_pool(shape, constants))
    if shape.kind == "one of":
        return strategies.sampled_from(shape.values)
    if shape.kind == "either":
        return strategies.one_of(parts)
    if shape.kind == "dict":
        return strategies.dictionaries(*parts, max_size=MAX_ITEMS - 2)
    if shape.kind == "list" and shape.parts[0].kind == "list" and not shape.is_ragged:
        cells = strategy_for(shape.parts[0].parts[0], constants)
        rows = (strategies.lists(cells, min_size=width, max_size=width) for width in (1, 2, 3))
        return strategies.one_of([strategies.lists(row, max_size=3) for row in rows])
    if shape.kind in _CONTAINERS:
        return strategies.lists(parts[0], max_size=MAX_ITEMS).map(_CONTAINERS[shape.kind])
    return strategies.tuples(*parts)


def _pool(shape: Shape, constants: Iterable[Any]) -> list[Any]:
    usual, own = _SCALARS[shape.kind], list(shape.values[:12])
    if shape.kind in ("int", "float"):
        numbers = [one for one in constants if type(one) in (int, float) and 5 < abs(one) < 10**5]
        near = [one + step for one in numbers[:12] for step in (0, -1, 1)]
        own += [float(one) if shape.kind == "float" else int(one) for one in near]
    elif shape.kind == "str":
        # The author's own text says what kind of text the task is about.
        usual = usual[: max(0, 3 - len(own))] if own else usual
        own += [one for one in constants if type(one) is str and 0 < len(one) <= 12][:6]
    return list(dict.fromkeys([*usual, *own]))


def drawn(strategy: Any, count: int) -> list[Any]:
    """The same on every run."""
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

    def keep(value: Any) -> None:
        values.append(value)

    given: Any = hypothesis.given(strategy)
    test = hypothesis.seed(0)(settings(given(keep)))
    with tempfile.TemporaryDirectory() as home:  # It would leave a folder of its own behind.
        set_hypothesis_home_dir(home)
        test()
        set_hypothesis_home_dir(None)
    return values


def _is_sequence(value: Any) -> bool:
    return type(value) in (list, tuple)


def _in_order(items: Sequence[Any]) -> list[Any] | None:
    with contextlib.suppress(TypeError):
        return sorted(items)
    return None


def rearrangements(
    arguments: tuple[Any, ...], shapes: Sequence[Shape]
) -> Iterator[tuple[Any, ...]]:
    """What chance rarely gives: in order, reversed, without repeats, and items that match."""
    for index, (value, shape) in enumerate(zip(arguments, shapes, strict=True)):
        if not _is_sequence(value) or shape.kind in ("tuple", "object"):
            continue
        orders = [list(value), _in_order(value) or [], (_in_order(value) or [])[::-1]]
        for field in range(len(value[0])) if value and type(value[0]) is tuple else [None]:
            with contextlib.suppress(IndexError, TypeError):
                unique = {literal(one if field is None else one[field]): one for one in value}
                ordered = [unique[key] for key in sorted(unique)]
                orders += [list(unique.values()), ordered, ordered[1::2] + ordered[::2][::-1]]
        for order in orders:
            base = (*arguments[:index], type(value)(order), *arguments[index + 1 :])
            yield base
            for other, given in enumerate(arguments):
                ends = [*order[:1], *order[-1:]]
                fields = [part for one in ends if type(one) is tuple for part in one]
                for item in (*ends, *fields):
                    fits = shapes[other].kind != "one of" or item in shapes[other].values
                    if other != index and type(item) is type(given) and fits:
                        yield (*base[:other], item, *base[other + 1 :])


def neighbours_of(value: Any, is_record: bool = True) -> Iterator[Any]:
    """Values one small change away. A tuple of arguments keeps its length."""
    if type(value) is bool:
        yield not value
    elif type(value) in (int, float):
        yield from (value + 1, value - 1, type(value)(0), -value)
    elif type(value) is str:
        yield from (value[1:], value[:-1], value + value[-1:], value.swapcase(), value[::-1])
    elif _is_sequence(value):
        kind, items = type(value), list(value)
        if not is_record:
            yield from map(kind, (items[::-1], items + items[:1], items + items[-1:]))
            yield from (kind(items[:i] + items[i + 1 :]) for i in range(len(items)))
        for index, item in enumerate(items):
            alike = [one for one in items if type(one) is type(item) and not is_record]
            for changed in (*neighbours_of(item, is_record=False), *alike[:1], *alike[-1:]):
                yield kind([*items[:index], changed, *items[index + 1 :]])


def variety_of(value: Any) -> set[object]:
    """The different numbers and letters in it, but for 0 and 1, which hide many slips."""
    if isinstance(value, list | tuple | set | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return set[object]().union(*map(variety_of, parts))
    return set(value) if isinstance(value, str) else {value} - {0, 1, None}


def edges_of(arguments: Mapping[str, Any], shapes: Sequence[Shape]) -> list[tuple[str, str]]:
    """Each parameter with what is special about its value, as in ("items", "is empty")."""
    sequences = {
        name: sorted(value, key=literal) if type(value) is set else list(value)
        for (name, value), shape in zip(arguments.items(), shapes, strict=True)
        if isinstance(value, list | tuple | set | dict) and shape.kind not in ("tuple", "object")
    }
    edges = [(name, edge) for name, items in sequences.items() for edge in _of_sequence(items)]
    for (name, value), shape in zip(arguments.items(), shapes, strict=True):
        if shape.kind == "either":
            size = min(len(sequences.get(name, ())), 2)
            edges.append((name, f"is a {type(value).__name__} of {size}"))
        if name not in sequences:
            edges += [(name, edge) for edge in _of_scalar(value)]
            for other, items in sequences.items():
                edges += [(name, f"{edge} `{other}`") for edge in _of_place(value, items)]
            for other, given in arguments.items():
                if other > name and type(given) is type(value) and type(value) in (int, float, str):
                    order = (
                        "equals" if value == given else "is below" if value < given else "is above"
                    )
                    edges.append((name, f"{order} `{other}`"))
    return edges


def _of_scalar(value: Any) -> Iterator[str]:
    if value is None or type(value) is bool:
        yield f"is {value}"
    elif type(value) in (int, float) and value > max(_SCALARS["int"]):
        yield f"is {value}"  # It is here for being at or beside one of the reference's own.
    elif type(value) in (int, float):
        yield (
            "is negative"
            if value < 0
            else {0: "is zero", 1: "is 1", 2: "is 2"}.get(value, "is larger")
        )
    elif type(value) is str:
        yield {0: "is empty", 1: "has one character"}.get(len(value), "is longer")


def _of_sequence(items: list[Any]) -> Iterator[str]:
    sizes = ("is empty", "has one item", "has two items", "has three items")
    yield sizes[len(items)] if len(items) < len(sizes) else "has many items"
    texts = list(map(literal, items))
    records = [one for one in items if type(one) is tuple]
    columns = [list(one) for one in zip(*records, strict=False)] or [items]
    if len(set(texts)) < len(texts):
        yield "has repeated items"
        yield from ["has an item three times"] if max(map(texts.count, texts)) > 2 else ()
        yield from (
            ["has two items repeated"] if len({t for t in texts if texts.count(t) > 1}) > 1 else ()
        )
        is_apart = any(
            one in texts[i + 2 :] and texts[i + 1] != one for i, one in enumerate(texts[:-1])
        )
        yield "has repeats that are apart" if is_apart else "has repeats side by side"
    for number, column in enumerate(columns):
        field = f" in field {number}" if records else ""
        if records and len(set(map(literal, column))) < len(set(texts)):
            yield f"has ties{field}"
        numbers = [one for one in column if type(one) in (int, float)]
        yield from [f"has a negative{field}"] if any(one < 0 for one in numbers) else ()
        yield from [f"has a zero{field}"] if 0 in numbers else ()
        if len(set(map(literal, column))) > 1 and (ordered := _in_order(column)):
            order = "is in order" if column == ordered else "is out of order"
            yield ("is reversed" if column == ordered[::-1] else order) + field
            if len(column) > 3 and len(set(map(literal, column))) == len(column):
                steps = ("up" if one < other else "down" for one, other in pairwise(column[:4]))
                yield f"goes {' '.join(steps)}{field}"


def _of_place(value: Any, items: list[Any]) -> Iterator[str]:
    """Where a value comes among some items: as one of them, or as a position."""
    rows = [one if type(one) is tuple and type(value) is not tuple else (one,) for one in items]
    if not any(type(part) is type(value) for row in rows for part in row):
        places = None
    elif places := [index for index, row in enumerate(rows) if value in row]:
        yield from ["is first in"] if places[0] == 0 else ()
        yield from ["is last in"] if places[-1] == len(items) - 1 else ()
        yield from ["is in the middle of"] if 0 < places[0] < len(items) - 1 else ()
        yield "is once in" if len(places) == 1 else "is several times in"
    else:
        yield "is not in"
        if ordered := _in_order([value, *items]):
            yield {0: "is below all of", len(items): "is above all of"}.get(
                ordered.index(value), "is amid"
            )
    if type(value) is int and value < 0:
        yield "is before the start of" if -value > len(items) else "counts from the end of"
    elif type(value) is int:
        gaps = {-1: "is the last position of", 0: "is the length of"}
        yield gaps.get(
            value - len(items), "is past the end of" if value > len(items) else "is within"
        )
