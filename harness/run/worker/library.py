"""The student's module, imported one statement at a time so that a slip costs only itself."""

import builtins
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from types import CodeType, FunctionType, ModuleType
from typing import Any

from harness.run.worker.bench import Bench
from harness.run.worker.console import Screen
from harness.run.worker.faults import Fault, fault_of
from harness.run.worker.members import Members

STATEMENT_STEPS = 150_000
MAX_FAILURES = 12  # After so many, only definitions are run.
# Editors add imports of these unasked. A student may have them, so their absence is no crash.
COMMON_PACKAGES = frozenset(
    {
        *("numpy", "pandas", "scipy", "sympy", "matplotlib", "pygame", "pytest", "colorama"),
        *("termcolor", "rich", "requests", "typing_extensions", "pip", "setuptools", "PIL"),
    }
)
_PLAIN_DATA = (bool, int, float, str, list, dict, set, tuple, type(None))


class Library:
    """One import of the module. `on_class` may change each class as soon as it is defined."""

    def __init__(
        self, bench: Bench, wanted: dict[str, int], set_aside: list[str], skipped: dict[int, Fault]
    ) -> None:
        self._bench = bench
        self._class_names = dict.fromkeys(member.split(".")[0] for member in wanted)
        self.skipped = skipped  # By line: statements that failed, in this import or an earlier.
        self.members = Members(wanted, set_aside, bench.entered)
        self.module = ModuleType("library")
        self.printed = ""
        self._state: bytes | None = None
        self._stores: list[tuple[Any, str]] = []

    def load(
        self,
        code: CodeType,
        import_names: Iterable[str],
        on_class: Callable[[str], None],
        on_statement: Callable[[int], None],
        patience: int,
    ) -> None:
        bench, screen = self._bench, Screen()
        self.module.__name__ = code.co_filename.removesuffix(".py")
        self.module.__file__ = os.path.join(bench.scratch.path, code.co_filename)
        sys.modules.update(dict.fromkeys(import_names, self.module))
        begun: list[tuple[Any, int]] = []

        def begin(line: int, defines: bool) -> bool:
            on_statement(line)
            begun.append((bench.meter.begin(STATEMENT_STEPS, patience), screen.tell()))
            return line not in self.skipped and (defines or len(self.skipped) < MAX_FAILURES)

        def finish(line: int, name: str, failed: bool) -> None:
            error = sys.exception() if failed else None
            fault = bench.meter.budget.stopped or (error and fault_of(error, bench.files))
            outer_budget, screen_position = begun.pop()
            bench.meter.end(outer_budget)
            if fault and not is_absent_package(error):
                self.skipped[line] = {**fault, "statement": line}
                screen.truncate(screen.seek(screen_position))
            if name in self._class_names and isinstance(vars(self.module).get(name), type):
                adopt(name)

        def adopt(name: str) -> None:
            self.members.adopt(name, getattr(self.module, name))
            on_class(name)

        def run() -> None:
            sys.stdout = screen
            exec(code, vars(self.module))

        vars(builtins).update(__begin__=begin, __finish__=finish)
        bench.attempt(run, STATEMENT_STEPS)
        on_statement(0)
        for name in self._class_names:
            if not isinstance(vars(self.module).get(name), type):
                setattr(self.module, name, type(name, (), {}))
            if self.members.classes.get(name) is not getattr(self.module, name):
                adopt(name)
        self.printed = screen.printed()

    def remember_state(self) -> None:
        owners = [self.module, *self.members.classes.values()]
        named = [(owner, *item) for owner in owners for item in vars(owner).items()]
        self._stores = [
            (owner, name)
            for owner, name, value in named
            if type(value) in _PLAIN_DATA and not name.endswith("__")
        ] + [
            (value, "__defaults__")
            for _, _, value in named
            if isinstance(value, FunctionType) and value.__defaults__
        ]
        self._state = self._read_state()

    def forget_state(self) -> None:
        self._state = None

    def is_fresh(self) -> bool:
        """Whether globals and class attributes are as the import left them."""
        return self._state is not None and self._state == self._read_state()

    def _read_state(self) -> bytes:
        sizes = [len(vars(owner)) for owner in (self.module, *self.members.classes.values())]
        values = [getattr(owner, name, None) for owner, name in self._stores]
        try:
            return marshal.dumps((sizes, values), 2)
        except ValueError:  # Some hold the student's own objects.
            return marshal.dumps((sizes, [_outline(value) for value in values]), 2)


def _outline(value: Any) -> Any:
    if type(value) in (list, dict, set, tuple):
        return len(value)
    return value if type(value) in _PLAIN_DATA else id(value)


def is_absent_package(error: BaseException | None) -> bool:
    """Whether an import failed only because this machine lacks something a student may have."""
    if not isinstance(error, ImportError):
        return False
    package = (error.name or "").partition(".")[0]
    missing = isinstance(error, ModuleNotFoundError) or ".so" in str(error.path)
    return missing and (package in COMMON_PACKAGES or package in sys.stdlib_module_names)
