"""Statements that a function may be missing, made from the student's own words."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import permutations, product, starmap

from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import Vocabulary, assigned_in
from harness.model.required_interface import bare_name
from harness.model.source import Source, descendants, is_bare_constant, last_name

MAX_STATEMENTS = 45
STARTS = ("0", "[]", "{}", "''", "None", "False", "True", "1", "set()")
_LINK, _END = re.compile(r"next\w*|prev\w*|left|right"), re.compile(r"head|root|top|front")


class Steps:
    def __init__(self, source: Source, words: Vocabulary, symptom: Symptom) -> None:
        self._source, self._words, self._symptom = source, words, symptom
        self._scope = scope = words.scope
        simple = scope.find(ast.Expr, ast.Assign, ast.AugAssign)
        self._present = {ast.unparse(statement) for statement in simple}
        starts = (
            assignment
            for assignment in scope.find(ast.Assign)
            if ast.unparse(assignment.value) in STARTS
        )
        self._started = [
            start.targets[0].id for start in starts if type(start.targets[0]) is ast.Name
        ]
        self._called = {node.attr for _, node in source.find(ast.Attribute)}
        chances: dict[str, float] = {}
        for chance, text in (*self._borrowed(), *self._invented(), *self._upkeep()):
            calls = re.findall(r"(?<![\w.])([\w.]+)\.(\w+)\(", text)
            if all(starmap(words.may_have, calls)) and not text.split()[0].isupper():
                chances[text] = max(chances.get(text, 0), chance * self._relevance(text))
        best = sorted(chances, key=chances.__getitem__, reverse=True)[:MAX_STATEMENTS]
        self.likeliest: list[Option] = [(chances[text], text) for text in best]

    def _relevance(self, text: str) -> float:
        attribute, target = self._symptom.attribute, re.split(r" [-+]?= |\((?!\))", text)[0]
        sets_variable = target in self._symptom.variables and target != text
        sets_attribute = attribute and bare_name(target.rpartition(".")[2]).endswith(attribute)
        sets_it = sets_variable or sets_attribute
        uses_the_unused = any(re.search(rf"\b{name}\b", text) for name in self._words.unused)
        method = re.search(r"\.(\w+)\(", text)
        is_never_called = method and method[1] not in self._called
        if is_never_called and method and method[1] in self._symptom.uncalled:
            return 8
        return (3.5 if sets_it else 1) * (2.5 if uses_the_unused or is_never_called else 1)

    def _borrowed(self) -> Iterator[Option]:
        """What the student wrote elsewhere, or its mirror image, with this function's variables."""
        words, own_class = self._words, self._scope.class_name
        for scope in self._source.scopes:
            is_kin = scope.function and scope.class_name == own_class
            if not (is_kin or scope is self._scope) or "test" in scope.name.lower():
                continue
            stored = (node.id for node in assigned_in(scope))
            theirs = {*stored, *(parameter.arg for parameter in scope.find(ast.arg))} - {"self"}
            for node in scope.find(ast.Expr, ast.Assign, ast.AugAssign):
                text = "" if is_bare_constant(node) else ast.unparse(node)
                if not 0 < len(text) < 90 or (scope.name.endswith("__init__") and "(" in text):
                    continue
                names = {part.id for part in descendants(node) if isinstance(part, ast.Name)}
                foreign = sorted(names & theirs - set(words.variables))
                if len(foreign) > 1:
                    continue
                for chosen in product(words.variables, repeat=len(foreign)):
                    fitted = _renamed(text, dict(zip(foreign, chosen, strict=True)))
                    chance = (0.4 if scope is self._scope else 0.3) / (1 + len(foreign) / 2)
                    # A variable that is given a start may have to be given it again.
                    chance *= 2 if scope is self._scope and text.endswith((" = 0", " = 1")) else 1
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
                yield 1.5 if is_only and value > 1 else 0.1, f"{name} -= 1"
                yield from (
                    (0.6 if is_only else 0.1, f"{name} += {variable}") for variable in variables
                )
            elif last_name(node.value).isupper() and is_only:
                yield from ((1.2, f"{name} {sign}= 1") for sign in "-+")
            elif isinstance(node.value, ast.List) and not node.value.elts:
                items = [
                    *variables,
                    *(
                        f"{variable}.{field}"
                        for variable in variables
                        for field in words.fields[:4]
                    ),
                ]
                for item in (text for text in items if not text.startswith(name)):
                    yield 0.5, f"{name}.append({item})"
                    yield 0.3, f"{name}.append(str({item}))"
        for name, start in product(words.unset, (*STARTS, *variables)):
            is_misspelt = bare_name(name) in map(bare_name, words.attributes)
            is_misspelt = is_misspelt or bool(get_close_matches(name, words.attributes, 1, 0.75))
            yield 0.05 if is_misspelt else 4, f"self.{name} = {start}"
        for name in (f"self.{counter}" for counter in words.counters):
            yield from ((0.4, f"{name} += 1"), (0.4, f"{name} -= 1"))
        onward = [
            f".{method}()"
            for method in words.methods
            if method in words.opposites and "get" in method
        ]
        links = [field for field in dict.fromkeys(words.fields) if _LINK.fullmatch(field)]
        onward += [f".{link}" for link in links]
        for loop in scope.find(ast.While):
            for name in sorted(
                {last_name(part) for part in descendants(loop.test)} & set(variables)
            ):
                chance = 1.2 if self._symptom.endless else 0.25
                yield from ((chance, f"{name} {sign}= 1") for sign in "+-")
                yield from ((chance, f"{name} = {name}{step}") for step in onward)
                yield from (
                    (chance / 2, f"{name} = {variable}")
                    for variable in variables
                    if variable != name
                )
        linked = [
            attribute
            for attribute in held
            if attribute.removeprefix("self.") in words.opposites or _END.search(attribute)
        ]
        values = ["None", *variables, *linked]
        for name, value in product(linked, values):
            yield 0.25 * (name != value), f"{name} = {value}"
        written = ast.unparse(scope.function) if scope.function else ""
        owners = [*variables, *(name for name in held if name in written)]
        for owner, (method, count) in product(owners, words.methods.items()):
            changes = not re.match(r"get|is|__|has", method)
            if changes and count == 0:
                yield 0.22, f"{owner}.{method}()"
            elif changes and count == 1 and (linked or not method.startswith("set")):
                yield from (
                    (0.14, f"{owner}.{method}({value})") for value in values if value != owner
                )
        nodes = [
            name for name in variables if name not in words.parameters or f"{name}." in written
        ]
        for owner, link, value in product([*nodes, *linked], links, ["None", *nodes, *linked]):
            yield 0.25 * (owner != value), f"{owner}.{link} = {value}"

    def _upkeep(self) -> Iterator[Option]:
        """A variable that is never brought up to date, a value never tidied, a line not printed."""
        words, scope = self._words, self._scope
        stores = [node.id for node in assigned_in(scope)]
        assigned = {last_name(node.targets[0]) for node in scope.find(ast.Assign)}
        for node in scope.find(ast.Compare):
            for own, other in permutations([node.left, node.comparators[0]]):
                name = getattr(own, "id", "")
                is_set_once = stores.count(name) == 1 and name in assigned
                if is_set_once and type(other) is not ast.Constant:
                    yield 1.5 if name in self._started else 0.7, f"{name} = {ast.unparse(other)}"
        for name, other in product(self._started, words.variables):
            if stores.count(name) == 1 and other != name:
                yield 1, f"{name} = {other}"
        indexed = {last_name(node.value) for node in scope.find(ast.Subscript)}
        for name in words.variables:
            yield from (
                (0.3 * (name in indexed), f"{name}.{method}()") for method in ("sort", "reverse")
            )
            if self._symptom.is_about_text:
                yield from (
                    (0.15, f"{name} = {name}.{method}()") for method in ("lower", "strip", "upper")
                )
        for expected, got in self._symptom.texts[:1]:
            unprinted = Counter(expected.split("\n")) - Counter(got.split("\n"))
            is_lacking = expected.count("\n") > got.count("\n") or not got
            yield from ((3, f"print({line!r})") for line in list(unprinted)[:1] if is_lacking)


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)
