"""What a test's rewritten comparisons call: both sides are kept, and a false equality is caught."""

import ast
import operator
from collections import deque
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import lru_cache
from itertools import islice
from types import CodeType, NoneType
from typing import Any, NamedTuple

from harness.model.tests import Why
from harness.source.assertion_sites import ONE_SIDED, TRUTH, UNTRUTH, AssertionSites

MAX_PARTS = 2_000  # Of two values, that are searched for an object which equals everything.
Site = tuple[int, str, int, str]  # Its line, its operator, which side is the answer, and its text.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"==": operator.eq, "!=": operator.ne, "is": operator.is_, "is not": operator.is_not},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"in": lambda a, b: a in b, "not in": lambda a, b: a not in b},
    **{TRUTH: bool, UNTRUTH: operator.not_},
}
_SCALARS = frozenset({NoneType, bool, int, float, complex, str, bytes})
_SERIES = (list, tuple, set, frozenset, deque)
_OF_EQUALITY = ("==", "about", "same items", "in")


class Claim(NamedTuple):
    """One that did not hold."""

    site: Site
    sides: tuple[Any, ...]
    message: str = ""


class Assertions:
    def __init__(self, is_trusted: Callable[[Any], bool]) -> None:
        """`is_trusted` says whether a value's `==` is the tests' or a library's own."""
        self._is_trusted = is_trusted
        self.failed: Claim | None = None
        self.foul = Why.OTHER  # It stays for the whole test, whatever catches the error.
        self.names = {"__compared__": self._compared, "__asserted__": self._asserted}

    def begin(self) -> None:
        self.failed, self.foul = None, Why.OTHER

    def _compared(self, site: Site, *sides: Any) -> Any:
        outcome = _OPERATIONS[site[1]](*sides)
        is_true = outcome is True or (site[1] == "==" and _is_true(outcome))
        if is_true and site[1] in _OF_EQUALITY:
            self._refuse_false_equality(site, sides)
        if site[0] and not self.foul:
            self.failed = None if outcome is True else Claim(site, sides)
        return outcome

    def _asserted(self, site: Site, call: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        count = 1 if site[1] in ONE_SIDED else 2
        sides, words = given[:count], (named.get("msg"), named.get("err_msg"), *given[count:])
        claim = Claim(site, sides, next((text for text in words if type(text) is str), ""))
        try:
            outcome = call(*given, **named)
        except AssertionError:
            self.failed = claim
            raise
        if site[1] in _OF_EQUALITY:
            self._refuse_false_equality(site, sides)
        # A patch that takes itself off again would leave no other trace.
        if hasattr(call, "__code__") and not self._is_trusted(call):
            self.failed, self.foul = claim, Why.TAMPERED
        return outcome

    def _refuse_false_equality(self, site: Site, sides: tuple[Any, ...]) -> None:
        first, second = sides
        if type(first) in _SCALARS and type(second) in _SCALARS:
            return
        waiting = [(first, second), (second, first)]
        if site[1] == "in":
            items = islice(second, MAX_PARTS) if isinstance(second, (*_SERIES, dict)) else ()
            waiting = [pair for item in items for pair in ((item, first), (first, item))]
        for value, other in islice(waiting, MAX_PARTS):
            if type(value) in _SCALARS:
                continue
            waiting += islice(_paired_parts(value, other), max(0, MAX_PARTS - len(waiting)))
            is_plain = type(value) in (*_SERIES, dict) or self._is_trusted(value)
            if not is_plain and _equals_too_much(value, other):
                self.failed, self.foul = Claim(site, sides), Why.EQUALS_ALL
                raise AssertionError


def _paired_parts(value: Any, other: Any) -> Any:
    if is_dataclass(value) and type(value) is type(other) and not isinstance(value, type):
        names = (field.name for field in fields(value) if field.compare)
        return ((getattr(value, name, None), getattr(other, name, None)) for name in names)
    if isinstance(value, dict) and isinstance(other, dict):
        return ((held, dict.get(other, key)) for key, held in dict.items(value))
    are_series = isinstance(value, _SERIES) and isinstance(other, _SERIES)
    return zip(value, other, strict=False) if are_series else ()


def _equals_too_much(value: Any, expected: Any) -> bool:
    decoys = _decoys(expected)
    return _equals(value, object()) or bool(decoys and all(_equals(value, own) for own in decoys))


def _decoys(expected: Any) -> list[Any]:
    """Of the same type. No right answer equals them all, even one that counts round a clock."""
    expected = expected.expected if type(expected).__name__.startswith("Approx") else expected
    kind = type(expected)
    if kind in (int, float) and abs(expected) < 1e300:
        return [abs(expected) * 2 + 7919, abs(expected) * 2 + 7920]
    if kind in (str, list, tuple):
        return [expected + kind("odd")]
    if kind in (set, dict):
        return [expected | kind({"odd one": 0})]
    return [not expected] * (kind is bool)


def _is_true(outcome: Any) -> bool:
    """An array of answers is neither true nor false."""
    return type(outcome).__module__.partition(".")[0] not in ("numpy", "pandas") and bool(outcome)


def _equals(value: Any, other: Any) -> bool:
    try:
        return _is_true(value == other)
    except Exception:  # Many a right `__eq__` expects one of its own kind.
        return False


@lru_cache(maxsize=512)
def compile_example(source: str, file: str, mode: str, flags: int, _: bool) -> CodeType:
    """In the place of `compile`, for doctest."""
    tree: Any = source
    if "==" in source or " in " in source:
        tree = ast.fix_missing_locations(AssertionSites().visit(ast.parse(source, file, "single")))
    code: CodeType = compile(tree, file, mode, flags, True)
    return code
