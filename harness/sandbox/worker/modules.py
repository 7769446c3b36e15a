"""The student's modules, imported one statement at a time so that a slip costs only itself."""

import importlib
import os
import sys
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from harness.model.cases import IMPORT_CASE, AbnormalEnd
from harness.model.required_interface import CELL_MARK, module_name
from harness.sandbox.memory_importer import MemoryImporter
from harness.sandbox.protocol import Job, Setup
from harness.sandbox.worker.calls import Caller, ImportScreen
from harness.sandbox.worker.notebook_tools import supply_notebook_tools
from harness.sandbox.worker.packages import absent_package, is_well_known
from harness.sandbox.worker.state import Fingerprint

MAX_FAILURES = 12  # After so many, only definitions are run.
IMPORTER = MemoryImporter()


class StudentModules:
    """`on_definition` is given each class or function of the interface as soon as it is defined."""

    def __init__(
        self,
        setup: Setup,
        job: Job,
        caller: Caller,
        on_definition: Callable[[ModuleType, str], None],
        announce: Callable[[str], None],
    ) -> None:
        self._setup, self._job, self._caller = setup, job, caller
        self.files = setup.files_for(IMPORT_CASE)  # Those that the running case finds.
        self._on_definition, self._announce = on_definition, announce
        interface = setup.interface
        self._homes = {n.partition(".")[0]: member.file for n, member in interface.members.items()}
        self._homes |= interface.classes
        self.loaded: dict[str, ModuleType] = {}  # By file.
        self.printed: dict[str, str] = {}
        self.skipped: dict[str, AbnormalEnd] = {}  # By "file:line": statements that have failed.
        self._refused: dict[str, str] = {}  # Likewise, since a skipped one is not run again.
        self.forget_failures()
        self.left_out: Collection[str] = ()  # Likewise: statements that are not to be run.
        self._state: Fingerprint | None = None
        self.notebooks = [file for file, text in job.texts.items() if text.startswith(CELL_MARK)]
        if self.notebooks or any("google.colab" in text for text in job.texts.values()):
            supply_notebook_tools(IMPORTER)
        self._packages = IMPORTER.add_parents(job.codes)
        self._writes = 0  # To the scratch folder, when the import ended.
        self._writers: set[str] = set()  # The files whose import writes there.
        self._is_for_this_case = False
        self.generation = 0  # It goes up whenever they are imported or run again.
        self.is_for_a_test = False  # Then an import is the test's own, and nothing is set aside.
        # By file: what stands under each required name that has no `def` of the student's.
        self._supplied: dict[str, dict[str, Any]] = {}

    def forget_failures(self) -> None:
        self._refused = {}
        statements = (culprit.partition(":") for culprit in self._job.fatal if ":" in culprit)
        self.skipped = {
            f"{file}:{line}": AbnormalEnd("killed", line=int(line), file=file)
            for file, _, line in statements
        }

    def load(self, but: str = "") -> None:
        caller = self._caller
        caller.attempt(caller.library.restart, self._setup.import_limits)
        self.loaded, self.printed, self._writers = {}, {}, set()
        self.generation += 1
        sys.argv = [""]
        for package in self._packages:
            sys.modules.pop(package, None)
        for file, names in self._job.import_names.items():
            IMPORTER.fillers[names[0]] = partial(self._import, file)
            for stale in names:
                sys.modules.pop(stale, None)
        for name, *aliases in self._job.import_names.values():
            for alias in aliases:
                if f"{alias}.py" not in self._setup.interface.modules:  # Two names may be swapped.
                    IMPORTER.alias(alias, name)
        caller.plots.begin_import()
        for file in self._setup.interface.modules:
            if file != but:
                importlib.import_module(module_name(file))
        caller.plots.end_import()
        self._writes = caller.scratch.writes if self._writers else 0
        self._is_for_this_case = False
        caller.refusals.on_import = next(filter(None, self._refused.values()), "")
        caller.library.hashes.keep()
        self._announce("")

    @property
    def _has_unseen_state(self) -> bool:
        """What a fingerprint cannot see, so that each case needs an import of its own."""
        return bool(self._writes) or self._caller.library.holds_state

    def note_case_begins(self) -> None:
        """Call it between an import and the case that it was for."""
        self._is_for_this_case = self._has_unseen_state
        if self._writes:
            self._caller.scratch.keep_once()

    def run_as_program(self, file: str, args: Sequence[str]) -> None:
        """As `python FILE ARGS` would. Call it inside an attempt."""
        library = self._caller.library
        if file in self.loaded and self._has_unseen_state:
            self._undo_import(file)
        self._is_for_this_case = False
        program = sys.modules["__main__"] = ModuleType("__main__")
        vars(program).update(self._supplied.get(file, {}))
        program.__package__ = file.rpartition("/")[0].replace("/", ".") or None
        sys.argv = [file, *args]
        try:
            self._execute_plainly(file, program)
        except SystemExit:
            library.end_program()
            raise
        library.end_program()

    def _execute_plainly(self, file: str, module: ModuleType) -> None:
        def finish(_line: int, error: BaseException | None) -> None:
            if error and not self._goes_on_without(error):
                raise error

        self.mark_stale()
        self._execute(file, self._job.codes[file], module, lambda *_: True, finish)

    def _undo_import(self, file: str) -> None:
        """Or the program's files, handlers and threads would be there twice."""
        scratch, loaded = self._caller.scratch, self.loaded
        if self._writes and self._is_for_this_case and scratch.writes == self._writes:
            fallback = scratch.fallback
            scratch.provide(self.files)
            scratch.fallback = fallback
        elif file in self._writers:
            scratch.refusals.note("write files at the top level of a file that is imported too")
        self.load(but=file)
        self.loaded = loaded | self.loaded

    def _goes_on_without(self, error: BaseException | None) -> bool:
        """Whether a statement failed only for want of a package that students commonly have."""
        return not self._job.is_reference and is_well_known(absent_package(error))

    def run_each_statement(self, file: str, code: CodeType) -> None:
        """In the file's module, going on past any statement that fails."""
        names = vars(self.loaded[file])
        names.update(__begin__=lambda *_: True, __finish__=lambda *_: None)
        exec(code, names)

    def _import(self, file: str, module: ModuleType) -> None:
        if self.is_for_a_test:
            vars(module).update(self._supplied.get(file, {}))
            self._execute_plainly(file, module)
            return
        self.loaded[file], self._supplied[file] = module, {}
        caller, limits = self._caller, self._setup.import_limits
        refusals, begun = caller.refusals, list[tuple[Any, int, str]]()
        lines = self._job.texts[file].split("\n") if file in self.notebooks else ()
        cells = [number for number, text in enumerate(lines, 1) if text.startswith(CELL_MARK)]
        begun_cells: list[int] = []

        def begin(line: int, defines: bool) -> bool:
            self._announce(f"{file}:{line}")
            begun.append((caller.meter.begin(limits), sys.stdout.tell(), refusals.in_case))
            refusals.in_case = ""
            is_allowed = defines or len(self.skipped) < MAX_FAILURES * (10 if cells else 1)
            if cells and (cell := bisect(cells, line)) != (begun_cells or [cell])[-1]:
                caller.plots.put_away()
            begun_cells.append(bisect(cells, line))
            return is_allowed and f"{file}:{line}" not in (*self.skipped, *self.left_out)

        def finish(line: int, error: BaseException | None) -> None:
            fault = caller.meter.budget.stopped or (error and caller.fault_of(error))
            outer_budget, screen_position, refused_before = begun.pop()
            caller.meter.end(outer_budget)
            if refusals.in_case:
                self._refused[f"{file}:{line}"] = refusals.in_case
            refusals.in_case = refused_before
            if fault and not self._goes_on_without(error):
                self.skipped[f"{file}:{line}"] = fault._replace(line=line, file=file)
                sys.stdout.truncate(sys.stdout.seek(screen_position))

        def run() -> None:
            adopted = self._execute(file, self._job.codes[file], module, begin, finish)
            for name, home in self._homes.items():
                if home == file and adopted.get(name, ...) is not vars(module).get(name):
                    self._on_definition(module, name)
                    self._supplied[file][name] = vars(module).get(name)

        screen, writes = ImportScreen(), caller.scratch.writes
        self.printed[file] = caller.attempt(run, limits, screen).printed
        screen.is_over = True
        if caller.scratch.writes > writes:
            self._writers.add(file)

    def _execute(
        self,
        file: str,
        code: CodeType,
        module: ModuleType,
        begin: Callable[[int, bool], bool],
        finish: Callable[[int, BaseException | None], None],
    ) -> dict[str, Any]:
        """Returns what stood under each of the interface's names once it had been taken in."""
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
        self.generation += is_stale

    def are_fresh(self) -> bool:
        return not self._has_unseen_state and self._state is not None and self._state.is_unchanged()

    def are_fresh_for_program(self) -> bool:
        """A second import would meet the files that the first has made."""
        return (self._is_for_this_case and not self._caller.entered) or self.are_fresh()
