"""A student's code with edits made, ready for a worker. Every other line keeps its number."""

import ast
import copy
import warnings
from collections.abc import Iterable
from types import CodeType
from typing import Any, NamedTuple

from harness.edits.edit import Edit
from harness.model.source import Scope, Source
from harness.source.step_counter import compile_counted
from harness.source.syntax_errors import COMPILE_ERRORS


class PlacedEdit(NamedTuple):
    edit: Edit
    scope: Scope
    source: Source
    suspicion: float = 1  # Of its line.

    @property
    def promise(self) -> float:
        return self.edit.chance * self.suspicion

    @property
    def size(self) -> int:
        """The lines that are compiled to try it."""
        function = self.scope.function
        if function is None:
            return len(self.source.lines)
        return (function.end_lineno or 0) - function.lineno + 1 + bool(self.scope.class_name)


def edited_function(placed: PlacedEdit) -> CodeType | None:
    """Only that function is compiled, which is far quicker. None if Python refuses it."""
    edit, scope, source, _ = placed
    assert scope.function
    end = (scope.function.end_lineno or 0) + len(edit.lines) - edit.span
    head = [f"class {scope.class_name}:"] * bool(scope.class_name)
    text = "\n".join(head + edit.applied(source.lines)[scope.function.lineno - 1 : end])
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile_counted(ast.parse(text), text, source.name, guarded=False)
    except COMPILE_ERRORS:
        return None
    for name in scope.name.split("."):
        code = next(
            constant
            for constant in code.co_consts
            if type(constant) is CodeType and constant.co_name == name
        )
    return code


def edited_file(source: Source, edits: Iterable[Edit]) -> CodeType | None:
    """No two of the edits may be in one function. None if Python refuses it."""
    body, lines = source.tree.body, list(source.lines)
    try:
        with warnings.catch_warnings(action="ignore"):
            for edit in edits:
                body = _edited_block(body, edit, source.lines)
                lines[edit.line - 1 :] = _overlaid(lines[edit.line - 1 :], edit)
            return compile_counted(ast.Module(body, []), "\n".join(lines), source.name)
    except COMPILE_ERRORS:
        return None


def _overlaid(lines: list[str], edit: Edit) -> list[str]:
    """The text only tells which lines may loop, so it may hold both the old and the new."""
    new = edit._replace(line=1).applied(lines)
    return [old + " " + added for old, added in zip([*lines, "", ""], [*new, "", ""], strict=False)]


def _edited_block(block: list[Any], edit: Edit, lines: list[str]) -> list[Any]:
    """Only the statement that holds the edit is parsed again: the rest may have been mended."""
    first = edit.line if edit.span else edit.at
    index = max((i for i, statement in enumerate(block) if statement.lineno <= first), default=0)
    statement = copy.copy(block[index])
    if isinstance(statement, ast.ClassDef):
        statement.body = _edited_block(statement.body, edit, lines)
        return [*block[:index], statement, *block[index + 1 :]]
    end = max(statement.end_lineno, edit.line + edit.span - 1)
    own = edit.applied(lines)[statement.lineno - 1 : end + len(edit.lines) - edit.span]
    head = ["if 1:"] * bool(statement.col_offset)
    tree: Any = ast.parse("\n".join([""] * (statement.lineno - 1 - len(head)) + head + own))
    new = tree.body[0].body if head else tree.body
    if isinstance(statement, ast.FunctionDef):
        new[0].decorator_list = statement.decorator_list
    return [*block[:index], *new, *(later for later in block[index + 1 :] if later.lineno > end)]
