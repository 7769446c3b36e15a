"""Compiling a file of tests for a worker, whether it is a course's or a student's."""

import ast
import copy
import re
from collections.abc import Collection
from types import CodeType
from typing import Any

from harness.model.source import descendants
from harness.source.assertion_sites import AssertionSites
from harness.source.step_counter import compile_counted

MAX_LOOSE_ASSERTS = 60


def compile_tests(
    tree: ast.Module, text: str, path: str, modules: Collection[str], is_own: bool = False
) -> CodeType:
    """A name that one of the student's `modules` lacks fails only the tests that use it.

    In a student's own file, each `assert` that is in no test function is a test by itself.
    """
    tree = copy.deepcopy(tree)
    loose = _loose_asserts(tree) if is_own else []
    if is_own:
        tree = _Loosener(loose).visit(tree)
    tree = AssertionSites().visit(tree)
    body = [single for statement in tree.body for single in _tolerant(statement, modules)]
    lines = [statement.lineno for statement in loose][:MAX_LOOSE_ASSERTS]
    body += ast.parse(f"__loose_lines__ = {list(dict.fromkeys(lines))}").body
    if ">>>" in text:  # Its docstrings are then searched for examples.
        body += ast.parse("__test__ = globals().get('__test__', {})").body
    module = ast.fix_missing_locations(ast.Module(body, []))
    return compile_counted(module, text, path, guarded=False)


def _tolerant(statement: ast.stmt, modules: Collection[str]) -> list[ast.stmt]:
    if not isinstance(statement, ast.ImportFrom) or statement.module not in modules:
        return [statement]
    text = "try:\n    from {} import {}\nexcept ImportError:\n    pass"
    singles = [
        ast.parse(text.format(statement.module, ast.unparse(alias))).body[0]
        for alias in statement.names
    ]
    for node in (node for single in singles for node in ast.walk(single)):
        ast.copy_location(node, statement)
    return singles


def _loose_asserts(tree: ast.Module) -> list[ast.Assert]:
    definitions = (ast.FunctionDef, ast.ClassDef)
    has_tests = any(
        isinstance(node, ast.FunctionDef) and re.match("test", node.name)
        for node in descendants(tree)
    )
    roots = [node for node in tree.body if not (has_tests and isinstance(node, definitions))]
    return [node for root in roots for node in descendants(root) if isinstance(node, ast.Assert)]


class _Loosener(ast.NodeTransformer):
    """One that fails must not keep the rest of the file from running."""

    def __init__(self, asserts: Collection[ast.Assert]) -> None:
        self._asserts = asserts

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        node.body = [
            _guarded(statement, 0) if _is_call(statement) else statement for statement in node.body
        ]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return _guarded(node, node.lineno) if node in self._asserts else node


def _is_call(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)


def _guarded(statement: ast.stmt, line: int) -> ast.stmt:
    block: Any = ast.parse(f"with __loose__({line}): pass").body[0]
    for node in ast.walk(block):
        ast.copy_location(node, statement)
    block.body = [statement]
    guarded: ast.stmt = block
    return guarded
