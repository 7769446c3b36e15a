"""A far wider net: any part of a line for any phrase, and any statement that the phrases make.

These are many, and each is unlikely, so they are tried only where the usual slips explain nothing.
"""

import ast
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from harness.edits.edit import OWN_BLOCKS, Edit, blocks_in, is_placed
from harness.edits.omissions import head_of
from harness.edits.phrases import ITEMS, NUMBER, TEXT, TRUTH, Phrases
from harness.edits.symptom import Option
from harness.edits.vocabulary import Vocabulary
from harness.model.source import Source, descendants, is_bare_constant, last_name
from harness.source.code_text import indent_of

UNLIKELY_CHANCE = 0.12  # Of the likelier of them, beside those of the usual slips.
_CALLEES = ("sorted list set reversed", "int round abs float", "str repr")
_METHODS = ("remove discard add append", "find rfind index", "split splitlines", "get pop")
# What a call may be a slip for, with {0} for its object and {1} for its last argument.
_CALLS = {
    "append appendleft insert": (
        *("{0}.append({1})", "{0}.appendleft({1})", "{0}.insert(0, {1})", "{0}.extend({1})"),
    ),
    "pop popleft": ("{0}.pop()", "{0}.pop(0)", "{0}.popleft()"),
    "sort reverse": ("{0}.sort()", "{0}.sort(reverse=True)", "{0}.reverse()"),
}
_WRAPPERS = {
    NUMBER: ("abs({})", "-{}", "int({})", "float({})", "round({})", "round({}, 2)", "max(0, {})"),
    ITEMS: ("list({})", "sorted({})", "len({})", "{}[::-1]", "{}[0]", "{}[-1]", "{}.copy()"),
    TEXT: ("{}.lower()", "{}.strip()", "{}.upper()", "str({})", "repr({})"),
    TRUTH: ("not {}",),
}
_MORE_WRAPPERS = ("sum({})", "set({})", "{}.values()", "{}.items()", "{}[1:]", "{}[:-1]")
_EMPTY_CONTAINERS = (
    *("[]", "{}", "set()", "deque()", "Counter()", "OrderedDict()"),
    *("defaultdict(int)", "defaultdict(list)", "defaultdict(set)"),
)
_TESTS = ("{} is None", "{} is not None", "not {}", "{}", "{} == 0", "{} < 0", "{} <= 0", "{} > 0")
_ERRORS = ("ValueError", "KeyError", "IndexError")


def combinations_in(source: Source, words: Vocabulary) -> Iterator[Edit]:
    phrases = Phrases(source, words)
    statements = dict(sorted((text, chance) for chance, text in _statements(phrases, words)))
    for owner, block in blocks_in(words.scope.function):
        own = [statement for statement in block if not is_bare_constant(statement)]
        for statement in own:
            yield from _in_statement(statement, source, phrases)
        indent = indent_of(source.lines[block[0].lineno - 1])
        if own and len(indent) == block[0].col_offset:
            head = head_of(owner, block, source)
            for weight, line, span in _places(own):
                # One that leaves, put above the rest, would only switch that off.
                is_above = not span and line <= own[-1].lineno
                for text, chance in statements.items():
                    if is_above and text.startswith(("return", "break", "continue", "raise")):
                        continue
                    at = line if span else head
                    yield Edit(
                        UNLIKELY_CHANCE * weight * chance, line, span, (indent + text,), at, text
                    )


def _places(block: list[Any]) -> Iterator[tuple[float, int, int]]:
    """Where a statement may belong: its weight, its line, and how many lines it replaces."""
    for statement in block:
        if isinstance(statement, ast.Pass):
            yield 4, statement.lineno, 1  # It asks for a statement.
        elif not hasattr(statement, "body"):
            yield 0.12, statement.lineno, statement.end_lineno - statement.lineno + 1
    last = block[-1]
    yield 0.3, last.lineno if isinstance(last, ast.Return) else last.end_lineno + 1, 0
    yield 0.1, block[0].lineno, 0


def _statements(phrases: Phrases, words: Vocabulary) -> Iterator[tuple[float, str]]:
    yield from (
        (1, word) for word in ("return", "break", "continue", "return True", "return False")
    )
    yield from ((0.8, f"raise {error}()") for error in _ERRORS)
    for scope in phrases.kin:
        for node in scope.find(ast.Expr, ast.Assign, ast.AugAssign, ast.Delete):
            if not is_bare_constant(node):
                for text in phrases.fitted(node, scope):
                    yield from ((1, variant) for variant in {text, *_opposites(text)})
                if isinstance(node, ast.Assign):
                    yield from ((0.8, text) for text in phrases.loosely_fitted(node, scope))
    for name, count in words.methods.items():
        for given in [""] if not count else phrases.variables if count == 1 else ():
            yield 0.6, f"self.{name}({given})"
    yield 0.6, f"super().__init__({', '.join(words.parameters[1:])})"
    for target, (chance, kind) in phrases.every.items():
        yield 0.5 * chance, f"return {target}"
        if re.fullmatch(r"[A-Za-z_][\w.]*(\[.*\])?", target) and target != "None":
            weight = chance * (0.5 if target in words.parameters else 1)
            yield from ((weight * own, text) for own, text in _changes(target, kind, phrases))


def _opposites(text: str) -> Iterator[str]:
    for adding, removing in ((" += ", " -= "), (".append(", ".remove("), (".add(", ".discard(")):
        yield from (text.replace(adding, removing), text.replace(removing, adding))


def _changes(target: str, kind: str, phrases: Phrases) -> Iterator[Option]:
    if kind == ITEMS:
        calls = ("clear()", "pop()", "pop(0)", "popleft()", "sort()", "reverse()")
        yield from ((0.7, f"{target}.{call}") for call in calls)
        yield from ((0.5, f"{target} = {start}") for start in ("[]", "{}"))
        for name in phrases.variables:
            yield from (
                (0.8, f"{target}.{method}({name})") for method in ("append", "add", "remove")
            )
            yield from ((0.8, f"del {target}[{name}]"), (0.5, f"{target}.append(-{name})"))
            for value in (*phrases.variables, "0", "1", "[]"):
                yield from ((0.4, f"{target}[{name}] {sign} {value}") for sign in ("=", "+=", "-="))
        return
    for value, (chance, own) in phrases.every.items():
        if value != target and (own == kind or not (own and kind)):
            yield 0.6 * chance**2, f"{target} = {value}"
        if kind == NUMBER and own in (NUMBER, ""):
            yield from ((0.7 * chance**2, f"{target} {sign}= {value}") for sign in "+-")
    yield from ((0.7, f"{target} = {target}.{field}") for field in phrases.fields if not kind)
    yield from ((0.5, f"{target} = {truth}") for truth in ("True", "False") if kind == TRUTH)


def _in_statement(statement: Any, source: Source, phrases: Phrases) -> Iterator[Edit]:
    if isinstance(statement, ast.Raise | ast.FunctionDef):
        return
    parts = [part for name, part in ast.iter_fields(statement) if name not in OWN_BLOCKS]
    nodes = [statement, *descendants(parts)]  # type: ignore[arg-type]
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    placed = [node for node in nodes[1:] if is_placed(source.lines, node)]

    def edit(chance: float, *changes: tuple[Any, str]) -> Edit:
        number = changes[0][0].lineno
        line = source.lines[number - 1].encode()
        for node, new in sorted(changes, key=lambda change: -change[0].col_offset):
            line = line[: node.col_offset] + new.encode() + line[node.end_col_offset :]
        return Edit(UNLIKELY_CHANCE * chance, number, 1, (line.decode(),), number, changes[0][1])

    for node in placed:
        yield from (
            edit(chance, (node, new)) for chance, new in _variants(node, parents[node], phrases)
        )
    values = [node for node in placed if _is_value(node, parents[node])]
    for left, right in combinations(values, 2):
        if left.lineno == right.lineno and left.end_col_offset <= right.col_offset:
            yield edit(0.8, (left, ast.unparse(right)), (right, ast.unparse(left)))


def _is_value(node: Any, parent: Any) -> bool:
    is_callee = node is getattr(parent, "func", None)
    return not is_callee and not isinstance(parent, ast.Expr) and last_name(node) != "self"


def _operand(node: ast.AST) -> str:
    is_whole = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
    return ast.unparse(node) if is_whole else f"({ast.unparse(node)})"


def _variants(node: Any, parent: Any, phrases: Phrases) -> Iterator[Option]:
    text, kind = ast.unparse(node), phrases.kind_of(node)
    if text == "self":
        yield from ((0.8, other) for other in ("super()", *phrases.variables))
    if isinstance(node, ast.Call):
        yield from ((1, other) for other in _other_calls(node, phrases.variables))
    yield from ((1, other) for other in _other_parts(node))
    if not _is_value(node, parent):
        return
    for other, (chance, own) in phrases.every.items():
        if other != text and (own == kind or not (own and kind)):
            yield chance, f"({other})"
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    inner = (part for part in descendants(node)[1:] if isinstance(part, ast.expr))
    yield from (
        (0.6, f"({ast.unparse(part)})") for part in inner if not isinstance(part, ast.Slice)
    )
    text = _operand(node)
    if node is getattr(parent, "test", None) or kind == TRUTH or isinstance(parent, ast.BoolOp):
        yield from _conditions(node, text, phrases)
    if text.strip("()") in ("{}", "[]", "dict", "list", "set", "deque", "Counter"):
        yield from ((1, other) for other in _EMPTY_CONTAINERS)
    if kind == TEXT and isinstance(node, ast.Constant):
        return
    wrappers = (
        _WRAPPERS[kind] if kind else [wrapper for own in _WRAPPERS.values() for wrapper in own]
    )
    wrappers = [*wrappers, *_MORE_WRAPPERS * (kind in ("", ITEMS))]
    yield from ((0.7 if kind else 0.4, f"({wrapper.format(text)})") for wrapper in wrappers)
    yield from ((0.7, f"{text}.{field}") for field in phrases.fields if not kind)
    for other, (chance, own) in phrases.every.items():
        if kind in (NUMBER, "") and own in (NUMBER, "") and other not in ("0", "None"):
            weight = chance * (0.2 if isinstance(parent, ast.Attribute | ast.Subscript) else 0.45)
            yield from ((weight, f"({text} {sign} ({other}))") for sign in "+-*")
            yield from ((weight / 2, f"({text} {sign} ({other}))") for sign in ("%", "/", "//"))
            yield from ((weight / 3, f"{name}({text}, {other})") for name in ("min", "max"))


def _other_calls(node: ast.Call, variables: list[str]) -> Iterator[str]:
    name, given = (
        last_name(node.func),
        [ast.unparse(argument) for argument in (*node.args, *node.keywords)],
    )
    owner = ast.unparse(node.func.value) if isinstance(node.func, ast.Attribute) else ""
    for names in map(str.split, _METHODS if owner else _CALLEES):
        others = names if name in names else []
        yield from (f"{owner}{'.' * bool(owner)}{callee}({', '.join(given)})" for callee in others)
    for names_text, forms in _CALLS.items():
        if owner and name in names_text.split():
            yield from (form.format(owner, "".join(given[-1:])) for form in forms)
    fewer = ([*given[:index], *given[index + 1 :]] for index in range(len(given)))
    for others in (
        *fewer,
        *([*given, extra] for extra in ("reverse=True", "0", "1", "2", *variables)),
    ):
        yield f"{ast.unparse(node.func)}({', '.join(others)})"


def _other_parts(node: ast.AST) -> Iterator[str]:
    """The other ways of taking a part of a list, and of making one."""
    match node:
        case ast.BinOp(left=ast.List(elts=[item]), op=ast.Mult(), right=times):
            yield f"[{ast.unparse(item)} for _ in range({ast.unparse(times)})]"
            return
        case ast.Subscript(value=whole, slice=ast.Slice(lower=lower, upper=upper)):
            places = [bound for bound in (lower, upper) if bound]
        case ast.Subscript(value=whole, slice=place):
            places = [place]
        case ast.Call(func=ast.Attribute(value=whole, attr="pop" | "get"), args=given):
            places = given[:1]
        case _:
            return
    owner, bounds = _operand(whole), [f"({ast.unparse(place)})" for place in places]
    yield from (f"{owner}{part}" for part in ("[::-1]", "[:]", ".pop()"))
    for bound in (*bounds, *(f"-{bound}" for bound in bounds), "0", "1", "-1"):
        forms = ("[{}]", "[{}:]", "[:{}]", ".pop({})", ".get({})", ".get({}, 0)")
        yield from (owner + form.format(bound) for form in forms)


def _conditions(node: Any, text: str, phrases: Phrases) -> Iterator[Option]:
    tested = [part for part in descendants(node) if isinstance(part, ast.Name | ast.Attribute)]
    named = [name for name in dict.fromkeys(map(ast.unparse, tested)) if name != "self"]
    yield from ((0.8, f"({test.format(name)})") for name in named for test in _TESTS)
    tests = [(chance / 2, test) for test, (chance, kind) in phrases.every.items() if kind == TRUTH]
    for name in (*phrases.variables, *phrases.attributes):
        tests += [(0.3, test.format(name)) for test in _TESTS]
    for left, right in combinations((*phrases.variables, *phrases.attributes), 2):
        tests += [(0.12, f"{left} {sign} {right}") for sign in ("<", "<=", "==", ">", ">=", "in")]
    for chance, test in tests:
        yield from ((chance, f"({test} {word} {text})") for word in ("or", "and"))
