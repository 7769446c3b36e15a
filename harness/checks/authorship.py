"""Which code is the student's own work, and which of that is tests."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from harness.model.evidence import Evidence
from harness.model.required_interface import RequiredInterface
from harness.model.source import Scope, Source, is_stub


@dataclass
class OwnCode:
    """Scopes with their files. Provided members and stubs are in neither list."""

    solution: list[tuple[Source, Scope]]
    tests: list[tuple[Source, Scope]]
    is_started: bool = False


def own_code_in(evidence: Evidence) -> OwnCode:
    return _divide(tuple(evidence.sources.values()), evidence.interface)


@lru_cache(maxsize=1)
def _divide(sources: tuple[Source, ...], interface: RequiredInterface) -> OwnCode:
    work = OwnCode([], [])
    used = _names_used_by_solution(sources, interface)
    for source in sources:
        is_program = source.name in interface.programs
        for scope in source.scopes:
            if scope.name in interface.provided or (scope.function and is_stub(scope.function)):
                continue
            if _is_test(scope, is_program, used, interface):
                work.tests.append((source, scope))
            else:
                work.solution.append((source, scope))
                work.is_started |= bool(scope.function or (is_program and scope.find(ast.Call)))
    return work


def _is_test(scope: Scope, in_program: bool, used: set[str], interface: RequiredInterface) -> bool:
    if scope.name in interface.members:
        return False
    if re.search(r"(?<![a-z])[tT]est|Test", scope.name):
        return scope.name not in used or in_program
    # In a module, whatever the required code does not use is there for testing.
    owner = scope.class_name or scope.name
    return not in_program and owner not in interface.classes and owner not in used


def _names_used_by_solution(sources: tuple[Source, ...], interface: RequiredInterface) -> set[str]:
    waiting: list[Scope] = []
    unused: dict[str, list[Scope]] = {}
    for source in sources:
        for scope in source.scopes:
            is_required = scope.class_name in interface.classes or scope.name in interface.members
            if is_required or source.name in interface.programs:
                waiting.append(scope)
            else:
                unused.setdefault(scope.class_name or scope.name, []).append(scope)
    used = set(interface.named_by_cases)
    waiting += [scope for name in sorted(used) for scope in unused.get(name, ())]
    while waiting:
        names = set(names_in(waiting.pop())) - used
        used |= names
        waiting += [scope for name in names for scope in unused.get(name, ())]
    return used


def names_in(scope: Scope) -> list[str]:
    names = [node.id for node in scope.find(ast.Name)]
    return names + [node.attr for node in scope.find(ast.Attribute)]


def looks_like_code(text: str) -> bool:
    statement = r"(?:assert |(?:if|elif|for|while|def) .*:$|else:|return\b[ \w.]{0,20}$|pass$)"
    return bool(re.match(rf"\s*(?:{statement}|[\w.\[\]]+(?: ?[-+]?= ?\S|\(.*\)\s*(?:#|$)))", text))
