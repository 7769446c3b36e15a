"""What may have been left out of an expression: something round it, or beside it."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from harness.edits.phrases import ITEMS, NUMBER, TEXT, TRUTH
from harness.edits.site import Site, operand
from harness.edits.symptom import Option
from harness.edits.weights import FAR_FETCHED, Sign, Slip
from harness.model.required_interface import bare_name
from harness.model.source import BUILT_IN_METHODS, descendants, last_name

_NUMBERS = ("int({})", "float({})")
_CONVERSIONS = (*_NUMBERS, "str({})", "len({})", "{}[0]", "{}[1]")
_TIDYING = ("{}.lower()", "{}.strip()", "{}.upper()")
_COPIES = ("{}[:]", "{}.copy()")
_ORDERS = ("reversed({})", "sorted({})", "list({})")
_INDEXES = ("range(len({}))", "range({})")
_STEPS = ("({} + 1)", "({} - 1)")
_NEGATION = ("(not {})",)
# By the kind of value that they can go round.
_WRAPPERS = {
    NUMBER: (*_STEPS, "abs({})", "(-{})", *_NUMBERS, "round({})", "round({}, 2)"),
    ITEMS: (
        *(*_ORDERS, *_COPIES, "len({})", "sum({})", "set({})", "max({})", "min({})", "[{}]"),
        *("{}[0]", "{}[-1]", "{}[1:]", "{}[:-1]", "{}[::-1]", "{}.values()", "{}.items()"),
    ),
    TEXT: (*_TIDYING, "str({})", "repr({})"),
    TRUTH: _NEGATION,
}
_OPERATIONS = {
    **dict.fromkeys(("({} + {})", "({} - {})", "({} * {})"), 1.0),
    **dict.fromkeys(
        ("({} % {})", "({} / {})", "({} // {})", "max({}, {})", "min({}, {})"), Sign.UNLIKE
    ),
}
_TESTS = (
    *("{} is None", "{} is not None", "not {}", "{}"),
    *("{} == 0", "{} < 0", "{} <= 0", "{} > 0", "{} <= 1", "len({}) <= 1"),
)


def completions(site: Site) -> Iterator[Option]:
    yield from _of_names(site)
    if not site.is_read or type(getattr(site.node, "value", 0)) is str:
        return
    kind, text = site.phrases.kind_of(site.node), operand(site.node)
    fitting = dict(_fitting_wrappers(site))
    others = _WRAPPERS.get(kind) or [form for forms in _WRAPPERS.values() for form in forms]
    forms = dict.fromkeys(others * site.is_wide, Slip.WRAPPER) | fitting
    yield from ((weight, form.format(text)) for form, weight in forms.items())
    if site.is_wide and not kind:
        yield from ((Slip.WRAPPER, f"{text}.{field}") for field in site.phrases.fields)
    if site.is_wide and kind in (NUMBER, ""):
        yield from _with_operands(site, text)
    if site.is_wide and (site.is_test or kind == TRUTH or isinstance(site.parent, ast.BoolOp)):
        yield from _conditions(site, text)


def _of_names(site: Site) -> Iterator[Option]:
    """A `self.`, the brackets of a call, or an argument of a built-in one."""
    node, words, text = site.node, site.words, site.text
    if isinstance(node, ast.Name) and words.is_method and node.id != "self":
        is_local = node.id in words.parameters or node.id in words.top_level
        for name in (*words.attributes, *words.methods):
            if bare_name(name) == bare_name(node.id):
                yield Slip.VARIABLE if is_local else Slip.GLARING, f"self.{name}"
    match node:
        case ast.Call(func=ast.Name(id="range"), args=[argument]):
            yield Slip.COUNT, f"range(1, {site.text_of(argument)})"
        case ast.Call(func=ast.Attribute(attr="split" | "strip"), args=[]):
            yield from ((Slip.FITTING_WRAPPER, f"{text[:-1]}{mark!r})") for mark in ", \n")
        case ast.Subscript(value=whole, slice=ast.Slice(lower=lower, upper=upper, step=None)):
            start, end = (bound and site.text_of(bound) for bound in (lower, upper))
            for name in () if start and end else words.variables:
                yield Slip.VARIABLE_THROUGHOUT, f"{operand(whole)}[{start or name}:{end or name}]"
        case ast.Name(id=name) | ast.Attribute(attr=name) if not site.is_called:
            is_inner = isinstance(site.parent, ast.Attribute)
            is_class = name[:1].isupper() and name[1:2].islower() and name in words.top_level
            is_built_in = name in BUILT_IN_METHODS and name not in words.fields
            is_method = type(node) is ast.Attribute and (is_built_in or name in words.methods)
            is_idle = isinstance(site.parent, ast.Expr)
            if is_method or is_idle or (is_class and not is_inner):
                yield Slip.NEAR_SPELLING, f"{text}()"
            if site.is_value and not is_inner:
                yield from ((Slip.PART, part) for part in words.parts_of(text))


def _fitting_wrappers(site: Site) -> Iterator[tuple[str, float]]:
    """Those for which there is a reason, each with its weight."""
    node, parent, words, symptom = site.node, site.parent, site.words, site.symptom
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        yield from [(_NEGATION[0], Slip.NEGATION)] * (site.is_test and type(node) is ast.BoolOp)
        return
    is_looped, is_inner = node is getattr(parent, "iter", None), isinstance(parent, ast.Attribute)
    is_kept = node is getattr(parent, "value", None) and not is_inner
    is_used = is_kept or is_looped or isinstance(parent, ast.BinOp | ast.Compare | ast.AugAssign)
    is_shared = last_name(node) in (*words.parameters, *words.attributes)
    is_aliased = is_shared and is_kept and type(getattr(parent, "targets", [0])[0]) is ast.Name
    is_typed_in = _name_of(node) == "input" and not isinstance(parent, ast.Call)
    is_place = isinstance(parent, ast.Slice) or node is getattr(parent, "slice", None)
    is_counted = is_place or last_name(getattr(parent, "func", parent)) == "range"
    is_number = re.search(r"(?i)len|size|count|index|total|num|mid|pos|^[ijkn]$", _name_of(node))
    is_text = symptom.is_about_text and is_used and words.may_have(site.text, "lower")
    is_answer = isinstance(parent, ast.BoolOp | ast.Return)
    own = tuple(f"{name}({{}})" for name in words.functions_of_one)
    count = Slip.COUNT if is_counted and not last_name(node).isupper() else Slip.OTHER_COUNT
    for forms, is_fitting, weight in (
        (_CONVERSIONS, symptom.is_mistyped and not is_inner, Slip.CONVERSION),
        (
            _NUMBERS,
            is_typed_in,
            Slip.CONVERSION * (Sign.TYPED_IN if symptom.is_mistyped else 1),
        ),
        (_TIDYING, is_text, Slip.FITTING_WRAPPER * (Sign.TYPED_IN if "input(" in site.text else 1)),
        (_ORDERS, is_looped, Slip.FITTING_WRAPPER),
        (_INDEXES, is_looped and symptom.is_mistyped, Slip.FITTING_WRAPPER * Sign.SYMPTOM),
        (_COPIES, is_aliased, Slip.COPY),
        (_STEPS, is_counted or (is_number and not is_inner), count),
        (_NEGATION, site.is_test or is_answer, Slip.NEGATION if site.is_test else Slip.SURPLUS),
        (own, not is_inner, Slip.CALL),
    ):
        yield from ((form, weight) for form in forms if is_fitting)


def _name_of(node: ast.AST) -> str:
    return ast.unparse(getattr(node, "func", node))


def _with_operands(site: Site, text: str) -> Iterator[Option]:
    is_inner = isinstance(site.parent, ast.Attribute | ast.Subscript)
    for other, weight in site.phrases.like(NUMBER):
        weight *= Slip.OPERAND * (Sign.UNLIKE if is_inner else 1)
        for form, share in _OPERATIONS.items():
            yield weight * share, form.format(text, f"({other})")
    # A value that is overwritten may have been meant to be bettered.
    for target in map(ast.unparse, getattr(site.parent, "targets", ())):
        yield from ((FAR_FETCHED, form.format(target, text)) for form in _OPERATIONS)


def _conditions(site: Site, text: str) -> Iterator[Option]:
    """Another test in its place, or as its other half."""
    phrases = site.phrases
    tested = (part for part in descendants(site.node) if isinstance(part, ast.Name | ast.Attribute))
    named = [name for name in dict.fromkeys(map(ast.unparse, tested)) if name != "self"]
    yield from ((Slip.GUARD, f"({test.format(name)})") for name in named for test in _TESTS)
    every = (*phrases.variables, *phrases.attributes)
    tests = {test.format(name): Slip.OTHER_GUARD for name in every for test in _TESTS}
    for left, right in combinations(every, 2):
        for sign in ("<", "<=", "==", ">", ">=", "in", "not in"):
            tests[f"{left} {sign} {right}"] = Slip.OTHER_GUARD * Sign.UNLIKE
    tests |= {test: Slip.GUARD * weight for test, weight in phrases.of_kind(TRUTH)}
    tests |= dict.fromkeys(safeguards(site.parent), Slip.GUARD)
    for test, weight in tests.items():
        yield from ((weight, f"({test} {word} {text})") for word in ("and", "or"))


def safeguards(code: ast.AST) -> Iterator[str]:
    """The tests that tell whether its look-ups are safe, and their opposites."""
    for node in descendants(code):
        match node:
            case ast.Subscript(value=whole, slice=place) if not isinstance(place, ast.Slice):
                holder, key = operand(whole), ast.unparse(place)
                yield from (holder, f"not {holder}", f"{key} in {holder}", f"{key} not in {holder}")
                if not isinstance(place, ast.Constant | ast.UnaryOp | ast.Tuple):
                    yield from (f"{key} {bound}" for bound in (">= 0", "< 0"))
                    yield from (f"{key} {sign} len({holder})" for sign in ("<", ">="))
            case ast.Attribute(value=whole) if last_name(whole) != "self":
                yield from (f"{operand(whole)} {test} None" for test in ("is", "is not"))
