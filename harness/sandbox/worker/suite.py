"""Tests, in a worker. Under pytest one test may leave something for the next, and so it does here.

A test that is run again, or alone, is first given what those before it leave: they are the leavers.
"""

import contextlib
import importlib
import os
import pickle
import random
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from harness.model.cases import Case, Observation, Seen
from harness.model.required_interface import module_name
from harness.model.tests import LOOSE_PREFIX, OWN_FOLDER, Listed, Why, position_of
from harness.sandbox.protocol import Limits
from harness.sandbox.worker.assertions import Assertions
from harness.sandbox.worker.code import Engine
from harness.sandbox.worker.modules import IMPORTER
from harness.sandbox.worker.pytest_host import HOSTS, TEMPORARY_FOLDER
from harness.sandbox.worker.state import Fingerprint
from harness.sandbox.worker.test_outcomes import DirectCalls, Outcome
from harness.sandbox.worker.test_tools import supply_tools

_CONFTEST = "conftest.py"


class Suite:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._host = engine, HOSTS[0]
        self._codes: dict[str, CodeType] = {**(engine.setup.tests or {}), **engine.job.tests}
        self._assertions = Assertions(self._is_trusted)
        self._allows_any = any("ANY" in code.co_names for code in self._codes.values())
        self.history: dict[Case, Limits] = {}  # The leavers that have run since the restart.
        self.is_intact = False  # Whether nothing else has left anything.
        self._generation = -1
        self._items: dict[str, dict[str, Any]] = {}  # By file, and then by name.
        self._entered_on_import: dict[str, None] = {}
        self._entered_by_leavers: dict[str, None] = {}
        self._state: Fingerprint | None = None
        self._chance: Any = None  # The state of `random` as the last test ended.
        self._loose_line, self._loose_outcomes = 0, list[BaseException | None]()
        self._names = self._add_modules()
        supply_tools(engine)

    def _add_modules(self) -> list[str]:
        """As `tests.helpers`, and as `helpers` too. Returns the names that may be imported."""
        names = []
        for path in self._codes:
            name, plain = module_name(path), os.path.basename(path).removesuffix(".py")
            for length in range(1, name.count(".") + 1):
                package = ".".join(name.split(".")[:length])
                IMPORTER.fillers.setdefault(package, lambda made: setattr(made, "__path__", []))
                names.append(package)
            IMPORTER.fillers[name] = partial(self._fill, path)
            if f"{plain}.py" not in self._engine.job.codes and plain not in sys.stdlib_module_names:
                IMPORTER.alias(plain, name)
                names.append(plain)
            names.append(name)
        return names

    def _fill(self, path: str, module: ModuleType) -> None:
        module.__file__ = os.path.join(self._engine.caller.scratch.path, path)
        vars(module).update({"__path__": []} if path.endswith("__init__.py") else {})
        self._execute(path, vars(module))

    def _execute(self, path: str, names: dict[str, Any]) -> None:
        names.update(self._assertions.names, __entered__={}, __loose__=self._loose)
        exec(self._codes[path], names)

    def due_before(self, case: Case, leavers: Mapping[Case, Limits]) -> dict[Case, Limits]:
        known = {**self.history, **leavers}
        earlier = (test for test in known if position_of(test) < position_of(case))
        return {test: known[test] for test in sorted(earlier, key=position_of)}

    def can_go_on_to(self, due: Mapping[Case, Limits], is_edited: bool) -> bool:
        is_current = self.is_intact and self._generation == self._engine.modules.generation
        is_current = is_current and not (is_edited and self._entered_on_import)
        return is_current and list(self.history) == list(due)[: len(self.history)]

    def has_traces_of(self, case: Case) -> bool:
        """Whether what has just been run may have left anything."""
        return case in self.history or bool(self._entered_on_import)

    def restart(self) -> None:
        if self._host.is_used:
            limits = self._engine.setup.import_limits
            self._engine.caller.attempt(self._host.restart, limits)
        for name in self._names:
            sys.modules.pop(name, None)
        self.history, self._items, self._entered_on_import = {}, {}, {}
        self._entered_by_leavers, self._state, self._chance = {}, None, None
        self.is_intact, self._generation = True, self._engine.modules.generation

    def run(self, case: Case, is_leaver: bool) -> None:
        engine, host = self._engine, self._host
        outcome, calls = Outcome(engine, host, self._assertions), DirectCalls(engine)
        if self._chance:
            _set_chance(self._chance)
        host.guard.restore()
        self._assertions.begin()
        engine.modules.is_for_a_test = engine.caller.input_may_end = True
        try:
            items = self._collected(case.module)
            # What has left something behind has a part in every later test.
            engine.caller.entered.update(self._entered_on_import | self._entered_by_leavers)
            if not case.function:
                listed = [tuple(_listed(*pair)) for pair in items.items()]
                engine.observe(Seen.VALUE, engine.snapshot(listed), None)
                return
            if case.function not in items:
                outcome.foul(Why.UNCOLLECTED)
            else:
                with self._watching(case, items[case.function], is_leaver):
                    sys.setprofile(calls.on_event) if engine.job.is_reference else None
                    host.run(items[case.function], outcome.on_error)
        except BaseException as error:
            self.is_intact = False
            outcome.on_error(error)
        finally:
            sys.setprofile(None) if engine.job.is_reference else None
            engine.modules.is_for_a_test = engine.caller.input_may_end = False
        if why := Why.TAMPERED if host.guard.restore() else self._assertions.foul:
            outcome.foul(why)
        self._record([*outcome.observations(), *calls.seen])

    def _record(self, observations: list[Observation]) -> None:
        engine = self._engine
        engine.note_entered()
        if engine.caller.meter.budget.stopped:
            self.is_intact = False
        else:
            engine.record.observations += observations

    def _collected(self, path: str) -> dict[str, Any]:
        if path not in self._items:
            folder = path.rpartition("/")[0]
            for other in sorted(self._codes, key=len) if not path.startswith(OWN_FOLDER) else ():
                if other.endswith(f"/{_CONFTEST}") and f"{folder}/".startswith(
                    other[: -len(_CONFTEST)]
                ):
                    self._host.add_conftest(importlib.import_module(module_name(other)))
            module = importlib.import_module(module_name(path))
            self._host.guard.restore()
            loose = [
                (f"{LOOSE_PREFIX}{line}", partial(self._try_loose, path, line))
                for line in vars(module)["__loose_lines__"]
            ]
            items = self._host.collect(path, module, loose)
            self._items[path] = {_name_of(item): item for item in items}
            self._entered_on_import |= self._engine.caller.entered
            self._state, self._generation = None, self._engine.modules.generation
        return self._items[path]

    @contextlib.contextmanager
    def _watching(self, case: Case, item: Any, is_leaver: bool) -> Iterator[None]:
        """Notes whether the test changes anything that a later one could see."""
        engine, scratch = self._engine, self._engine.caller.scratch
        state, chance = self._state or self._fingerprint(), _chance()
        kept, modules = len(self._host.kept_values), engine.modules.generation
        yield
        self._chance, self._generation = _chance(), engine.modules.generation
        files = (path for path in scratch.stamps if path != scratch.path)
        engine.record.left_state = (
            not state.is_unchanged()
            or (self._chance, self._generation) != (chance, modules)
            or kept < len(self._host.kept_values)
            or any(TEMPORARY_FOLDER not in path for path in files)
        )
        self._state = None if engine.record.left_state else state
        if engine.record.left_state or is_leaver:
            self.history[case] = engine.record.limits
            self._entered_by_leavers |= engine.caller.entered

    def _fingerprint(self) -> Fingerprint:
        engine = self._engine
        tests = {id(module): module for name in self._names if (module := sys.modules.get(name))}
        items = (item for named in self._items.values() for item in named.values())
        given = [item.callspec.params for item in items if hasattr(item, "callspec")]
        held = [*engine.members.own.values(), *given, *self._host.kept_values]
        return Fingerprint([*engine.modules.loaded.values(), *tests.values()], held)

    def _is_trusted(self, value: Any) -> bool:
        """Whether its `==`, or if it is a function the function itself, is not a student's."""
        code = getattr(value if callable(value) else None, "__code__", None)
        code = code or getattr(type(value).__eq__, "__code__", None)
        if str(type(value).__module__) == "unittest.mock":
            return self._allows_any and type(value).__name__ == "_ANY"
        if code:
            return code.co_filename not in self._engine.job.codes and code.co_filename[0] != "<"
        return not self._engine.is_students(value)

    @contextlib.contextmanager
    def _loose(self, line: int) -> Iterator[None]:
        error = None
        try:
            yield
        except (Exception, SystemExit) as raised:
            error = raised
        self._loose_outcomes += [error] * (line == self._loose_line > 0)

    def _try_loose(self, path: str, line: int) -> None:
        """The whole file is run as a program, and only this `assert` counts."""
        self._loose_line, self._loose_outcomes = line, []
        try:
            self._execute(path, {"__name__": "__main__", "__file__": path})
        except (Exception, SystemExit) as error:
            self._loose_outcomes = self._loose_outcomes or [error]
        finally:
            self._loose_line = 0
        for failure in filter(None, self._loose_outcomes):
            raise failure
        if not self._loose_outcomes:
            raise AssertionError("it is never run")


def _chance() -> tuple[Any, ...]:
    numpys = sys.modules.get("numpy.random")
    return random.getstate(), numpys and pickle.dumps(numpys.get_state())


def _set_chance(state: tuple[Any, ...]) -> None:
    random.setstate(state[0])
    if state[1]:
        sys.modules["numpy.random"].set_state(pickle.loads(state[1]))


def _name_of(item: Any) -> str:
    name: str = item.nodeid.partition("::")[2]
    return name.partition(".__test__.")[2] or name


def _listed(name: str, item: Any) -> Listed:
    notes = getattr(getattr(item, "function", None), "__dict__", {})
    is_hidden = notes.get("__visibility__", "visible") != "visible"
    return Listed(name, notes.get("__weight__"), is_hidden, bool(notes.get("__scores_itself__")))
