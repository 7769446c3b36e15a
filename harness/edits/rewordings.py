"""One thing in place of another: what a constant, a name, a call or a part may be a slip for."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches

from harness.edits.site import Site, operand
from harness.edits.symptom import Option
from harness.edits.weights import FAR_FETCHED, Sign, Slip
from harness.model.source import descendants, last_name

MAX_UNCROWDED = 4
_COLLECTIONS = (ast.Dict, ast.List, ast.Tuple)
_COUSINS = (
    *("len sum max min", "sorted list set reversed", "int round abs float", "str repr"),
    *("append extend add", "remove discard", "keys values items", "strip lstrip rstrip"),
    *("find rfind index count", "split splitlines", "get pop", "sort reverse"),
)
# The ways of using one end of a list, with {0} for the list and {1} for the last argument.
_ENDS = {
    "append appendleft insert": ("{0}.append({1})", "{0}.appendleft({1})", "{0}.insert(0, {1})"),
    "pop popleft": ("{0}.pop()", "{0}.pop(0)", "{0}.popleft()"),
}
_EMPTY = ("[]", "{}", "set()", '""', "0")
_OTHER_EMPTY = ("deque()", "Counter()", "OrderedDict()", "defaultdict(int)", "defaultdict(list)")
_PARTS = ("[{}]", "[{}:]", "[:{}]", ".pop({})", ".get({})", ".get({}, 0)")


def rewordings(site: Site) -> Iterator[Option]:
    match site.node:
        case ast.Constant():
            yield from _constants(site)
        case ast.Name():
            yield from _names(site)
        case ast.Attribute():
            yield from _attributes(site)
        case ast.Call():
            yield from _calls(site)
    yield from _other_collections(site)
    if site.is_wide:
        yield from ((Slip.PHRASE, part) for part in _other_parts(site.node))
        phrases = site.phrases.like(site.phrases.kind_of(site.node)) if site.is_value else ()
        yield from ((Slip.PHRASE * weight, f"({text})") for text, weight in phrases)


def _constants(site: Site) -> Iterator[Option]:
    node, parent, words, symptom = site.node, site.parent, site.words, site.symptom
    beside = [getattr(part, "value", None) for part in ast.iter_child_nodes(parent)]
    is_listed = isinstance(parent, _COLLECTIONS)
    crowd = Sign.UNLIKE if is_listed and len(beside) > 2 * MAX_UNCROWDED else 1
    match node.value:
        case bool(value):
            yield Slip.OPPOSITE, str(not value)
        case None if not isinstance(getattr(parent, "ops", [0])[0], ast.Is | ast.IsNot):
            yield from ((Slip.NEAR_CONSTANT, truth) for truth in ("True", "False"))
            yield from ((Slip.OTHER_CONSTANT, name) for name in words.variables)
        case int(value) | float(value):
            is_repeated = is_listed and beside.count(value) > 1
            weight = Slip.NEAR_SPELLING if is_repeated else Slip.NEAR_CONSTANT * crowd
            yield from ((weight, f"({near})") for near in (value + 1, value - 1))
            others = (other for other in (0, 1, -value) if abs(other - value) > 1)
            yield from ((Slip.OTHER_CONSTANT * crowd, f"({other})") for other in others)
        case str(value):
            if symptom.lacking and (value in symptom.lacking or symptom.lacking in value):
                yield Slip.GLARING, repr(symptom.lacking)
            # A misprint says just how a string should be retyped.
            is_retyped = len(value) > 2 and any(ours != theirs for ours, theirs in symptom.texts)
            weight = Slip.NEAR_STRING * (Sign.UNLIKE if is_retyped else crowd)
            yield from ((weight, repr(text)) for text in words.strings_like(value))
            yield from [(Slip.GLARING, f"f{value!r}")] * bool(re.search(r"\{[a-z_]", value))
    yield from ((Slip.VARIABLE * Sign.UNUSED, name) for name in words.unused)


def _names(site: Site) -> Iterator[Option]:
    name, words = site.node.id, site.words
    others = [variable for variable in words.variables if variable != name]
    yield from [(Slip.OPPOSITE, words.opposites[name])] if name in words.opposites else ()
    yield from ((Slip.COUSIN, cousin) for cousin in _cousins_of(name) if site.is_called)
    if name == site.symptom.undefined:
        yield from ((Slip.GLARING, close) for close in get_close_matches(name, others, 1))
    if name == "self":
        yield from ((Slip.OTHER_SIBLING, other) for other in others)
        yield Slip.PHRASE, "super()"
    elif name in words.variables:
        for other in others:
            yield Slip.VARIABLE * (Sign.UNUSED if other in words.unused else 1), other
        if name in words.parameters and words.is_method and isinstance(site.parent, ast.Attribute):
            yield Slip.VARIABLE, "self"
    elif name in words.top_level:
        constants = filter(str.isupper, words.top_level) if name.isupper() else ()
        yield from ((Slip.VARIABLE, constant) for constant in constants)
    elif not hasattr(builtins, name) and name not in words.inner_functions:
        known = [*words.variables, *words.top_level, *dir(builtins)]
        yield from ((Slip.NEAR_SPELLING, close) for close in get_close_matches(name, known, 2))
        yield from ((Slip.VARIABLE, other) for other in (f"self.{name}", *others))


def _attributes(site: Site) -> Iterator[Option]:
    name, words, parent = site.node.attr, site.words, site.parent
    start = site.text.removesuffix(name)
    arguments = len(parent.args) if site.is_called else None
    for weight, other in words.attributes_like(name, start == "self.", arguments):
        yield weight * (Sign.SYMPTOM if other in site.symptom.uncalled else 1), start + other
    yield from ((Slip.COUSIN, start + cousin) for cousin in _cousins_of(name) if site.is_called)
    if start == "self." and isinstance(parent, ast.Attribute) and name in words.attributes:
        yield from ((Slip.VARIABLE, other) for other in words.variables)


def _cousins_of(name: str) -> list[str]:
    return [cousin for family in map(str.split, _COUSINS) if name in family for cousin in family]


def _calls(site: Site) -> Iterator[Option]:
    called, name = site.node.func, last_name(site.node.func)
    given = [ast.unparse(argument) for argument in (*site.node.args, *site.node.keywords)]
    for names, forms in _ENDS.items() if isinstance(called, ast.Attribute) else ():
        if name in names.split():
            parts = ast.unparse(called.value), "".join(given[-1:])
            yield from ((Slip.OTHER_END, form.format(*parts)) for form in forms)
    for index in range(len(given)):
        fewer = ", ".join([*given[:index], *given[index + 1 :]])
        is_optional = isinstance(called, ast.Attribute) and name not in site.words.methods
        yield Slip.SURPLUS if is_optional else FAR_FETCHED, f"{ast.unparse(called)}({fewer})"
    for extra in ("reverse=True", "0", "1", "2", *site.words.variables) if site.is_wide else ():
        yield Slip.PHRASE, f"{ast.unparse(called)}({', '.join([*given, extra])})"


def _other_collections(site: Site) -> Iterator[Option]:
    text = site.text
    if isinstance(site.node, _COLLECTIONS) and text[0] in "([{":
        weight = Slip.NEAR_CONSTANT if site.symptom.is_mistyped else FAR_FETCHED
        kinds = (f"[{text[1:-1]}]", f"({text[1:-1]},)") if text[1:-1] else _EMPTY
        yield from ((weight, kind) for kind in kinds if kind[0] != text[0])
        yield from [(Slip.OTHER_CONSTANT, f"[{text}]")] * (text == "[]")
    if site.is_wide and text.strip("()") in ("{}", "[]", "dict", "list", "set", "deque", "Counter"):
        yield from ((FAR_FETCHED, other) for other in (*_EMPTY, *_OTHER_EMPTY))
    match site.node:
        case ast.BinOp(left=ast.List(elts=[item]), op=ast.Mult(), right=times):
            is_shared = any(isinstance(part, _COLLECTIONS) for part in descendants(item))
            made = f"[{ast.unparse(item)} for _ in range({ast.unparse(times)})]"
            yield Slip.GLARING if is_shared else FAR_FETCHED, made


def _other_parts(node: ast.AST) -> Iterator[str]:
    """The other ways of taking a part of a list."""
    match node:
        case ast.Subscript(value=whole, slice=ast.Slice(lower=lower, upper=upper)):
            places = [bound for bound in (lower, upper) if bound]
        case ast.Subscript(value=whole, slice=place):
            places = [place]
        case ast.Call(func=ast.Attribute(value=whole, attr="pop" | "get"), args=given):
            places = given[:1]
        case _:
            return
    owner, bounds = operand(whole), [f"({ast.unparse(place)})" for place in places]
    yield from (f"{owner}{part}" for part in ("[::-1]", "[:]", ".pop()"))
    for bound in (*bounds, *(f"-{bound}" for bound in bounds), "0", "1", "-1"):
        yield from (owner + form.format(bound) for form in _PARTS)
