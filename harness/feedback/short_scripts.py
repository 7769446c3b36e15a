"""A script with its helpers written into it, and its fixed loops run, wherever that is shorter."""

import ast
import contextlib
import copy
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import Any

from harness.model.source import descendants
from harness.source.scripts import bound_names, free_names

MAX_STATEMENTS = 1_500  # That are looked at. A script that takes more stays as it is.
_PURE: dict[str, Any] = {"int": int, "len": len, "range": range, "str": str}
_JUMPS = (ast.Return, ast.Yield, ast.YieldFrom, ast.Break, ast.Continue, ast.Global, ast.Nonlocal)
# Nothing can be written into these without care for their own names, or their own quotes.
_SCOPES = (ast.Lambda, ast.FunctionDef, ast.comprehension, ast.NamedExpr, ast.JoinedStr)

_Names = Mapping[str, ast.expr]  # What is written in place of each.


class UnknownError(Exception):
    """The value is not known until the script runs."""


def shortened(texts: Sequence[str]) -> list[str]:
    """Each of `texts` is one statement."""
    script = [ast.parse(text).body[0] for text in texts]
    as_written = dict(zip(map(ast.dump, script), texts, strict=True))
    with contextlib.suppress(UnknownError):
        writer = _Writer(script)
        script = writer.without_unused(writer.block(script, {}))
    short = [as_written.get(ast.dump(statement)) or ast.unparse(statement) for statement in script]
    return min([*texts], short, key=lambda own: "\n".join(own).count("\n"))


class _Writer:
    def __init__(self, script: list[Any]) -> None:
        self._room = MAX_STATEMENTS
        self._helpers = {own.name: own for own in script if _can_be_written_in(own)}
        loose: Any = [own for own in script if not isinstance(own, ast.FunctionDef)]
        self._mentions = _mentions_in(loose)
        self._unrollable = {
            loop for scope in (loose, *self._helpers.values()) for loop in _unrollable_in(scope)
        }
        shared = set[str]().union(*(free_names(own) for own in script if own not in loose))
        # A list that is made and then looped over, with nothing between to change it.
        self._lists = {
            own.targets[0].id: own.value
            for own in loose
            if isinstance(own, ast.Assign) and type(own.targets[0]) is ast.Name
            if self._mentions[own.targets[0].id] == 2 and own.targets[0].id not in shared
        }
        self._taken = {*self._mentions, *shared}

    def block(self, statements: Sequence[Any], names: _Names) -> list[Any]:
        return _rolled([new for own in statements for new in self._statement(own, names)])

    def without_unused(self, script: list[Any]) -> list[Any]:
        for own in script[::-1]:
            names = bound_names(own)
            is_list = isinstance(own, ast.Assign) and not names.isdisjoint(self._lists)
            if (is_list and not _has(own.value, (ast.Name,))) or own in self._helpers.values():
                others = [other for other in script if other is not own]
                script = script if any(names & free_names(other) for other in others) else others
        return script

    def _statement(self, own: Any, names: _Names) -> list[Any]:
        self._room -= 1
        if self._room < 0:
            raise UnknownError
        match own:
            case ast.FunctionDef():
                return [own]
            case ast.For(orelse=[]):
                target, items = (self._filled(part, names) for part in (own.target, own.iter))
                kept = [ast.For(target, items, self._body(own.body, names), [], lineno=0)]
                with contextlib.suppress(UnknownError):
                    return min(kept, self._unrolled(own, items, names), key=_length)
                return kept
            case ast.If():
                test = self._filled(own.test, names)
                with contextlib.suppress(UnknownError):
                    return self.block(own.body if value_of(test) else own.orelse, names)
                return [ast.If(test, self._body(own.body, names), self.block(own.orelse, names))]
        own = self._filled(own, names)
        return self._written_in(own) or [own]

    def _body(self, statements: Sequence[Any], names: _Names) -> list[Any]:
        return self.block(statements, names) or [ast.Pass()]

    def _unrolled(self, loop: ast.For, items: ast.expr, names: _Names) -> list[Any]:
        if loop not in self._unrollable:
            raise UnknownError
        own = _targets_of(loop)
        # A list that a helper is given may have been changed by it.
        listed = getattr(loop.iter, "id", "")
        turns = []
        for item in value_of(items if listed in names else self._lists.get(listed, items)):
            values = map(_constant, item if hasattr(loop.target, "elts") else [item])
            turns += self.block(loop.body, {**names, **dict(zip(own, values, strict=False))})
        return _rolled(turns)

    def _written_in(self, own: Any) -> list[Any]:
        """The body of the helper that a statement calls. Nothing if it cannot stand there."""
        call = own.value if isinstance(own, ast.Assign | ast.Expr) else None
        if not (found := self._called(call)):
            return []
        body, names = found
        if isinstance(own, ast.Assign):
            result, target = getattr(body[-1], "value", None), own.targets[0]
            is_new = isinstance(target, ast.Name) and target.id not in free_names(own.value)
            is_named = isinstance(body[-1], ast.Return) and isinstance(result, ast.Name)
            if not is_new or not is_named or ast.unparse(body[-1].value) not in _stored(body):
                return []
            names[ast.unparse(body[-1].value)], body = target, body[:-1]
        taken = self._taken
        for name in sorted(_stored(body) - names.keys()):
            free = next(new for new in (name + "_" * n for n in count()) if new not in self._taken)
            names[name], self._taken = ast.Name(free, ast.Load()), self._taken | {free}
        written = [] if _has(body, _JUMPS) else self.block(body, names)
        self._taken = taken
        return written

    def _called(self, call: Any) -> tuple[list[Any], dict[str, ast.expr]] | None:
        """A helper's body and its arguments, if each may be written wherever it is used."""
        helper = isinstance(call, ast.Call) and self._helpers.get(getattr(call.func, "id", ""))
        if not helper or call.keywords or len(call.args) != len(helper.args.args):
            return None
        if not all(isinstance(given, ast.Name | ast.Constant) for given in call.args):
            return None
        parameters = (parameter.arg for parameter in helper.args.args)
        return helper.body, dict(zip(parameters, call.args, strict=True))

    def _filled(self, node: Any, names: _Names) -> Any:
        if not isinstance(node, ast.AST):
            return [self._filled(part, names) for part in node] if type(node) is list else node
        if isinstance(node, ast.Name):
            return names.get(node.id, node)
        node = copy.copy(node)
        for field, part in ast.iter_fields(node):
            setattr(node, field, self._filled(part, names))
        match self._called(node):
            case [ast.Return(value=ast.expr() as value)], given:
                return self._filled(value, given)
        if names and isinstance(node, ast.Call | ast.Subscript):
            with contextlib.suppress(UnknownError):
                value = value_of(node)
                return _constant(value) if isinstance(value, str | int) else node
        return node


def _can_be_written_in(own: Any) -> bool:
    if not isinstance(own, ast.FunctionDef) or own.decorator_list or _has(own.body, _SCOPES):
        return False
    parameters = {node.arg for node in descendants(own.args) if isinstance(node, ast.arg)}
    is_plain = len(parameters) == len(own.args.args) and parameters.isdisjoint(_stored(own.body))
    return is_plain and own.name not in free_names(own)


def _unrollable_in(scope: Any) -> list[ast.For]:
    mentions = _mentions_in(scope)
    loops = (node for node in descendants(scope) if isinstance(node, ast.For))
    return [loop for loop in loops if _can_be_unrolled(loop, mentions)]


def _targets_of(loop: ast.For) -> list[str]:
    return [ast.unparse(target) for target in getattr(loop.target, "elts", [loop.target])]


def _can_be_unrolled(loop: ast.For, mentions: Counter[str]) -> bool:
    """Whether its variables are its own alone. `mentions` are those of its whole scope."""
    inside, stored = _mentions_in(loop), _stored(loop.body)
    are_own = all(
        name.isidentifier()
        and name not in stored
        and (name == "_" or mentions[name] == inside[name])
        for name in _targets_of(loop)
    )
    return are_own and not _has(loop, _JUMPS + _SCOPES)


def _mentions_in(code: Any) -> Counter[str]:
    return Counter(node.id for node in descendants(code) if isinstance(node, ast.Name))


def _has(code: Any, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(node, kinds) for node in descendants(code))


def _stored(code: Any) -> set[str]:
    names = (node for node in descendants(code) if isinstance(node, ast.Name))
    return {node.id for node in names if not isinstance(node.ctx, ast.Load)}


def value_of(node: ast.expr) -> Any:
    """It is the assignment's own code and data, and names nothing of the student's."""
    if not free_names(node) <= {*_PURE, "*"}:
        raise UnknownError
    try:
        return eval(ast.unparse(node), {"__builtins__": _PURE})
    except Exception as error:
        raise UnknownError from error


def _constant(value: Any) -> ast.expr:
    """Only what cannot change may be written twice."""
    if not isinstance(value, str | int | None):
        raise UnknownError
    return ast.parse(repr(value), mode="eval").body


def _length(statements: Sequence[ast.AST]) -> int:
    return sum(ast.unparse(statement).count("\n") + 1 for statement in statements)


def _rolled(statements: list[Any]) -> list[Any]:
    """A statement that is made three times running or more becomes a loop again."""
    rolled = []
    for _, group in groupby(_turns(statements), key=ast.dump):
        first, *repeats = group
        if len(repeats) > 1:
            rolled.append(ast.parse(f"for _ in range({len(repeats) + 1}): pass").body[0])
            rolled[-1].body = [first]  # type: ignore[attr-defined]
        else:
            rolled += [first, *repeats]
    return rolled


def _turns(statements: list[Any]) -> Iterator[Any]:
    for statement in statements:
        match statement:
            case ast.For(
                target=ast.Name(id="_"),
                iter=ast.Call(func=ast.Name(id="range"), args=[ast.Constant(value=int(times))]),
                body=[only],
                orelse=[],
            ) if times < MAX_STATEMENTS:
                yield from [only] * times
            case _:
                yield statement
