"""Small edits that might put a function right, each with how often such a slip is the one made."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise, starmap
from typing import Any, NamedTuple

from harness.model.source import Source, descendants, is_bare_constant
from harness.source.decode import STRING_OR_COMMENT, indent_of
from harness.source.forgotten import completions
from harness.source.symptoms import Option, Symptom
from harness.source.vocabulary import Vocabulary

BLOCKS = ("body", "orelse", "finalbody", "handlers")
# For each operator: what it may be a slip for.
_INTENDED: dict[str, dict[str, float]] = {
    "<": {"<=": 1, ">": 1, ">=": 0.6, "==": 0.3, "!=": 0.2},
    "<=": {"<": 1, ">=": 0.7, ">": 0.6, "==": 0.5},
    ">": {">=": 1, "<": 1, "<=": 0.6, "==": 0.3, "!=": 0.2},
    ">=": {">": 1, "==": 0.9, "<=": 0.7, "<": 0.6},
    "==": {"!=": 1.2, "<=": 0.3, ">=": 0.3, "<": 0.25, ">": 0.25, "in": 0.1},
    "!=": {"==": 1.2, "<": 0.3, ">": 0.3},
    "is": {"is not": 1.2, "==": 0.3},
    "is not": {"is": 1.2, "!=": 0.3},
    "in": {"not in": 1.2},
    "not in": {"in": 1.2},
    "and": {"or": 1},
    "or": {"and": 1},
    "+": {"-": 0.9, "*": 0.4},
    "-": {"+": 1, "*": 0.1},
    "*": {"+": 0.5, "/": 0.4, "**": 0.3, "//": 0.2},
    "/": {"//": 1, "*": 0.5, "%": 0.2},
    "//": {"/": 1, "%": 0.8, "*": 0.3},
    "%": {"//": 1, "/": 0.3},
    "**": {"*": 0.6},
    "+=": {"-=": 1, "=": 0.4, "*=": 0.2},
    "-=": {"+=": 1.2, "=": 0.2},
    "*=": {"+=": 0.6},
    "=": {"+=": 0.2},
}
_OPERATOR = re.compile(r"(?:is\s+not|not\s+in|[a-z]+|[-+*/%<>=!]+)")


class Edit(NamedTuple):
    chance: float
    line: int  # The first line that is replaced, or the one that the new line goes above.
    span: int  # How many lines are replaced.
    lines: tuple[str, ...]
    at: int  # The line to point at: for a missing statement, the head of its block.
    old: str = ""  # The part that changes, before and after.
    new: str = ""

    def applied(self, lines: Sequence[str]) -> list[str]:
        return [*lines[: self.line - 1], *self.lines, *lines[self.line - 1 + self.span :]]


def blocks_in(statement: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Every list of statements under this one, with the statement that it belongs to."""
    for field in BLOCKS:
        if block := getattr(statement, field, None):
            yield from [(statement, block)] if field != "handlers" else []
            for one in block:
                yield from blocks_in(one)


class Editor:
    def __init__(self, source: Source, words: Vocabulary, symptom: Symptom) -> None:
        self._source, self._words, self._symptom = source, words, symptom
        self._lacking, texts = symptom.lacking, symptom.texts
        self._misprints = list(filter(None, dict.fromkeys(starmap(_first_misprint, texts))))

    def edits_of(self, block: list[Any], index: int) -> Iterator[Edit]:
        statement = block[index]
        if is_bare_constant(statement) or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return
        parts = [part for name, part in ast.iter_fields(statement) if name not in BLOCKS]
        nodes = [statement, *descendants(parts)]  # type: ignore[arg-type]
        inside = (one for n in nodes if type(n) is ast.JoinedStr for one in descendants(n)[1:])
        vague = {id(one) for one in inside if not self._is_placed(one)}
        parents = {id(one): n for n in nodes for one in ast.iter_child_nodes(n)}
        for node in (node for node in nodes if id(node) not in vague):
            yield from self._operators(node)
            if isinstance(node, ast.expr) and node.lineno == node.end_lineno:
                span = node.lineno, node.col_offset, node.end_col_offset or 0
                parent = parents[id(node)]
                whole = completions(node, parent, self._text, self._words, self._symptom)
                for chance, text in (*self._expressions(node, parent), *whole):
                    yield self._replacing(chance, *span, text)
        last = max(getattr(node, "end_lineno", 0) for node in nodes[1:] or nodes)
        for number in range(statement.lineno, last + 1):
            for misprint in self._misprints:
                yield from self._retyped_strings(number, *misprint)
        yield from self._statements(block, index)
        for kind in (one.type for one in getattr(statement, "handlers", ()) if one.type):
            span = kind.lineno, kind.col_offset, kind.end_col_offset
            yield from [self._replacing(2, *span, "Exception")] * (kind.lineno == kind.end_lineno)

    def _is_placed(self, node: Any) -> bool:
        """Before Python 3.12, the place of a part of an f-string may be wrong."""
        is_code = isinstance(node, ast.expr) and not isinstance(node, ast.FormattedValue)
        try:
            return is_code and ast.dump(ast.parse(self._text(node), mode="eval").body) == ast.dump(
                node
            )
        except (SyntaxError, ValueError, IndexError):
            return False

    def _text(self, node: Any) -> str:
        line: bytes = self._source.lines[node.lineno - 1].encode()
        return line[node.col_offset : node.end_col_offset].decode(errors="replace")

    def _replacing(self, chance: float, number: int, start: int, end: int, new: str) -> Edit:
        line = self._source.lines[number - 1].encode()
        before, old, after = (
            x.decode(errors="replace") for x in (line[:start], line[start:end], line[end:])
        )
        return Edit(chance, number, 1, (before + new + after,), number, old, new)

    def _operators(self, node: Any) -> Iterator[Edit]:
        match node:
            case ast.Compare():
                operands = [node.left, *node.comparators]
            case ast.BoolOp():
                operands = node.values
            case ast.BinOp():
                operands = [node.left, node.right]
            case ast.AugAssign():
                operands = [node.target, node.value]
            case ast.Assign():
                operands = [node.targets[-1], node.value]
            case _:
                return
        is_text = any(type(getattr(one, "value", 0)) is str for one in operands)
        pairs: list[tuple[Any, Any]] = list(pairwise(operands))
        for left, right in pairs:
            line = self._source.lines[left.end_lineno - 1].encode()
            end = right.col_offset if right.lineno == left.end_lineno else len(line)
            sign = _OPERATOR.search(line.decode("latin-1"), left.end_col_offset, end)
            if sign and not (is_text and isinstance(node, ast.BinOp) and sign[0] == "+"):
                for new, chance in _INTENDED.get(" ".join(sign[0].split()), {}).items():
                    yield self._replacing(chance, left.end_lineno, *sign.span(), new)

    def _expressions(self, node: Any, parent: Any) -> Iterator[Option]:
        text, words = self._text(node), self._words
        is_called = isinstance(parent, ast.Call) and parent.func is node
        match node:
            case ast.Constant(value=bool(value)):
                yield 1.2, str(not value)
            case ast.Constant(value=None) if not _is_identity(parent):
                yield from ((0.9, "True"), (0.9, "False"))
                yield from ((0.15, name) for name in words.variables)
            case ast.Constant(value=int(value)) if isinstance(
                parent, ast.Dict | ast.List | ast.Tuple
            ):
                numbers = [getattr(one, "value", None) for one in ast.iter_child_nodes(parent)]
                chance = 2 if numbers.count(value) > 1 else 1.5 / max(2, len(numbers) / 2)
                yield from ((chance, f"({one})") for one in (value + 1, value - 1))
            case ast.Constant(value=int(value) | float(value)):
                is_offset = isinstance(getattr(parent, "op", None), ast.Add | ast.Sub)
                is_idle = value == 1 and is_offset and node is getattr(parent, "right", None)
                yield 1, repr(value + 1)
                yield from [(1, repr(value - 1) if value >= 1 else f"({value - 1})")] * (
                    not is_idle
                )
                chance = 0.6 if isinstance(parent, ast.AugAssign | ast.Compare) else 0.15
                yield from ((chance, repr(x)) for x in (0, 1, -value) if abs(x - value) > 1)
            case ast.Constant(value=str(value)):
                crowd = len(getattr(parent, "elts", getattr(parent, "keys", ())))
                chance = 0.15 if (self._misprints and len(value) > 2) or crowd > 4 else 0.7
                if self._lacking and (value in self._lacking or self._lacking in value):
                    yield 3, repr(self._lacking)
                yield from ((chance, repr(one)) for one in words.strings_like(value))
                yield from ((1.5, name) for name in words.unused)
            case ast.List(elts=[]) | ast.Dict(keys=[]) | ast.Tuple(elts=[]):
                chance = 1.5 if self._symptom.is_mistyped else 0.1
                yield from (
                    (chance, one) for one in ("[]", "{}", "set()", '""', "0") if one != text
                )
            case ast.Name(id=name):
                yield from self._names(name, isinstance(node.ctx, ast.Load), parent)
            case ast.Attribute(attr=name):
                start = text[: len(text) - len(name)]
                arguments = len(parent.args) if is_called else None
                options = words.attributes_like(name, start == "self.", arguments)
                for chance, other in options:
                    yield chance * (3 if other in self._symptom.uncalled else 1), start + other
                if (
                    start == "self."
                    and isinstance(parent, ast.Attribute)
                    and name in words.attributes
                ):
                    yield from ((0.3, other) for other in words.variables)
                if name in words.methods and not is_called:
                    yield 2, f"{text}()"
            case ast.UnaryOp():
                yield 1 if isinstance(node.op, ast.Not) else 0.4, f"({self._text(node.operand)})"
            case ast.BinOp() | ast.BoolOp():
                parts = getattr(node, "values", None) or [node.left, node.right]  # type: ignore[union-attr]
                is_offset = type(getattr(parts[-1], "value", None)) is int
                for part in parts:
                    yield 1 if is_offset and part is parts[0] else 0.2, f"({self._text(part)})"
                if isinstance(
                    getattr(node, "op", None), ast.Sub | ast.Div | ast.FloorDiv | ast.Add
                ):
                    yield 0.25, _swapped(text, *map(self._text, parts))
            case ast.List() | ast.Tuple() if self._symptom.is_mistyped and text[0] in "([":
                yield 1, f"({text[1:-1]},)" if text[0] == "[" else f"[{text[1:-1]}]"
            case ast.Call(args=[_, _, *_]) | ast.Tuple(elts=[_, _]):
                given = list(map(self._text, getattr(node, "args", None) or node.elts))  # type: ignore[union-attr]
                yield from ((0.4, _swapped(text, *pair)) for pair in pairwise(given))
            case ast.Call(func=ast.Attribute() as called, args=[ast.Constant()]):
                yield 0.3, f"{self._text(called)}()"
            case ast.Subscript(value=ast.Subscript(slice=row), slice=column):
                yield 0.6, _swapped(text, self._text(row), self._text(column))
            case ast.Subscript(value=whole, slice=place, ctx=ast.Load()):
                yield from ((0.2, self._text(one)) for one in (whole, place))
            case ast.Call(func=ast.Attribute(value=inner), args=[]) | ast.Call(args=[inner]):
                yield from [] if isinstance(parent, ast.Expr) else [(0.15, self._text(inner))]
        if node is getattr(parent, "test", None) and not isinstance(
            node, ast.Compare | ast.UnaryOp
        ):
            yield 0.9, f"not ({text})"
        elif isinstance(parent, ast.BoolOp | ast.Return) and isinstance(node, ast.Call | ast.Name):
            yield 0.5 if isinstance(parent, ast.BoolOp) else 0.2, f"not {text}"
        if isinstance(node, ast.Name | ast.Call | ast.Attribute) and (
            chance := _as_count(node, parent)
        ):
            yield from ((chance, f"({text} + 1)"), (chance, f"({text} - 1)"))

    def _names(self, name: str, is_read: bool, parent: Any) -> Iterator[Option]:
        words = self._words
        if name in words.opposites:
            yield 1.2, words.opposites[name]
        if name == self._symptom.undefined:
            others = [one for one in words.variables if one != name]
            yield from ((3, close) for close in get_close_matches(name, others, 1))
        if name in words.variables or name == "self":
            others = [one for one in words.variables if one != name]
            chance = 0.1 if name == "self" else 0.4 if is_read else 0.25
            yield from ((chance * (1 + 2 * (one in words.unused)), one) for one in others)
            if name in words.parameters and words.is_method and isinstance(parent, ast.Attribute):
                yield 0.3, "self"
        elif name in words.top_level:
            yield from ((0.3, one) for one in words.constants if one != name and name.isupper())
        elif not hasattr(builtins, name):
            known = [*words.variables, *words.top_level, *dir(builtins)]
            yield from ((2, close) for close in get_close_matches(name, known, 2))
            yield from ((0.5, other) for other in (f"self.{name}", *words.variables))

    def _retyped_strings(
        self, number: int, before: str, removed: str, added: str, after: str
    ) -> Iterator[Edit]:
        """The first difference in the text, made in any string that could have caused it."""
        line = self._source.lines[number - 1]
        for string in STRING_OR_COMMENT.finditer(line):
            body = "" if string["comment"] else string[0][1:-1]
            for place in range(0 if string["comment"] else len(body) + 1):
                left, right = body[:place].rpartition("}")[2], body[place + len(removed) :]
                right = right.partition("{")[0]
                fits = before.endswith(left[-8:]) and after.startswith(right[:8])
                if fits and body.startswith(removed, place):
                    start = string.start() + 1 + place
                    new = line[:start] + added + line[start + len(removed) :]
                    chance = 1 + min(3, len(left + removed + right) / 2)
                    yield Edit(chance, number, 1, (new,), number, removed, added)

    def _statements(self, block: list[Any], index: int) -> Iterator[Edit]:
        statement, lines = block[index], self._source.lines
        first, last = statement.lineno, statement.end_lineno
        own, indent = lines[first - 1 : last], indent_of(lines[first - 1])
        if len(indent.encode()) != statement.col_offset:
            return  # It shares its line.

        def rewritten(chance: float, pattern: str, new: str) -> Iterator[Edit]:
            if found := re.match(pattern, own[0][len(indent) :]):
                line = indent + found.expand(new) + own[0][len(indent) + found.end() :]
                yield Edit(chance, first, 1, (line,), first, found[0], found.expand(new))

        if isinstance(statement, ast.Expr):
            yield from rewritten(0.8, r"print(?=\()", "return ")
            yield from rewritten(0.5 if block[-1] is statement else 0.1, r"(?=.)", "return ")
            yield from rewritten(0.8, r"(?=(\w+)(?:\.\w+\(| *[-+*/]))", r"\1 = ")
            yield from rewritten(0.8, r"(?=([\w.]+) *[-+*/] )", r"\1 = ")
            yield from rewritten(2, r"([\w.\[\]]+) *==", r"\1 =")
            yield from rewritten(0.5, r"(?=(?!print)[\w.]+\(([A-Za-z_][\w.]*)[,)])", r"\1 = ")
        elif self._symptom.gave_none or self._symptom.is_mistyped:
            yield from rewritten(0.8, r"[\w.]+ *= *(?=[\w.]+\(.)", "")
        for chance, pattern, new in _KEYWORDS:
            yield from rewritten(chance, pattern, new)
        if not hasattr(statement, "body"):
            yield Edit(0.3, first, len(own), (f"{indent}pass",), first, own[0].strip(), "")
        inner = getattr(statement, "orelse", None) or getattr(statement, "body", [])
        if len(inner) > 1 and inner[-1].col_offset > statement.col_offset:
            yield self._moved(0.7, inner[-1], indent)
        for following in block[index + 1 : index + 2]:
            if inner and inner[-1].col_offset > statement.col_offset:
                yield self._moved(0.5, following, indent_of(lines[inner[-1].lineno - 1]))
            elif not hasattr(following, "body") and not isinstance(following, ast.Return):
                after = lines[last : following.end_lineno]
                yield Edit(
                    0.2, first, len(own) + len(after), (*after, *own), first, "", "(swapped)"
                )

    def _moved(self, chance: float, statement: Any, indent: str) -> Edit:
        first, width = statement.lineno, statement.col_offset
        own = self._source.lines[first - 1 : statement.end_lineno]
        moved = tuple(indent + line[width:] if line[:width].isspace() else line for line in own)
        way = "(indented)" if len(indent) > width else "(outdented)"
        return Edit(chance, first, len(own), moved, first, own[0].strip(), way)


_KEYWORDS = (
    (0.25, r"if\b", "while"),
    (0.1, r"while\b", "if"),
    (0.15, r"if\b", "elif"),
    (0.15, r"elif\b", "if"),
    (3, r"(?:return +)?(?=\w+(?:Error|Exception)\()", "raise "),
    (0.8, r"break\b", "continue"),
    (0.8, r"continue\b", "break"),
    (2, r"([\w.]+) *=([-+]) ", r"\1 \2= "),
    (0.3, r"([\w.]+) *= *(?=[\w.]+\.(?:append|sort|reverse|add|extend|remove)\()", ""),
)


def _is_identity(node: Any) -> bool:
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot)


def _swapped(text: str, first: str, second: str) -> str:
    start, _, rest = text.rpartition(second)
    head, _, middle = start.rpartition(first)
    return head + second + middle + first + rest


def _as_count(node: Any, parent: Any) -> float:
    """The chance that it is a number which is out by one."""
    name = getattr(node, "id", "") or ast.unparse(getattr(node, "func", node))
    is_place = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    is_bound = isinstance(parent, ast.Call) and getattr(parent.func, "id", "") == "range"
    if node is getattr(parent, "func", None) or isinstance(parent, ast.Attribute):
        return 0
    if is_place or is_bound:
        return 0.2 if name.isupper() else 0.5
    is_number = re.search(r"(?i)len|size|count|index|total|num|mid|pos|^[ijkn]$", name)
    chance = 0.5 if isinstance(parent, ast.Assign) else 0.25
    return chance if is_number and isinstance(getattr(node, "ctx", ast.Load()), ast.Load) else 0


def _first_misprint(expected: str, got: str) -> tuple[str, str, str, str] | None:
    """As it would be typed: the text before, what is there, what should be, and the text after."""
    pairs = enumerate(zip(expected, got, strict=False))
    start = max(0, next((i for i, (a, b) in pairs if a != b), min(len(expected), len(got))) - 20)
    expected, got = (text[start : start + 80] for text in (expected, got))
    for tag, first, last, ours, end in SequenceMatcher(None, got, expected, False).get_opcodes():
        if tag != "equal":
            parts = got[:first], got[first:last], expected[ours:end], got[last:]
            before, removed, added, after = (one.replace("\n", "\\n") for one in parts)
            return before, removed, added, after
    return None
