"""Telling a package that this machine lacks from an import that is wrong on any machine."""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Any

from harness.sandbox.worker.newer_names import NEWER_PARTS

TYPO_CUTOFF = 0.8
_PARTS_OF_AN_IMPORT = ("IMPORT_FROM", "STORE_", "SWAP", "POP_TOP", "EXTENDED_ARG")
# Editors add imports of these unasked. A student may have them, so their absence is no crash.
COMMON_PACKAGES = frozenset(
    {
        *("numpy", "pandas", "scipy", "sympy", "matplotlib", "pygame", "pytest", "colorama"),
        *("termcolor", "rich", "requests", "typing_extensions", "pip", "setuptools", "PIL"),
        *("seaborn", "sklearn", "torch", "tensorflow", "cv2", "networkx", "nltk", "bs4", "yaml"),
        *("tabulate", "prettytable", "tqdm", "pytz", "dateutil", "attr", "attrs", "pydantic"),
        *("flask", "django", "click", "emoji", "inflect", "pyfiglet", "cowsay", "IPython", "six"),
        *("regex", "ujson", "orjson", "toml", "tomli", "mock", "hypothesis", "openpyxl", "urllib3"),
        *("sortedcontainers", "more_itertools", "validators", "graphics", "numba", "tzdata"),
    }
)


def absent_package(error: BaseException | None, own_modules: Iterable[str] = ()) -> str:
    """The package whose import failed here, and may work on the student's machine."""
    if not isinstance(error, ImportError) or not error.name:
        return ""
    package = error.name.partition(".")[0]
    if not isinstance(error, ModuleNotFoundError) and not _failed_to_load(error):
        return ""
    if package in sys.modules:  # It is here, and has no such part.
        return error.name if error.name in NEWER_PARTS else ""
    return package if is_well_known(package) or not _is_typo(package, own_modules) else ""


def is_well_known(package: str) -> bool:
    return package in COMMON_PACKAGES or package in sys.stdlib_module_names


def _failed_to_load(error: ImportError) -> bool:
    """`from math import sqr` names a compiled file too."""
    return ".so" in str(error.path) and not str(error).startswith("cannot import name")


def _is_typo(package: str, own_modules: Iterable[str]) -> bool:
    from difflib import get_close_matches

    name = package.lower()
    known = [
        module.lower() for module in (*own_modules, *sys.stdlib_module_names) if module[0] != "_"
    ]
    is_shuffled = any(module[0] == name[0] and sorted(module) == sorted(name) for module in known)
    return is_shuffled or bool(get_close_matches(name, known, 1, TYPO_CUTOFF))


@lru_cache(maxsize=64)
def names_imported(code: CodeType, place: int) -> frozenset[str]:
    """Those that the import at `place`, an offset in `code`, would bind. `*` may bind any."""
    import dis

    if dis.opname[code.co_code[place]] != "IMPORT_NAME":
        return frozenset()
    steps = (step for step in dis.get_instructions(code) if step.offset > place)
    binding = takewhile(lambda step: step.opname.startswith(_PARTS_OF_AN_IMPORT), steps)
    bound = (name for step in binding if step.opname.startswith("STORE_") for name in _names(step))
    return frozenset(bound) or frozenset("*")


@lru_cache(maxsize=64)
def is_unused_import(code: CodeType, place: int, codes: tuple[CodeType, ...]) -> bool:
    """Whether it imports only names that none of `codes` reads."""
    import dis

    bound = names_imported(code, place)
    if not bound or "*" in bound:
        return False
    return all(
        bound.isdisjoint(_names(step))
        for scope in _with_inner([code, *codes])
        if not bound.isdisjoint((*scope.co_names, *scope.co_varnames, *scope.co_cellvars))
        for step in dis.get_instructions(scope)
        if "LOAD_" in step.opname and step.opname != "LOAD_CONST"
    )


def _names(step: Any) -> tuple[Any, ...]:
    return step.argval if type(step.argval) is tuple else (step.argval,)


class UnusedPackage:
    """What such an import is given. It has whatever is asked of it."""

    def __getattr__(self, name: str) -> "UnusedPackage":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def _with_inner(codes: Iterable[Any]) -> Iterator[CodeType]:
    for code in codes:
        if type(code) is CodeType:
            yield code
            yield from _with_inner(code.co_consts)
