"""Statements that a function may be missing, made from the student's own words."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import permutations, product, starmap

from harness.edits.phrases import ITEMS, NUMBER, TEXT, TRUTH, Phrases, renamed
from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import assignments_in
from harness.edits.weights import Sign, Slip
from harness.model.required_interface import bare_name
from harness.model.source import CHANGERS, descendants, is_bare_constant, last_name
from harness.values.kinds.chains import USUAL_NAMES

STARTS = ("0", "[]", "{}", "''", "None", "False", "True", "1", "set()")
_LINK = re.compile(r"next\w*|prev\w*|left|right")
_END = re.compile("|".join((*USUAL_NAMES["head"], *USUAL_NAMES["tail"], "root")))
_UNDOING = {"+=": "-=", "append": "remove", "add": "discard"}
_CHANGES = ("pop()", "pop(0)", "popleft()", "clear()", "sort()", "reverse()")


class Steps:
    """Each is a change to something that the function can reach, or a call that it could make."""

    def __init__(self, phrases: Phrases, symptom: Symptom, is_wide: bool) -> None:
        self._phrases, self._symptom, self._is_wide = phrases, symptom, is_wide
        self._words = words = phrases.words
        self._scope = words.scope
        self._called = {node.attr for _, node in phrases.source.find(ast.Attribute)}
        self._stale = set(self._stale_variables())
        self._links = [field for field in dict.fromkeys(words.fields) if _LINK.fullmatch(field)]
        self._ends = [
            f"self.{name}"
            for name in words.attributes
            if name in words.opposites or _END.search(name)
        ]

    def weighed(self) -> list[Option]:
        """The likeliest first."""
        weights: dict[str, float] = {}
        for weight, text in (*self._borrowed(), *self._updates(), *self._calls(), *self._lacked()):
            calls = re.findall(r"(?<![\w.])([\w.]+)\.(\w+)\(", text)
            is_possible = self._is_wide or all(starmap(self._words.may_have, calls))
            if is_possible and not text.split()[0].isupper():
                weights[text] = max(weights.get(text, 0), weight * self._evidence_for(text))
        return sorted(((weight, text) for text, weight in weights.items()), key=lambda own: -own[0])

    def _evidence_for(self, text: str) -> float:
        symptom, target = self._symptom, re.split(r" [-+]?= |\((?!\))", text)[0]
        method = re.search(r"\.(\w+)\(", text)
        is_never_called = method and method[1] not in self._called and method[1] not in CHANGERS
        if is_never_called and method and method[1] in symptom.uncalled:
            return Sign.SYMPTOM * Sign.UNUSED
        sets_variable = target in symptom.variables and target != text
        attribute = bare_name(target.rpartition(".")[2])
        sets_it = sets_variable or (symptom.attribute and attribute.endswith(symptom.attribute))
        uses_the_unused = any(re.search(rf"\b{name}\b", text) for name in self._words.unused)
        weight = Sign.UNUSED if uses_the_unused or is_never_called else 1
        return weight * (Sign.SYMPTOM if sets_it else 1)

    def _stale_variables(self) -> Iterator[str]:
        """Those that keep their first value, or that a loop waits for and does not change."""
        scope, changes = self._scope, _changes_in(self._scope.nodes)
        for target, value in (
            pair for node in scope.find(ast.Assign) for pair in assignments_in(node)
        ):
            is_start = ast.unparse(value) in STARTS or type(getattr(value, "value", "")) is int
            if changes[last_name(target)] == 1 and (is_start or last_name(value).isupper()):
                yield ast.unparse(target)
        for loop in scope.find(ast.While):
            tested = set(map(last_name, descendants(loop.test))).intersection(self._words.variables)
            is_stuck = self._symptom.endless or tested.isdisjoint(_changes_in(descendants(loop)))
            yield from tested if is_stuck else ()

    def _borrowed(self) -> Iterator[Option]:
        """What the student wrote elsewhere, or its mirror image, with this function's variables."""
        phrases, own = self._phrases, self._scope
        kin = [home for home in phrases.kin if self._is_wide or home.class_name == own.class_name]
        for home in dict.fromkeys((own, *kin)):
            for node in home.find(ast.Expr, ast.Assign, ast.AugAssign, ast.Delete):
                texts = [] if is_bare_constant(node) else phrases.fitted(node, home)
                is_start = isinstance(node, ast.Assign) and home.name.endswith("__init__")
                is_usual = len(texts) == 1 and not (is_start and "(" in texts[0])
                weight = Slip.BORROWED if is_usual else Slip.CALL
                for text in texts:
                    yield weight, text
                    yield weight * Sign.MIRRORED, renamed(text, self._words.opposites, True)
                    for pair in _UNDOING.items() if self._is_wide else ():
                        yield from ((weight, text.replace(*way)) for way in (pair, pair[::-1]))
                if self._is_wide and isinstance(node, ast.Assign):
                    yield from ((Slip.OTHER_UPDATE, t) for t in phrases.loosely_fitted(node, home))

    def _updates(self) -> Iterator[Option]:
        words, phrases = self._words, self._phrases
        values = dict.fromkeys(words.variables, 1.0)
        held = () if self._scope.name.endswith(".__init__") else words.attributes
        targets = [*words.variables, *(f"self.{name}" for name in held)]
        if self._is_wide:
            values |= dict(phrases.like(""))
            targets += [text for text in values if re.fullmatch(r"\w+[.\[][\w.\[\]']*", text)]
        for target in dict.fromkeys(targets):
            boost = Sign.STALE if target in self._stale else 1
            yield from ((weight * boost, text) for weight, text in self._of(target, values))
        for node in self._scope.find(ast.Compare):  # As in `if x > best: best = x`.
            for own, other in permutations(map(ast.unparse, [node.left, node.comparators[0]])):
                if own in words.variables and other not in STARTS:
                    boost = Sign.STALE if own in self._stale else 1
                    yield Slip.UPDATE * boost, f"{own} = {other}"
        written = ast.unparse(self._scope.function) if self._scope.function else ""
        nodes = [
            name
            for name in words.variables
            if name not in words.parameters or f"{name}." in written
        ]
        nodes += self._ends
        for owner, link, value in product(nodes, self._links, ["None", *nodes]):
            yield from [(Slip.LINK, f"{owner}.{link} = {value}")] * (owner != value)

    def _of(self, target: str, values: dict[str, float]) -> Iterator[Option]:
        """The ways of changing one variable, by what it holds."""
        words, phrases = self._words, self._phrases
        is_counter = target.removeprefix("self.") in words.counters
        kind = phrases.kind_of(ast.parse(target, mode="eval").body) or NUMBER * is_counter
        others = {text: weight for text, weight in values.items() if text != target}
        is_expected = is_counter or target in self._stale or target in self._ends
        usual = Slip.UPDATE if is_expected else Slip.OTHER_UPDATE
        if kind in (NUMBER, "") and target not in self._ends:
            yield from (
                (Slip.COUNTER if is_counter else usual, f"{target} {sign}= 1") for sign in "+-"
            )
        for text, weight in others.items() if kind != ITEMS else ():
            is_link = target in self._ends
            yield weight * (usual if is_link else Slip.OTHER_UPDATE), f"{target} = {text}"
            for sign in "+-" if kind == NUMBER else "+" * (kind == TEXT):
                yield weight * Slip.OTHER_UPDATE, f"{target} {sign}= {text}"
        if kind == TRUTH:
            yield from ((Slip.UPDATE, f"{target} = {truth}") for truth in ("True", "False"))
        elif kind == ITEMS:
            yield from self._of_items(target, others)
        elif kind != NUMBER:
            getters = (name for name in words.methods if name in words.opposites and "get" in name)
            steps = [*self._links, *(f"{name}()" for name in getters)]
            steps += phrases.fields * self._is_wide
            yield from ((usual, f"{target} = {target}.{step}") for step in steps)
            ends = ["None", *self._ends] * (target in self._ends)
            yield from ((usual, f"{target} = {end}") for end in ends if end != target)
            for method in ("lower", "strip", "upper") if self._symptom.is_about_text else ():
                yield Slip.OTHER_UPDATE, f"{target} = {target}.{method}()"
            yield from self._of_items(target, others) if self._is_wide and not kind else ()

    def _of_items(self, target: str, values: dict[str, float]) -> Iterator[Option]:
        yield from ((Slip.OTHER_UPDATE, f"{target}.{change}") for change in _CHANGES)
        yield from ((Slip.OTHER_UPDATE, f"{target} = {start}") for start in ("[]", "{}"))
        for name in (name for name in self._words.variables if name != target):
            items = (name, f"str({name})", *(f"{name}.{own}" for own in self._words.fields[:4]))
            yield Slip.UPDATE, f"{target}.append({name})"
            yield from ((Slip.OTHER_UPDATE, f"{target}.append({item})") for item in items)
            yield from ((Slip.OTHER_UPDATE, f"{target}.{own}({name})") for own in ("add", "remove"))
            yield Slip.OTHER_UPDATE, f"del {target}[{name}]"
            for value, sign in product((*self._words.variables, "0", "1", "[]"), ("=", "+=", "-=")):
                weight = Slip.OTHER_UPDATE * Sign.UNLIKE
                yield from [(weight, f"{target}[{name}] {sign} {value}")] * self._is_wide

    def _calls(self) -> Iterator[Option]:
        words = self._words
        written = ast.unparse(self._scope.function) if self._scope.function else ""
        held = [f"self.{name}" for name in words.attributes if f"self.{name}" in written]
        owners = [*words.variables, *held, *["self"] * words.is_method]
        for owner, (method, count) in product(owners, words.methods.items()):
            if not re.match(r"get|is|__\w+__|has", method) or self._is_wide:
                given = (
                    ["None", *words.variables, *self._ends] if count == 1 else [""] * (not count)
                )
                weight = Slip.CALL * (Sign.MIRRORED if count else 1)
                yield from ((weight, f"{owner}.{method}({own})") for own in given if own != owner)
        if self._is_wide:
            yield Slip.CALL, f"super().__init__({', '.join(words.parameters[1:])})"

    def _lacked(self) -> Iterator[Option]:
        """An attribute that nothing sets, or a line that is not printed."""
        words = self._words
        for name, start in product(words.unset, (*STARTS, *words.variables)):
            is_misspelt = bare_name(name) in map(bare_name, words.attributes)
            if not (is_misspelt or get_close_matches(name, words.attributes, 1, 0.75)):
                yield Slip.GLARING, f"self.{name} = {start}"
        for expected, got in self._symptom.texts[:1]:
            unprinted = Counter(expected.split("\n")) - Counter(got.split("\n"))
            if expected.count("\n") > got.count("\n") or not got:
                yield from ((Slip.GLARING, f"print({line!r})") for line in list(unprinted)[:1])


def _changes_in(nodes: list[ast.AST]) -> Counter[str]:
    """How often each name is assigned, or has what it holds changed."""
    changed = []
    for node in nodes:
        is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if getattr(node, "attr", "") in CHANGERS or (is_stored and isinstance(node, ast.Subscript)):
            changed.append(last_name(node.value))  # type: ignore[attr-defined]
        elif is_stored:
            changed.append(last_name(node))
    return Counter(changed)
