"""Dividing one file that holds both a module and the program that uses it."""

import ast
import re

from harness.model.required_interface import module_name
from harness.model.source import Source, descendants, last_name
from harness.model.submission import RequiredFile
from harness.source.scripts import bound_names


def holds_module(source: Source, module: RequiredFile) -> bool:
    defined = {name.partition(".")[0] for name in source.functions}
    return 2 * len(defined.intersection(module.defines)) > len(module.defines)


def divide(source: Source, module: RequiredFile, program: RequiredFile) -> tuple[str, str] | None:
    """The module's text and the program's, if there is a program. Lines keep their numbers."""
    statements = source.tree.body
    kept = _needed_by_module(statements, set(module.defines))
    rest = [statement for statement in statements if statement not in kept]
    nodes = [node for statement in rest for node in descendants(statement)]
    # A bare `input()` is a pause in a test, and not the program's question.
    pauses = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    called = {last_name(n.func) for n in calls if n not in pauses or last_name(n.func) != "input"}
    asks = "input" in called or "input" not in program.calls
    if not asks or 2 * len(called.intersection(program.calls)) <= len(program.calls):
        return None
    name = module_name(module.name)
    own_imports = [statement for statement in statements if name in _imported_by(statement)]
    shared = [
        statement
        for statement in statements
        if _imported_by(statement) and statement not in own_imports
    ]
    program_lines = _only(source, [*rest, *shared])
    first = next(
        statement
        for statement in kept
        if not _imported_by(statement) and not isinstance(statement, ast.Expr)
    )
    program_lines[first.lineno - 1] = f"from {name} import *"
    module_lines = _only(
        source, [statement for statement in (*kept, *shared) if statement not in own_imports]
    )
    return "\n".join(module_lines), "\n".join(program_lines)


def _needed_by_module(statements: list[ast.stmt], defines: set[str]) -> list[ast.stmt]:
    """The required definitions, the tests and their calls, and all that those name."""

    def mentions(statement: ast.stmt) -> set[str]:
        return {node.id for node in descendants(statement) if isinstance(node, ast.Name)}

    functions = {
        statement.name for statement in statements if isinstance(statement, ast.FunctionDef)
    }
    tests = {name for name in functions if re.search(r"(?<![a-z])[tT]est|Test", name)}
    wanted, kept = defines | tests, list[ast.stmt]()
    while fresh := [
        statement
        for statement in statements
        if statement not in kept
        if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign)
        if bound_names(statement) & wanted
        and (hasattr(statement, "body") or not mentions(statement) & defines)
    ]:
        kept += fresh
        wanted = wanted.union(*map(mentions, fresh))
    return [
        statement
        for statement in statements
        if statement in kept
        or (
            mentions(statement) & tests
            and not mentions(statement) & (functions - tests | {"input"})
        )
    ]


def _imported_by(statement: ast.stmt) -> list[str]:
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return []
    return [getattr(statement, "module", "") or alias.name for alias in statement.names]


def _only(source: Source, statements: list[ast.stmt]) -> list[str]:
    """Each statement with the comments above it, and the header; the other lines are blank."""
    body, lines = source.tree.body, list(source.lines)
    start = body[0].lineno - 1
    for statement in body:
        end = statement.end_lineno or start
        slips = (slip.last_line for slip in source.set_aside if slip.first_line <= end)
        end = max([end, *slips])
        is_header = statement is body[0] and isinstance(statement, ast.Expr)
        if statement not in statements and not is_header:
            lines[start:end] = [""] * (end - start)
        start = max(start, end)
    return lines
