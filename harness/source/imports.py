"""Which modules, and which files, some code imports."""

import ast
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from harness.model.required_interface import module_name, with_parents
from harness.model.source import Source


def imports_in(tree: ast.Module, file: str = "") -> Iterator[str]:
    """By their whole names. What a relative import means depends on the `file` that it is in."""
    statements: list[Any] = list(tree.body)
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            if origin := origin_of(node, file):
                yield origin
            # Each name may be a module too.
            yield from (f"{origin}.{alias.name}".lstrip(".") for alias in node.names)
        elif hasattr(node, "body"):
            blocks = (getattr(node, name, ()) for name in ("body", "orelse", "handlers"))
            statements += [statement for block in blocks for statement in block]


def origin_of(node: ast.ImportFrom, file: str) -> str:
    above = file.split("/")[: -node.level] if node.level else []
    return ".".join([*above, *filter(None, [node.module])])


def files_imported(tree: ast.Module, file: str, files: Collection[str]) -> list[str]:
    """Those of `files` that it names. A package's own `__init__.py` comes with any part of it."""
    by_name = {module_name(other): other for other in files}
    names = (name for whole in imports_in(tree, file) for name in with_parents(whole))
    found = (by_name[name] for name in names if name in by_name)
    return list(dict.fromkeys(other for other in found if other != file))


def imported_among(sources: Mapping[str, Source]) -> set[str]:
    """Those that another of them imports."""
    return {
        other for file, own in sources.items() for other in files_imported(own.tree, file, sources)
    }
