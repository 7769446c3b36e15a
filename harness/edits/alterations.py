"""Changes to a statement that might put it right, each with the weight of its kind of slip."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, product, starmap
from typing import Any

from harness.edits.completions import completions
from harness.edits.edit import OWN_BLOCKS, Edit, is_placed, replacing, stretch
from harness.edits.phrases import Phrases
from harness.edits.rearrangements import rearrangements, two_at_once
from harness.edits.rewordings import rewordings
from harness.edits.site import Site
from harness.edits.symptom import Symptom
from harness.edits.weights import FAR_FETCHED, Sign, Slip
from harness.model.messages import first_different
from harness.model.source import descendants, is_bare_constant
from harness.source.code_text import STRING_OR_COMMENT, indent_of

# For each operator: those that it is often a slip for, and those that it is now and then.
_INTENDED = {
    "<": ("<=, >", ">=, ==, !="),
    "<=": ("<, >=", ">, =="),
    ">": (">=, <", "<=, ==, !="),
    ">=": (">, ==, <=", "<"),
    "==": ("!=", "<=, >=, <, >, in"),
    "!=": ("==", "<, >"),
    "is": ("is not", "=="),
    "is not": ("is", "!="),
    "in": ("not in", "=="),
    "not in": ("in", ""),
    "and": ("or", ""),
    "or": ("and", ""),
    "+": ("-", "*"),
    "-": ("+", "*"),
    "*": ("", "+, /, **, //"),
    "/": ("//", "*, %"),
    "//": ("/, %", "*"),
    "%": ("//", "/"),
    "**": ("*", ""),
    "&": ("|", "^"),
    "|": ("&", "^"),
    "^": ("&, |", "**"),
    "<<": (">>", ""),
    ">>": ("<<", ""),
    "+=": ("-=", "=, *="),
    "-=": ("+=", "="),
    "*=": ("+=", "="),
    "//=": ("/=, %=", "-="),
    "/=": ("//=", "*="),
    "&=": ("|=, ^=", ""),
    "|=": ("&=, ^=", ""),
    "^=": ("&=, |=", ""),
    "=": ("", "+="),
}
_OPERATOR = re.compile(r"(?:is\s+not|not\s+in|[a-z]+|[-+*/%<>=!&|^]+)")
# Slips at the start of a statement: the weight, what is there, and what was meant.
_OPENINGS = (
    (Slip.OTHER_KEYWORD, r"if\b", "while"),
    (Slip.OTHER_KEYWORD, r"if\b", "elif"),
    (Slip.OTHER_KEYWORD, r"(?:while|elif)\b", "if"),
    (Slip.KEYWORD, r"break\b", "continue"),
    (Slip.KEYWORD, r"continue\b", "break"),
    (Slip.KEYWORD, r"print(?=\()", "return "),
    (Slip.KEYWORD, r"yield (?!from)(?=[\w.]+\()", "yield from "),
    (Slip.OTHER_KEYWORD, r"yield from\b", "yield"),
    (Slip.GLARING, r"(?:return +)?(?=\w+(?:Error|Exception)\()", "raise "),
    (Slip.COUSIN, r"([\w.]+) *\+= *([^#]*[^#\s])", r"\1.append(\2)"),
    (Slip.NEAR_SPELLING, r"([\w.]+) *=([-+]) ", r"\1 \2= "),
    (Slip.COUSIN, r"([\w.]+) *= *(?=[\w.]+\.(?:append|sort|reverse|add|extend|remove)\()", ""),
)
# Those of a statement that is only an expression.
_LOST_RESULTS = (
    (Slip.ASSIGNMENT, r"(?=(\w+)(?:\.\w+\(| *[-+*/]))", r"\1 = "),
    (Slip.ASSIGNMENT, r"(?=([\w.]+) *[-+*/] )", r"\1 = "),
    (Slip.NEAR_SPELLING, r"([^=<>!]*[\w\]]) *==", r"\1 ="),
    (Slip.ANSWER, r"(?=(?!print)[\w.]+\(([A-Za-z_][\w.]*)[,)])", r"\1 = "),
)
MAX_FITTING = 8  # The characters on each side of a misprint that a string must share.


class Editor:
    def __init__(self, phrases: Phrases, symptom: Symptom, is_wide: bool = False) -> None:
        """It proposes the usual slips, or if it `is_wide`, all the others."""
        self._source, self._words, self._phrases = phrases.source, phrases.words, phrases
        self._symptom, self._is_wide = symptom, is_wide
        self._misprints = list(filter(None, dict.fromkeys(starmap(_first_misprint, symptom.texts))))

    def edits_of(self, block: list[Any], index: int) -> Iterator[Edit]:
        statement = block[index]
        if is_bare_constant(statement) or isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return
        parts: Any = [part for name, part in ast.iter_fields(statement) if name not in OWN_BLOCKS]
        nodes = [statement, *descendants(parts)]
        if not (self._is_wide and isinstance(statement, ast.Raise)):
            yield from self._of_expressions(nodes)
        if self._is_wide:
            return
        last = max(getattr(node, "end_lineno", 0) for node in nodes[1:] or nodes)
        for number, misprint in product(range(statement.lineno, last + 1), self._misprints):
            yield from self._retyped_strings(number, *misprint)
        yield from self._statements(block, index)
        caught = (handler.type for handler in getattr(statement, "handlers", ()) if handler.type)
        for kind in (kind for kind in caught if kind.lineno == kind.end_lineno):
            yield replacing(self._source.lines, kind, "Exception", Slip.NEAR_SPELLING)

    def _of_expressions(self, nodes: list[Any]) -> Iterator[Edit]:
        lines = self._source.lines
        inside = (part for n in nodes if type(n) is ast.JoinedStr for part in descendants(n)[1:])
        vague = {part for part in inside if not is_placed(lines, part)}
        parents = {child: n for n in nodes for child in ast.iter_child_nodes(n)}
        facts = self._text, self._words, self._symptom, self._phrases, self._is_wide
        sites = []
        for node in (node for node in nodes if node not in vague):
            yield from () if self._is_wide else self._operators(node)
            if isinstance(node, ast.expr) and node.lineno == node.end_lineno:
                sites.append(Site(node, parents[node], *facts))
        for site, proposer in product(sites, (rewordings, rearrangements, completions)):
            old = (site.text, f"({site.text})")
            for weight, text in proposer(site):
                if self._is_wanted(weight) and text not in old:
                    edit = replacing(lines, site.node, text, weight)
                    yield edit._replace(could_be_earlier=True) if proposer is completions else edit
        for weight, changes in two_at_once(sites):
            if self._is_wanted(weight) and any(self._text(node) != new for node, new in changes):
                number = changes[0][0].lineno
                line = lines[number - 1].encode()
                for node, new in sorted(changes, key=lambda change: -change[0].col_offset):
                    line = line[: node.col_offset] + new.encode() + line[node.end_col_offset :]
                yield Edit(weight, number, 1, (line.decode(),), number, changes[0][1])

    def _is_wanted(self, weight: float) -> bool:
        return (weight <= FAR_FETCHED) == self._is_wide

    def _text(self, node: Any) -> str:
        line: bytes = self._source.lines[node.lineno - 1].encode()
        return line[node.col_offset : node.end_col_offset].decode(errors="replace")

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
                place = stretch(left.end_lineno, sign.start(), left.end_lineno, sign.end())
                intended = _INTENDED.get(" ".join(sign[0].split()), ())
                for weight, signs in zip(
                    (Slip.NEAR_OPERATOR, Slip.OTHER_OPERATOR), intended, strict=False
                ):
                    for new in filter(None, signs.split(", ")):
                        yield replacing(self._source.lines, place, new, weight)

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
                fits = before.endswith(left[-MAX_FITTING:]) and after.startswith(
                    right[:MAX_FITTING]
                )
                if fits and body.startswith(removed, place):
                    start = string.start() + 1 + place
                    new = line[:start] + added + line[start + len(removed) :]
                    chance = Slip.MISPRINT + min(Slip.GLARING, len(left + removed + right) / 2)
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

        is_idle = isinstance(statement, ast.Expr)
        for opening in (*_OPENINGS, *_LOST_RESULTS * is_idle):
            yield from rewritten(*opening)
        if is_idle:
            weight = Slip.ANSWER * (1 if block[-1] is statement else Sign.NOT_AT_END)
            yield from rewritten(weight, r"(?=.)", "return ")
        elif self._symptom.gave_none or self._symptom.is_mistyped:
            yield from rewritten(Slip.ASSIGNMENT, r"[\w.]+ *= *(?=[\w.]+\(.)", "")
        if isinstance(statement, ast.Assign) and self._words.is_only_reset(statement):
            yield from rewritten(Slip.OTHER_OPERATOR * Sign.STALE, r"(\w+) *=", r"\1 +=")
        if index and type(statement) is type(block[index - 1]) is ast.If and statement.orelse:
            yield from rewritten(Slip.KEYWORD, r"if\b", "elif")
        for error in self._symptom.unraised:
            weight = Slip.ANSWER * Sign.SYMPTOM
            yield from rewritten(weight, r"(?:print|return)\b.*", f"raise {error}()")
        if not hasattr(statement, "body"):
            yield Edit(Slip.SURPLUS, first, len(own), (f"{indent}pass",), first)
        inner = getattr(statement, "orelse", None) or getattr(statement, "body", [])
        if len(inner) > 1 and inner[-1].col_offset > statement.col_offset:
            yield self._moved(inner[-1], indent)
        if isinstance(statement, ast.For | ast.While):
            yield from self._across_the_head(block[max(0, index - 1) : index], statement)
        for following in block[index + 1 : index + 2]:
            if inner and inner[-1].col_offset > statement.col_offset:
                yield self._moved(following, indent_of(lines[inner[-1].lineno - 1]))
            elif not hasattr(following, "body") and not isinstance(following, ast.Return):
                after = lines[last : following.end_lineno]
                yield Edit(Slip.ORDER, first, len(own) + len(after), (*after, *own), first)

    def _across_the_head(self, above: list[Any], loop: Any) -> Iterator[Edit]:
        """A first value that is given on every turn, or one that is given only once."""
        lines, inside = self._source.lines, loop.body[0]
        head = tuple(lines[loop.lineno - 1 : inside.lineno - 1])
        if head and isinstance(inside, ast.Assign) and loop.body[1:]:
            moved = self._moved(inside, indent_of(head[0]))
            yield moved._replace(
                line=loop.lineno, span=len(head) + moved.span, lines=moved.lines + head
            )
        for start in (own for own in above if head and isinstance(own, ast.Assign)):
            moved = self._moved(start, indent_of(lines[inside.lineno - 1]))
            yield moved._replace(span=inside.lineno - start.lineno, lines=head + moved.lines)

    def _moved(self, statement: Any, indent: str) -> Edit:
        first, width = statement.lineno, statement.col_offset
        own = self._source.lines[first - 1 : statement.end_lineno]
        moved = tuple(indent + line[width:] if line[:width].isspace() else line for line in own)
        return Edit(Slip.INDENT, first, len(own), moved, first)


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
