"""Importing modules that are held in memory, in a worker and in the grading process alike."""

import importlib
import sys
from collections.abc import Callable, Mapping
from functools import partial
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any


class MemoryImporter:
    """For `sys.meta_path`. `fillers` has, for each module's name, what fills the new module."""

    def __init__(self) -> None:
        self.fillers: dict[str, Callable[[ModuleType], None]] = {}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in self.fillers else None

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
