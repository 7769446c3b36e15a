"""Which code is the student's own work, and which of that is tests."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from harness.model.inspection import Evidence
from harness.model.source import Scope, Source, is_stub
from harness.solitaire.handout import CLASSES, LIBRARY, METHODS, PROGRAM, PROVIDED

MAX_HELPERS = 30


@dataclass(frozen=True)
class Work:
    """Scopes with their files. Provided methods and stubs are in neither list."""

    solution: list[tuple[Source, Scope]]
    tests: list[tuple[Source, Scope]]

    @property
    def is_started(self) -> bool:
        return any(
            scope.function or (source.name == PROGRAM and scope.find(ast.Call))
            for source, scope in self.solution
        )


def work_of(evidence: Evidence) -> Work:
    return _divide(tuple(evidence.sources.values()))


@lru_cache(maxsize=1)
def _divide(sources: tuple[Source, ...]) -> Work:
    work = Work([], [])
    used = _names_used_by_solution(sources)
    for source in sources:
        for scope in source.scopes:
            if scope.name in PROVIDED or (scope.function and is_stub(scope.function)):
                continue
            (work.tests if _is_test(source, scope, used) else work.solution).append((source, scope))
    return work


def _is_test(source: Source, scope: Scope, used: set[str]) -> bool:
    if scope.name in METHODS:
        return False
    if "test" in scope.name.lower().replace("latest", ""):
        return scope.name not in used or source.name == PROGRAM
    # In the library, whatever the classes and the program do not use is there for testing.
    owner = scope.class_name or scope.name
    return source.name == LIBRARY and owner not in CLASSES and owner not in used


def _names_used_by_solution(sources: tuple[Source, ...]) -> set[str]:
    waiting: list[Scope] = []
    unused: dict[str, list[Scope]] = {}
    for source in sources:
        for scope in source.scopes:
            if source.name == PROGRAM or scope.class_name in CLASSES:
                waiting.append(scope)
            else:
                unused.setdefault(scope.class_name or scope.name, []).append(scope)
    used: set[str] = set()
    while waiting:
        names = set(names_in(waiting.pop())) - used
        used |= names
        waiting += [scope for name in names for scope in unused.get(name, ())]
    return used


def names_in(scope: Scope) -> list[str]:
    names = [node.id for node in scope.find(ast.Name)]
    return names + [node.attr for node in scope.find(ast.Attribute)]


def with_helpers(source: Source, member: str) -> list[Scope]:
    """A method, and the functions and helper methods of the student's own that it uses."""
    found = [scope for scope in source.scopes if scope.name == member][-1:]
    for scope in islice(found, MAX_HELPERS):
        names = set(names_in(scope))
        used = [
            other
            for other in source.scopes
            if other.function and other.function.name in names and other is not scope
            if other.name not in METHODS and other.name not in PROVIDED
        ]
        found += [other for other in used[:MAX_HELPERS] if other not in found]
    return found


def looks_like_code(text: str) -> bool:
    statement = r"(?:assert |(?:if|elif|for|while|def) .*:$|else:|return\b[ \w.]{0,20}$|pass$)"
    return bool(re.match(rf"\s*(?:{statement}|[\w.\[\]]+(?: ?[-+]?= ?\S|\(.*\)\s*(?:#|$)))", text))
