"""Where in a function a statement may be missing."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product
from typing import Any

from harness.edits.completions import safeguards
from harness.edits.edit import Edit, blocks_in
from harness.edits.missing_statements import STARTS, Steps
from harness.edits.phrases import Phrases
from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import assigned_in
from harness.edits.weights import FAR_FETCHED, Sign, Slip
from harness.model.source import (
    Scope,
    Source,
    descendants,
    is_bare_constant,
    last_name,
    may_run_off,
    parameter_names,
)
from harness.source.code_text import indent_of

_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_ERRORS = ("ValueError", "KeyError", "IndexError")
_BASE_CASES = ("not {}", "{} is None", "{} == 1", "{} < 0", "len({}) == 1")
MAX_STEPS, MAX_STEPS_BETWEEN, MAX_WIDE_STEPS = 45, 120, 900


def head_of(owner: Any, block: list[Any], source: Source) -> int:
    """The line that opens a block: for an `else`, that word's own."""
    if block is owner.body or block[0].lineno <= owner.lineno:
        return int(getattr(owner, "lineno", block[0].lineno))
    above = range(block[0].lineno, owner.lineno, -1)
    return next((n for n in above if re.match(r"else|finally", source.code_at(n))), owner.lineno)


def block_end(source: Source, head: int) -> int:
    """The last line of the block that a line opens, or else that line."""
    blocks = (pair for statement in source.tree.body for pair in blocks_in(statement))
    ends = (
        block[-1].end_lineno for owner, block in blocks if head_of(owner, block, source) == head
    )
    return int(next(ends, head))


class Omissions:
    def __init__(self, phrases: Phrases, symptom: Symptom, is_wide: bool = False) -> None:
        """It proposes the likeliest statements, or if it `is_wide`, very many."""
        self._source, self._words, self._phrases = phrases.source, phrases.words, phrases
        self._scope, self._symptom, self._is_wide = phrases.words.scope, symptom, is_wide
        self._is_misspelt = _is_misspelt(symptom.undefined, self._scope)
        self._first_set: dict[str, int] = {}  # The line of each variable's first value.
        given = [(own.lineno, own.arg) for own in self._scope.find(ast.arg)]
        for line, name in sorted(
            [*given, *((own.lineno, own.id) for own in assigned_in(self._scope))]
        ):
            self._first_set.setdefault(name, line)
        steps = Steps(phrases, symptom, is_wide).weighed()
        self._steps = steps[:MAX_WIDE_STEPS] if is_wide else steps[:MAX_STEPS]

    def edits_of(self, owner: Any, block: list[Any]) -> Iterator[Edit]:
        source, head = self._source, head_of(owner, block, self._source)
        indent = indent_of(source.lines[block[0].lineno - 1])
        if len(indent) != block[0].col_offset or source.code_at(block[0].lineno).startswith("elif"):
            return
        own = [statement for statement in block if not is_bare_constant(statement)] or block
        # A block that holds only `pass` is asking for a statement.
        is_idle = any(ast.unparse(line) in ("pass", "None") for line in own if _is_simple(line))
        for line, weight, text in self._additions(owner, own):
            at = min(line, own[-1].lineno) if isinstance(owner, ast.Module) else head
            weight = self._scaled(weight) * (Sign.IDLE if is_idle else 1)
            yield Edit(weight, line, 0, (indent + text,), at, text)
        for statement in filter(_is_simple, own):
            yield from self._replacements(statement, indent)
        for choice in (line for line in own if isinstance(line, ast.If) and not line.orelse):
            yield from () if self._is_wide else self._other_branches(choice, indent)

    def _scaled(self, weight: float) -> float:
        return FAR_FETCHED * min(1, weight) if self._is_wide else weight

    def _additions(self, owner: Any, own: list[Any]) -> Iterator[tuple[int, float, str]]:
        is_open = not isinstance(own[-1], _LEAVING)
        gaps = [statement.lineno for statement in own] + [own[-1].end_lineno + 1] * is_open
        here = {ast.unparse(statement) for statement in own if _is_simple(statement)}
        for line in gaps:
            place = 1 if line == gaps[-1] else Sign.NOT_AT_END
            most = MAX_WIDE_STEPS if line in (gaps[0], gaps[-1]) else MAX_STEPS_BETWEEN
            steps = [(weight, text) for weight, text in self._steps[:most] if text not in here]
            if line == gaps[-1] and is_open:
                steps += self._exits() if self._is_wide else self._endings(owner)
            if line == gaps[0] and (name := self._symptom.undefined) and not self._is_misspelt:
                steps += [(Slip.GLARING, f"{name} = {start}") for start in STARTS]
            if line == gaps[0] and self._is_wide != self._symptom.is_bottomless:
                steps += self._guards(owner)
            yield from ((line, w * place, text) for w, text in steps if self._is_ready(text, line))

    def _replacements(self, statement: Any, indent: str) -> Iterator[Edit]:
        """A step that would only undo an assignment is what that assignment should have been."""
        old, line = ast.unparse(statement), statement.lineno
        span, target = statement.end_lineno - line + 1, old.partition(" = ")[0]
        for weight, text in (*self._steps, *self._exits()) if self._is_wide else self._steps:
            is_rival = text.partition(" = ")[0] == target and text != old
            if (is_rival or self._is_wide) and self._is_ready(text, line):
                sign = Sign.IDLE if old == "pass" else 1 if is_rival else Sign.UNLIKE
                yield Edit(self._scaled(weight) * sign, line, span, (indent + text,), line, text)

    def _other_branches(self, choice: Any, indent: str) -> Iterator[Edit]:
        line = choice.end_lineno + 1
        for weight, text in () if isinstance(choice.body[-1], _LEAVING) else self._steps:
            if self._is_ready(text, line):
                lines = (f"{indent}else:", f"{indent}    {text}")
                yield Edit(weight * Sign.NEW_BRANCH, line, 0, lines, choice.lineno, f"else: {text}")

    def _exits(self) -> Iterator[Option]:
        words = ("return", "break", "continue", "return True", "return False")
        yield from ((1, text) for text in (*words, *(f"raise {error}()" for error in _ERRORS)))
        yield from (
            (weight * Slip.ANSWER, f"return {text}") for text, weight in self._phrases.like("")
        )

    def _guards(self, owner: Any) -> Iterator[Option]:
        """A base case that a function lacks, or a turn that a loop should skip."""
        if isinstance(owner, ast.For | ast.While):
            tests = dict.fromkeys(safeguards(owner))
            yield from ((Slip.EXIT, f"if {test}: continue") for test in tests)
        if isinstance(owner, ast.FunctionDef):
            names = [name for name in parameter_names(owner) if name != "self"]
            known = (node.value for node in descendants(owner) if isinstance(node, ast.Return))
            answers = dict.fromkeys(
                (*names, *STARTS[:2], *STARTS[4:8], *map(ast.unparse, filter(None, known)))
            )
            for name, test, answer in product(names, _BASE_CASES, answers):
                yield Slip.ANSWER * Sign.SYMPTOM, f"if {test.format(name)}: return {answer}"

    def _is_ready(self, text: str, line: int) -> bool:
        """Whether its variables have been given values above that line."""
        used = set(re.findall(r"(?<![\w.])\w+", text.partition(" = ")[2] or text))
        return all(self._first_set.get(name, 0) < line for name in used)

    def _endings(self, owner: Any) -> Iterator[Option]:
        function, symptom = self._scope.function, self._symptom
        tested = descendants(owner.test) if hasattr(owner, "test") else []
        if isinstance(owner, ast.While):  # What was read before the loop is read again in it.
            inside = (node for node in descendants(owner) if type(node) is ast.Name)
            stored = {node.id for node in inside if type(node.ctx) is ast.Store}
            stale = {last_name(node) for node in tested} - stored
            for node in self._scope.find(ast.Assign):
                if last_name(node.targets[0]) in stale and isinstance(node.value, ast.Call):
                    yield Slip.GLARING * Sign.UNUSED, ast.unparse(node)
        if isinstance(owner, ast.If):
            yield from ((Slip.GLARING, f"raise {error}()") for error in symptom.unraised)
            yield from [(Slip.EXIT, "break")] * bool(self._scope.find(ast.While, ast.For))
        has_answers = any(statement.value for statement in self._scope.find(ast.Return))
        if function and (symptom.gave_none or has_answers):
            is_lacking = symptom.gave_none and may_run_off(function.body)
            weight = Slip.ANSWER * (Sign.SYMPTOM if is_lacking else 1)
            names = dict.fromkeys((*self._words.unused, *self._words.variables[::-1]))
            truth = weight * (1 if has_answers else Sign.MIRRORED)
            yield from ((truth, f"return {answer}") for answer in ("True", "False"))
            yield from ((weight, f"return {name}") for name in names)


def _is_simple(statement: ast.stmt) -> bool:
    return not hasattr(statement, "body") and not hasattr(statement, "cases")


def _given_values(scope: Scope) -> set[str]:
    updated = {node.target for node in scope.find(ast.AugAssign)}
    given = {node.id for node in assigned_in(scope) if node not in updated}
    return given | {parameter.arg for parameter in scope.find(ast.arg)}


def _is_misspelt(name: str, scope: Scope) -> bool:
    known = _given_values(scope)
    lines = {node.lineno for node in scope.find(ast.Name) if node.id == name}
    is_close = len(lines) == 1 and name not in known and get_close_matches(name, known)
    return bool(is_close) or name.title() in ("True", "False", "None")
