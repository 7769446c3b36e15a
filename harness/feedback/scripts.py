"""A failed case as its own lines, with the arguments filled in, ready to paste."""

import ast
import contextlib
import copy
import pprint
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeGuard

from harness.feedback.short_scripts import UnknownError, shortened, value_of
from harness.model.cases import AbnormalEnd, Case, Observation, Seen
from harness.model.mismatch import LOOKED_AT, Tried
from harness.model.source import descendants, is_bare_constant, last_name
from harness.source.scripts import CasesFile, free_names
from harness.values.literals import literal

MAX_FILLED_IN = 40  # A longer argument gets a line of its own.
CODE_WIDTH = 76
COPY_PREFIX, MAX_COPIED = "test_", 600  # In bytes. A larger file is one that students are given.
_IN_A_NEW_FOLDER = ("import os, tempfile", "os.chdir(tempfile.mkdtemp())")
_REPEATING = (
    *(ast.For, ast.While, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)


def tried_in(
    file: CasesFile,
    case: Case,
    where: AbnormalEnd | Observation,
    seen: Sequence[Observation],
    subject: str,
    unavailable: Collection[str],
    notebooks: Collection[str],
    data_files: Mapping[str, bytes],
    answers: str,
) -> Tried:
    """`seen` came before the failure. A script that needs an `unavailable` module has no lines.

    One for the modules that are `notebooks` is written to be run in a last cell. `answers` is the
    text of what was expected and of what came.
    """
    paste, name = _Paste(file, case, where, seen, {}, notebooks), subject.rpartition(".")[2]

    def script(reveal: str, texts: Mapping[str, str]) -> tuple[str, ...]:
        # The student may not have the case's files, and may have others of the same names.
        names = [
            text
            for text in dict.fromkeys(paste.texts)
            if text not in texts and text in data_files and _can_be_written(text, data_files[text])
        ]
        is_named = any(name in answers for name in names)  # Another name would change the answer.
        copies = {name: COPY_PREFIX * (not is_named) + name for name in names}
        writing = [_writing(copy, data_files[name]) for name, copy in copies.items()]
        writing[:0] = _IN_A_NEW_FOLDER * is_named
        # Writing the lines out takes the trees apart, so each script starts from new ones.
        own = _Paste(file, case, where, seen, {**texts, **copies}, notebooks)
        return own.lines(reveal, unavailable, writing)

    node, last_call = paste.failed_part(where.kind), paste.last_call_of(name)
    parts = descendants(node) if node else ()
    is_variable = _is_variable(node)
    is_named = any(last_name(part) == name for part in parts)
    return Tried(
        ast.unparse(node) if node else "",
        last_call,
        is_variable,
        reads_subject=isinstance(node, ast.Attribute) and node.attr == name,
        uses_subject=is_named or (is_variable and bool(last_call)),
        calls_run=any(_call_of(part, "run") for part in parts),
        is_known=bool(where.line),
        texts=paste.texts,
        script=script,
    )


class _Paste:
    """The lines of a case up to its failure, which may be in a helper."""

    def __init__(
        self,
        file: CasesFile,
        case: Case,
        where: AbnormalEnd | Observation,
        seen: Sequence[Observation],
        replacements: Mapping[str, str],
        notebooks: Collection[str],
    ) -> None:
        self._file, self._case_line, line = file, where.case_line or sys.maxsize, where.line
        script = file.script(case.function)
        self._body = copy.deepcopy(
            [statement for statement in script.body if statement.lineno <= self._case_line]
        )
        self._notebooks = notebooks
        self._body = list(map(_InsideNotebook(notebooks).visit, self._body))
        given = _arguments(script.function, case.arguments)
        self._values = {
            name: replacements.get(value, value) if type(value) is str else value
            for name, value in given.items()
        }
        self._unroll_the_failed_turn(seen)
        self._plain = self._spell_out_calls()
        for name, value in list(self._values.items()):
            if _write_in(self._body, name, value):
                del self._values[name]
        used = set[str]().union(*map(free_names, self._body)) - self._values.keys()
        helpers = map(copy.deepcopy, file.needed_by(used))
        self._helpers = list(map(_InsideNotebook(notebooks).visit, helpers))
        nodes = [
            node for statement in (*self._helpers, *self._body) for node in descendants(statement)
        ]
        literals: list[Any] = [node for node in nodes if type(getattr(node, "value", 0)) is str]
        texts = [*given.values(), *(node.value for node in literals)]
        self.texts = tuple(text for text in texts if type(text) is str)
        for node in literals:
            node.value = replacements.get(node.value, node.value)
        running = [n for n in reversed(nodes) if isinstance(n, ast.stmt) and n.lineno <= line]
        self._failed = max(
            (n for n in running if line <= (n.end_lineno or 0)),
            key=lambda n: n.lineno,
            default=None,
        )

    def _unroll_the_failed_turn(self, seen: Sequence[Observation]) -> None:
        """Of a loop over known values, keep the turns before the failure, and write out that."""
        loop: Any = self._body[-1] if self._body else None
        if not isinstance(loop, ast.For) or loop.orelse:
            return
        counted: Any = loop.iter.args[0] if _call_of(loop.iter, "range") else None
        name = getattr(counted or loop.iter, "id", "")
        values: Any = self._values.get(name)
        if counted and ast.unparse(loop.iter) == f"range({name})" and type(values) is int:
            values = range(values)
        with contextlib.suppress(UnknownError):
            values, name = value_of(loop.iter), "values"
        looks = [statement.lineno for statement in loop.body if _observes(statement)]
        leaves = any(isinstance(node, ast.Break | ast.Continue) for node in descendants(loop))
        if leaves or not looks or not isinstance(values, list | tuple | range):
            return
        turns = sum(
            observation.line == looks[-1] and observation.kind != Seen.PRINTED
            for observation in seen
        )
        if turns >= len(values):
            return
        last = [
            copy.deepcopy(statement)
            for statement in loop.body
            if statement.lineno <= self._case_line
        ]
        targets = getattr(loop.target, "elts", [loop.target])
        parts: Any = values[turns] if hasattr(loop.target, "elts") else [values[turns]]
        for target, value in zip(targets, parts, strict=False):
            if not _write_in(last, ast.unparse(target), value):
                last[:0] = ast.parse(f"{ast.unparse(target)} = {literal(value)}").body
        self._body[-1:] = [loop, *last] if turns else last
        if isinstance(values, range):
            earlier = repr(values[:turns]).replace("range(0, ", "range(", values.step == 1)
            loop.iter = ast.parse(earlier, mode="eval").body
        else:
            self._values[f"earlier_{name}"] = values[:turns]
            loop.iter = ast.Name(f"earlier_{name}", ast.Load())

    def _spell_out_calls(self) -> dict[ast.stmt, list[ast.stmt]]:
        """For each loop that makes calls from a list of names and arguments, those calls."""
        plain = {}
        names = [
            getattr(node, "id", "") for statement in self._body for node in descendants(statement)
        ]
        for loop in self._body:
            listed, thing = _listed_calls(loop)
            if listed in self._values and names.count(listed) == 1:
                with contextlib.suppress(SyntaxError, TypeError):
                    calls = (_plain_call(thing, *call) for call in self._values[listed])
                    plain[loop] = ast.parse("\n".join(calls)).body
                    del self._values[listed]
        return plain

    def failed_part(self, kind: str) -> Any:
        """What was looked at, or run, where the case failed."""
        failed: Any = self._failed
        for loop, calls in self._plain.items():
            if failed in descendants(loop):  # Which of several calls it was is not recorded.
                return calls[0] if len(calls) == 1 else None
        for item in failed.items if isinstance(failed, ast.With) and kind == Seen.CHANGED else ():
            if _call_of(item.context_expr, "unchanged"):
                return item.context_expr.args[0]
        failed = failed.body[-1] if isinstance(failed, ast.With) else failed
        target = failed.targets[0] if isinstance(failed, ast.Assign) else None
        if target and not isinstance(target, ast.Name | ast.Tuple):
            return failed
        parts = (getattr(failed, name, None) for name in ("value", "test", "iter"))
        value: Any = next(filter(None, parts), None)
        value = value.args[0] if _call_of(value, "look") and value.args else value
        return value if isinstance(value, ast.expr) else None

    def last_call_of(self, name: str) -> str:
        calls = [
            node
            for statement in self._body
            for node in descendants(statement)
            if _call_of(node, name)
        ]
        return ast.unparse(calls[-1]) if calls else ""

    def lines(
        self, reveal: str, unavailable: Collection[str], preparation: Sequence[str]
    ) -> tuple[str, ...]:
        """`reveal` is printed in place of the failed look, which is its `LOOKED_AT`."""
        plain = _WithoutLooks(self._failed, reveal)
        body = plain.block(
            [line for statement in self._body for line in self._plain.get(statement, [statement])]
        )
        wanted = set[str]().union(*map(free_names, body)) - self._values.keys()
        needed = {helper.lineno for helper in self._file.needed_by(wanted)}
        prelude = plain.block([helper for helper in self._helpers if helper.lineno in needed])
        wanted = wanted.union(*map(free_names, prelude))
        imports: dict[str, list[str]] = {}
        texts = []
        for statement in prelude:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                texts.append(ast.unparse(statement))
            elif (statement.names[0].asname or statement.names[0].name).partition(".")[0] in wanted:
                module = getattr(statement, "module", None) or statement.names[0].name
                if module in self._notebooks:
                    continue
                if getattr(statement, "level", 0) or module.partition(".")[0] in unavailable:
                    if statement.names[0].name == "*":
                        continue
                    return ()
                start = (
                    f"from {module} import" if isinstance(statement, ast.ImportFrom) else "import"
                )
                imports.setdefault(start, []).append(ast.unparse(statement.names[0]))
        texts += [_assignment(name, value) for name, value in self._values.items()]
        texts[:0] = [*(f"{start} {', '.join(own)}" for start, own in imports.items()), *preparation]
        texts += [ast.unparse(ast.fix_missing_locations(statement)) for statement in body]
        lines: list[str] = []
        for text in shortened(texts):
            own = [line for line in text.split("\n") if line.strip()]
            # At Python's prompt, a block needs a blank line after it.
            lines += [*own, ""] if own[0].endswith(":") or own[0].startswith("@") else own
        return tuple(lines)


def _can_be_written(name: str, data: bytes) -> bool:
    return len(data) <= MAX_COPIED and "/" not in name


def _writing(name: str, data: bytes) -> str:
    if data.isascii() and b"\r" not in data:
        return f"open({name!r}, 'w').write({data.decode()!r})"
    return f"open({name!r}, 'wb').write({data!r})"


def _is_variable(node: ast.AST | None) -> bool:
    while isinstance(node, ast.Attribute):
        node = node.value
    # An argument that was written in is a name whose text is its value.
    return isinstance(node, ast.Name) and node.id.isidentifier()


def _listed_calls(loop: ast.stmt) -> tuple[str, str]:
    """Of `for name, *given in calls: getattr(thing, name)(*given)`: `calls` and `thing`."""
    match loop:
        case ast.For(
            target=ast.Tuple(elts=[ast.Name(id=name), ast.Starred(value=ast.Name(id=given))]),
            iter=ast.Name(id=calls),
            body=[ast.Expr(value=ast.Call(func=ast.Call(args=[ast.Name(id=thing), _])) as call)],
            orelse=[],
        ) if ast.unparse(call) == f"getattr({thing}, {name})(*{given})":
            return calls, thing
    return "", ""


def _plain_call(on: str, method: str, *given: Any) -> str:
    texts = list(map(literal, given))
    if method == "__setattr__" and len(given) == 2:
        return f"{on}.{given[0]} = {texts[1]}"
    if method == "__setitem__" and len(given) == 2:
        return f"{on}[{texts[0]}] = {texts[1]}"
    return f"{on}.{method}({', '.join(texts)})"


def _write_in(statements: list[ast.stmt], name: str, value: Any) -> bool:
    """Put a short value in place of its name, unless that would change what the lines do."""
    nodes, text = (
        [node for statement in statements for node in descendants(statement)],
        literal(value),
    )
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]

    def is_used_in(*kinds: type[ast.AST]) -> bool:
        return any(
            use in descendants(node) and use is not getattr(node, "iter", None)
            for node in nodes
            if isinstance(node, kinds)
            for use in uses
        )

    # A list that is looked at after a call must be the very one that the call was given.
    is_mutable = not isinstance(value, str) and re.search(r"[\[{]|set\(", text)
    is_shared = is_mutable and (len(uses) > 1 or is_used_in(*_REPEATING))
    is_rebound = any(not isinstance(use.ctx, ast.Load) for use in uses) or any(
        isinstance(node, ast.arg) and node.arg == name for node in nodes
    )
    is_unwritable = "\\" in text and is_used_in(ast.JoinedStr)  # Before Python 3.12.
    if uses and (len(text) > MAX_FILLED_IN or is_rebound or is_shared or is_unwritable):
        return False
    # As in `(-2) ** 2` and `(5).bit_length()`.
    tight = ast.Attribute if text.isdecimal() else ast.Attribute | ast.BinOp
    parts = [
        child for node in nodes if isinstance(node, tight) for child in ast.iter_child_nodes(node)
    ]
    for use in uses:
        use.id = f"({text})" if use in parts and re.match(r"-|\d", text) else text
    return True


def _arguments(function: ast.FunctionDef, given: tuple[Any, ...]) -> dict[str, Any]:
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    values = dict(zip(names, given, strict=False))
    if function.args.vararg:
        values[function.args.vararg.arg] = given[len(names) :]
    for name, default in zip(names[::-1], function.args.defaults[::-1], strict=False):
        with contextlib.suppress(ValueError):
            values.setdefault(name, ast.literal_eval(default))
    return values


def _assignment(name: str, value: Any) -> str:
    text, indent = literal(value), len(name) + 3
    if indent + len(text) > CODE_WIDTH and text == repr(value):
        text = pprint.pformat(value, width=CODE_WIDTH - indent, compact=True, sort_dicts=False)
    return f"{name} = " + text.replace("\n", "\n" + " " * indent)


def _call_of(node: Any, name: str) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and last_name(node.func) == name


def _observes(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.With):
        manager = statement.items[0].context_expr
        return _call_of(manager, "raises") or _call_of(manager, "unchanged")
    return isinstance(statement, ast.Expr) and _call_of(statement.value, "look")


class _InsideNotebook(ast.NodeTransformer):
    def __init__(self, notebooks: Collection[str]) -> None:
        self._notebooks = notebooks

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if getattr(node.value, "id", "") in self._notebooks:
            return ast.copy_location(ast.Name(node.attr, node.ctx), node)
        return self.generic_visit(node)


class _WithoutLooks(ast.NodeTransformer):
    def __init__(self, failed: ast.stmt | None, reveal: str) -> None:
        self._failed, self._reveal = failed, reveal

    def block(self, statements: list[Any]) -> list[Any]:
        module: Any = super().generic_visit(ast.Module(statements, []))
        return list(module.body)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return node

    def _printing(self, value: ast.expr) -> list[ast.stmt]:
        text = f"({ast.unparse(value)})"  # Parsing drops the brackets unless they are needed.
        *preparation, printed = self._reveal.replace(LOOKED_AT, text).split("\n")
        return ast.parse("\n".join([*preparation, f"print({printed})"])).body

    def visit_Expr(self, node: ast.Expr) -> Any:
        call: Any = node.value
        if _call_of(call, "given"):
            return None
        if not _call_of(call, "look") or not call.args:
            return None if is_bare_constant(node) else self.generic_visit(node)
        if node is self._failed:
            return self._printing(call.args[0])
        has_effects = any(isinstance(part, ast.Call) for part in descendants(call.args[0]))
        return ast.Expr(call.args[0]) if has_effects else None

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        # An argument that was written in is a name whose text is its value.
        whole = re.fullmatch(r"(\d+) - (\d+)", ast.unparse(self.generic_visit(node)))
        difference = int(whole[1]) - int(whole[2]) if whole else -1
        return ast.Constant(difference) if difference >= 0 else node

    def visit_For(self, node: ast.For) -> Any:
        node.iter = self.visit(node.iter)
        never_turns = ast.unparse(node.iter) in ("range(0)", "[]", "()") and not node.orelse
        return None if never_turns else self.generic_visit(node)

    def visit_With(self, node: ast.With) -> Any:
        holds_failure = self._failed in descendants(node)
        self.generic_visit(node)
        managers: list[Any] = [item.context_expr for item in node.items]
        kept = [manager for manager in managers if _call_of(manager, "unchanged")]
        shown = self._printing(kept[0].args[0]) if kept and node is self._failed else []
        manager = next((manager for manager in managers if _call_of(manager, "raises")), None)
        if manager is None:
            return node.body + shown if kept else node
        kinds = ast.Tuple(manager.args, ast.Load()) if len(manager.args) > 1 else None
        kind = kinds or next(iter(manager.args), ast.Name("Exception", ast.Load()))
        handler = ast.ExceptHandler(kind, None, [ast.Pass()])
        tried = ast.Try(node.body, [handler], [], [])
        if node is self._failed and LOOKED_AT not in self._reveal:
            return node.body + self._printing(manager)  # It is reached only if nothing is raised.
        return node.body if holds_failure and not kept else [tried, *shown]
