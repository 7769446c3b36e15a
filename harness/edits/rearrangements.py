"""The same parts, but fewer or otherwise placed: unwrapped, bracketed anew, or swapped."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from harness.edits.site import Site
from harness.edits.symptom import Option
from harness.edits.weights import FAR_FETCHED, Sign, Slip
from harness.model.source import descendants

MAX_SWAPPED = 30  # Of one statement's values.
_COMMUTING = (ast.Mult, ast.Eq, ast.NotEq, ast.Is, ast.IsNot)

# Some nodes of one line, each with its new text.
Changes = tuple[float, Sequence[tuple[Any, str]]]


def rearrangements(site: Site) -> Iterator[Option]:
    if not site.is_read:
        return
    yield from _unwrapped(site.node)
    yield from ((Slip.BRACKETS, f"({ast.unparse(other)})") for other in _regrouped(site.node))
    match site.node:
        case ast.Call(func=ast.Attribute(value=owner, attr=name), args=[argument]):
            swapped = f"({site.text_of(argument)}).{name}({site.text_of(owner)})"
            yield from [(Slip.SWAP, swapped)] * (name in site.words.methods)


def _unwrapped(node: Any) -> Iterator[Option]:
    called = getattr(node, "func", None)
    near = [*ast.iter_child_nodes(node), getattr(called, "value", None)]
    for part in descendants(node)[1:] if not isinstance(node, ast.JoinedStr) else ():
        if isinstance(part, ast.expr) and not isinstance(part, ast.Slice) and part is not called:
            weight = Slip.SURPLUS if part in near else FAR_FETCHED / 2
            match node:
                case ast.UnaryOp(op=operator) if part in near:
                    weight = Slip.NEGATION * (1 if isinstance(operator, ast.Not) else Sign.UNLIKE)
                case ast.BinOp(right=ast.Constant(value=int())) if part is node.left:
                    weight = Slip.OFFSET
                case ast.Attribute() | ast.Compare() | ast.List() | ast.Tuple():
                    weight = min(weight, FAR_FETCHED)
            yield weight, f"({ast.unparse(part)})"


def _regrouped(node: Any) -> Iterator[ast.AST]:
    """`a * b - c` for `a * (b - c)`, and the other way round."""
    match node:
        case ast.BinOp(left=left, op=outer, right=right):
            if isinstance(left, ast.BinOp):
                yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, outer, right))
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(ast.BinOp(left, outer, right.left), right.op, right.right)
        case ast.BoolOp(op=outer, values=[ast.BoolOp(op=inner, values=[*start, middle]), last]):
            yield ast.BoolOp(inner, [*start, ast.BoolOp(outer, [middle, last])])
        case ast.BoolOp(op=outer, values=[first, ast.BoolOp(op=inner, values=[middle, *end])]):
            yield ast.BoolOp(inner, [ast.BoolOp(outer, [first, middle]), *end])


def two_at_once(sites: Sequence[Site]) -> Iterator[Changes]:
    """Any two values of a line change places, or one variable gives way to another all along it."""
    # A large number in an exponent would stall the worker.
    sites = [site for site in sites if type(getattr(site.parent, "op", None)) is not ast.Pow]
    values = [site for site in sites if site.is_value or type(site.node) is ast.Starred][
        :MAX_SWAPPED
    ]
    for first, second in combinations(values, 2):
        left, right = first.node, second.node
        is_apart = (
            left.end_col_offset <= right.col_offset or right.end_col_offset <= left.col_offset
        )
        if left.lineno == right.lineno and is_apart:
            changes = [(left, _movable(second)), (right, _movable(first))]
            yield _weight_of_swap(first, second), changes
    places: dict[tuple[int, str], list[Any]] = {}
    for site in values:
        if getattr(site.node, "id", "") in site.words.variables:
            places.setdefault((site.node.lineno, site.node.id), []).append(site.node)
    for nodes in (nodes for nodes in places.values() if len(nodes) > 1):
        for other in sites[0].words.variables:
            yield Slip.VARIABLE_THROUGHOUT, [(node, other) for node in nodes]


def _movable(site: Site) -> str:
    is_loose = isinstance(site.node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Lambda)
    return f"({site.text})" if is_loose else site.text


def _weight_of_swap(first: Site, second: Site) -> float:
    parent = first.parent
    if parent is second.parent:
        operator = getattr(parent, "op", None) or getattr(parent, "ops", [None])[0]
        is_pointless = isinstance(operator, _COMMUTING) or isinstance(parent, ast.Subscript)
        return FAR_FETCHED if is_pointless else Slip.SWAP
    are_names = type(first.node) is type(second.node) is ast.Name
    are_indexes = all(site.node is getattr(site.parent, "slice", None) for site in (first, second))
    return Slip.SWAP if are_indexes else Slip.SWAP_OF_NAMES if are_names else FAR_FETCHED
