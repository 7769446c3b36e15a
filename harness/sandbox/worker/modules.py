"""The student's modules, imported one statement at a time so that a slip costs only itself."""

import importlib
import os
import sys
from collections.abc import Callable, Collection, Iterable
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from harness.model.cases import Fault
from harness.model.outline import module_name
from harness.sandbox.importing import MemoryImporter
from harness.sandbox.protocol import Job, Setup
from harness.sandbox.worker.calls import Caller, ImportScreen
from harness.sandbox.worker.faults import fault_of
from harness.sandbox.worker.state import Fingerprint

MAX_FAILURES = 12  # After so many, only definitions are run.
# Editors add imports of these unasked. A student may have them, so their absence is no crash.
COMMON_PACKAGES = frozenset(
    {
        *("numpy", "pandas", "scipy", "sympy", "matplotlib", "pygame", "pytest", "colorama"),
        *("termcolor", "rich", "requests", "typing_extensions", "pip", "setuptools", "PIL"),
    }
)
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
        self.left_out: Collection[str] = ()  # Likewise: statements that are not to be run.
        self._state: Fingerprint | None = None

    def forget_failures(self) -> None:
        statements = (one.partition(":") for one in self._job.fatal if ":" in one)
        self.skipped = {
            f"{file}:{line}": Fault("killed", line=int(line), file=file)
            for file, _, line in statements
        }

    def load(self) -> None:
        self.loaded, self.printed = {}, {}
        for file, names in self._job.import_names.items():
            IMPORTER.fillers[names[0]] = partial(self._import, file)
            for stale in names:
                sys.modules.pop(stale, None)
        for name, *aliases in self._job.import_names.values():
            for alias in aliases:
                if f"{alias}.py" not in self._setup.outline.modules:  # Two names may be swapped.
                    IMPORTER.alias(alias, name)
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
            return is_allowed and f"{file}:{line}" not in (*self.skipped, *self.left_out)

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

        screen = ImportScreen()
        self.printed[file] = caller.attempt(run, limits, screen).printed
        screen.is_over = True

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

    def remember_state(self, also: Iterable[ModuleType], functions: Iterable[Any]) -> None:
        """`functions` are the student's, some of which a wrapper now hides."""
        self._state = Fingerprint([*self.loaded.values(), *also], functions)

    def mark_stale(self, is_stale: bool = True) -> None:
        self._state = None if is_stale else self._state

    def are_fresh(self) -> bool:
        return self._state is not None and self._state.is_unchanged()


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
