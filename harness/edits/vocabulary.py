"""The names that a function has to hand: what one of its words may be a slip for."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache

from harness.edits.symptom import Option
from harness.edits.weights import Sign, Slip
from harness.model.source import Scope, Source, last_name, parameter_names
from harness.source.scripts import bound_names

_OPPOSITES = "next previous, next prev, head tail, left right, first last, front rear, low high"
_BUILT_IN_OPPOSITES = "min max, int float, any all, upper lower, startswith endswith"
MAX_SIBLINGS = 3  # With more, each is less likely.


def opposites_in(text: str) -> dict[str, str]:
    """For each name in the text that has an opposite there, or in Python: that opposite."""
    names = set(re.findall(r"\w+", text))
    swaps = dict(_both_ways(_BUILT_IN_OPPOSITES))
    pairs = list(_both_ways(_OPPOSITES))
    for name in sorted(names):
        for word, opposite in pairs:
            swapped = name.replace(word, opposite).replace(word.title(), opposite.title())
            if swapped != name and swapped in names:
                swaps.setdefault(name, swapped)
    return swaps


def _both_ways(pairs: str) -> Iterator[tuple[str, str]]:
    for word, opposite in map(str.split, pairs.split(",")):
        yield from ((word, opposite), (opposite, word))


def assigned_in(scope: Scope) -> list[ast.Name]:
    return [node for node in scope.find(ast.Name) if isinstance(node.ctx, ast.Store)]


def variables_of(scope: Scope) -> list[str]:
    names = (*(own.arg for own in scope.find(ast.arg)), *(own.id for own in assigned_in(scope)))
    return [name for name in dict.fromkeys(names) if name not in ("self", "_")]


def assignments_in(node: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value, also where one line sets several."""
    for target in node.targets:
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            yield from zip(target.elts, node.value.elts, strict=False)
        else:
            yield target, node.value


class _FileWords:
    def __init__(self, sources: tuple[Source, ...]) -> None:
        scopes = [scope for source in sources for scope in source.scopes]
        self.methods: dict[str, int] = {}  # With the number of arguments that each takes.
        self.kin: dict[tuple[str, int], list[str]] = {}  # By class, and number of arguments.
        self.getters = set()
        for scope in scopes:
            if scope.function and scope.class_name:
                name, count = scope.function.name, len(scope.function.args.args) - 1
                self.kin.setdefault((scope.class_name, count), []).append(name)
                if not scope.function.decorator_list:
                    self.methods[name] = count
                if not scope.find(ast.Assign, ast.AugAssign, ast.Call):
                    self.getters.add(name)
        self.offered = {kind.__name__: set(dir(kind)) for kind in (str, int, bool, list, dict)}
        for (class_name, _), kin in self.kin.items():
            self.offered.setdefault(class_name, set()).update(kin)
        self.data: dict[str, list[str]] = {}  # By class.
        for scope, node in (found for source in sources for found in source.find(ast.Attribute)):
            if last_name(node.value) == "self" and isinstance(node.ctx, ast.Store):
                self.data.setdefault(scope.class_name, []).append(node.attr)
        for scope in (scope for scope in scopes if scope.class_name and not scope.function):
            self.data.setdefault(scope.class_name, []).extend(
                target.id for target in assigned_in(scope)
            )
        self.starts = {
            last_name(target): ast.dump(value)
            for scope in scopes
            if scope.name.endswith(".__init__") or (scope.class_name and not scope.function)
            for node in scope.find(ast.Assign)
            for target, value in assignments_in(node)
        }
        # Those that a class reads on `self`, and that nothing sets up.
        self.unset: dict[str, list[str]] = {}
        known = {*self.starts, *(name for kin in self.kin.values() for name in kin)}
        known.update(
            target.id for scope in scopes if not scope.function for target in assigned_in(scope)
        )
        known.update(
            node.attr
            for scope in scopes
            if "init" in scope.name
            for node in scope.find(ast.Attribute)
        )
        for scope, node in (found for source in sources for found in source.find(ast.Attribute)):
            unset = self.unset.setdefault(scope.class_name, [])
            if last_name(node.value) == "self" and node.attr not in (*known, *unset):
                unset.append(node.attr)
        names = {
            last_name(node) for scope in scopes for node in scope.find(ast.Name, ast.Attribute)
        }
        self.opposites = opposites_in(" ".join({*names, *self.methods}))
        texts = (node.value for scope in scopes for node in scope.find(ast.Constant))
        self.strings = sorted({text for text in texts if type(text) is str and len(text) < 12})


_file_words = lru_cache(maxsize=1)(_FileWords)


class Vocabulary:
    def __init__(self, sources: tuple[Source, ...], scope: Scope) -> None:
        self._file, self.scope = _file_words(sources), scope
        self.methods, self.opposites = self._file.methods, self._file.opposites
        self.getters = self._file.getters
        self.is_method = bool(scope.class_name and scope.function)
        self.parameters = parameter_names(scope.function) if scope.function else ()
        self.variables = variables_of(scope)
        inner = [node for node in scope.find(ast.FunctionDef) if node is not scope.function]
        self.inner_functions = {function.name: function for function in inner}
        read = {node.id for node in scope.find(ast.Name) if isinstance(node.ctx, ast.Load)}
        self.unused = [name for name in self.variables if name not in read]
        self.attributes = list(dict.fromkeys(self._file.data.get(scope.class_name, ())))
        self.fields = [name for held in self._file.data.values() for name in held if name[0] != "_"]
        self._sources = sources
        is_constructor = scope.name.endswith(".__init__")
        self.unset = self._file.unset.get(scope.class_name, []) * is_constructor

    @cached_property
    def top_level(self) -> list[str]:
        statements = (statement for source in self._sources for statement in source.tree.body)
        return sorted({name for statement in statements for name in bound_names(statement)})

    @cached_property
    def functions_of_one(self) -> list[str]:
        """The student's own that take one argument, and are called here."""
        called = {last_name(node.func) for node in self.scope.find(ast.Call)}
        functions = {
            name: own for source in self._sources for name, own in source.functions.items()
        }
        return [
            name
            for name, own in (functions | self.inner_functions).items()
            if name in called and len(own.args.args) == 1
        ]

    @property
    def counters(self) -> list[str]:
        """The attributes that start at 0, or are named like a count."""
        zero = ast.dump(ast.Constant(0))
        return [
            name
            for name in self.attributes
            if self._file.starts.get(name) == zero or re.search(r"(?i)size|count|len|num", name)
        ]

    def is_only_reset(self, statement: ast.Assign) -> bool:
        """Whether it overwrites a variable that starts at 0 or "" and is never added to."""
        name = ast.unparse(statement.targets[0])
        own = [
            assignment
            for assignment in self.scope.find(ast.Assign)
            if ast.unparse(assignment.targets[0]) == name
        ]
        is_total = len(own) == 2 and ast.unparse(own[0].value) in ("0", "0.0", "''")
        return is_total and statement is own[1] and name not in ast.unparse(statement.value)

    def may_have(self, owner: str, method: str) -> bool:
        """Judging by what the owner is given, and by the other methods that are called on it."""
        kinds = self._kinds.get(owner)
        return kinds is None or any(method in self._file.offered.get(kind, ()) for kind in kinds)

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        offered, found = self._file.offered, dict[str, set[str]]()
        for node in self.scope.find(ast.Assign, ast.For):
            value = getattr(node, "iter", None) or node.value
            made = last_name(getattr(value, "func", value)) or type(value).__name__.lower()
            made = type(value.value).__name__ if type(value) is ast.Constant else made
            made = "int" if made in ("range", "len") else made
            if made in offered and (made == "int" or type(node) is ast.Assign):
                name = ast.unparse(getattr(node, "target", None) or node.targets[0])
                found.setdefault(name, set()).add(made)
        for node in self.scope.find(ast.Attribute):
            if kinds := {kind for kind, names in offered.items() if node.attr in names}:
                found.setdefault(ast.unparse(node.value), kinds)
        return found

    def parts_of(self, whole: str) -> list[str]:
        """What `node`, `row` and `i` may stand for: `node.key`, `row[0]` and `items[i]`."""
        found = []
        for node in self.scope.find(ast.Attribute, ast.Subscript):
            parts = node.value, getattr(node, "slice", node.value)
            if whole in map(ast.unparse, parts) and last_name(node) not in self.methods:
                if isinstance(node, ast.Attribute):
                    found += [f"{whole}.{field}" for field in self.fields[:5]]
                else:
                    found += [ast.unparse(node), f"{ast.unparse(node.value)}[0]"]
        for loop in self.scope.find(ast.For):
            counted = re.fullmatch(r"(?:range\(.*len\()?([\w.]+)\)*", ast.unparse(loop.iter))
            if counted and last_name(loop.target) == whole:
                found.append(f"{counted[1]}[{whole}]")
        return list(dict.fromkeys(found))[:6]

    def strings_like(self, text: str) -> list[str]:
        if len(text) > 30:
            return []
        close = get_close_matches(text, self._file.strings, 3, 0.5)
        letters = [string for string in self._file.strings if len(string) == 1 and len(text) < 2]
        trimmed = [text[:-1], text[1:], text.strip(), text.swapcase(), text + " ", "\n" + text]
        trimmed += [text[0] + text] if len(text) > 1 and text[0] == text[1] else []
        return [string for string in dict.fromkeys([*trimmed, *close, *letters]) if string != text]

    def attributes_like(self, name: str, on_self: bool, arguments: int | None) -> Iterator[Option]:
        """`arguments` is None for one that is not called."""
        yield from (
            (Slip.NEAR_SPELLING, close)
            for close in get_close_matches(name, self.unset, 2, 0.5)
            if on_self
        )
        if name in self.opposites:
            yield Slip.OPPOSITE, self.opposites[name]
        owner = next(
            (class_name for class_name, held in self._file.data.items() if name in held), None
        )
        if name in self.methods:
            kin = (
                names
                for (_, n), names in self._file.kin.items()
                if name in names and n == (arguments or 0)
            )
            siblings = [method for names in kin for method in names if not method.endswith("__")]
        elif owner is not None:
            siblings = self.attributes if on_self else self._file.data[owner]
        else:
            known = [*self.methods, *(field for held in self._file.data.values() for field in held)]
            yield from (
                (Slip.NEAR_SPELLING, close) for close in get_close_matches(name, known, 2, 0.75)
            )
            siblings = []
        others = [sibling for sibling in dict.fromkeys(siblings) if sibling != name]
        used = [node.attr for node in self.scope.find(ast.Attribute)]
        starts = self._file.starts
        for other in others:
            chance = Slip.SIBLING * min(1, MAX_SIBLINGS / len(others))
            if name in starts and other in starts and name not in self.methods:
                # Of things that start alike, one that is named twice stands for one that is not.
                is_skipped = used.count(name) > used.count(other)
                chance = Slip.VARIABLE * (Sign.STALE if is_skipped else 1)
                chance = chance if starts[name] == starts[other] else Slip.OTHER_SIBLING
            yield chance, other
