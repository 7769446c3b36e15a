"""pytest, started once in the template, and then asked for one file or one test at a time."""

import copy
import importlib
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.sandbox.worker.assertions import compile_example
from harness.sandbox.worker.runner_guard import RunnerGuard

TEMPORARY_FOLDER = ".pytest_tmp"
_UNUSED_PLUGINS = (
    *("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "setuponly"),
    *("setupplan", "unraisableexception", "threadexception"),
)
_WARM_UP = """
import unittest, pytest
@pytest.mark.parametrize("number", [1])
def test(number, monkeypatch): pass
class Test(unittest.TestCase):
    def test(self): pass
__test__ = {"example": ">>> 1\\n1"}
"""
HOSTS: list["Host"] = []  # In a worker whose assignment has tests, its one host.


def start_pytest(paths: Sequence[str]) -> None:
    """Before the worker is confined, since pytest may be in the bundle that holds the answers."""
    usual = list(sys.path)
    sys.path += paths
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        HOSTS.append(Host())
    finally:
        sys.path[:] = usual
        for path in paths:
            sys.path_importer_cache.pop(path, None)


class Host:
    def __init__(self) -> None:
        import doctest
        import unittest

        import pytest
        from _pytest import config, pathlib, runner, tmpdir
        from _pytest import doctest as doctests

        self._pytest, self._runner, self._doctests = pytest, runner, doctests
        self._root = Path.cwd()
        self._on_error: Callable[[BaseException], None] = lambda _: None
        self._conftests: list[ModuleType] = []
        options = ["-c", os.devnull, "--rootdir", ".", "--noconftest", "-s", "--assert=plain"]
        options += ["--basetemp", TEMPORARY_FOLDER, "-p", "no:terminal"]
        options += [word for name in _UNUSED_PLUGINS for word in ("-p", f"no:{name}")]
        self._config: Any = config._prepareconfig(options, [self._plugin()])
        self._config._do_configure()
        for module in (pathlib, tmpdir):  # Links cannot be made here.
            vars(module)["_force_symlink"] = lambda *_: None
        vars(doctest)["compile"] = compile_example
        # A file that runs its own tests when it is imported.
        vars(unittest)["main"] = vars(pytest)["main"] = lambda *_, **__: 0
        self._session: Any = pytest.Session.from_config(self._config)
        self._config.hook.pytest_sessionstart(session=self._session)
        # Finding pytest's own fixtures again would take as long as forty tests.
        self._fixtures = _copied(vars(self._session._fixturemanager))
        self._warm_up()
        self.guard = RunnerGuard()

    def _warm_up(self) -> None:
        """So that what pytest imports and caches on its first test is done once, for all."""
        module = sys.modules["warm_up"] = ModuleType("warm_up")
        exec(_WARM_UP, vars(module))
        self.restart()
        for item in self.collect("warm_up.py", module):
            self.run(item, self._on_error)
        del sys.modules["warm_up"]
        self.restart()

    def _plugin(self) -> object:
        import pytest

        host = self

        class Plugin:
            @pytest.hookimpl(wrapper=True, tryfirst=True)
            def pytest_runtest_makereport(self, call: Any) -> Any:
                report = yield
                if not report.passed:
                    host._on_error(call.excinfo.value if call.excinfo else AssertionError())
                return report

            @pytest.hookimpl(wrapper=True)
            def pytest_fixture_setup(self, fixturedef: Any) -> Any:
                value = yield
                if value is not None and fixturedef.scope != "function":
                    host.kept_values.append(value)
                return value

        return Plugin()

    def restart(self) -> None:
        """As a new session, it knows no test and no conftest.py."""
        self._tear_down_to(None)
        for conftest in self._conftests:
            self._config.pluginmanager.unregister(conftest)
        self._conftests, self._config._tmp_path_factory._basetemp = [], None
        vars(self._session._fixturemanager).update(_copied(self._fixtures))
        self.is_used = False
        self.kept_values: list[Any] = []  # Of the fixtures that outlast a test.

    def add_conftest(self, module: ModuleType) -> None:
        self.is_used = True
        if module not in self._conftests:
            self._conftests.append(module)
            self._config.pluginmanager.register(module)

    def collect(
        self, path: str, module: ModuleType, extra: Iterable[tuple[str, Callable[[], None]]] = ()
    ) -> list[Any]:
        """`extra` are more tests, each with its name. Raises whatever collecting does."""
        from _pytest.mark.structures import get_unpacked_marks

        self.is_used = True
        kinds: list[Any] = [self._pytest.Module]
        kinds += [self._doctests.DoctestModule] * isinstance(vars(module).get("__test__"), dict)
        files = [kind.from_parent(self._session, path=self._root / path) for kind in kinds]
        for file in files:
            file._obj = module
        files[0].own_markers += get_unpacked_marks(module)
        items = [item for file in files for item in self._items_in(file)]
        make = self._pytest.Function.from_parent
        items += [make(files[0], name=name, callobj=function) for name, function in extra]
        self._config.hook.pytest_collection_modifyitems(
            session=self._session, config=self._config, items=items
        )
        for item in items:
            # pytest's own account of a failure takes far longer than the test.
            item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
            item.usual_names = dict(item.dtest.globs) if hasattr(item, "dtest") else None
        return items

    def _items_in(self, node: Any) -> Iterable[Any]:
        if isinstance(node, self._pytest.Item):
            return [node]
        return [item for child in node.collect() for item in self._items_in(child)]

    def run(self, item: Any, on_error: Callable[[BaseException], None]) -> None:
        """`on_error` is given whatever keeps it, or one of its subtests, from passing."""
        self._on_error = on_error
        self._tear_down_to(item)
        if item.usual_names is not None:
            item.dtest.globs = dict(item.usual_names)
        if getattr(item, "cls", None):  # Run again, it needs a new instance of its class.
            vars(item).pop("_instance", None)
            item._obj = None
        # What its class or its file has set up stays, until a test of another is run.
        self._runner.runtestprotocol(item, log=False, nextitem=item.parent)

    def _tear_down_to(self, item: Any) -> None:
        try:
            self._session._setupstate.teardown_exact(item)
        except (Exception, BaseExceptionGroup, self._pytest.fail.Exception):
            self._session._setupstate.stack.clear()

    def is_skip(self, error: BaseException) -> bool:
        skips = (self._pytest.skip.Exception, self._pytest.xfail.Exception)
        return isinstance(error, (*skips, importlib.import_module("unittest").SkipTest))

    def is_failure(self, error: BaseException) -> bool:
        return isinstance(error, AssertionError | self._pytest.fail.Exception)


def _copied(value: Any) -> Any:
    """Its containers are new, and what they hold is not."""
    if not isinstance(value, dict):
        return copy.copy(value) if type(value) in (list, set) else value
    made = copy.copy(value)
    made.update((key, _copied(held)) for key, held in value.items())
    return made
