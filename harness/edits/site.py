"""An expression where it stands, with all that a proposer may draw on."""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from harness.edits.phrases import Phrases
from harness.edits.symptom import Symptom
from harness.edits.vocabulary import Vocabulary
from harness.model.source import last_name


class Site(NamedTuple):
    node: Any
    parent: Any
    text_of: Callable[[Any], str]  # As the student wrote it.
    words: Vocabulary
    symptom: Symptom
    phrases: Phrases
    is_wide: bool  # Without this, a proposer need not spend time on what is far-fetched.

    @property
    def text(self) -> str:
        return self.text_of(self.node)

    @property
    def is_called(self) -> bool:
        return self.node is getattr(self.parent, "func", None)

    @property
    def is_value(self) -> bool:
        is_whole = not self.is_called and not isinstance(self.parent, ast.Expr)
        is_special = isinstance(self.node, ast.Slice | ast.Starred)
        return is_whole and not is_special and last_name(self.node) != "self"

    @property
    def is_read(self) -> bool:
        return self.is_value and isinstance(getattr(self.node, "ctx", ast.Load()), ast.Load)

    @property
    def is_test(self) -> bool:
        filters = getattr(self.parent, "ifs", ())
        return self.node is getattr(self.parent, "test", None) or self.node in filters


def operand(node: ast.AST) -> str:
    """Its text, in brackets unless it binds tightly."""
    is_whole = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
    return ast.unparse(node) if is_whole else f"({ast.unparse(node)})"
