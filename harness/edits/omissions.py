"""Where in a function a statement may be missing."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from harness.edits.edit import Edit, blocks_in
from harness.edits.missing_statements import STARTS, Steps
from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import Vocabulary, assigned_in
from harness.model.source import (
    Scope,
    Source,
    descendants,
    is_bare_constant,
    last_name,
    may_run_off,
)
from harness.source.code_text import indent_of

_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)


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
    def __init__(self, source: Source, words: Vocabulary, symptom: Symptom) -> None:
        self._source, self._words, self._symptom = source, words, symptom
        self._scope = words.scope
        self._is_misspelt = _is_misspelt(symptom.undefined, words.scope)
        self._steps = Steps(source, words, symptom).likeliest

    def edits_of(self, owner: Any, block: list[Any]) -> Iterator[Edit]:
        source, head = self._source, head_of(owner, block, self._source)
        indent = indent_of(source.lines[block[0].lineno - 1])
        if len(indent) != block[0].col_offset or source.code_at(block[0].lineno).startswith("elif"):
            return
        own = [statement for statement in block if not is_bare_constant(statement)] or block
        is_open = not isinstance(own[-1], _LEAVING)
        gaps = [statement.lineno for statement in own] + [own[-1].end_lineno + 1] * is_open
        # A block that holds only `pass` is asking for a statement.
        is_idle = any(
            isinstance(statement, ast.Pass) or ast.unparse(statement) == "None" for statement in own
        )
        boost = 4 if is_idle else 1
        here = {ast.unparse(statement) for statement in own if not hasattr(statement, "body")}
        for line in gaps:
            place = boost * (1 if line == gaps[-1] else 0.55 if line == gaps[0] else 0.4)
            steps = [(chance, text) for chance, text in self._steps if text not in here]
            if line == gaps[-1] and is_open:
                steps += self._endings(owner)
            if line == gaps[0] and (name := self._symptom.undefined) and not self._is_misspelt:
                steps += [(4, f"{name} = {start}") for start in STARTS]
            for chance, text in steps:
                if self._is_ready(text, line):
                    at = min(line, own[-1].lineno) if isinstance(owner, ast.Module) else head
                    yield Edit(chance * place, line, 0, (indent + text,), at, text)
        for statement in own:
            yield from self._replacements(statement, indent)
        for choice in (
            statement for statement in own if isinstance(statement, ast.If) and not statement.orelse
        ):
            yield from self._other_branches(choice, indent)

    def _replacements(self, statement: Any, indent: str) -> Iterator[Edit]:
        """A step that would only undo an assignment is what that assignment should have been."""
        old, line = ast.unparse(statement), statement.lineno
        if isinstance(statement, ast.Assign) and line == statement.end_lineno:
            for chance, text in self._steps:
                is_rival = text.partition(" = ")[0] == old.partition(" = ")[0] and text != old
                if is_rival and self._is_ready(text, line):
                    yield Edit(chance * 1.1, line, 1, (indent + text,), line, text)

    def _other_branches(self, choice: Any, indent: str) -> Iterator[Edit]:
        line = choice.end_lineno + 1
        for chance, text in () if isinstance(choice.body[-1], _LEAVING) else self._steps:
            if self._is_ready(text, line):
                lines = (f"{indent}else:", f"{indent}    {text}")
                yield Edit(chance * 0.35, line, 0, lines, choice.lineno, f"else: {text}")

    def _is_ready(self, text: str, line: int) -> bool:
        """Whether its variables have been given values above that line."""
        used = set(re.findall(r"(?<![\w.])\w+", text.partition(" = ")[2] or text))
        above = (node.id for node in assigned_in(self._scope) if node.lineno < line)
        return used.intersection(self._words.variables) <= {*self._words.parameters, *above}

    def _endings(self, owner: Any) -> Iterator[Option]:
        function = self._scope.function
        tested = descendants(owner.test) if hasattr(owner, "test") else []
        if isinstance(owner, ast.While):  # What was read before the loop is read again in it.
            inside = descendants(owner)
            stored = {
                node.id for node in inside if type(node) is ast.Name and type(node.ctx) is ast.Store
            }
            stale = {last_name(node) for node in tested} - stored
            for node in self._scope.find(ast.Assign):
                if last_name(node.targets[0]) in stale and isinstance(node.value, ast.Call):
                    yield 8, ast.unparse(node)
        if isinstance(owner, ast.If):
            compared = set(map(ast.unparse, tested))
            for chance, text in self._steps:
                if set(text.split(" = ")) <= compared:
                    yield 1.5 * chance, text  # As in `if x > best: best = x`.
            yield from ((3, f"raise {error}()") for error in self._symptom.unraised)
        returns = self._scope.find(ast.Return)
        if function and (self._symptom.gave_none or any(statement.value for statement in returns)):
            chance = 1.5 if self._symptom.gave_none and may_run_off(function.body) else 0.4
            chance *= 1.3 if getattr(owner, "orelse", None) else 1
            answers = ["True", "False", *self._words.unused, *self._words.variables[::-1]]
            for answer in dict.fromkeys(
                answers if any(statement.value for statement in returns) else answers[2:]
            ):
                yield chance, f"return {answer}"
            yield from ((chance / 2, f"return {answer}") for answer in answers[:2])
        if self._scope.find(ast.While, ast.For) and isinstance(owner, ast.If):
            yield 0.15, "break"


def _given_values(scope: Scope) -> set[str]:
    updated = {node.target for node in scope.find(ast.AugAssign)}
    given = {node.id for node in assigned_in(scope) if node not in updated}
    return given | {parameter.arg for parameter in scope.find(ast.arg)}


def _is_misspelt(name: str, scope: Scope) -> bool:
    known = _given_values(scope)
    lines = {node.lineno for node in scope.find(ast.Name) if node.id == name}
    is_close = len(lines) == 1 and name not in known and get_close_matches(name, known)
    return bool(is_close) or name.title() in ("True", "False", "None")
