"""Importing modules that are held in memory, in a worker and in the grading process alike."""

import importlib
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any


class MemoryImporter:
    """For `sys.meta_path`. `fillers` has, for each module's name, what fills the new module."""

    def __init__(self) -> None:
        self.fillers: dict[str, Callable[[ModuleType], None]] = {}
        self._packages: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        is_package = name in self._packages
        return ModuleSpec(name, loader, is_package=is_package) if name in self.fillers else None

    def add_parents(self, files: Iterable[str]) -> set[str]:
        """Make a package of each folder in these paths, with or without an `__init__.py`."""
        folders = (file.split("/")[:-1] for file in files)
        names = {".".join(parts[: end + 1]) for parts in folders for end in range(len(parts))}
        self._packages |= names
        self.fillers = dict.fromkeys(names, lambda _: None) | self.fillers
        return names

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.fillers[module.__name__](module)

    def alias(self, name: str, real_name: str) -> None:
        self.fillers[name] = partial(_become, real_name)

    def add_package(self, package: str, codes: Mapping[str, CodeType]) -> None:
        """Its modules may import each other as `from .name import x`, or by their plain names."""
        self.fillers[package] = lambda module: setattr(module, "__path__", [])
        for name, code in codes.items():
            self.fillers[f"{package}.{name}"] = partial(_execute, code)
            self.alias(name, f"{package}.{name}")


def _execute(code: CodeType, module: ModuleType) -> None:
    exec(code, vars(module))


def _become(real_name: str, module: ModuleType) -> None:
    sys.modules[module.__name__] = importlib.import_module(real_name)
