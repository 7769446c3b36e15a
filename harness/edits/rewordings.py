"""What a constant, a name or an expression may be a slip for."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import Vocabulary

_SUMMARIES = ("len", "sum", "max", "min")
_COLLECTIONS = (ast.Dict, ast.List, ast.Tuple)


def rewordings(
    node: Any, parent: Any, text_of: Callable[[Any], str], words: Vocabulary, symptom: Symptom
) -> Iterator[Option]:
    text = text_of(node)
    if isinstance(node, ast.Constant):
        yield from _constants(node, parent, words, symptom)
    elif isinstance(node, ast.Name):
        yield from _names(node, parent, words, symptom)
    elif isinstance(node, ast.Attribute):
        yield from _attributes(node, parent, text, words, symptom)
    else:
        yield from _rearranged(node, parent, text_of)
        yield from ((0.8, other) for other in _other_end(node, text_of) if other != text)
    if isinstance(node, _COLLECTIONS) and text[0] in "([{":
        chance, inside = 1.5 if symptom.is_mistyped else 0.1, text[1:-1]
        kinds = [f"[{inside}]", f"({inside},)"] if inside else ["[]", "{}", "set()", '""', "0"]
        yield from ((chance, kind) for kind in kinds if kind[0] != text[0])
    if node is getattr(parent, "test", None) and not isinstance(node, ast.Compare | ast.UnaryOp):
        yield 0.9, f"not ({text})"
    elif isinstance(parent, ast.BoolOp | ast.Return) and isinstance(node, ast.Call | ast.Name):
        yield 0.5 if isinstance(parent, ast.BoolOp) else 0.2, f"not {text}"
    if chance := _as_count(node, parent):
        yield from ((chance, f"({text} + 1)"), (chance, f"({text} - 1)"))


def _constants(node: Any, parent: Any, words: Vocabulary, symptom: Symptom) -> Iterator[Option]:
    match node.value:
        case bool(value):
            yield 1.2, str(not value)
        case None if not isinstance(getattr(parent, "ops", [0])[0], ast.Is | ast.IsNot):
            yield from ((0.9, "True"), (0.9, "False"))
            yield from ((0.15, name) for name in words.variables)
        case int(value) if isinstance(parent, _COLLECTIONS):
            numbers = [getattr(child, "value", None) for child in ast.iter_child_nodes(parent)]
            chance = 2 if numbers.count(value) > 1 else 1.5 / max(2, len(numbers) / 2)
            yield from ((chance, f"({neighbour})") for neighbour in (value + 1, value - 1))
        case int(value) | float(value):
            yield 1, repr(value + 1)
            is_offset = isinstance(getattr(parent, "op", None), ast.Add | ast.Sub)
            if not (value == 1 and is_offset and node is getattr(parent, "right", None)):
                yield 1, f"({value - 1})"
            chance = 0.6 if isinstance(parent, ast.AugAssign | ast.Compare) else 0.15
            yield from (
                (chance, repr(number)) for number in (0, 1, -value) if abs(number - value) > 1
            )
        case str(value):
            crowd = len(getattr(parent, "elts", getattr(parent, "keys", ())))
            is_retyped = any(ours != theirs for ours, theirs in symptom.texts) and len(value) > 2
            chance = 0.15 if is_retyped or crowd > 4 else 0.7
            if symptom.lacking and (value in symptom.lacking or symptom.lacking in value):
                yield 3, repr(symptom.lacking)
            yield from ((chance, repr(text)) for text in words.strings_like(value))
            yield from ((1.5, name) for name in words.unused)
            yield from [(3, f"f{value!r}")] * bool(re.search(r"\{[a-z_]", value))


def _names(node: Any, parent: Any, words: Vocabulary, symptom: Symptom) -> Iterator[Option]:
    name = node.id
    others = [variable for variable in words.variables if variable != name]
    if name in words.opposites:
        yield 1.2, words.opposites[name]
    if name in _SUMMARIES and node is getattr(parent, "func", None):
        yield from ((0.4, other) for other in _SUMMARIES if other != name)
    if name == symptom.undefined:
        yield from ((3, close) for close in get_close_matches(name, others, 1))
    if name in words.variables or name == "self":
        chance = 0.1 if name == "self" else 0.4 if isinstance(node.ctx, ast.Load) else 0.25
        yield from (
            (chance * (3 if variable in words.unused else 1), variable) for variable in others
        )
        if name in words.parameters and words.is_method and isinstance(parent, ast.Attribute):
            yield 0.3, "self"
    elif name in words.top_level:
        constants = filter(str.isupper, words.top_level) if name.isupper() else ()
        yield from ((0.3, constant) for constant in constants if constant != name)
    elif not hasattr(builtins, name):
        known = [*words.variables, *words.top_level, *dir(builtins)]
        yield from ((2, close) for close in get_close_matches(name, known, 2))
        yield from ((0.5, other) for other in (f"self.{name}", *words.variables))


def _attributes(
    node: Any, parent: Any, text: str, words: Vocabulary, symptom: Symptom
) -> Iterator[Option]:
    name, start = node.attr, text.removesuffix(node.attr)
    is_called = node is getattr(parent, "func", None)
    options = words.attributes_like(name, start == "self.", len(parent.args) if is_called else None)
    for chance, other in options:
        yield chance * (3 if other in symptom.uncalled else 1), start + other
    if start == "self." and isinstance(parent, ast.Attribute) and name in words.attributes:
        yield from ((0.3, other) for other in words.variables)
    if name in words.methods and not is_called:
        yield 2, f"{text}()"


def _rearranged(node: Any, parent: Any, text_of: Callable[[Any], str]) -> Iterator[Option]:
    """With two of its parts swapped, or with one left out."""
    text = text_of(node)
    match node:
        case ast.UnaryOp(op=operator, operand=inner):
            yield 1 if isinstance(operator, ast.Not) else 0.4, f"({text_of(inner)})"
        case ast.BoolOp(values=parts):
            yield from ((0.2, f"({text_of(part)})") for part in parts)
        case ast.BinOp(left=left, op=operator, right=right):
            yield 1 if type(getattr(right, "value", None)) is int else 0.2, f"({text_of(left)})"
            yield 0.2, f"({text_of(right)})"
            if isinstance(operator, ast.Sub | ast.Div | ast.FloorDiv | ast.Add):
                yield 0.25, _swapped(text, text_of(left), text_of(right))
        case ast.Call(args=[_, _, *_] as parts) | ast.Tuple(elts=[_, _, *_] as parts):
            yield from ((0.5, _swapped(text, *pair)) for pair in pairwise(map(text_of, parts)))
        case ast.Call(func=ast.Attribute() as called, args=[ast.Constant()]):
            yield 0.3, f"{text_of(called)}()"
        case ast.Subscript(value=ast.Subscript(slice=row), slice=column):
            yield 0.6, _swapped(text, text_of(row), text_of(column))
        case ast.Subscript(value=whole, slice=place, ctx=ast.Load()):
            yield from ((0.2, text_of(part)) for part in (whole, place))
        case ast.Call(func=ast.Attribute(value=inner), args=[]) | ast.Call(args=[inner]):
            yield from [] if isinstance(parent, ast.Expr) else [(0.15, text_of(inner))]


def _other_end(node: Any, text_of: Callable[[Any], str]) -> Iterator[str]:
    match node:
        case ast.Call(func=ast.Attribute(value=items, attr="append"), args=[item]):
            yield f"{text_of(items)}.insert(0, {text_of(item)})"
        case ast.Call(
            func=ast.Attribute(value=items, attr="insert" | "appendleft"), args=[*_, item]
        ):
            yield f"{text_of(items)}.append({text_of(item)})"
        case ast.Call(func=ast.Attribute(value=items, attr="pop" | "popleft"), args=[]):
            yield from (f"{text_of(items)}.{call}" for call in ("pop()", "pop(0)", "popleft()"))


def _swapped(text: str, first: str, second: str) -> str:
    start, _, rest = text.rpartition(second)
    head, _, middle = start.rpartition(first)
    return head + second + middle + first + rest


def _as_count(node: Any, parent: Any) -> float:
    """The chance that it is a number which is out by one."""
    is_whole = node is not getattr(parent, "func", None) and not isinstance(parent, ast.Attribute)
    if not is_whole or not isinstance(node, ast.Name | ast.Call | ast.Attribute):
        return 0
    name = ast.unparse(getattr(node, "func", node))
    is_place = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    is_bound = isinstance(parent, ast.Call) and getattr(parent.func, "id", "") == "range"
    if is_place or is_bound:
        return 0.2 if name.isupper() else 0.5
    is_number = re.search(r"(?i)len|size|count|index|total|num|mid|pos|^[ijkn]$", name)
    chance = 0.5 if isinstance(parent, ast.Assign) else 0.25
    return chance if is_number and isinstance(getattr(node, "ctx", ast.Load()), ast.Load) else 0
