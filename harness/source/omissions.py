"""Statements that a function may be missing, and where each might go."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import permutations, product, starmap
from typing import Any

from harness.model.outline import bare_name
from harness.model.source import (
    Scope,
    Source,
    descendants,
    is_bare_constant,
    last_name,
    may_run_off,
)
from harness.source.decode import indent_of
from harness.source.edits import Edit, blocks_in
from harness.source.symptoms import Option, Symptom
from harness.source.vocabulary import Vocabulary

MAX_STATEMENTS = 45
_STARTS = ("0", "[]", "{}", '""', "None", "False", "True", "1", "set()")
_LINK, _END = re.compile(r"next\w*|prev\w*|left|right"), re.compile(r"head|root|top|front")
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
        self._scope = scope = words.scope
        simple = scope.find(ast.Expr, ast.Assign, ast.AugAssign)
        self._present = {ast.unparse(one) for one in simple}
        starts = (one for one in scope.find(ast.Assign) if ast.unparse(one.value) in _STARTS)
        self._started = [one.targets[0].id for one in starts if type(one.targets[0]) is ast.Name]
        self._called = {node.attr for _, node in source.find(ast.Attribute)}
        self._is_misspelt = _is_misspelt(symptom.undefined, scope)
        chances: dict[str, float] = {}
        for chance, text in (*self._borrowed(), *self._invented(), *self._upkeep()):
            calls = re.findall(r"([\w.]+)\.(\w+)\(", text)
            if all(starmap(words.may_have, calls)) and not text.split()[0].isupper():
                chances[text] = max(chances.get(text, 0), chance * self._relevance(text))
        self._steps = sorted(chances.items(), key=lambda one: -one[1])[:MAX_STATEMENTS]

    def edits_of(self, owner: Any, block: list[Any]) -> Iterator[Edit]:
        source, head = self._source, head_of(owner, block, self._source)
        indent = indent_of(source.lines[block[0].lineno - 1])
        if len(indent) != block[0].col_offset or source.code_at(block[0].lineno).startswith("elif"):
            return
        own = [one for one in block if not is_bare_constant(one)] or block
        is_open = not isinstance(own[-1], _LEAVING)
        gaps = [one.lineno for one in own] + [own[-1].end_lineno + 1] * is_open
        # A block that holds only `pass` is asking for a statement.
        boost = (
            4 if any(isinstance(one, ast.Pass) or ast.unparse(one) == "None" for one in own) else 1
        )
        here = {ast.unparse(one) for one in own if not hasattr(one, "body")}
        for line in gaps:
            place = boost * (1 if line == gaps[-1] else 0.55 if line == gaps[0] else 0.4)
            steps = [(one, chance) for one, chance in self._steps if one not in here]
            if line == gaps[-1] and is_open:
                steps += [(text, chance) for chance, text in self._endings(owner)]
            if line == gaps[0] and (name := self._symptom.undefined) and not self._is_misspelt:
                steps += [(f"{name} = {start}", 4) for start in _STARTS]
            for text, chance in steps:
                if self._is_ready(text, line):
                    at = min(line, own[-1].lineno) if isinstance(owner, ast.Module) else head
                    yield Edit(chance * place, line, 0, (indent + text,), at, "", text)
        for one in own:
            yield from self._replacements(one, indent)
        for choice in (one for one in own if isinstance(one, ast.If) and not one.orelse):
            yield from self._other_branches(choice, indent)

    def _replacements(self, statement: Any, indent: str) -> Iterator[Edit]:
        """A step that would only undo an assignment is what that assignment should have been."""
        old, line = ast.unparse(statement), statement.lineno
        if isinstance(statement, ast.Assign) and line == statement.end_lineno:
            for text, chance in self._steps:
                is_rival = text.partition(" = ")[0] == old.partition(" = ")[0] and text != old
                if is_rival and self._is_ready(text, line):
                    yield Edit(chance * 1.1, line, 1, (indent + text,), line, old, text)

    def _other_branches(self, choice: Any, indent: str) -> Iterator[Edit]:
        line = choice.end_lineno + 1
        for text, chance in () if isinstance(choice.body[-1], _LEAVING) else self._steps:
            if self._is_ready(text, line):
                lines = (f"{indent}else:", f"{indent}    {text}")
                yield Edit(chance * 0.35, line, 0, lines, choice.lineno, "", f"else: {text}")

    def _is_ready(self, text: str, line: int) -> bool:
        """Whether its variables have been given values above that line."""
        used = set(re.findall(r"(?<![\w.])\w+", text.partition(" = ")[2] or text))
        stores = (n for n in self._scope.find(ast.Name) if isinstance(n.ctx, ast.Store))
        ready = {*self._words.parameters, *(node.id for node in stores if node.lineno < line)}
        return used.intersection(self._words.variables) <= ready

    def _relevance(self, text: str) -> float:
        attribute, target = self._symptom.attribute, re.split(r" [-+]?= |\((?!\))", text)[0]
        sets_it = target in self._symptom.variables and target != text
        sets_it = sets_it or (
            attribute and bare_name(re.split(r"\.", target)[-1]).endswith(attribute)
        )
        uses_the_unused = any(re.search(rf"\b{name}\b", text) for name in self._words.unused)
        method = re.search(r"\.(\w+)\(", text)
        is_never_called = method and method[1] not in self._called
        if is_never_called and method and method[1] in self._symptom.uncalled:
            return 8
        return (3.5 if sets_it else 1) * (2.5 if uses_the_unused or is_never_called else 1)

    def _endings(self, owner: Any) -> Iterator[Option]:
        function = self._scope.function
        returns = self._scope.find(ast.Return)
        if function and (self._symptom.gave_none or any(one.value for one in returns)):
            chance = 1.5 if self._symptom.gave_none and may_run_off(function.body) else 0.4
            answers = ["True", "False", *self._words.unused, *self._words.variables[::-1]]
            yield from ((chance, f"return {one}") for one in dict.fromkeys(answers))
        if self._scope.find(ast.While, ast.For) and isinstance(owner, ast.If):
            yield 0.15, "break"

    def _borrowed(self) -> Iterator[Option]:
        """What the student wrote elsewhere, or its mirror image, with this function's variables."""
        words, own_class = self._words, self._scope.class_name
        for scope in self._source.scopes:
            if not scope.function or scope.class_name != own_class or "test" in scope.name.lower():
                continue
            stored = (n.id for n in scope.find(ast.Name) if isinstance(n.ctx, ast.Store))
            theirs = {*stored, *(one.arg for one in scope.find(ast.arg))} - {"self"}
            for node in scope.find(ast.Expr, ast.Assign, ast.AugAssign):
                text = "" if is_bare_constant(node) else ast.unparse(node)
                if not 0 < len(text) < 90 or (scope.function.name == "__init__" and "(" in text):
                    continue
                names = {one.id for one in descendants(node) if isinstance(one, ast.Name)}
                foreign = sorted(names & theirs - set(words.variables))
                for chosen in (
                    product(words.variables, repeat=len(foreign)) if len(foreign) < 2 else ()
                ):
                    fitted = _renamed(text, dict(zip(foreign, chosen, strict=True)))
                    chance = (0.4 if scope is self._scope else 0.3) / (1 + len(foreign) / 2)
                    yield from ((chance, fitted), (chance * 0.8, _renamed(fitted, words.opposites)))

    def _invented(self) -> Iterator[Option]:
        words, scope = self._words, self._scope
        variables, held = words.variables, [f"self.{name}" for name in words.attributes]
        for node in scope.find(ast.Assign):
            name, value = ast.unparse(node.targets[0]), getattr(node.value, "value", None)
            is_only = sum(text.startswith(f"{name} ") for text in self._present) == 1
            if type(value) is bool:
                yield 1.5 if is_only else 0.4, f"{name} = {not value}"
            elif type(value) is int:
                yield 1.5 if is_only else 0.3, f"{name} += 1"
                yield from ((0.6 if is_only else 0.1, f"{name} += {one}") for one in variables)
            elif isinstance(node.value, ast.List) and not node.value.elts:
                items = [*variables, *(f"{x}.{y}" for x in variables for y in words.fields[:4])]
                for item in (one for one in items if not one.startswith(name)):
                    yield from (
                        (0.5, f"{name}.append({item})"),
                        (0.3, f"{name}.append(str({item}))"),
                    )
        for name in (one for one in held if re.search(r"(?i)size|count|len|num", one)):
            yield from ((0.4, f"{name} += 1"), (0.4, f"{name} -= 1"))
        onward = [f".{one}()" for one in words.methods if one in words.opposites and "get" in one]
        links = [one for one in dict.fromkeys(words.fields) if _LINK.fullmatch(one)]
        onward += [f".{one}" for one in links]
        for loop in scope.find(ast.While):
            for name in sorted({last_name(one) for one in descendants(loop.test)} & set(variables)):
                chance = 1.2 if self._symptom.endless else 0.25
                yield from ((chance, f"{name} {sign}= 1") for sign in "+-")
                yield from ((chance, f"{name} = {name}{step}") for step in onward)
                yield from ((chance / 2, f"{name} = {one}") for one in variables if one != name)
        linked = [x for x in held if x.removeprefix("self.") in words.opposites or _END.search(x)]
        values = ["None", *variables, *linked]
        for name, value in product(linked, values):
            yield 0.25 * (name != value), f"{name} = {value}"
        written = ast.unparse(scope.function) if scope.function else ""
        owners = [*variables, *(name for name in held if name in written)]
        for owner, (method, (_, count)) in product(owners, words.methods.items()):
            changes = not re.match(r"get|is|__|has", method)
            if changes and count == 0:
                yield 0.22, f"{owner}.{method}()"
            elif changes and count == 1 and (linked or not method.startswith("set")):
                yield from ((0.14, f"{owner}.{method}({one})") for one in values if one != owner)
        nodes = [one for one in variables if one not in words.parameters or f"{one}." in written]
        for owner, link, value in product([*nodes, *linked], links, ["None", *nodes, *linked]):
            yield 0.25 * (owner != value), f"{owner}.{link} = {value}"

    def _upkeep(self) -> Iterator[Option]:
        """A variable that is never brought up to date, a value never tidied, a line not printed."""
        words, scope = self._words, self._scope
        stores = [node.id for node in scope.find(ast.Name) if isinstance(node.ctx, ast.Store)]
        for node in scope.find(ast.Compare):
            for own, other in permutations([node.left, node.comparators[0]]):
                is_kept = type(own) is ast.Name and stores.count(own.id) == 1
                if is_kept and last_name(own) in self._started and type(other) is not ast.Constant:
                    yield 1.5, f"{last_name(own)} = {ast.unparse(other)}"
        for name, other in product(self._started, words.variables):
            if stores.count(name) == 1 and other != name:
                yield 1, f"{name} = {other}"
        indexed = {last_name(node.value) for node in scope.find(ast.Subscript)}
        for name in words.variables:
            yield from ((0.3 * (name in indexed), f"{name}.{x}()") for x in ("sort", "reverse"))
            if self._symptom.is_about_text:
                yield from ((0.15, f"{name} = {name}.{x}()") for x in ("lower", "strip", "upper"))
        for expected, got in self._symptom.texts[:1]:
            unprinted = Counter(expected.split("\n")) - Counter(got.split("\n"))
            is_lacking = expected.count("\n") > got.count("\n") or not got
            yield from ((3, f"print({one!r})") for one in list(unprinted)[:1] if is_lacking)


def _given_values(scope: Scope) -> set[str]:
    updated = {id(node.target) for node in scope.find(ast.AugAssign)}
    stores = (x for x in scope.find(ast.Name) if type(x.ctx) is ast.Store and id(x) not in updated)
    return {*(node.id for node in stores), *(one.arg for one in scope.find(ast.arg))}


def _is_misspelt(name: str, scope: Scope) -> bool:
    known = _given_values(scope)
    lines = {node.lineno for node in scope.find(ast.Name) if node.id == name}
    is_close = len(lines) == 1 and name not in known and get_close_matches(name, known)
    return bool(is_close) or name.title() in ("True", "False", "None")


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def lacking_block(scope: Scope, source: Source, undefined: str) -> int:
    """The head of a block in which, by the text alone, a statement must be missing."""
    if not scope.function:
        return 0
    names, blocks = scope.find(ast.Name), list(blocks_in(scope.function))

    def innermost_round(lines: list[int]) -> int:
        holding = [
            x for x in blocks if x[1][0].lineno <= min(lines) <= max(lines) <= x[1][-1].end_lineno
        ]
        return head_of(*holding[-1], source) if holding else 0

    if uses := [node.lineno for node in names if node.id == undefined]:
        # A name that is read once, or is nearly another, is more likely wrong than left unset.
        is_set = undefined in _given_values(scope)
        is_unset = is_set or (len(set(uses)) > 1 and not _is_misspelt(undefined, scope))
        return innermost_round(uses) if is_unset else 0
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    loops = {id(one): loop for loop in scope.find(ast.For) for one in descendants(loop.target)}
    for node in (one for one in names if one.id not in read and len(one.id) > 1):
        is_counter = (
            id(node) in loops and last_name(getattr(loops[id(node)].iter, "func", node)) == "range"
        )
        if not is_counter:
            return (
                int(loops[id(node)].lineno) if id(node) in loops else innermost_round([node.lineno])
            )
    # A list or dictionary that starts empty and is never added to.
    changed = {last_name(n.value) for n in scope.find(ast.Attribute, ast.Subscript)}
    changed.update(last_name(node.target) for node in scope.find(ast.AugAssign))
    for node in scope.find(ast.Assign):
        name, is_empty = (
            last_name(node.targets[0]),
            ast.unparse(node.value) in ("[]", "{}", "''", "0"),
        )
        is_set_once = sum(one.id == name and isinstance(one.ctx, ast.Store) for one in names) == 1
        later = [one.lineno for one in scope.find(ast.For, ast.While) if one.lineno > node.lineno]
        if is_empty and is_set_once and name not in changed and later:
            return int(min(later))
    return 0
