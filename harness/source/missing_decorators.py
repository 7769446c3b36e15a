"""A getter and a setter of which one lacks its decorator. Python then loses one of the two."""

import ast
import copy
from collections.abc import Mapping
from dataclasses import replace

from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import Source, is_property, is_setter, parameter_names
from harness.source.step_counter import compile_counted


def with_decorators(
    interface: RequiredInterface, sources: Mapping[str, Source]
) -> tuple[dict[str, Source], dict[str, Finding]]:
    """The files as they were meant, so that the slip costs that member alone; and each slip."""
    mended, slips = dict(sources), dict[str, Finding]()
    for name, member in interface.members.items():
        source = mended.get(member.file)
        if source and member.is_property and _undecorated(source, name):
            source = replace(source, tree=copy.deepcopy(source.tree))
            for function, decorator in _undecorated(source, name):
                mark = ast.parse("\n" * (function.lineno - 1) + decorator, mode="eval").body
                function.decorator_list = [mark]
                slips.setdefault(name, _finding(name, source.name, function.lineno, decorator))
            code = compile_counted(source.tree, source.text, source.name)
            mended[member.file] = replace(source, code=code)
    return mended, slips


def _undecorated(source: Source, member: str) -> list[tuple[ast.FunctionDef, str]]:
    functions = [
        scope.function for scope in source.scopes if scope.function and scope.name == member
    ]
    if [len(parameter_names(function)) for function in functions] != [1, 2]:
        return []
    getter, setter = functions
    wanted = [(getter, "property")] * (not is_property(getter))
    return wanted + [(setter, f"{getter.name}.setter")] * (not is_setter(setter))


def _finding(member: str, file: str, line: int, decorator: str) -> Finding:
    return Finding(
        f"`{member}` does not work as a property, because this `def` has no `@{decorator}`.",
        file,
        line,
        "a decorator is missing",
        hint=f"Put `@{decorator}` on the line above it.",
    )
