"""Small edits that might put a function right, each with how often such a slip is the one made."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, starmap
from typing import Any

from harness.edits.completions import completions
from harness.edits.edit import OWN_BLOCKS, Edit, is_placed, replacing, stretch
from harness.edits.rewordings import rewordings
from harness.edits.symptom import Symptom
from harness.edits.vocabulary import Vocabulary
from harness.model.messages import first_different
from harness.model.source import Source, descendants, is_bare_constant
from harness.source.code_text import STRING_OR_COMMENT, indent_of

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
    "in": {"not in": 1.2, "==": 0.3},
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
# Slips at the start of any statement: the chance, what is there, and what was meant.
_OPENINGS = (
    (0.25, r"if\b", "while"),
    (0.1, r"while\b", "if"),
    (0.15, r"if\b", "elif"),
    (0.15, r"elif\b", "if"),
    (3, r"(?:return +)?(?=\w+(?:Error|Exception)\()", "raise "),
    (0.3, r"([\w.]+) *\+= *([^#]*[^#\s])", r"\1.append(\2)"),
    (0.8, r"break\b", "continue"),
    (0.8, r"continue\b", "break"),
    (2, r"([\w.]+) *=([-+]) ", r"\1 \2= "),
    (0.3, r"([\w.]+) *= *(?=[\w.]+\.(?:append|sort|reverse|add|extend|remove)\()", ""),
)


class Editor:
    def __init__(self, source: Source, words: Vocabulary, symptom: Symptom) -> None:
        self._source, self._words, self._symptom = source, words, symptom
        self._misprints = list(filter(None, dict.fromkeys(starmap(_first_misprint, symptom.texts))))

    def edits_of(self, block: list[Any], index: int) -> Iterator[Edit]:
        statement = block[index]
        if is_bare_constant(statement) or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return
        parts = [part for name, part in ast.iter_fields(statement) if name not in OWN_BLOCKS]
        nodes = [statement, *descendants(parts)]  # type: ignore[arg-type]
        inside = (part for n in nodes if type(n) is ast.JoinedStr for part in descendants(n)[1:])
        vague = {part for part in inside if not is_placed(self._source.lines, part)}
        parents = {child: n for n in nodes for child in ast.iter_child_nodes(n)}
        for node in (node for node in nodes if node not in vague):
            yield from self._operators(node)
            if isinstance(node, ast.expr) and node.lineno == node.end_lineno:
                span = node.lineno, node.col_offset, node.end_col_offset or 0
                facts = node, parents[node], self._text, self._words, self._symptom
                yield from (
                    self._replacing(chance, *span, text) for chance, text in rewordings(*facts)
                )
                for chance, text in completions(*facts):
                    yield self._replacing(chance, *span, text)._replace(could_be_earlier=True)
        last = max(getattr(node, "end_lineno", 0) for node in nodes[1:] or nodes)
        for number in range(statement.lineno, last + 1):
            for misprint in self._misprints:
                yield from self._retyped_strings(number, *misprint)
        yield from self._statements(block, index)
        for kind in (
            handler.type for handler in getattr(statement, "handlers", ()) if handler.type
        ):
            span = kind.lineno, kind.col_offset, kind.end_col_offset
            yield from [self._replacing(2, *span, "Exception")] * (kind.lineno == kind.end_lineno)

    def _text(self, node: Any) -> str:
        line: bytes = self._source.lines[node.lineno - 1].encode()
        return line[node.col_offset : node.end_col_offset].decode(errors="replace")

    def _replacing(self, chance: float, number: int, start: int, end: int, new: str) -> Edit:
        return replacing(self._source.lines, stretch(number, start, number, end), new, chance)

    def _operators(self, node: Any) -> Iterator[Edit]:
        match node:
            case ast.Compare():
                operands: list[Any] = [node.left, *node.comparators]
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
        is_text = any(type(getattr(operand, "value", 0)) is str for operand in operands)
        for left, right in pairwise(operands):
            line = self._source.lines[left.end_lineno - 1].encode()
            end = right.col_offset if right.lineno == left.end_lineno else len(line)
            sign = _OPERATOR.search(line.decode("latin-1"), left.end_col_offset, end)
            if sign and not (is_text and isinstance(node, ast.BinOp) and sign[0] == "+"):
                for new, chance in _INTENDED.get(" ".join(sign[0].split()), {}).items():
                    yield self._replacing(chance, left.end_lineno, *sign.span(), new)

    def _retyped_strings(
        self, number: int, before: str, removed: str, added: str, after: str
    ) -> Iterator[Edit]:
        """The first difference in the text, made in any string that could have caused it."""
        line = self._source.lines[number - 1]
        for string in STRING_OR_COMMENT.finditer(line):
            body = string[0][1:-1]
            for place in () if string["comment"] else range(len(body) + 1):
                left, right = body[:place].rpartition("}")[2], body[place + len(removed) :]
                right = right.partition("{")[0]
                fits = before.endswith(left[-8:]) and after.startswith(right[:8])
                if fits and body.startswith(removed, place):
                    start = string.start() + 1 + place
                    new = line[:start] + added + line[start + len(removed) :]
                    chance = 1 + min(3, len(left + removed + right) / 2)
                    yield Edit(chance, number, 1, (new,), number, added)

    def _statements(self, block: list[Any], index: int) -> Iterator[Edit]:
        statement, lines = block[index], self._source.lines
        first, last = statement.lineno, statement.end_lineno
        own, indent = lines[first - 1 : last], indent_of(lines[first - 1])
        if len(indent.encode()) != statement.col_offset:
            return  # It shares its line.

        def rewritten(chance: float, pattern: str, new: str) -> Iterator[Edit]:
            if found := re.match(pattern, own[0][len(indent) :]):
                line = indent + found.expand(new) + own[0][len(indent) + found.end() :]
                yield Edit(chance, first, 1, (line,), first, found.expand(new))

        if isinstance(statement, ast.Expr):
            yield from rewritten(0.8, r"print(?=\()", "return ")
            yield from rewritten(0.5 if block[-1] is statement else 0.1, r"(?=.)", "return ")
            yield from rewritten(0.8, r"(?=(\w+)(?:\.\w+\(| *[-+*/]))", r"\1 = ")
            yield from rewritten(0.8, r"(?=([\w.]+) *[-+*/] )", r"\1 = ")
            yield from rewritten(2, r"([^=<>!]*[\w\]]) *==", r"\1 =")
            yield from rewritten(0.5, r"(?=(?!print)[\w.]+\(([A-Za-z_][\w.]*)[,)])", r"\1 = ")
        elif self._symptom.gave_none or self._symptom.is_mistyped:
            yield from rewritten(0.8, r"[\w.]+ *= *(?=[\w.]+\(.)", "")
        if isinstance(statement, ast.Assign) and self._words.is_only_reset(statement):
            yield from rewritten(1.5, r"(\w+) *=", r"\1 +=")
        if index and type(statement) is type(block[index - 1]) is ast.If and statement.orelse:
            yield from rewritten(1, r"if\b", "elif")
        for error in self._symptom.unraised:
            yield from rewritten(1.5, r"(?:print|return)\b.*", f"raise {error}()")
        for chance, pattern, new in _OPENINGS:
            yield from rewritten(chance, pattern, new)
        if not hasattr(statement, "body"):
            yield Edit(0.3, first, len(own), (f"{indent}pass",), first)
        inner = getattr(statement, "orelse", None) or getattr(statement, "body", [])
        if len(inner) > 1 and inner[-1].col_offset > statement.col_offset:
            yield self._moved(0.7, inner[-1], indent)
        for following in block[index + 1 : index + 2]:
            if inner and inner[-1].col_offset > statement.col_offset:
                yield self._moved(0.5, following, indent_of(lines[inner[-1].lineno - 1]))
            elif not hasattr(following, "body") and not isinstance(following, ast.Return):
                after = lines[last : following.end_lineno]
                yield Edit(0.2, first, len(own) + len(after), (*after, *own), first)

    def _moved(self, chance: float, statement: Any, indent: str) -> Edit:
        first, width = statement.lineno, statement.col_offset
        own = self._source.lines[first - 1 : statement.end_lineno]
        moved = tuple(indent + line[width:] if line[:width].isspace() else line for line in own)
        return Edit(chance, first, len(own), moved, first)


def _first_misprint(expected: str, got: str) -> tuple[str, str, str, str] | None:
    """As it would be typed: the text before, what is there, what should be, and the text after."""
    start = max(0, first_different(expected, got) - 20)
    expected, got = (text[start : start + 80] for text in (expected, got))
    for tag, first, last, ours, end in SequenceMatcher(None, got, expected, False).get_opcodes():
        if tag != "equal":
            parts = got[:first], got[first:last], expected[ours:end], got[last:]
            before, removed, added, after = (part.replace("\n", "\\n") for part in parts)
            return before, removed, added, after
    return None
