"""The code that a faulty function is aligned with: the reference's, and classmates'."""

import ast
import contextlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from harness.edits.rows import multiset, rows_of, text_of
from harness.model.source import Source
from harness.source.syntax_errors import COMPILE_ERRORS

Shape = frozenset[object]


class OtherAnswer(NamedTuple):
    tree: Any  # A function, or a whole program. Nobody may change it.
    is_reference: bool


class OtherAnswers:
    """No classmate's code is known to be right. Only a verified change is ever believed."""

    def __init__(
        self, reference: Mapping[str, Source], classmates: Sequence[Mapping[str, bytes]] = ()
    ) -> None:
        self._reference, self._classmates = reference, classmates
        self.class_size = len(classmates)
        self._shapes = cache(self._shapes_of)

    def nearest_to(self, file: str, name: str, own: ast.AST) -> Iterator[OtherAnswer]:
        """The `name` of a whole program is empty.

        The reference comes first, and no classmate's code is parsed until more are asked for.
        """
        source = self._reference.get(file)
        if model := source and (source.functions.get(name) if name else source.tree):
            yield OtherAnswer(model, True)
        shape = _shape_of(own)
        others = sorted(self._shapes(file, name), key=lambda other: len(shape ^ other[0]))
        yield from (OtherAnswer(tree, False) for _, tree in others)

    def _shapes_of(self, file: str, name: str) -> list[tuple[Shape, ast.AST]]:
        trees = (found[name] for own, found in self._parsed if own == file and name in found)
        return list({_shape_of(tree): tree for tree in trees}.items())

    @cached_property
    def _parsed(self) -> list[tuple[str, dict[str, ast.AST]]]:
        parsed = []
        for file, data in (item for files in self._classmates for item in files.items()):
            with contextlib.suppress(*COMPILE_ERRORS), warnings.catch_warnings(action="ignore"):
                tree = ast.parse(data)
                parsed.append((file, {"": tree, **dict(_functions(tree.body))}))
        return parsed


def copy_of(answer: OtherAnswer) -> Any:
    """Its own tree, which may be renamed."""
    is_program = isinstance(answer.tree, ast.Module)
    tree = ast.parse("\n".join(text_of(rows_of(answer.tree.body if is_program else [answer.tree]))))
    return tree if is_program else tree.body[0]


def _functions(block: Sequence[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.AST]]:
    for node in block:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{node.name}.")


def _shape_of(tree: ast.AST) -> Shape:
    """Each kind of node under each kind of parent. Variables' names are no part of it."""
    return multiset(
        (type(parent), type(node), _detail_of(node))
        for parent in ast.walk(tree)
        for node in ast.iter_child_nodes(parent)
    )


def _detail_of(node: ast.AST) -> str:
    called = getattr(getattr(node, "func", None), "id", "")
    constant = repr(node.value)[:20] if type(node) is ast.Constant else ""
    return getattr(node, "attr", called or constant)
