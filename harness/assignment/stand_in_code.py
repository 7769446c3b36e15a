"""The reference, compiled so that its members can run on a student's own objects."""

import ast
import copy
from collections.abc import Mapping, Sequence
from types import CodeType

from harness.model.required_interface import mangled
from harness.model.source import Source
from harness.source.scripts import bound_names
from harness.source.step_counter import compile_counted


def stand_in_code(sources: Sequence[Source], attributes: Mapping[str, str]) -> dict[str, CodeType]:
    """`attributes` gives the student's name for each of the reference's."""
    helpers = {
        mangled(name, node.name)
        for source in sources
        for node in source.tree.body
        if isinstance(node, ast.ClassDef)
        for statement in node.body
        for name in bound_names(statement)
        if not name.endswith("__")
    }
    fitter = _Fitter(helpers - attributes.keys(), attributes)
    return {
        source.name: compile_counted(
            ast.fix_missing_locations(fitter.visit(copy.deepcopy(source.tree))),
            source.text,
            "<reference>",
        )
        for source in sources
    }


class _Fitter(ast.NodeTransformer):
    """Renames attributes, and turns `owner.helper` into `__attribute__(owner, "helper")`, which
    finds the reference's helpers without putting them over any that the student has."""

    def __init__(self, helpers: set[str], attributes: Mapping[str, str]) -> None:
        self._helpers, self._attributes, self._class_name = helpers, attributes, ""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._class_name = self._class_name, node.name
        if self._attributes:
            node.body = [
                statement for statement in node.body if "__slots__" not in bound_names(statement)
            ]
            node.body = node.body or [ast.Pass()]
            for field in (
                statement.target for statement in node.body if isinstance(statement, ast.AnnAssign)
            ):
                if isinstance(field, ast.Name):
                    field.id = self._attributes.get(mangled(field.id, node.name), field.id)
        self.generic_visit(node)
        self._class_name = outer
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        name = mangled(node.attr, self._class_name)
        if name not in self._helpers or not isinstance(node.ctx, ast.Load):
            node.attr = self._attributes.get(name, node.attr)
            return node
        finder = ast.Name("__attribute__", ast.Load())
        return ast.copy_location(ast.Call(finder, [node.value, ast.Constant(name)], []), node)
