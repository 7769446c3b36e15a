"""Functions that pass each other a value whose form may be the student's to choose."""

import ast
from collections.abc import Collection

from harness.model.source import descendants, last_name


def exchanging_values(cases: ast.Module, functions: Collection[str]) -> set[str]:
    """As `make` and `push` do in `stack = make()`, then `push(stack, 1)`."""
    helpers = {node.name: node for node in cases.body if isinstance(node, ast.FunctionDef)}

    def makers_in(node: ast.AST, made: dict[str, set[str]]) -> set[str]:
        found: set[str] = set()
        for part in descendants(node):
            name = last_name(part.func) if isinstance(part, ast.Call) else ""
            inner = map(last_name, descendants(helpers[name])) if name in helpers else ()
            found |= {name, *inner}.intersection(functions) | made.get(last_name(part), set())
        return found

    exchanging: set[str] = set()
    for helper in helpers.values():
        made: dict[str, set[str]] = {}
        for node in descendants(helper):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                made[node.targets[0].id] = makers_in(node.value, made)
            elif isinstance(node, ast.Call) and last_name(node.func) in functions:
                makers = set[str]().union(*(makers_in(argument, made) for argument in node.args))
                others = makers - {last_name(node.func)}
                exchanging |= others and {*others, last_name(node.func)}
    return exchanging
