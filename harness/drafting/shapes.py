"""The shape of a parameter: what kind of value it takes, by its annotation or by examples."""

import ast
import contextlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

# For each kind of scalar: the values that are drawn for it, the plainest first.
SCALARS: dict[str, list[Any]] = {
    "int": [1, 2, 3, 0, 4, 5, 7, 10, 12, -1, -3],
    "float": [1.0, 2.5, 0.0, 0.5, 4.0, 10.0, 0.25, -1.5],
    "str": ["a", "i", "at", "cat", "dog", "level", "Bo", "the cat", "do it do", "Education", ""],
    "bool": [True, False],
    "None": [None],
}
# Of each three, the last starts with the first and holds the second, so a search finds several.
_THINGS, _PEOPLE = ("pen", "ink", "pen and ink"), ("Ann", "Lee", "Ann Lee")
_QUERIES = (*_THINGS[:2], *_PEOPLE[:2])
_SOUGHT = re.compile("prefix|suffix|query|search|term|part|pattern|sub|start|fragment|keyword")
_PERSON = re.compile("name|owner|holder|author|student|customer|user|player|member|guest|person")
_SYNONYMS = {
    **dict.fromkeys(("Any", "object", "T", "Hashable"), "int"),
    **dict.fromkeys(("List", "Sequence", "Iterable", "Collection", "MutableSequence"), "list"),
    **dict.fromkeys(("Dict", "Mapping"), "dict"),
    **{"Tuple": "tuple", "Set": "set", "Optional": "either", "Union": "either"},
}
CONTAINERS = {"list": list, "tuples": tuple, "set": set}


@dataclass(frozen=True)
class Shape:
    """A scalar, list, set, dict, tuple (of these parts), tuples (of any length), either, or one of
    some values. An `object` is made from its parts by the class that `values` names."""

    kind: str
    parts: tuple["Shape", ...] = ()
    values: tuple[Any, ...] = ()  # For a scalar: the author's own examples.
    is_ragged: bool = False  # A list of lists is a grid, unless an example shows otherwise.
    maker: str = ""  # What makes the argument from such a value, as "np.array({})" does.

    @property
    def has_objects(self) -> bool:
        return self.kind == "object" or any(part.has_objects for part in self.parts)

    @property
    def item_class(self) -> str:
        """Of a list of objects."""
        return (
            self.parts[0].values[0]
            if self.kind == "list" and self.parts[0].kind == "object"
            else ""
        )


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
                with contextlib.suppress(ValueError):  # It may list the members of an enum.
                    return Shape("one of", values=tuple(map(ast.literal_eval, parts)))
            if name == "tuple" and parts and getattr(parts[-1], "value", None) is ...:
                return _made_of("tuples", parts[:1], known)
            if ast.unparse(generic).endswith("Optional"):
                parts.append(ast.Constant(None))
            if name in ("list", "set", "dict", "tuple", "either"):
                return _made_of(name, parts, known)
        case ast.Name() | ast.Attribute():
            name = _name_of(annotation)
            return Shape(name) if name in SCALARS else known.get(name)
    return None


def _name_of(node: ast.expr) -> str:
    name = ast.unparse(node).rpartition(".")[2]
    return _SYNONYMS.get(name, name)


def _made_of(kind: str, nodes: list[ast.expr], known: Mapping[str, Shape]) -> Shape | None:
    parts = [shape_in(node, known) for node in nodes]
    plain = tuple(part for part in parts if part and (kind == "list" or not part.has_objects))
    if any(part.has_objects and part.kind != "object" for part in plain):
        return None
    wanted = {"dict": 2, "list": 1, "set": 1}.get(kind, len(parts))
    return Shape(kind, plain) if len(plain) == len(parts) == wanted else None


def shape_of(examples: Sequence[Any], declared: Shape | None = None) -> Shape | None:
    """The shape that these values have, or the declared one with them as its examples."""
    if declared and (
        declared.kind == "one of" or declared.has_objects or declared.maker or not examples
    ):
        return declared
    kinds = list(dict.fromkeys(map(type, examples)))
    kinds = [float] if set(kinds) == {int, float} else kinds
    if declared and declared.kind == "either":
        return Shape("either", tuple(shape_of(examples, part) or part for part in declared.parts))
    if not declared and len(kinds) != 1:
        parts = [
            shape_of([example for example in examples if type(example) is kind]) for kind in kinds
        ]
        return Shape("either", tuple(filter(None, parts))) if any(parts) else None
    kind = declared.kind if declared else kinds[0].__name__.replace("NoneType", "None")
    if kind in SCALARS:
        fitting = ("float", "int") if kind == "float" else (kind,)
        own = (example for example in examples if type(example).__name__ in fitting)
        return Shape(kind, values=tuple(dict.fromkeys(own)))
    held: list[Any] = [
        example for example in examples if isinstance(example, list | tuple | set | dict)
    ]
    if not declared and kind == "tuple":
        is_record = len(set(map(len, held))) == 1 and 1 < len(held[0]) <= 3
        kind = "tuple" if is_record and not isinstance(held[0][0], tuple) else "tuples"
    columns: list[list[Any]] = [
        [item for container in held for item in sorted(container, key=repr)]
    ]
    if kind == "dict":
        columns.append(
            [
                item
                for container in held
                if isinstance(container, dict)
                for item in container.values()
            ]
        )
    elif kind == "tuple":
        size = len(declared.parts) if declared else len(held[0])
        columns = [
            [list(container)[i] for container in held if len(container) == size]
            for i in range(size)
        ]
    given = declared.parts if declared else [None] * len(columns)
    parts = [shape_of(column, part) for column, part in zip(columns, given, strict=False)]
    is_known = all(parts) and kind in (*CONTAINERS, "dict", "tuple")
    is_ragged = any(
        len({len(row) for row in container if type(row) is list}) > 1 for container in held
    )
    return Shape(kind, tuple(filter(None, parts)), is_ragged=is_ragged) if is_known else declared


def with_fitting_texts(shape: Shape, parameter: str) -> Shape:
    """For a class's parameter, of which no example is known."""
    if shape.kind != "str" or shape.values:
        return shape
    if _SOUGHT.search(parameter.lower()):
        return replace(shape, values=_QUERIES)
    return replace(shape, values=_PEOPLE if _PERSON.search(parameter.lower()) else _THINGS)


def without_none(shape: Shape) -> Shape:
    if shape.kind != "either":
        return shape
    parts = tuple(part for part in shape.parts if part.kind != "None")
    return parts[0] if len(parts) == 1 else Shape("either", parts)


def fewer_texts(shape: Shape, untidy: Sequence[Callable[[Sequence[str]], str]]) -> Shape:
    """For a class, whose calls must often be about the same key or name."""
    if shape.kind == "str":
        few = list(dict.fromkeys([*shape.values, *_THINGS]))[: 3 + (shape.values == _QUERIES)]
        return Shape(
            "one of", values=tuple(dict.fromkeys([*few, *(spoil(few) for spoil in untidy)]))
        )
    parts = tuple(fewer_texts(part, untidy) for part in shape.parts)
    return shape if shape.kind == "object" else replace(shape, parts=parts)


def numbers_near(constants: Iterable[Any], kind: str, most: int = 12) -> list[Any]:
    """Numbers of a kind at and next to the first few constants that usual values may not reach."""
    numbers = [
        constant
        for constant in constants
        if type(constant) in (int, float) and 5 < abs(constant) < 10**5
    ]
    near = [number + step for number in list(dict.fromkeys(numbers))[:most] for step in (0, -1, 1)]
    return [float(number) if kind == "float" else int(number) for number in near]


def positive(shape: Shape, constants: Sequence[Any]) -> Shape:
    """A number's shape, kept to a few values above zero: usual ones, and the author's own."""
    usual = {"int": (1, 2, 3, 5), "float": (1.0, 2.5, 10.0)}.get(shape.kind)
    if not usual:
        return shape
    near = [number for number in numbers_near(constants, shape.kind, 3) if number > 0]
    near += [number for number in SCALARS[shape.kind] if number > 1 and number in constants]
    return Shape("one of", values=tuple(dict.fromkeys((*usual, *shape.values, *near))))
