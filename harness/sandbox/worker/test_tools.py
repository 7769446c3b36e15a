"""What tests commonly reach for, and a worker lacks: gradescope-utils, and a second Python."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from types import ModuleType
from typing import Any

from harness.sandbox.worker.code import Engine
from harness.sandbox.worker.keyboard import Keyboard
from harness.sandbox.worker.meter import Stop
from harness.sandbox.worker.modules import IMPORTER

_GRADESCOPE = "gradescope_utils.autograder_utils"


def supply_tools(engine: Engine) -> None:
    def absent(paths: Sequence[str], base: str = "") -> list[str]:
        return [path for path in paths if not engine.job.texts.get(path)]

    decorators = {
        **dict.fromkeys(("number", "tags", "hide_errors"), _noting("")),
        **{"weight": _noting("__weight__"), "visibility": _noting("__visibility__")},
        "leaderboard": _reporting("set_leaderboard_value"),
        "partial_credit": _reporting("set_score"),
    }
    modules: dict[str, dict[str, Any]] = {
        "gradescope_utils": {},
        _GRADESCOPE: {},
        f"{_GRADESCOPE}.decorators": decorators,
        f"{_GRADESCOPE}.files": {"check_submitted_files": absent, "SUBMISSION_BASE": "."},
        f"{_GRADESCOPE}.json_test_runner": {"JSONTestRunner": None},
        "timeout_decorator": {"timeout": _noting("")},  # Steps limit a test already.
    }
    for name, names in modules.items():
        IMPORTER.fillers[name] = partial(_fill, names)
    subprocess = vars(sys.modules["subprocess"])
    subprocess["Popen"] = partial(_start, engine, subprocess["Popen"])
    runpy = vars(__import__("runpy"))
    runpy["run_path"] = partial(_run_here, engine, "", runpy["run_path"])
    runpy["run_module"] = partial(_run_here, engine, ".py", runpy["run_module"])


def _fill(names: dict[str, Any], module: ModuleType) -> None:
    vars(module).update(names, __path__=[])


def _noting(attribute: str) -> Callable[..., Any]:
    def decorator(*given: Any, **_: Any) -> Callable[[Any], Any]:
        def note(function: Any) -> Any:
            vars(function).update({attribute: given[0]} if attribute else {})
            return function

        return note

    return decorator


def _reporting(parameter: str) -> Callable[..., Any]:
    def decorator(*_: Any, **__: Any) -> Callable[[Any], Any]:
        def wrap(function: Any) -> Any:
            wrapper = wraps(function)(lambda self: function(self, **{parameter: id}))
            vars(wrapper)["__scores_itself__"] = parameter == "set_score"
            return wrapper

        return wrap

    return decorator


def _own_file(engine: Engine, word: object) -> str:
    name = os.path.relpath(str(word) or ".", engine.caller.scratch.path).replace(os.sep, "/")
    return next((file for file in (name, os.path.basename(name)) if file in engine.job.codes), "")


def _run_here(
    engine: Engine, suffix: str, usual: Callable[..., Any], name: Any, *rest: Any, **options: Any
) -> Any:
    """For `runpy`, since the student's files are on no disk."""
    if not (file := _own_file(engine, f"{name}{suffix}")):
        return usual(name, *rest, **options)
    engine.note_program(file)
    engine.modules.run_as_program(file, sys.argv[1:])
    return vars(sys.modules["__main__"])


def _start(engine: Engine, usual: Any, args: Any, *rest: Any, **options: Any) -> Any:
    words = args.split() if isinstance(args, str) else list(map(str, args))
    is_python = "python" in os.path.basename(words[0]).lower() or words[0] == sys.executable
    after = [word for word in words[1:] if word not in ("-u", "-B")]
    if is_python and after and (file := _own_file(engine, after[0])):
        return _Program(engine, file, after[1:], options)
    return usual(args, *rest, **options)  # The guards refuse it.


class _Program:
    """In the place of a `Popen`. It runs in this worker, once all its input has been given."""

    def __init__(self, engine: Engine, file: str, args: list[str], options: dict[str, Any]) -> None:
        self._engine, self._file, self.args = engine, file, args
        self._is_text = any(map(options.get, ("text", "encoding", "universal_newlines")))
        self._said = ""
        self.returncode: int | None = None

    def __enter__(self) -> "_Program":
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing is left to end, nor for the next two."""

    terminate = kill = __exit__

    def poll(self) -> int | None:
        self.communicate()
        return self.returncode

    def wait(self, timeout: object = None) -> int | None:
        return self.poll()

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        if self.returncode is None:
            self._run(input.decode() if isinstance(input, bytes) else input or "")
        return (self._said, "") if self._is_text else (self._said.encode(), b"")

    def _run(self, typed: str) -> None:
        engine, lines = self._engine, iter(typed.splitlines())
        keyboard = Keyboard(partial(next, lines, None), engine.caller.meter)
        outcome = engine.run_program(self._file, keyboard, self.args)
        engine.caller.input_may_end = True
        screen, fault = io.StringIO(outcome.screen.getvalue()), outcome.fault
        for position, line in keyboard.reads:  # A pipe echoes nothing.
            self._said += screen.read(position - screen.tell())
            screen.read(0 if line is None else len(line) + 1)
        self._said += screen.read()
        if fault and fault.kind not in ("exit", "crash", "input"):
            engine.fail_case(fault)
            raise Stop
        self.returncode = int(bool(fault and (fault.error or fault.kind == "input")))
        if fault and fault.kind == "exit" and fault.name.isdecimal():
            self.returncode = int(fault.name)
