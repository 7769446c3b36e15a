"""The expressions that a function could use: its own names, and what its class says elsewhere."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import permutations

from harness.edits.vocabulary import Vocabulary, assigned_in, assignments_in, variables_of
from harness.edits.weights import Phrase
from harness.model.source import Scope, Source, descendants, is_property, last_name

NUMBER, TEXT, ITEMS, TRUTH = "number", "text", "items", "truth"
MAX_LENGTH, MAX_PHRASES = 50, 60
_CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.Tuple, ast.ListComp, ast.DictComp, ast.SetComp)
_RESULTS = {
    **dict.fromkeys(("len", "sum", "abs", "int", "float", "round", "count", "index"), NUMBER),
    **dict.fromkeys(("str", "repr", "join", "lower", "upper", "strip", "format"), TEXT),
    **dict.fromkeys(("list", "dict", "set", "sorted", "deque", "Counter", "defaultdict"), ITEMS),
    **dict.fromkeys(("values", "keys", "items", "split", "range", "enumerate", "zip"), ITEMS),
}
_BORROWED = (ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.Compare, ast.UnaryOp)


class Phrases:
    def __init__(self, source: Source, words: Vocabulary) -> None:
        self.source, self.words, self.variables = source, words, words.variables
        self.kin = [own for own in source.scopes if own.function and "test" not in own.name.lower()]
        self._kinds: dict[str, str] = {}
        for home in (*source.scopes, words.scope):
            for target, value in (
                pair for node in home.find(ast.Assign) for pair in assignments_in(node)
            ):
                is_own = (
                    isinstance(target, ast.Attribute) or home is words.scope or not home.function
                )
                if is_own and last_name(target) and (kind := self.kind_of(value)):
                    self._kinds[last_name(target)] = kind

    def like(self, kind: str) -> list[tuple[str, float]]:
        """Those that may stand for a value of that kind, each with its weight."""
        fitting = (kind, "") if kind else (NUMBER, TEXT, ITEMS, TRUTH, "")
        return [(text, weight) for text, (weight, own) in self.every.items() if own in fitting]

    def of_kind(self, kind: str) -> list[tuple[str, float]]:
        return [(text, weight) for text, (weight, own) in self.every.items() if own == kind]

    def kind_of(self, node: ast.AST) -> str:
        """As far as the text tells. Most are unknown, and may go anywhere."""
        match node:
            case ast.Constant(value=bool()) | ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return TRUTH
            case ast.Constant(value=int() | float()) | ast.UnaryOp():
                return NUMBER
            case ast.Constant(value=str()) | ast.JoinedStr():
                return TEXT
            case ast.BinOp(left=left, op=operator, right=right):
                is_any = isinstance(operator, ast.Add | ast.Mult)
                return self.kind_of(left) or self.kind_of(right) if is_any else NUMBER
            case ast.Call(func=called):
                return _RESULTS.get(last_name(called), "")
        return ITEMS if isinstance(node, _CONTAINERS) else self._kinds.get(last_name(node), "")

    @cached_property
    def attributes(self) -> list[str]:
        """Those of `self`, with any that a base class sets."""
        methods = {scope.function.name for scope in self.kin if scope.function}
        own = (scope for scope in self.kin if scope.class_name == self.words.scope.class_name)
        named = (
            node.attr
            for scope in own
            for node in scope.find(ast.Attribute)
            if last_name(node.value) == "self" and node.attr not in methods
        )
        return [f"self.{name}" for name in dict.fromkeys((*self.words.attributes, *named))]

    @cached_property
    def every(self) -> dict[str, tuple[float, str]]:
        """Each with its chance, and its kind."""
        chances: dict[str, float] = {}
        for chance, text in (*self._plain(), *self._siblings(), *self._borrowed()):
            chances[text] = max(chance, chances.get(text, 0))
        best = sorted(chances, key=lambda text: -chances[text])[:MAX_PHRASES]
        return {
            text: (chances[text], self.kind_of(ast.parse(text, mode="eval").body)) for text in best
        }

    def _plain(self) -> Iterator[tuple[float, str]]:
        yield from ((Phrase.NAME, text) for text in (*self.variables, *self.attributes, "1"))
        for text in (*self.variables, *self.attributes):
            kind = self._kinds.get(text.removeprefix("self."), "")
            if kind in (ITEMS, TEXT, ""):
                yield Phrase.NEAR if kind else Phrase.ELSEWHERE, f"len({text})"
            yield from [(Phrase.NEAR, f"sum({text})")] * (kind == ITEMS)
        yield from ((Phrase.NEAR, text) for text in ("0", "-1", "2", "None", "''", "[]"))
        for scope in self.source.scopes:
            if scope.function and is_property(scope.function):
                yield Phrase.ELSEWHERE, f"self.{scope.function.name}"
            constants = () if scope.function else assigned_in(scope)
            prefix = f"{scope.class_name}." * bool(scope.class_name)
            yield from (
                (Phrase.NEAR, prefix + constant.id)
                for constant in constants
                if constant.id.isupper()
            )
            numbers = (
                node.value for node in scope.find(ast.Constant) if type(node.value) in (int, float)
            )
            yield from ((Phrase.ELSEWHERE, repr(number)) for number in numbers)
        yield from ((Phrase.ROUND_NUMBER, text) for text in ("10", "12", "24", "60", "100"))

    def _siblings(self) -> Iterator[tuple[float, str]]:
        """Other parts of what the function takes one part of."""
        scope, nodes = self.words.scope, self.source.find(ast.Subscript, ast.Dict)
        keys = [
            key
            for _, node in nodes
            for key in getattr(node, "keys", None) or [getattr(node, "slice", 0)]
        ]
        places = dict.fromkeys(ast.unparse(key) for key in keys if isinstance(key, ast.Constant))
        for node in scope.find(ast.Subscript):
            if isinstance(node.slice, ast.Constant):
                yield from (
                    (Phrase.NEAR, f"{ast.unparse(node.value)}[{place}]") for place in places
                )
        for node in scope.find(ast.Attribute):
            if last_name(node.value) != "self" and node.attr in self.fields:
                yield from (
                    (Phrase.NEAR, f"{ast.unparse(node.value)}.{field}") for field in self.fields
                )

    @cached_property
    def fields(self) -> list[str]:
        """The attributes that are used on anything but `self`."""
        called = {node.func for _, node in self.source.find(ast.Call)}
        nodes = (node for scope in self.kin for node in scope.find(ast.Attribute))
        others = (node for node in nodes if last_name(node.value) != "self" and node not in called)
        return list(dict.fromkeys(node.attr for node in others))

    def _borrowed(self) -> Iterator[tuple[float, str]]:
        for scope in self.kin:
            called = {node.func for node in scope.find(ast.Call)}
            idle = {node.value for node in scope.find(ast.Expr)}
            idle.update(node.exc for node in scope.find(ast.Raise))
            for node in scope.find(*_BORROWED):
                if node not in called and node not in idle:
                    chance = Phrase.NEAR if scope is self.words.scope else Phrase.ELSEWHERE
                    for text in self.fitted(node, scope):
                        yield chance / (1 + len(text) / (2 * MAX_LENGTH)), text

    def fitted(self, node: ast.AST, home: Scope) -> list[str]:
        """Another function's code, with this one's variables for one of its own."""
        text, names = ast.unparse(node), {getattr(part, "id", "") for part in descendants(node)}
        foreign = names.intersection(variables_of(home)).difference(self.variables)
        if len(text) > MAX_LENGTH * (1 + isinstance(node, ast.stmt)) or len(foreign) > 1:
            return []
        return (
            [renamed(text, {min(foreign): variable}) for variable in self.variables]
            if foreign
            else [text]
        )

    def loosely_fitted(self, node: ast.AST, home: Scope) -> list[str]:
        """The same where it has two variables, each of which may here be an attribute."""
        names = {getattr(part, "id", "") for part in descendants(node)}
        foreign = sorted(names.intersection(variables_of(home)))
        choices = permutations((*self.variables, *self.attributes), 2) if len(foreign) == 2 else ()
        text = ast.unparse(node)
        return [renamed(text, dict(zip(foreign, chosen, strict=True))) for chosen in choices]


def renamed(text: str, names: Mapping[str, str], with_attributes: bool = False) -> str:
    pattern = r"\w+" if with_attributes else r"(?<![\w.'\"])\w+"
    return re.sub(pattern, lambda word: names.get(word[0], word[0]), text)
