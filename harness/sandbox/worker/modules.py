"""The student's modules, imported one statement at a time so that a slip costs only itself."""

import importlib
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from harness.model.cases import Fault
from harness.model.outline import module_name
from harness.sandbox.importing import MemoryImporter
from harness.sandbox.protocol import Job, Setup
from harness.sandbox.worker.calls import Caller
from harness.sandbox.worker.faults import fault_of

MAX_FAILURES = 12  # After so many, only definitions are run.
# Editors add imports of these unasked. A student may have them, so their absence is no crash.
COMMON_PACKAGES = frozenset(
    {
        *("numpy", "pandas", "scipy", "sympy", "matplotlib", "pygame", "pytest", "colorama"),
        *("termcolor", "rich", "requests", "typing_extensions", "pip", "setuptools", "PIL"),
    }
)
_DEFINITIONS = (type, FunctionType, ModuleType)
IMPORTER = MemoryImporter()


class StudentModules:
    """`on_definition` is given each class or function of the outline as soon as it is defined."""

    def __init__(
        self,
        setup: Setup,
        job: Job,
        caller: Caller,
        on_definition: Callable[[ModuleType, str], None],
        announce: Callable[[str], None],
    ) -> None:
        self._setup, self._job, self._caller = setup, job, caller
        self._on_definition, self._announce = on_definition, announce
        outline = setup.outline
        self._homes = {n.partition(".")[0]: one.file for n, one in outline.members.items()}
        self._homes |= outline.classes
        self.loaded: dict[str, ModuleType] = {}  # By file.
        self.printed: dict[str, str] = {}
        self.skipped: dict[str, Fault] = {}  # By "file:line": statements that have failed.
        self.forget_failures()
        self._watched: list[Any] = []
        self._stores: list[tuple[Any, str]] = []
        self._state: bytes | None = None

    def forget_failures(self) -> None:
        statements = (one.partition(":") for one in self._job.fatal if ":" in one)
        self.skipped = {
            f"{file}:{line}": Fault("killed", line=int(line), file=file)
            for file, _, line in statements
        }

    def load(self) -> None:
        self.loaded, self.printed = {}, {}
        for file, (name, *aliases) in self._job.import_names.items():
            IMPORTER.fillers[name] = partial(self._import, file)
            for alias in aliases:
                IMPORTER.alias(alias, name)
            for stale in (name, *aliases):
                sys.modules.pop(stale, None)
        for file in self._setup.outline.modules:
            importlib.import_module(module_name(file))
        self._announce("")

    def run_as_program(self, file: str) -> None:
        """As `python FILE` would. Call it inside an attempt."""
        program = sys.modules["__main__"] = ModuleType("__main__")
        sys.argv = [file]
        self.mark_stale()
        self._execute(file, self._job.codes[file], program, lambda *_: True, _let_failure_through)

    def run_each_statement(self, file: str, code: CodeType) -> None:
        """In the file's module, going on past any statement that fails."""
        names = vars(self.loaded[file])
        names.update(__begin__=lambda *_: True, __finish__=lambda *_: None)
        exec(code, names)

    def _import(self, file: str, module: ModuleType) -> None:
        self.loaded[file] = module
        caller, limits = self._caller, self._setup.import_limits
        begun: list[tuple[Any, int]] = []

        def begin(line: int, defines: bool) -> bool:
            self._announce(f"{file}:{line}")
            begun.append((caller.meter.begin(limits), sys.stdout.tell()))
            is_allowed = defines or len(self.skipped) < MAX_FAILURES
            return is_allowed and f"{file}:{line}" not in self.skipped

        def finish(line: int, error: BaseException | None) -> None:
            fault = caller.meter.budget.stopped or (error and fault_of(error, caller.files))
            outer_budget, screen_position = begun.pop()
            caller.meter.end(outer_budget)
            if fault and not _is_absent_package(error):
                self.skipped[f"{file}:{line}"] = fault._replace(line=line, file=file)
                sys.stdout.truncate(sys.stdout.seek(screen_position))

        def run() -> None:
            adopted = self._execute(file, self._job.codes[file], module, begin, finish)
            for name, home in self._homes.items():
                if home == file and adopted.get(name, ...) is not vars(module).get(name):
                    self._on_definition(module, name)

        self.printed[file] = caller.attempt(run, limits).printed

    def _execute(
        self,
        file: str,
        code: CodeType,
        module: ModuleType,
        begin: Callable[[int, bool], bool],
        finish: Callable[[int, BaseException | None], None],
    ) -> dict[str, Any]:
        """Returns what stood under each of the outline's names once it had been taken in."""
        adopted: dict[str, Any] = {}

        def after_statement(line: int, name: str, failed: bool) -> None:
            finish(line, sys.exception() if failed else None)
            if self._homes.get(name) == file and name in vars(module) and not failed:
                self._on_definition(module, name)
                adopted[name] = vars(module)[name]

        module.__file__ = os.path.join(self._caller.scratch.path, file)
        vars(module).update(__begin__=begin, __finish__=after_statement)
        exec(code, vars(module))
        return adopted

    def remember_state(self, also: Iterable[ModuleType]) -> None:
        """Note the globals, class attributes and defaults, which a case may go on to change."""
        modules = [*self.loaded.values(), *also]
        values = [value for module in modules for value in vars(module).values()]
        classes = [one for one in values if isinstance(one, type) and _is_local(one, modules)]
        self._watched = [*modules, *classes]
        named = [(owner, *item) for owner in self._watched for item in vars(owner).items()]
        objects = [value for _, _, value in named if type(value) in classes]
        named += [(one, *item) for one in objects for item in getattr(one, "__dict__", {}).items()]
        self._stores = [
            (owner, name)
            for owner, name, value in named
            if not name.endswith("__") and not isinstance(value, _DEFINITIONS)
        ] + [
            (value, "__defaults__")
            for _, _, value in named
            if isinstance(value, FunctionType) and value.__defaults__
        ]
        self._state = self._read_state()

    def mark_stale(self) -> None:
        self._state = None

    def are_fresh(self) -> bool:
        return self._state is not None and self._state == self._read_state()

    def _read_state(self) -> bytes:
        sizes = [len(vars(owner)) for owner in self._watched]
        values = [getattr(owner, name, None) for owner, name in self._stores]
        try:
            return marshal.dumps((sizes, values), 2)
        except ValueError:  # Some hold objects.
            return marshal.dumps((sizes, [_outline(value) for value in values]), 2)


def _is_local(cls: type, modules: list[ModuleType]) -> bool:
    return any(cls.__module__ == module.__name__ for module in modules)


def _outline(value: Any) -> Any:
    try:
        return marshal.dumps(value, 2)
    except ValueError:
        is_container = type(value).__module__ in ("builtins", "collections")
        return id(value), len(value) if is_container and hasattr(value, "__len__") else 0


def _let_failure_through(_line: int, error: BaseException | None) -> None:
    if error and not _is_absent_package(error):
        raise error


def _is_absent_package(error: BaseException | None) -> bool:
    """Whether an import failed only because this machine lacks something a student may have."""
    if not isinstance(error, ImportError):
        return False
    package = (error.name or "").partition(".")[0]
    missing = isinstance(error, ModuleNotFoundError) or ".so" in str(error.path)
    return missing and (package in COMMON_PACKAGES or package in sys.stdlib_module_names)
